package dev.nativeports.source.build;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The files of a folder of source code. Links are followed. Hidden folders and those of builds are no part of it.
 *
 * @param files sorted
 * @param hashes each file's, from when it was first read
 */
record SourceFolder(Path root, List<Path> files, Map<Path, String> hashes) {
    /** Files by which a folder is known to be a build's. At the top, where they cannot mean that, only they are left out. */
    private static final List<String> BUILD_RECORDS = List.of("CMakeCache.txt", "meson-private", "config.status");

    /** Every file and folder is watched. {@code foreign} are paths that the plugin writes, whose folders are left out. */
    static SourceFolder read(Path root, List<Path> foreign, Machine machine) {
        if (!Files.isDirectory(machine.watch(root))) {
            throw new PortException(ErrorKind.NOT_FOUND, root + " is not a folder")
                    .hint("name the folder that holds the library's source code");
        }
        List<Path> files = new ArrayList<>();
        Io.run("list " + root, () -> collect(root, Set.of(root.toRealPath()), foreign, machine, files));
        return new SourceFolder(root, List.copyOf(files), new ConcurrentHashMap<>());
    }

    private static void collect(Path folder, Set<Path> above, List<Path> foreign, Machine machine, List<Path> files)
            throws IOException {
        for (Path child : machine.list(folder)) {
            String name = String.valueOf(child.getFileName());
            if (BUILD_RECORDS.contains(name) || foreign.stream().anyMatch(path -> path.startsWith(child))) {
                continue;
            }
            if (!Files.isDirectory(child)) {
                if (machine.isFile(child)) {
                    files.add(child);
                }
            } else if (!name.startsWith(".")
                    && BUILD_RECORDS.stream().map(child::resolve).noneMatch(Files::exists)) {
                Set<Path> path = new HashSet<>(above);
                if (path.add(child.toRealPath())) {
                    collect(child, path, foreign, machine, files);
                }
            }
        }
    }

    /** A hash of the files' names and content. */
    String hash() {
        return Hashes.sha256(files.stream()
                .map(file -> hashOf(file) + " " + Trees.relative(root, file) + "\n")
                .collect(Collectors.joining()));
    }

    /** A file whose copy below another folder is not what {@link #hash} stands for. */
    Optional<Path> firstDifference(Path copy) {
        return files.stream()
                .filter(file -> !hashOf(file).equals(content(copy.resolve(root.relativize(file)))))
                .findFirst();
    }

    private String hashOf(Path file) {
        return hashes.computeIfAbsent(file, SourceFolder::content);
    }

    /** An editor's temporary file may be gone by now. */
    private static String content(Path file) {
        try {
            return Hashes.sha256(file);
        } catch (PortException e) {
            if (e.getCause() instanceof NoSuchFileException) {
                return "missing";
            }
            throw e;
        }
    }
}
