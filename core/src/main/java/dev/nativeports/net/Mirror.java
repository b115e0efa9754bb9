package dev.nativeports.net;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.diagnostic.Urls;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Maven repository that holds copies of everything a project needs, each under a name derived from its content. */
public record Mirror(Transport transport, String repository) {
    private static final String GROUP = "dev.nativeports.mirror";

    /** The coordinates of the file of this kind, such as {@code sha256}, with this hex key. */
    public static String coordinates(String kind, String key) {
        // Some file systems and repository managers limit the length of a name.
        return GROUP + ":" + kind + ":bin:" + key.substring(0, Math.min(64, key.length()));
    }

    public static String coordinates(Download download) {
        String[] hash = download.hash().split(":", 2);
        return coordinates(hash[0], hash[1]);
    }

    /** A file, by way of Maven's local repository. {@code name} says what it is, for the error when it is missing. */
    public Path get(String coordinates, String name) {
        return transport.find(repository, coordinates).orElseThrow(() -> lacks(coordinates, name));
    }

    /** Copies a file straight from the mirror. The caller checks it. */
    public Path copy(String coordinates, String name, Path file) {
        if (!transport.copy(repository, coordinates, file)) {
            throw lacks(coordinates, name);
        }
        return file;
    }

    /** Uploads a file unless the mirror has it, since many repositories refuse a second upload. */
    public void put(String coordinates, Path file) {
        Io.run("compare " + file + " with the mirror's copy", () -> {
            Path scratch = Files.createTempDirectory("nativeports-mirror-");
            try {
                Path theirs = scratch.resolve("theirs");
                if (!transport.copy(repository, coordinates, theirs) || Files.mismatch(theirs, file) >= 0) {
                    transport.deploy(repository, coordinates, file);
                }
            } finally {
                Trees.delete(scratch);
            }
        });
    }

    private PortException lacks(String coordinates, String name) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "the mirror lacks " + name)
                .evidence(coordinates + " is not in " + Urls.redacted(repository))
                .hint("run nativeports:mirror for this project on a machine with a network");
    }
}
