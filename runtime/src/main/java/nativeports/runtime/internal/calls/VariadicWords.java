package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;

/**
 * The variable arguments of one call, laid out as the platform passes them: first the free integer registers, then the
 * free floating-point registers, then the stack. The generated C passes every word, and the callee reads those it wants.
 */
@SuppressWarnings("NullAway")
public final class VariadicWords {
    /** The most variable arguments that one call can have. */
    public static final int MAX = 32;

    private final LentArguments lent;
    private final ArgumentStack memory;
    private final UnsignedConstants unsigned;

    VariadicWords(LentArguments lent, ArgumentStack memory, UnsignedConstants unsigned) {
        this.lent = lent;
        this.memory = memory;
        this.unsigned = unsigned;
    }

    /** A null array is what Java makes of a lone {@code null} argument. */
    static Object[] given(Object[] values) {
        return values == null ? new Object[1] : values;
    }

    long write(Object[] arguments, int integerRegisters, int realRegisters) {
        Object[] values = given(arguments);
        if (values.length > MAX) {
            throw new IllegalArgumentException(
                    values.length + " variable arguments are more than the " + MAX + " that a call can have");
        }
        lent.expect(values);
        int stack = integerRegisters + realRegisters;
        long words = memory.reserve((long) (stack + MAX) * Long.BYTES);
        for (int i = 0; i < stack + MAX; i++) {
            memory.putWord(words + (long) i * Long.BYTES, 0);
        }
        int integers = 0;
        int reals = 0;
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof CharSequence || value instanceof String[]) {
                boolean measured =
                        i + 1 < values.length && (values[i + 1] instanceof Integer || values[i + 1] instanceof Long);
                ArgumentChecks.text(
                        value instanceof CharSequence ? value.toString() : value,
                        measured ? ((Number) values[i + 1]).longValue() : 0);
            }
            boolean real = isReal(value);
            long place = real
                    ? (reals < realRegisters ? integerRegisters + reals++ : stack++)
                    : (integers < integerRegisters ? integers++ : stack++);
            memory.putWord(
                    words + place * Long.BYTES,
                    real ? Double.doubleToRawLongBits(((Number) value).doubleValue()) : word(value));
        }
        return words;
    }

    static boolean isReal(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    static boolean isInteger(Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte
                || value instanceof Character
                || value instanceof Boolean;
    }

    /** Whether C gets the address of memory that it may write to. */
    static boolean isMemory(Object value) {
        return value == null
                || value instanceof Pointer
                || value instanceof ByteBuffer
                || MemorySegments.is(value)
                || ArgumentStack.elementBytes(value) > 0;
    }

    private long word(Object value) {
        if (value instanceof Integer) {
            return unsigned.widen((Integer) value);
        } else if (value instanceof Character) {
            return (Character) value;
        } else if (value instanceof Boolean) {
            return (Boolean) value ? 1 : 0;
        } else if (isInteger(value)) {
            return ((Number) value).longValue();
        } else if (value instanceof CharSequence) {
            return lent.text(value.toString());
        } else if (value instanceof String[]) {
            return lent.texts(value);
        } else if (isMemory(value)) {
            boolean readOnly = value instanceof ByteBuffer
                    ? ((ByteBuffer) value).isReadOnly()
                    : MemorySegments.is(value) && MemorySegments.isReadOnly(value);
            return lent.memory(value, readOnly);
        }
        throw new IllegalArgumentException("C cannot take a " + value.getClass().getTypeName()
                + ": pass a number, a String, a Pointer, a ByteBuffer or an array of numbers");
    }
}
