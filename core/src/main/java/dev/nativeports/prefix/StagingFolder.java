package dev.nativeports.prefix;

import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A scratch folder on the file system of the folder that is written, which lasts until all is written. */
public record StagingFolder(Path folder) implements AutoCloseable {
    public static StagingFolder in(Path parent) throws IOException {
        return new StagingFolder(Files.createTempDirectory(Files.createDirectories(parent), ".nativeports"));
    }

    /** A new empty file. */
    public Path file(String name) throws IOException {
        return Files.createFile(Files.createTempDirectory(folder, "file").resolve(name));
    }

    @Override
    public void close() throws IOException {
        Trees.delete(folder);
    }
}
