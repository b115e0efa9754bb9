package dev.nativeports.source.conda;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;

/** Writes the real prefix over the long one that a conda package was built with, as conda does when it links. */
final class CondaPlaceholders {
    private CondaPlaceholders() {}

    /** Mends the package that was last unpacked into {@code stage}. */
    static void replace(Path stage, Path destination) throws IOException {
        Path list = stage.resolve("info/paths.json");
        if (!Files.isRegularFile(list)) {
            return;
        }
        Path root = stage.toRealPath();
        String prefix = bytesAsText(destination.toString().replace(File.separatorChar, '/'));
        for (JsonValue path : Json.tree(list).itemsOf("paths")) {
            String placeholder = bytesAsText(Objects.requireNonNullElse(path.stringOf("prefix_placeholder"), ""));
            Path file = stage.resolve(path.require("_path").string());
            if (placeholder.isEmpty() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                continue;
            }
            if (!file.toRealPath().startsWith(root)) {
                throw new PortException(
                        ErrorKind.BAD_ARCHIVE, "a conda package lists " + file + ", which lies outside it");
            }
            if (!"binary".equals(path.stringOf("file_mode"))) {
                String text = Files.readString(file, StandardCharsets.ISO_8859_1);
                Files.writeString(file, text.replace(placeholder, prefix), StandardCharsets.ISO_8859_1);
            } else if (prefix.length() <= placeholder.length()) {
                replaceInBinary(file, placeholder, prefix);
            } else {
                throw new PortException(ErrorKind.IO, "the cache's path is too long for " + stage.relativize(file))
                        .evidence("the file has room for " + placeholder.length() + " bytes, and " + destination
                                + " has " + prefix.length())
                        .hint("name a shorter folder with -Dnativeports.cache");
            }
        }
    }

    /** Each C string that holds the placeholder is padded back to its length, so that no offset moves. */
    private static void replaceInBinary(Path file, String placeholder, String prefix) throws IOException {
        ByteBuffer sought = ByteBuffer.wrap(placeholder.getBytes(StandardCharsets.ISO_8859_1));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer bytes =
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
            for (int at = 0; at <= bytes.limit() - sought.limit(); at++) {
                if (bytes.get(at) == sought.get(0)
                        && bytes.slice(at, sought.limit()).equals(sought)) {
                    int end = at;
                    while (end < bytes.limit() && bytes.get(end) != 0) {
                        end++;
                    }
                    String text = String.valueOf(StandardCharsets.ISO_8859_1.decode(bytes.slice(at, end - at)));
                    byte[] mended = text.replace(placeholder, prefix).getBytes(StandardCharsets.ISO_8859_1);
                    channel.write(ByteBuffer.wrap(Arrays.copyOf(mended, end - at)), at);
                    at = end;
                }
            }
        }
    }

    /** One character for each UTF-8 byte, so that lengths are in bytes and other content survives. */
    private static String bytesAsText(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
}
