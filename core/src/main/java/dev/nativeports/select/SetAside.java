package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import org.jspecify.annotations.Nullable;

/** A copy would do by itself, but a port that depends on it has none that fits it. */
public record SetAside(@Nullable String version, String dependent) implements Reason {
    @Override
    public String text() {
        return (version == null ? "" : "version " + version + ": ") + "no copy of " + dependent + " fits it";
    }
}
