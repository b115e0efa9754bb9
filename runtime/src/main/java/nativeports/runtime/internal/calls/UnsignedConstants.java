package nativeports.runtime.internal.calls;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import nativeports.runtime.internal.Binding;

/**
 * A port's unsigned 32-bit constants that have their top bit set. Java holds them in a negative {@code int}, and would
 * fill the upper half of a 64-bit value with ones.
 */
public final class UnsignedConstants {
    /** From here to -1, numbers are common in their own right. */
    public static final int LEAST_SMALL = -255;

    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final Binding binding;

    /** As {@link Binding#unsigned}. Few programs ever pass a number that could be one. */
    private volatile Optional<Map<Long, String>> constants = Optional.empty();

    public UnsignedConstants(Binding binding) {
        this.binding = binding;
    }

    /**
     * The value of an {@code int} that stands for an unsigned 64-bit number.
     *
     * @throws IllegalArgumentException if it could be meant with either sign
     */
    public long exact(int number) {
        return number >= 0 ? number : negative(number);
    }

    /** The same where Java may already have widened the {@code int}. */
    public long exactIfInt(long number) {
        return number == (int) number ? exact((int) number) : number;
    }

    /** C's value if the number is one of the constants and not small, and otherwise the number. It is for an unknown type. */
    public long widen(long number) {
        boolean constant = number < LEAST_SMALL && number >= Integer.MIN_VALUE && all().containsKey(number & LOW_HALF);
        return constant ? number & LOW_HALF : number;
    }

    private long negative(int number) {
        long unsigned = number & LOW_HALF;
        String twin = all().get(unsigned);
        if (number >= LEAST_SMALL ? twin == null : twin != null) {
            return twin == null ? number : unsigned;
        }
        String hex = "0x" + Long.toHexString(unsigned).toUpperCase(Locale.ROOT);
        String spelling = twin == null
                ? hex + "L, or the constants that end in _L,"
                : twin.isEmpty() ? hex + "L, or the constant that ends in _L," : twin;
        throw new IllegalArgumentException("as an unsigned 64-bit number, this int could be " + hex + " or " + number
                + ": pass " + spelling + " for the first, or " + number + "L for the second");
    }

    private Map<Long, String> all() {
        Optional<Map<Long, String>> known = constants;
        if (!known.isPresent()) {
            known = Optional.of(binding.unsigned());
            constants = known;
        }
        return known.get();
    }
}
