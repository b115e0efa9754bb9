package dev.nativeports.maven;

import dev.nativeports.api.PortException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * Holds what {@code bind} put into the class folder and no compiler can make again, for an IDE that has emptied that.
 * Its files are hard links to those, where the file system has them. None is linked to the cache, which a tool that writes
 * into the class folder would then damage.
 */
public final class ResourceFolder {
    private final Path classes;
    private final Path folder;

    public ResourceFolder(Recompilation.Output output) {
        this.classes = output.classes();
        this.folder = in(output);
    }

    static Path in(Recompilation.Output output) {
        return output.folder().resolve("generated-resources/nativeports");
    }

    /**
     * Touches only the files that differ.
     *
     * @param bound the files of the class folder that {@code bind} wrote
     * @param linked false if the folder is about to be copied, since some releases of Maven's resources plugin empty a file
     *     that they copy onto itself
     */
    public void update(Set<String> bound, boolean linked) {
        Set<Path> wanted = new HashSet<>();
        for (String name : bound) {
            // A library's own data may have any name.
            if (!name.endsWith(".class") || name.startsWith("META-INF/")) {
                wanted.add(folder.resolve(name));
            }
        }
        try {
            // Deleting comes first, since names that differ only in case may be one file.
            if (Files.isDirectory(folder)) {
                deleteOthers(folder, wanted);
            }
            for (Path file : wanted) {
                update(classes.resolve(folder.relativize(file)), file, linked);
            }
        } catch (IOException e) {
            throw PortException.io("write to " + folder, e);
        }
    }

    private static void update(Path original, Path file, boolean linked) throws IOException {
        if (Files.exists(file)) {
            if (Files.isSameFile(original, file)) {
                if (linked) {
                    return;
                }
            } else if (isCopy(original.toFile(), file.toFile())) {
                if (linked) {
                    replaceByLink(original, file);
                }
                return;
            }
            Files.delete(file);
        }
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        if (!linked || !link(original, file)) {
            Files.copy(original, file);
            Files.setLastModifiedTime(file, Files.getLastModifiedTime(original));
        }
    }

    private static boolean isCopy(File original, File file) {
        return file.length() == original.length() && file.lastModified() == original.lastModified();
    }

    /** Keeps the copy if there can be no link. */
    private static void replaceByLink(Path original, Path file) throws IOException {
        Path link = file.resolveSibling(".link");
        if (link(original, link)) {
            Files.move(link, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private static boolean link(Path original, Path link) {
        try {
            Files.createLink(link, original);
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    private static void deleteOthers(Path folder, Set<Path> wanted) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    deleteOthers(child, wanted);
                } else if (!wanted.contains(child)) {
                    Files.delete(child);
                }
            }
        }
        // A folder that still has files stays.
        folder.toFile().delete();
    }
}
