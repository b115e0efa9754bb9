package dev.nativeports.probe;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A candidate with the real paths of its header and library, by which one install found in two ways is recognised.
 *
 * @param hint a fix that the rejection suggests
 */
record SiteVerdict(
        Candidate candidate,
        @Nullable Path header,
        @Nullable Path library,
        @Nullable String hint) {

    boolean isUsable() {
        return candidate.usable().isPresent();
    }

    /** Whether this says all that the other does: it has each file that the other has, and no worse an outcome. */
    boolean covers(SiteVerdict other) {
        return (other.header == null || other.header.equals(header))
                && (other.library == null || other.library.equals(library))
                && (isUsable() || !other.isUsable());
    }
}
