package dev.nativeports.prefix;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a package or a prefix, by their path without the leading slash. */
public final class FileTree {
    /** A file, or a symbolic link when {@code link} is given. */
    public record Entry(
            int mode, long size, Opener content, @Nullable String link) {}

    /** Gives a file's bytes, any number of times. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final SortedMap<String, Entry> entries = new TreeMap<>();

    public void file(String path, Path source) throws IOException {
        put(path, new Entry(0644, Files.size(source), () -> Files.newInputStream(source), null));
    }

    public void program(String path, Path source) throws IOException {
        put(path, new Entry(0755, Files.size(source), () -> Files.newInputStream(source), null));
    }

    public void script(String path, String text) {
        bytes(path, 0755, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Adds another tree's entries by their path after {@code prefix}. */
    public void add(String prefix, FileTree other) {
        other.entries.forEach((path, entry) -> put(prefix + path, entry));
    }

    public boolean has(String path) {
        return entries.containsKey(path);
    }

    /** Every folder that holds an entry, parents first. */
    public SortedSet<String> folders() {
        SortedSet<String> folders = new TreeSet<>();
        for (String path : entries.keySet()) {
            for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
                folders.add(path.substring(0, slash));
            }
        }
        return folders;
    }

    /** Adds files by their path after {@code prefix}. */
    public void files(String prefix, Map<String, Path> sources) throws IOException {
        for (Map.Entry<String, Path> source : sources.entrySet()) {
            file(prefix + source.getKey(), source.getValue());
        }
    }

    public void bytes(String path, int mode, byte[] content) {
        put(path, new Entry(mode, content.length, () -> new ByteArrayInputStream(content), null));
    }

    public void text(String path, String text) {
        bytes(path, 0644, text.getBytes(StandardCharsets.UTF_8));
    }

    public void link(String path, String target) {
        put(path, new Entry(0777, 0, InputStream::nullInputStream, target));
    }

    public SortedMap<String, Entry> entries() {
        return entries;
    }

    private void put(String path, Entry entry) {
        if (path.contains("\n") || Stream.of(path.split("/", -1)).anyMatch(List.of("", ".", "..")::contains)) {
            throw new PortException(ErrorKind.PACKAGING_FAILED, "a package cannot hold the path '" + path + "'")
                    .hint("rename the file");
        }
        entries.put(path, entry);
    }
}
