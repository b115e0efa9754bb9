package dev.nativeports.source;

import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import java.util.List;
import java.util.Optional;

/** Where an entry's files come from. Getting them is apart from unpacking them, so that they can be mirrored. */
public interface Supply extends Downloads.Origin, AutoCloseable {
    /** The files that this machine needs, if that is known without asking anyone. */
    Optional<List<Download>> known();

    /** The files that this machine needs. */
    default List<Download> downloads() {
        return known().orElseThrow();
    }

    /** Why {@link #fetch} cannot work on this machine. */
    default Optional<Obstacle> missingClient() {
        return Optional.empty();
    }

    /** Whether {@link #fetch} may succeed with no network. */
    default boolean mayWorkOffline() {
        return false;
    }

    /** After a failed fetch, drops what may be out of date, and says whether another try could go better. */
    default boolean refresh() {
        return false;
    }

    /** Copies what any machine needs into a mirror, and returns it. */
    default List<Download> copyTo(Mirror mirror, Downloads cache) {
        cache.copy(downloads(), this, mirror);
        return downloads();
    }

    @Override
    default void close() {}
}
