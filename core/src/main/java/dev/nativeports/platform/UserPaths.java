package dev.nativeports.platform;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.process.Machine;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Paths as users write them in a build file or an option. */
public final class UserPaths {
    private UserPaths() {}

    /** Relative to the project, or to the home folder after {@code ~/}. */
    public static Path resolve(Path baseDir, String text) {
        try {
            String path = text.strip();
            return path.startsWith("~/")
                    ? Path.of(Machine.userHome().toString(), path.substring(2)).normalize()
                    : baseDir.resolve(path).normalize();
        } catch (InvalidPathException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "'" + text + "' is not a path on this machine", e)
                    .evidence(e.getReason())
                    .hint(
                            "for accents and other non-ASCII letters, run ",
                            Hint.Term.TOOL,
                            " in a UTF-8 locale, such as LC_ALL=C.UTF-8");
        }
    }
}
