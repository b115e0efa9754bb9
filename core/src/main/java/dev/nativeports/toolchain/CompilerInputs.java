package dev.nativeports.toolchain;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Machine;
import dev.nativeports.store.ChecksummedTable;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.HeaderLookup.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/**
 * The headers and libraries that an entry was made from. Each is listed by its name on the search path, so that another
 * machine can compare its own with no compiler, and a file that has come to stand before it is noticed too. So is
 * a header that was looked for in vain: the list has each such {@link HeaderLookup} with its outcome.
 */
public final class CompilerInputs implements LateInputs {
    public static final String FORMAT_VERSION = "2";

    private static final String HEADER = "nativeports-read\t" + FORMAT_VERSION + "\n";

    /** That of a list with no lookups, which binary caches still hold. */
    private static final String FIRST_HEADER = "nativeports-read\t1\n";

    /** The kind of the row that keeps an entry from ever being used again. */
    private static final String CHANGED = "changed";

    /** The start of a shared library holds its build id, soname and symbols, which is all that a link takes from it. */
    private static final int SAMPLE_BYTES = 1 << 20;

    private static final int FILE_COLUMNS = 5;

    private final Machine machine;
    private final List<SearchPath> paths;
    private final boolean needsList;
    private final Map<Path, String> hashes = new ConcurrentHashMap<>();

    /** The files whose content is in the entry's key, with their states before it was read. */
    private final Map<Path, String> keyed = new ConcurrentHashMap<>();

    private final Set<Path> changed = new ConcurrentSkipListSet<>(Comparator.comparing(Path::toString));

    /**
     * A file that was read.
     *
     * @param path the search path that it was found on, by its index
     * @param name its absolute path, if it is on none
     * @param skipped how many files of that name stand before it
     */
    private record Item(int path, boolean header, String name, int skipped) {
        static Item of(List<String> row) {
            return new Item(
                    Integer.parseInt(row.get(0)),
                    !row.get(1).equals("library"),
                    row.get(2),
                    Integer.parseInt(row.get(3)));
        }

        List<String> row(String hash) {
            return List.of(
                    Integer.toString(path), header ? "header" : "library", name, Integer.toString(skipped), hash);
        }
    }

    /**
     * Nothing is read yet.
     *
     * @param paths one for each target of the entry
     * @param needsList whether an entry with no list is of no use
     */
    public CompilerInputs(Machine machine, List<SearchPath> paths, boolean needsList) {
        this.machine = machine;
        this.paths = paths;
        this.needsList = needsList;
    }

    /** Call it before files are read for the key, if they are read again to make the entry. */
    public void keyedBy(Stream<Path> files) {
        files.forEach(file -> keyed.putIfAbsent(file, Machine.state(file)));
    }

    /** Says that the entry is made from other content of this file than its key has. */
    public void changed(Path file) {
        changed.add(file);
    }

    @Override
    public Optional<String> difference(Path list) {
        if (!Files.exists(list)) {
            return needsList
                    ? Optional.of("what it read of its dependencies, which it does not list")
                    : Optional.empty();
        }
        try {
            byte[] bytes = Files.readAllBytes(list);
            return ChecksummedTable.parse(HEADER, bytes)
                    .or(() -> ChecksummedTable.parse(FIRST_HEADER, bytes))
                    .orElseThrow()
                    .stream()
                    .flatMap(row -> difference(row).stream())
                    .findFirst();
        } catch (IOException | NoSuchElementException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.of("its list of inputs, which is damaged");
        }
    }

    /** A lookup's row has its kind, its header as an item if it has one, its outcome, and its name. */
    private Optional<String> difference(List<String> row) {
        if (row.get(1).equals(CHANGED)) {
            return Optional.of(row.get(2) + ", which changed while it was made");
        }
        Item item = Item.of(row);
        Optional<Path> file = item.name().isEmpty()
                ? Optional.empty()
                : namesakes(item).skip(item.skipped()).findFirst();
        if (row.size() == FILE_COLUMNS || (file.isEmpty() && !item.name().isEmpty())) {
            return file.map(this::hash).equals(Optional.of(row.get(4)))
                    ? Optional.empty()
                    : Optional.of(file.map(Path::toString).orElse(item.name() + ", which is not here"));
        }
        HeaderLookup lookup = new HeaderLookup(Kind.valueOf(row.get(1)), row.get(5), file.orElse(null));
        long more = new HeaderSearch(paths.get(item.path()), machine).outcome(lookup) - Long.parseLong(row.get(4));
        return more == 0
                ? Optional.empty()
                : Optional.of(lookup.name() + (more > 0 ? ", which it did not find" : ", which is not here"));
    }

    /**
     * Writes an entry's list. If an input has changed meanwhile, it may have been read either way, and the entry serves
     * only the build that made it.
     *
     * @param reads one for each search path
     * @param start when the compilers began
     */
    public void write(Path entry, List<CompilerDependencies> reads, Instant start) throws IOException {
        hashes.clear();
        List<List<String>> rows = new ArrayList<>();
        for (int path = 0; path < reads.size(); path++) {
            Map<Path, Item> items = new HashMap<>();
            for (Path file : reads.get(path).files()) {
                Item item = item(path, machine.watch(file));
                items.put(file, item);
                rows.add(item.row(hash(file)));
            }
            HeaderSearch search = new HeaderSearch(paths.get(path), machine);
            for (HeaderLookup lookup : HeaderLookups.of(reads.get(path), paths.get(path))) {
                Item header = items.getOrDefault(lookup.header(), new Item(path, true, "", 0));
                row(lookup, header, search, start).ifPresent(rows::add);
            }
            items.keySet().stream().filter(file -> hasChanged(file, start)).forEach(changed::add);
        }
        keyed.forEach((file, state) -> {
            if (!Machine.state(file).equals(state)) {
                changed.add(file);
            }
        });
        for (Path file : changed.stream().limit(1).toList()) {
            rows.add(List.of(
                    "0", CHANGED, file.toString(), "0", UUID.randomUUID().toString()));
            Trees.write(entry.resolve(KEPT_HERE), file + " changed while it was made");
            machine.unrepeatable();
        }
        changed.clear();

        Files.write(
                entry.resolve(FILE),
                ChecksummedTable.format(
                        HEADER,
                        rows.stream()
                                .distinct()
                                .sorted(Comparator.comparing(List::toString))
                                .toList()));
    }

    /** A header that would shadow another, and is there already, was either read or is not in the way. */
    private Optional<List<String>> row(HeaderLookup lookup, Item header, HeaderSearch search, Instant start) {
        long outcome = search.outcome(lookup);
        boolean query = lookup.kind() == Kind.EXISTS || lookup.kind() == Kind.COUNT;
        // Only its folder shows that a header has gone.
        search.places(lookup)
                .filter(file -> hasChanged(query && !Files.exists(file) ? file.resolveSibling("") : file, start))
                .forEach(changed::add);
        return outcome > 0 && (lookup.kind() == Kind.SHADOW || lookup.kind() == Kind.ALIAS)
                ? Optional.empty()
                : Optional.of(List.of(
                        Integer.toString(header.path()),
                        lookup.kind().name(),
                        header.name(),
                        Integer.toString(header.skipped()),
                        Long.toString(outcome),
                        lookup.name()));
    }

    /** A time in the future is a wrong clock's. */
    private static boolean hasChanged(Path file, Instant start) {
        return Machine.lastChange(file)
                .filter(time -> time.isAfter(start) && time.isBefore(Instant.now()))
                .isPresent();
    }

    /** A hash of an entry's list, without the rows that depend on which compiler made it. */
    public static String fingerprint(Path list) {
        return Hashes.sha256(
                ChecksummedTable.parse(HEADER, Io.get("read " + list, () -> Files.readAllBytes(list)))
                        .orElseThrow()
                        .stream()
                        .filter(row -> !row.get(1).equals(Kind.SHADOW.name()))
                        .toList()
                        .toString());
    }

    /** What a link takes from a library, or a compiler from any other file. */
    public static String identity(Path file) {
        if (!String.valueOf(file.getFileName()).matches(".*[.](so[.0-9]*|dylib|dll)")) {
            return Hashes.sha256(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Files.size(file) + " " + Hashes.sha256(in.readNBytes(SAMPLE_BYTES));
        } catch (IOException e) {
            throw PortException.io("read " + file, e);
        }
    }

    static boolean isLinked(Path file) {
        return String.valueOf(file.getFileName()).matches(".*[.](so[.0-9]*|dylib|tbd|dll|lib|a|o|obj)");
    }

    /** By the shortest name that leads to the file. */
    private Item item(int path, Path file) throws IOException {
        boolean header = !isLinked(file);
        Path real = file.toRealPath();
        List<String> names = HeaderLookups.names(file, folders(path, header));
        for (String name : Stream.concat(names.stream(), Stream.of(String.valueOf(file.getFileName())))
                .toList()) {
            int skipped = namesakes(new Item(path, header, name, 0))
                    .map(HeaderSearch::real)
                    .toList()
                    .indexOf(real);
            if (skipped >= 0) {
                return new Item(path, header, name, skipped);
            }
        }
        return new Item(path, header, file.toString(), 0);
    }

    /** The different files that have the item's name, as far as they are asked for. */
    private Stream<Path> namesakes(Item item) {
        Set<Path> seen = new HashSet<>();
        return folders(item.path(), item.header()).stream()
                .map(folder -> folder.resolve(item.name()))
                .filter(file -> machine.isFile(file) && seen.add(HeaderSearch.real(file)));
    }

    private List<Path> folders(int path, boolean header) {
        return header ? paths.get(path).headers() : paths.get(path).libraries();
    }

    private String hash(Path file) {
        return hashes.computeIfAbsent(file, CompilerInputs::identity);
    }
}
