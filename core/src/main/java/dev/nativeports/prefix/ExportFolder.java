package dev.nativeports.prefix;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The folder that {@code export} writes. A list in it names what was written, and nothing else is ever replaced or deleted. */
public record ExportFolder(Path folder) {
    private static final String LIST = ".nativeports-export.json";
    private static final int FORMAT_VERSION = 1;
    private static final int SHOWN = 5;

    /** What the list holds: paths from the folder. */
    record Written(int formatVersion, List<String> files) {}

    /** Refuses a folder that holds anything and is no export. */
    public void requireOwn() throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
            throw refusal(folder + " is not a folder");
        }
        List<Path> found = Trees.children(folder);
        if (!found.isEmpty() && !Files.isRegularFile(folder.resolve(LIST))) {
            throw refusal(folder + " was not written by ", Hint.goal("export"), ", and is not empty")
                    .evidence(found.stream()
                            .limit(SHOWN)
                            .map(file -> "it has " + file.getFileName())
                            .toList());
        }
    }

    public void write(FileTree tree) throws IOException {
        requireOwn();
        Set<String> before = written();
        Set<String> now = tree.entries().keySet();
        List<String> foreign = now.stream()
                .filter(path -> !before.contains(path) && Files.exists(folder.resolve(path), LinkOption.NOFOLLOW_LINKS))
                .limit(SHOWN)
                .toList();
        if (!foreign.isEmpty()) {
            throw refusal("the export would replace files in " + folder + " that it did not write")
                    .evidence(foreign);
        }
        // Claiming the files first lets the next run clear up after one that was killed.
        list(Stream.concat(before.stream(), now.stream()));
        for (String path : before) {
            Trees.deleteWithEmptyFolders(folder, path);
        }
        for (Map.Entry<String, FileTree.Entry> entry : tree.entries().entrySet()) {
            write(folder.resolve(entry.getKey()), entry.getValue());
        }
        list(now.stream());
    }

    private static void write(Path file, FileTree.Entry entry) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        if (entry.link() != null) {
            Files.createSymbolicLink(file, Path.of(entry.link()));
            return;
        }
        try (InputStream in = entry.content().open()) {
            Files.copy(in, file);
        }
        if ((entry.mode() & 0100) != 0) {
            file.toFile().setExecutable(true, false);
        }
    }

    private Set<String> written() {
        Path list = folder.resolve(LIST);
        return Files.exists(list) ? Set.copyOf(Json.read(list, Written.class).files()) : Set.of();
    }

    private void list(Stream<String> paths) throws IOException {
        Trees.write(
                folder.resolve(LIST),
                Json.text(new Written(FORMAT_VERSION, paths.distinct().sorted().toList())));
    }

    private static PortException refusal(Object... what) {
        return new PortException(ErrorKind.INVALID_REQUEST, Message.of(what))
                .hint("name a new or empty folder with ", Hint.option("exportTo"), "; nothing was changed");
    }
}
