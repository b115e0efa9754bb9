package dev.nativeports.bind.union;

import org.jspecify.annotations.Nullable;

/**
 * A {@code static final} field of the bindings, as one platform needs it.
 *
 * @param wideValue for an integer constant, the literal of its value in C as a {@code long}
 */
public record JavaField(
        String javadoc,
        JavaVariable variable,
        String value,
        @Nullable String wideValue) {
    String valueAs(JavaVariable wide) {
        return wideValue != null && !wide.type().equals(variable.type()) ? wideValue : variable.widen(value, wide);
    }
}
