package dev.nativeports.inventory;

import dev.nativeports.store.Trees;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a zip archive or of a folder. */
final class ArchiveEntries implements Closeable {
    private final Path path;
    private final @Nullable ZipFile zip;

    ArchiveEntries(Path path) throws IOException {
        this.path = Files.isDirectory(path) ? path.toRealPath() : path;
        this.zip = Files.isDirectory(path) ? null : new ZipFile(path.toFile());
    }

    /** Sorted, and without folders. */
    List<String> names() throws IOException {
        return (zip == null
                        ? Trees.files(path).stream()
                                .filter(Files::isRegularFile)
                                .map(file -> Trees.relative(path, file))
                        : zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                .distinct()
                .sorted()
                .toList();
    }

    /** Those whose files {@link #names} does not reach by another way. */
    List<String> linksToOtherFolders() throws IOException {
        List<String> links = new ArrayList<>();
        for (Path file : zip == null ? Trees.files(path) : List.<Path>of()) {
            if (Files.isDirectory(file) && !file.toRealPath().startsWith(path)) {
                links.add(Trees.relative(path, file));
            }
        }
        return links;
    }

    InputStream open(String name) throws IOException {
        return zip == null ? Files.newInputStream(path.resolve(name)) : zip.getInputStream(zip.getEntry(name));
    }

    /** At most {@code limit} bytes from its start. */
    byte[] read(String name, int limit) throws IOException {
        try (InputStream in = open(name)) {
            return in.readNBytes(limit);
        }
    }

    static String fileName(String entry) {
        return entry.substring(entry.lastIndexOf('/') + 1);
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }
}
