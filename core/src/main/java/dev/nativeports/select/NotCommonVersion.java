package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A usable copy is rejected, because not all of the project's targets can have its version. */
record NotCommonVersion(@Nullable String version, String common) implements Reason {
    @Override
    public String text() {
        return "its version is " + Objects.requireNonNullElse(version, "unknown") + ", and every target can have "
                + common;
    }
}
