package dev.nativeports.source;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.Installation;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that an install's binaries take for their prefix, which for a build from source is gone afterwards. */
public final class BuiltPrefix {
    private static final String RECORD = ".nativeports-prefix";
    private static final int LENGTH = 255;

    private BuiltPrefix() {}

    /** A long name for a prefix, so that the binaries have room for the folder that a jar is unpacked into. */
    public static Path padded(Path prefix) {
        return Path.of(
                prefix + "_".repeat(Math.max(0, LENGTH - prefix.toString().length())));
    }

    /** Notes in a prefix, before it is moved, that its binaries name it. */
    public static void record(Path prefix) throws IOException {
        Trees.write(prefix.resolve(RECORD), prefix.toString());
    }

    public static Path of(Installation installation) {
        Path record = installation.prefix().resolve(RECORD);
        return Files.isRegularFile(record)
                ? Path.of(Io.get("read " + record, () -> Files.readString(record)))
                : installation.prefix();
    }
}
