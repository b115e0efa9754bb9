package dev.nativeports.library;

import dev.nativeports.net.Download;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fallback in the cache.
 *
 * @param entry the cache entry, which holds every file of it
 * @param prefix the folder to probe, inside the entry
 * @param doubt why its packages are only a provisional choice, if they are
 * @param patches those that its source code was built with, in order
 */
public record Installation(
        Path entry,
        Path prefix,
        List<Download> downloads,
        @Nullable String doubt,
        List<Patch> patches) {
    public Installation(Path entry, Path prefix, List<Download> downloads) {
        this(entry, prefix, downloads, null, List.of());
    }
}
