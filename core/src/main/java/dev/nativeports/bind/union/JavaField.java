package dev.nativeports.bind.union;

import org.jspecify.annotations.Nullable;

/**
 * A {@code static final} field of the bindings, as one platform needs it.
 *
 * @param wideValue for an integer constant, its value in C
 */
public record JavaField(
        String javadoc,
        JavaVariable variable,
        String value,
        @Nullable Long wideValue) {
    String valueAs(JavaVariable wide) {
        return wideValue != null && !wide.type().equals(variable.type())
                ? wideValue + "L"
                : variable.widen(value, wide);
    }

    /** Whether Java's {@code int} is negative where C's value is not. */
    boolean hasTopBit() {
        return wideValue != null && wideValue > Integer.MAX_VALUE;
    }
}
