package nativeports.runtime.internal.calls;

import java.util.Arrays;
import java.util.Optional;
import nativeports.runtime.internal.Binding;

/**
 * A port's unsigned 32-bit constants that have their top bit set. Java holds them in a negative {@code int}, and would
 * fill the upper half of a 64-bit value with ones.
 */
public final class UnsignedConstants {
    /** A number from here to -1 keeps its meaning, even where a constant has the same bits. */
    public static final int LEAST_SMALL = -255;

    private final Binding binding;

    /** C's values in order, from 2^31 up. Few programs ever pass a number that could be one. */
    private volatile Optional<long[]> values = Optional.empty();

    public UnsignedConstants(Binding binding) {
        this.binding = binding;
    }

    /** C's value if the number is one of the constants, and otherwise the number. */
    public long widen(long number) {
        return number >= LEAST_SMALL || !has(number) ? number : number & 0xFFFFFFFFL;
    }

    private boolean has(long number) {
        Optional<long[]> known = values;
        if (!known.isPresent()) {
            known = Optional.of(binding.unsigned());
            values = known;
        }
        return number >= Integer.MIN_VALUE && Arrays.binarySearch(known.get(), number & 0xFFFFFFFFL) >= 0;
    }
}
