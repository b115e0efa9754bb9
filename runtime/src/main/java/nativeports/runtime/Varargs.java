package nativeports.runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * The variable arguments of one call, laid out as the platform passes them: first the free integer registers, then the
 * free floating-point registers, then the stack. The generated C passes every word, and the callee reads those it wants.
 */
@SuppressWarnings("NullAway")
public final class Varargs implements AutoCloseable {
    /** The most variable arguments that one call can have. */
    public static final int MAX = 32;

    private final Object[] values;
    private final List<Runnable> afterwards = new ArrayList<>();

    /** A null array is what Java makes of a lone {@code null} argument. */
    public Varargs(Object[] values) {
        this.values = values == null ? new Object[1] : values;
        if (this.values.length > MAX) {
            throw new IllegalArgumentException(
                    this.values.length + " variable arguments are more than the " + MAX + " that a call can have");
        }
    }

    /** Refuses arguments that would make a printf-like function read what is not there. */
    public void check(String format) {
        if (format != null) {
            Formats.check(format, values);
        }
    }

    public void check(BytePointer format) {
        check(Pointer.isNull(format) || format == null ? null : format.getString());
    }

    public long[] words(int integerRegisters, int realRegisters) {
        long[] words = new long[integerRegisters + realRegisters + MAX];
        int integers = 0;
        int reals = 0;
        int stack = integerRegisters + realRegisters;
        for (Object value : values) {
            if (value instanceof Double || value instanceof Float) {
                words[reals < realRegisters ? integerRegisters + reals++ : stack++] =
                        Double.doubleToRawLongBits(((Number) value).doubleValue());
            } else {
                words[integers < integerRegisters ? integers++ : stack++] = word(value);
            }
        }
        return words;
    }

    private long word(Object value) {
        if (value == null || value instanceof Pointer) {
            return Marshal.address((Pointer) value);
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Character) {
            return (Character) value;
        } else if (value instanceof Boolean) {
            return (Boolean) value ? 1 : 0;
        } else if (value instanceof CharSequence) {
            return word(value.toString().getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof byte[]) {
            byte[] array = (byte[]) value;
            BytePointer copy = new BytePointer(Arrays.copyOf(array, array.length + 1));
            return lend(copy, () -> copy.get(array));
        } else if (value instanceof int[]) {
            IntPointer copy = new IntPointer((int[]) value);
            return lend(copy, () -> copy.get((int[]) value));
        } else if (value instanceof long[]) {
            LongPointer copy = new LongPointer((long[]) value);
            return lend(copy, () -> copy.get((long[]) value));
        } else if (value instanceof double[]) {
            DoublePointer copy = new DoublePointer((double[]) value);
            return lend(copy, () -> copy.get((double[]) value));
        }
        throw new IllegalArgumentException("C cannot take a " + value.getClass().getName()
                + ": pass a number, a String, a Pointer, or an array of byte, int, long or double");
    }

    private long lend(Pointer copy, Runnable copyBack) {
        afterwards.add(copyBack);
        afterwards.add(copy::deallocate);
        return copy.address();
    }

    /** Copies arrays back and frees the copies. */
    @Override
    public void close() {
        afterwards.forEach(Runnable::run);
        Marshal.keep(values);
    }
}
