package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import java.util.List;
import java.util.Optional;

/** Downloads the files of a source entry. It is separate from unpacking, so that the files can be mirrored. */
public interface Fetcher extends Downloads.Origin, AutoCloseable {
    /** The files that this machine needs, if that is known without asking anyone. */
    Optional<List<Download>> known();

    /** The files that this machine needs. */
    default List<Download> downloads() {
        return known().orElseThrow();
    }

    /**
     * Why the files that {@link #downloads} gave are only a provisional choice, as when a repository could not be read.
     * What is made of them serves this build, and is never locked, mirrored or pushed.
     */
    default Optional<String> doubt() {
        return Optional.empty();
    }

    /** The refusal to record a provisional choice. {@code how} completes "cannot be …". */
    static PortException notFinal(String how, String doubt) {
        return new PortException(ErrorKind.DOWNLOAD_FAILED, "a provisional choice of packages cannot be " + how)
                .evidence(doubt.lines().map(String::strip).toList())
                .hint("try again when the repository is whole, or take it out of the package manager's sources");
    }

    /** Why {@link #fetch} cannot work on this machine. */
    default Optional<InstallObstacle> missingClient() {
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
