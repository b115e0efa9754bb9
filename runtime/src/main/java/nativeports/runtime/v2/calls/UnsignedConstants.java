package nativeports.runtime.v2.calls;

import java.util.Arrays;

/**
 * A port's unsigned 32-bit constants that have their top bit set. Java holds them in a negative {@code int}, and would
 * fill the upper half of a 64-bit value with ones.
 */
public final class UnsignedConstants {
    /** A number from here to -1 keeps its meaning, even where a constant has the same bits. */
    public static final int LEAST_SMALL = -255;

    private final long[] values;

    /** The values are C's, from 2^31 up. */
    public UnsignedConstants(long[] values) {
        this.values = values.clone();
        Arrays.sort(this.values);
    }

    /** C's value if the number is one of the constants, and otherwise the number. */
    public long widen(long number) {
        return number >= LEAST_SMALL || !has(number) ? number : number & 0xFFFFFFFFL;
    }

    private boolean has(long number) {
        return number >= Integer.MIN_VALUE && Arrays.binarySearch(values, number & 0xFFFFFFFFL) >= 0;
    }
}
