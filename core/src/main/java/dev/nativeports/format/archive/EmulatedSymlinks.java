package dev.nativeports.format.archive;

import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * An archive's symbolic links on Windows, which lets only privileged users make them. A link to a file becomes a hard
 * link, so that it sees later patches, and a link to a folder becomes a folder of those.
 *
 * <p>They are made once the archive is unpacked, since a target may follow its link. It may even be in the next package
 * that is unpacked there, so the links that are left over wait in a file.
 */
final class EmulatedSymlinks {
    static final String WAITING = ".nativeports-links";

    private final Path root;
    private final Map<Path, Path> targets = new TreeMap<>();

    /** Is told of each entry before it is made. */
    interface Limit {
        void count() throws IOException;
    }

    EmulatedSymlinks(Path root) throws IOException {
        this.root = root;
        Path waiting = root.resolve(WAITING);
        List<String> names =
                Files.exists(waiting) ? List.of(Files.readString(waiting).split("\0", -1)) : List.of();
        for (int i = 0; i + 1 < names.size(); i += 2) {
            add(root.resolve(names.get(i)), root.resolve(names.get(i + 1)));
        }
    }

    void add(Path link, Path target) {
        // A folder cannot hold a copy of itself.
        if (!link.startsWith(target)) {
            targets.put(link, target);
        }
    }

    void make(Limit limit) throws IOException {
        for (List<Path> links = next(); !links.isEmpty(); links = next()) {
            for (Path link : links) {
                Path target = Objects.requireNonNull(targets.remove(link));
                for (Path file : Trees.files(target)) {
                    limit.count();
                    link(link.resolve(target.relativize(file)), file);
                }
            }
        }
        // Whatever an archive has under that name is not ours, and must never be read.
        Trees.delete(root.resolve(WAITING));
        if (!targets.isEmpty()) {
            Files.writeString(
                    root.resolve(WAITING),
                    targets.entrySet().stream()
                            .map(link ->
                                    Trees.relative(root, link.getKey()) + "\0" + Trees.relative(root, link.getValue()))
                            .collect(Collectors.joining("\0")));
        }
    }

    /** The links to files that are there, or else those to folders, each after the links that its folder holds. */
    private List<Path> next() {
        List<Path> toFiles = linksTo(Files::isRegularFile);
        if (!toFiles.isEmpty()) {
            return toFiles;
        }
        List<Path> toFolders = linksTo(Files::isDirectory);
        List<Path> complete = linksTo(
                target -> Files.isDirectory(target) && toFolders.stream().noneMatch(link -> link.startsWith(target)));
        return complete.isEmpty() ? toFolders : complete;
    }

    private List<Path> linksTo(Predicate<Path> kind) {
        return targets.entrySet().stream()
                .filter(link -> kind.test(link.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static void link(Path link, Path file) throws IOException {
        if (Files.exists(link)) {
            return;
        }
        Files.createDirectories(Objects.requireNonNull(link.getParent()));
        try {
            Files.createLink(link, file);
        } catch (FileSystemException | UnsupportedOperationException e) {
            // FAT and some network shares have no hard links.
            Files.copy(file, link);
        }
    }
}
