package dev.nativeports.ship;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Files for the project's class path, by resource name.
 *
 * @param files copied from the cache or the machine
 * @param contents written as they are
 */
public record FileSet(Map<String, Path> files, Map<String, byte[]> contents) {
    /** One to add to. */
    public static FileSet empty() {
        return new FileSet(new TreeMap<>(), new TreeMap<>());
    }

    public void add(FileSet other) {
        files.putAll(other.files);
        contents.putAll(other.contents);
    }

    /** Adds a folder's files, by their paths from it. */
    public void addTree(Path root) {
        Io.get("list " + root, () -> Trees.files(root)).forEach(file -> files.put(Trees.relative(root, file), file));
    }
}
