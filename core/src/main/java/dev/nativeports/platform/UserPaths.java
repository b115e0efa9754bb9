package dev.nativeports.platform;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Paths as users write them in a POM or a property. */
public final class UserPaths {
    private UserPaths() {}

    /** Relative to the project, or to the home folder after {@code ~/}. */
    public static Path resolve(Path baseDir, String text) {
        try {
            String path = text.strip();
            return path.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), path.substring(2))
                            .normalize()
                    : baseDir.resolve(path).normalize();
        } catch (InvalidPathException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + text + "' is not a path on this machine", e)
                    .evidence(e.getReason())
                    .hint(
                            "for accents and other non-ASCII letters, run Maven in a UTF-8 locale, such as LC_ALL=C.UTF-8");
        }
    }
}
