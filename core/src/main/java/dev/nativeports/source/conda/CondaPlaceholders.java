package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.format.binary.PrefixPaths;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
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
        String prefix = PrefixPaths.asBytes(destination.toString().replace(File.separatorChar, '/'));
        for (JsonValue path : Json.tree(list).itemsOf("paths")) {
            String placeholder =
                    PrefixPaths.asBytes(Objects.requireNonNullElse(path.stringOf("prefix_placeholder"), ""));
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
                PrefixPaths.replace(file, placeholder, prefix);
            } else {
                throw new PortException(ErrorKind.IO, "the cache's path is too long for " + stage.relativize(file))
                        .evidence("the file has room for " + placeholder.length() + " bytes, and " + destination
                                + " has " + prefix.length())
                        .hint("name a shorter folder with ", Hint.option("cache"));
            }
        }
    }
}
