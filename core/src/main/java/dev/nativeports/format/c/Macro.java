package dev.nativeports.format.c;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A macro as it stands after the last header.
 *
 * @param parameters absent for an object-like macro
 */
public record Macro(String name, @Nullable List<String> parameters, String body, Origin origin) {
    /** Whether the two have the same definition, wherever it stands. */
    boolean isLike(@Nullable Macro other) {
        return other != null && Objects.equals(parameters, other.parameters) && body.equals(other.body);
    }
}
