package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import org.jspecify.annotations.Nullable;

/** A usable copy is rejected, because a port that depends on it has no copy that fits it. */
public record RejectedByDependent(@Nullable String version, String dependent) implements Reason {
    @Override
    public String text() {
        return (version == null ? "" : "version " + version + ": ") + "no copy of " + dependent + " fits it";
    }
}
