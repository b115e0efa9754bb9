package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.SealedRows;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The headers and libraries that an entry was made from. Each is listed by its name on the search path, so that another
 * machine can compare its own with no compiler, and a file that has come to stand before it is noticed too.
 */
public final class CompilerInputs implements LateInputs {
    private static final String HEADER = "nativeports-read\t1\n";

    /** The start of a shared library holds its build id, soname and symbols, which is all that a link takes from it. */
    private static final int SAMPLE_BYTES = 1 << 20;

    private final Machine machine;
    private final List<SearchPath> paths;
    private final boolean needsList;
    private final Map<Path, String> hashes = new ConcurrentHashMap<>();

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
                    row.get(1).equals("header"),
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

    @Override
    public Optional<String> difference(Path list) {
        if (!Files.exists(list)) {
            return needsList
                    ? Optional.of("what it read of its dependencies, which it does not list")
                    : Optional.empty();
        }
        try {
            for (List<String> row :
                    SealedRows.parse(HEADER, Files.readAllBytes(list)).orElseThrow()) {
                Item item = Item.of(row);
                Optional<Path> file = namesakes(item).skip(item.skipped()).findFirst();
                if (!file.map(this::hash).equals(Optional.of(row.get(4)))) {
                    return Optional.of(file.map(Path::toString).orElse(item.name() + ", which is not here"));
                }
            }
            return Optional.empty();
        } catch (IOException | NoSuchElementException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.of("its list of inputs, which is damaged");
        }
    }

    /**
     * Writes an entry's list.
     *
     * @param read for each search path, the files that were read
     * @param start when the compilers began. What has changed since may have been read either way, and never matches.
     */
    public void write(Path entry, List<? extends Collection<Path>> read, Instant start) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        for (int path = 0; path < read.size(); path++) {
            for (Path file : new TreeSet<>(read.get(path))) {
                Instant changed = Files.getLastModifiedTime(file).toInstant();
                boolean unsure = changed.isAfter(start) && changed.isBefore(Instant.now());
                rows.add(item(path, file).row(unsure ? "changed" : hash(file)));
            }
        }
        Files.write(
                entry.resolve(FILE),
                SealedRows.format(
                        HEADER,
                        rows.stream()
                                .distinct()
                                .sorted(Comparator.comparing(List::toString))
                                .toList()));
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
        List<String> names = folders(path, header).stream()
                .filter(file::startsWith)
                .map(folder -> Trees.relative(folder, file))
                .sorted(Comparator.comparing(String::length))
                .toList();
        for (String name : Stream.concat(names.stream(), Stream.of(String.valueOf(file.getFileName())))
                .toList()) {
            int skipped = namesakes(new Item(path, header, name, 0))
                    .map(CompilerInputs::real)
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
                .filter(file -> machine.isFile(file) && seen.add(real(file)));
    }

    private List<Path> folders(int path, boolean header) {
        return header ? paths.get(path).headers() : paths.get(path).libraries();
    }

    private String hash(Path file) {
        return hashes.computeIfAbsent(file, CompilerInputs::identity);
    }

    private static Path real(Path file) {
        return Io.get("read " + file, file::toRealPath);
    }
}
