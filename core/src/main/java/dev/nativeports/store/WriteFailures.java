package dev.nativeports.store;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the real cause when a cache entry cannot be written: tools report a full disk in many ways, or not at all. */
final class WriteFailures {
    private static final long NEARLY_FULL = 256 << 10;
    private static final Pattern NO_ROOM =
            Pattern.compile("No space left on device|Disk quota exceeded|not enough space on the disk");

    private WriteFailures() {}

    /** Call it before the stage is deleted, which makes room again. */
    static PortException explain(Path root, String entry, Exception cause) {
        Path existing = root;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        // A tool's own report of a full disk is among the evidence of our exception.
        List<String> lines = cause instanceof PortException known
                ? Stream.concat(
                                Stream.of(known.what()),
                                known.evidenceLines().stream().map(line -> "  " + line))
                        .toList()
                : List.of(String.valueOf(cause.getMessage()));
        boolean writable = Files.isWritable(existing);
        if (lines.stream().anyMatch(NO_ROOM.asPredicate()) || (writable && isNearlyFull(existing.toFile()))) {
            String what = "the disk is full: could not add " + entry + " to the cache in " + root;
            return new PortException(ErrorKind.IO, what, cause)
                    .evidence(lines)
                    .hint(
                            "make room, with '",
                            Hint.run("cache", Hint.option("maxSize", "1G")),
                            "' for one, or name another folder with ",
                            Hint.option("cache"),
                            "; nothing in the cache was lost");
        } else if (cause instanceof PortException known) {
            return known;
        }
        IOException failure = cause instanceof UncheckedIOException wrapped
                ? Objects.requireNonNull(wrapped.getCause())
                : (IOException) cause;
        if (!writable || failure instanceof AccessDeniedException) {
            return new PortException(
                            ErrorKind.IO, "the cache in " + root + " lacks " + entry + " and cannot be written", cause)
                    .evidence(failure.getClass().getSimpleName() + ": " + failure.getMessage())
                    .hint(
                            "run this build once as a user who may write there, or name another folder with ",
                            Hint.option("cache"));
        }
        return PortException.io("add " + entry + " to the cache in " + root, failure);
    }

    /** Some network file systems report no size at all. */
    private static boolean isNearlyFull(File folder) {
        return folder.getTotalSpace() > 0 && folder.getUsableSpace() < NEARLY_FULL;
    }
}
