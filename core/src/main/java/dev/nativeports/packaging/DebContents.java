package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one package, by their path without the leading slash. */
final class DebContents {
    /** A file, or a symbolic link when {@code link} is given. */
    record Entry(
            int mode, long size, Opener content, @Nullable String link) {}

    /** Gives a file's bytes, any number of times. */
    interface Opener {
        InputStream open() throws IOException;
    }

    private final SortedMap<String, Entry> entries = new TreeMap<>();

    void file(String path, Path source) throws IOException {
        put(path, new Entry(0644, Files.size(source), () -> Files.newInputStream(source), null));
    }

    /** Adds files by their path after {@code prefix}. */
    void files(String prefix, Map<String, Path> sources) throws IOException {
        for (Map.Entry<String, Path> source : sources.entrySet()) {
            file(prefix + source.getKey(), source.getValue());
        }
    }

    void bytes(String path, int mode, byte[] content) {
        put(path, new Entry(mode, content.length, () -> new ByteArrayInputStream(content), null));
    }

    void text(String path, String text) {
        bytes(path, 0644, text.getBytes(StandardCharsets.UTF_8));
    }

    void link(String path, String target) {
        put(path, new Entry(0777, 0, InputStream::nullInputStream, target));
    }

    SortedMap<String, Entry> entries() {
        return entries;
    }

    private void put(String path, Entry entry) {
        if (path.contains("\n") || Stream.of(path.split("/", -1)).anyMatch(List.of("", ".", "..")::contains)) {
            throw new PortException(ErrorKind.PACKAGING_FAILED, "a Debian package cannot hold the path '" + path + "'")
                    .hint("rename the file");
        }
        entries.put(path, entry);
    }
}
