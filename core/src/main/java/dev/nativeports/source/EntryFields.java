package dev.nativeports.source;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.net.Download;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Checks the values of a portfile's entry before they reach a command line or a path. */
record EntryFields(String port) {
    String matching(String field, String value, String pattern, String expected) {
        if (!value.matches(pattern)) {
            throw invalid(field + " is '" + Urls.redacted(value) + "', which is not " + expected);
        }
        return value;
    }

    /** A hash as {@link Download} holds it. */
    String hash(String algorithm, String hex) {
        int digits = algorithm.equals("sha256") ? 64 : 128;
        return algorithm + ":"
                + matching(algorithm, hex, "\\p{XDigit}{" + digits + "}", digits + " hex digits")
                        .toLowerCase(Locale.ROOT);
    }

    /** A path below a folder, or the folder itself when the field is absent. */
    Path below(Path folder, String field, @Nullable String relative) {
        if (relative == null) {
            return folder;
        }
        if (!relative.matches("[^/\\\\:\\x00][^\\\\:\\x00]*")
                || List.of(relative.split("/", -1)).contains("..")) {
            throw invalid(field + " is '" + relative + "', which is not a relative path that stays in its folder");
        }
        Path path = folder.resolve(relative).normalize();
        if (!Files.exists(path)) {
            throw invalid(field + " names " + relative + ", which does not exist");
        }
        return path;
    }

    PortException invalid(String reason) {
        return new PortException(
                        ErrorKind.INVALID_MANIFEST, "the sources in the portfile of " + port + " are not valid")
                .evidence(reason);
    }
}
