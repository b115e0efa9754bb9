package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Reason;
import java.nio.file.Path;
import java.util.Optional;

/** Where the pinned release of zig comes from. Only {@link #install} downloads or runs anything. */
public interface ZigProvider {
    String version();

    /** Why it cannot be had on this machine. */
    Optional<Reason> obstacle();

    /** The program, which is fetched first if the cache lacks it. */
    Path install();
}
