package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Inspection;
import dev.nativeports.api.PortException;
import dev.nativeports.inventory.JarScanner;
import dev.nativeports.platform.UserPaths;
import dev.nativeports.sbom.JarListing;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The {@code inspect} goal. It reads no port, no cache and no network. */
public final class InspectGoal {
    private InspectGoal() {}

    /** A relative path starts where the build was started, since the jar need not be a project's. */
    public static Inspection run(@Nullable String jar, Path workingDirectory) {
        if (jar == null || jar.isBlank()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no jar is named")
                    .hint("pass ", Hint.option("jar", "FILE"));
        }
        Path file = UserPaths.resolve(workingDirectory, jar.strip());
        if (!Files.isRegularFile(file) && !Files.isDirectory(file)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "there is no file " + file)
                    .hint("pass ", Hint.option("jar", "FILE"), " with the path of a jar, a war or a folder of them");
        }
        JarListing listing = new JarListing(String.valueOf(file.getFileName()), JarScanner.scan(file));
        return new Inspection(listing.lines(), listing.json());
    }
}
