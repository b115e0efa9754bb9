package dev.nativeports.bind.union;

import java.util.function.Predicate;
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
    /** The name of the {@code long} that stands beside an unsigned {@code int}. */
    public static String twin(String name, Predicate<String> taken) {
        String twin = name + "_L";
        while (taken.test(twin)) {
            twin += "_";
        }
        return twin;
    }

    /** Whether the compiler knows a value, so that it needs no code. */
    static boolean isLiteral(CharSequence value) {
        return "-0123456789\"".indexOf(value.charAt(0)) >= 0;
    }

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
