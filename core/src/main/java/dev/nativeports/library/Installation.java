package dev.nativeports.library;

import dev.nativeports.net.Download;
import java.nio.file.Path;
import java.util.List;

/**
 * A fallback in the cache.
 *
 * @param entry the cache entry, which holds every file of it
 * @param prefix the folder to probe, inside the entry
 */
public record Installation(Path entry, Path prefix, List<Download> downloads) {}
