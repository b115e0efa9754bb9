package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.NamedFiles;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import nativeports.runtime.internal.SmallPrefix;

/** Lays companions out in a jar, and writes the index and the keys from which the runtime's {@link SmallPrefix} unpacks them. */
final class CarriedPrefix {
    private static final String PREFIX = String.valueOf(SmallPrefix.MARK);
    private static final int FEW_FILES = 100;

    /** Names that tools which make, shade or read jars drop, refuse or take for code. */
    private static final Pattern AT_RISK = Pattern.compile(
            "[^ -~]|\\\\|(^|/)([.]|(CVS|RCS|SCCS|package[.]html|vssver[.]scc)(/|$))|([~#%]|[.](class|jar|java))(/|$)");

    private final Companions companions;
    private final PrefixStrings strings;
    private final FileSet files = FileSet.empty();
    private final Map<String, String> keys = new TreeMap<>();
    private final Map<String, String> index = new TreeMap<>();
    private final Map<Path, String> placed = new HashMap<>();
    private final Map<Place, String> binaries = new HashMap<>();
    private final Map<String, Integer> slots = new HashMap<>();
    private final Set<String> written = new TreeSet<>();
    private int room = Integer.MAX_VALUE;

    /**
     * What the jar gets.
     *
     * @param files by their paths below the port's folder
     * @param keys for the descriptor
     * @param paths all that is unpacked, from the prefix
     */
    record Result(FileSet files, Map<String, String> keys, Set<String> paths) {
        static Result none() {
            return new Result(FileSet.empty(), Map.of(), Set.of());
        }

        /** The folder that the libraries are unpacked into, from the port's own. */
        String home() {
            return keys.getOrDefault(SmallPrefix.HOME, "");
        }

        /** Whether there is a file at or below a path from the libraries' folder. */
        boolean has(String path) {
            Path sought = Path.of("/", home(), path).normalize();
            return paths.stream().anyMatch(file -> Path.of("/", file).startsWith(sought));
        }
    }

    private record Place(String folder, Path original) {}

    /** A binary of the install, and what the jar has for it. */
    record Copy(Path original, Path file) {}

    /**
     * Nothing for a library that has no companions.
     *
     * @param beside the libraries and the plugins that the port lists, by their paths from the libraries' folder
     * @param listed the data that the port lists, by the same
     * @param inside the binaries among the companions, by their paths in the prefix
     */
    static Result of(
            InstalledPort port,
            Companions companions,
            Map<String, Copy> beside,
            Map<String, Path> listed,
            Map<String, Copy> inside)
            throws IOException {
        Installation installation = port.installation();
        if (installation == null || companions.isEmpty()) {
            return Result.none();
        }
        CarriedPrefix prefix = new CarriedPrefix(companions, new PrefixStrings(installation));
        for (Map.Entry<String, Copy> file : beside.entrySet()) {
            prefix.beside(
                    file.getKey(), file.getValue().original(), file.getValue().file());
        }
        for (Map.Entry<String, Path> file : listed.entrySet()) {
            prefix.beside(file.getKey(), file.getValue(), file.getValue());
        }
        for (Map.Entry<String, Copy> file : inside.entrySet()) {
            prefix.binary(
                    file.getKey(), file.getValue().original(), file.getValue().file());
        }
        return prefix.finish();
    }

    private CarriedPrefix(Companions companions, PrefixStrings strings) {
        this.companions = companions;
        this.strings = strings;
    }

    /** Notes a file that the jar has outside the prefix, and that is unpacked among the libraries. */
    private void beside(String name, Path original, Path copy) throws IOException {
        String path = InstallContents.join(companions.home(), name);
        placed.putIfAbsent(original.toRealPath(), path);
        binaries.putIfAbsent(new Place(InstallContents.folderOf(path), original.toRealPath()), path);
        addSlots(path, original.toRealPath(), copy);
    }

    /** Adds a plugin or a library. A second copy of a file would have its own state, so a second name is a link. */
    private void binary(String path, Path original, Path copy) throws IOException {
        // A library looks for others from the folder that it was opened in, so each folder has its own.
        String first = binaries.putIfAbsent(new Place(InstallContents.folderOf(path), original.toRealPath()), path);
        if (first != null) {
            link(path, first);
        } else {
            file(path, copy);
            addSlots(path, original.toRealPath(), copy);
        }
    }

    /** Adds the data, once all the binaries are there. */
    private Result finish() throws IOException {
        for (Map.Entry<String, Path> data : companions.data().entrySet()) {
            String path = data.getKey();
            Optional<String> text = strings.textOf(data.getValue());
            String first = text.isPresent() ? null : placed.putIfAbsent(data.getValue(), path);
            if (first != null) {
                link(path, first);
            } else if (text.isPresent()) {
                files.contents()
                        .put(enter(path, SmallPrefix.TEXT), moved(text.get()).getBytes(StandardCharsets.ISO_8859_1));
            } else {
                binaryData(path, data.getValue());
            }
        }
        companions.links().forEach(this::link);
        companions
                .variables()
                .forEach((name, path) -> keys.put(
                        (isWritten(path) ? SmallPrefix.SPARE_VARIABLE : SmallPrefix.VARIABLE) + "." + name, path));
        int count = 0;
        for (String path : companions.authorities()) {
            index.putIfAbsent(path, SmallPrefix.ABSENT);
            keys.put(SmallPrefix.AUTHORITIES + "." + count++, path);
        }
        List<String> watched = watched();
        for (int i = 0; i < watched.size(); i++) {
            keys.put(SmallPrefix.WATCHED + "." + i, watched.get(i));
        }
        keys.put(SmallPrefix.HOME, companions.home());
        if (!written.isEmpty()) {
            keys.put(SmallPrefix.ROOM, Integer.toString(room));
        }
        StringBuilder lines = new StringBuilder();
        index.forEach((path, kind) -> lines.append(path + "\0" + kind + "\0"));
        files.contents().put(SmallPrefix.INDEX, lines.toString().getBytes(StandardCharsets.UTF_8));
        return new Result(files, keys, index.keySet());
    }

    /**
     * Looking at thousands of files would slow each start. Of a crowded folder it is enough to see that none has gone, which
     * its own time tells. The libraries' folder and the top one change as other files are unpacked.
     */
    private List<String> watched() {
        List<String> watched = new ArrayList<>();
        index.keySet().stream()
                .collect(Collectors.groupingBy(InstallContents::folderOf, TreeMap::new, Collectors.toList()))
                .forEach((folder, paths) -> {
                    boolean each = index.size() <= FEW_FILES || folder.isEmpty() || folder.equals(companions.home());
                    watched.addAll(each ? paths : List.of(folder));
                });
        return watched;
    }

    private boolean isWritten(String path) {
        return written.stream().anyMatch(folder -> Companions.covers(folder, path));
    }

    private void file(String path, Path content) {
        files.files().put(enter(path, SmallPrefix.FILE), content);
    }

    /** Adds a file to the index, and gives its name in the jar. */
    private String enter(String path, String kind) {
        String other = AT_RISK.matcher(path).find() ? "renamed-files/" + index.size() : "";
        index.put(path, kind + other);
        return SmallPrefix.FOLDER + (other.isEmpty() ? path : other);
    }

    private void binaryData(String path, Path original) throws IOException {
        Optional<String> changed = strings.withSystemPaths(original);
        if (changed.isPresent()) {
            byte[] content = changed.get().getBytes(StandardCharsets.ISO_8859_1);
            files.contents().put(enter(path, SmallPrefix.FILE), content);
            for (NamedFiles.Mention mention : NamedFiles.inData(original, strings.prefix())) {
                int start = (int) mention.offset();
                addSlot(path, mention, Arrays.copyOfRange(content, start, start + mention.room()));
            }
        } else {
            file(path, original);
        }
    }

    private void link(String path, String target) {
        if (!path.equals(target)) {
            index.put(
                    path,
                    SmallPrefix.LINK + Trees.relative(Path.of("/", path).resolveSibling(""), Path.of("/", target)));
        }
    }

    /** Only ELF files may be changed as they are unpacked: others are signed. Their copies move no loaded byte. */
    private void addSlots(String path, Path original, Path copy) throws IOException {
        List<NamedFiles.Mention> mentions = companions.mentions().getOrDefault(original, List.of());
        if (mentions.isEmpty() || Binaries.read(copy).format() != Binary.Format.ELF) {
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "r")) {
            for (NamedFiles.Mention mention : mentions) {
                byte[] bytes = new byte[mention.room()];
                file.seek(mention.offset());
                // A run path is gone from the copy.
                if (file.read(bytes) == bytes.length && bytes[0] == '/') {
                    addSlot(path, mention, bytes);
                }
            }
        }
    }

    /** {@code bytes} are what the jar's file has in the string's place. */
    private void addSlot(String path, NamedFiles.Mention mention, byte[] bytes) {
        String text = moved(mention.text());
        int times = text.length() - text.replace(PREFIX, "").length();
        if (times > 0) {
            CRC32 sum = new CRC32();
            sum.update(bytes);
            keys.put(
                    SmallPrefix.SLOT + "." + path + "." + (slots.merge(path, 1, Integer::sum) - 1),
                    mention.offset() + " " + bytes.length + " " + sum.getValue() + " " + text);
            room = Math.min(room, (bytes.length - text.length() + times) / times);
            strings.pathsIn(mention.text()).stream()
                    .filter(companions::leadsFrom)
                    .forEach(written::add);
        }
    }

    private String moved(String text) {
        return strings.moved(text, companions, PREFIX);
    }
}
