package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Refuses arguments with which a call would not mean what it seems to. Generated code calls this. */
@SuppressWarnings("NullAway")
public final class ArgumentChecks {
    private ArgumentChecks() {}

    /** C would see only the text before a zero, unless it is told the length. That is 0 or less where it is not. */
    public static void text(Object value, long length) {
        if (value instanceof String[]) {
            for (String each : (String[]) value) {
                text(each, length);
            }
        } else if (value instanceof String && length <= 0 && ((String) value).indexOf(0) >= 0) {
            throw new IllegalArgumentException("the text has a zero at index " + ((String) value).indexOf(0)
                    + ", where it would end for C. If C is to have all of it, pass a byte[] or a Pointer.");
        }
    }

    /**
     * For a parameter that C goes on using after the call.
     *
     * @param out whether it is a {@code T**}, for which a {@code T} gets a temporary word
     */
    public static void kept(Object value, boolean out, String what) {
        if (value instanceof Object[] && !(value instanceof String[])) {
            for (Object each : (Object[]) value) {
                kept(each, false, what);
            }
        } else if (isTemporary(LentArguments.plain(value), out)) {
            throw new IllegalArgumentException(what + ", and a "
                    + (MemorySegments.is(value)
                            ? "heap segment"
                            : value.getClass().getSimpleName())
                    + " lasts only for the call. Pass a " + (out ? "PointerPointer" : "Pointer or a direct ByteBuffer")
                    + ", and keep it for as long as C does.");
        }
    }

    /** For a parameter that the header says must not be NULL. */
    public static void present(Object value, String what) {
        if (value == null) {
            throw new NullPointerException(what + " must not be null");
        }
    }

    /** For a value that C reads whole from a pointer of any class. One with no capacity is trusted. */
    public static void room(Object value, long bytes) {
        Pointer pointer = (Pointer) value;
        if (pointer != null && Holdings.spans(pointer, pointer.address())) {
            long rest = Holdings.endOf(pointer) - Marshal.uncheckedAddress(pointer);
            if (rest < bytes) {
                throw new IndexOutOfBoundsException(
                        "C reads a value of " + bytes + " bytes, and the pointer has " + rest);
            }
        }
    }

    private static boolean isTemporary(Object value, boolean out) {
        if (value instanceof Pointer) {
            return out && !(value instanceof PointerPointer<?>);
        }
        return value instanceof ByteBuffer
                ? !((ByteBuffer) value).isDirect()
                : value instanceof CharSequence
                        || MemorySegments.is(value)
                        || (value != null && value.getClass().isArray());
    }
}
