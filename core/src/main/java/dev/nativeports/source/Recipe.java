package dev.nativeports.source;

import dev.nativeports.library.Patch;
import dev.nativeports.net.Download;
import dev.nativeports.store.CacheKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One entry of a portfile, made concrete for a target and a linkage. */
public interface Recipe {
    /** Names it for people, after the source's name. */
    String label();

    /** The library's version, where it is known before installing. */
    Optional<String> version();

    Fetcher fetcher();

    /** What the result is made from, as a bill of materials names it. */
    default List<Download> origins() {
        return fetcher().downloads();
    }

    /** The changes that are made to that. */
    default List<Patch> patches() {
        return List.of();
    }

    /** Adds all else that the result depends on. The supply's files are known by then, if {@link #keyNeedsFiles}. */
    default CacheKey key(CacheKey base) {
        return base;
    }

    default boolean keyNeedsFiles() {
        return true;
    }

    /** Why {@link #produce} cannot work on this machine. */
    default Optional<InstallObstacle> missingTool() {
        return Optional.empty();
    }

    /**
     * Makes the folder {@code stage} from the supply's files.
     *
     * @param destination where {@code stage} will be moved
     */
    void produce(List<Path> files, Path stage, Path destination) throws IOException;

    /** The folder to probe in what {@link #produce} made. */
    default Path prefix(Path destination) {
        return destination;
    }
}
