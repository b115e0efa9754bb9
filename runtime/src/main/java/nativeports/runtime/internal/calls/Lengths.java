package nativeports.runtime.internal.calls;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Measures the arguments whose length a port's {@code Api} class passes. {@code what} names the parameter for an error. */
@SuppressWarnings("NullAway")
public final class Lengths {
    private Lengths() {}

    /** Text as the bytes that C gets, so that it is encoded once. Anything else is given back. */
    public static Object encoded(Object value) {
        return value instanceof String ? ((String) value).getBytes(StandardCharsets.UTF_8) : value;
    }

    /** The number of elements, or for a {@code void *} of {@code bytes}. Null has none. */
    public static long of(Object value, boolean bytes, String what) {
        if (value instanceof byte[]) {
            return ((byte[]) value).length;
        } else if (value == null) {
            return 0;
        } else if (value instanceof ByteBuffer) {
            return ((ByteBuffer) value).remaining();
        } else if (value instanceof Pointer) {
            return ofPointer((Pointer) value, bytes, what);
        } else if (value.getClass().isArray()) {
            return (long) Array.getLength(value) * (bytes ? ArgumentStack.elementBytes(value) : 1);
        }
        // The call refuses any other type, and says what it takes.
        return MemorySegments.is(value) ? MemorySegments.size(value) : 0;
    }

    /** The same for a {@code T**}, where a lone {@code T} is one element. */
    public static long ofPointers(Object value, String what) {
        return value instanceof Pointer && !(value instanceof PointerPointer<?>) ? 1 : of(value, false, what);
    }

    /** A length that C's parameter can hold. The -1 of {@link #shared} is 0. */
    public static long within(long length, long most, String what) {
        if (length > most) {
            throw new IllegalArgumentException(what + " has the length " + length + ", and C takes at most " + most);
        }
        return Math.max(0, length);
    }

    /** The length of two arguments that C takes one length for. One that is null has no say, and -1 stands for it. */
    public static long shared(long first, long second, String what) {
        if (first >= 0 && second >= 0 && first != second) {
            throw new IllegalArgumentException(what + " must have one length, and have " + first + " and " + second);
        }
        return Math.max(first, second);
    }

    private static long ofPointer(Pointer pointer, boolean bytes, String what) {
        if (Marshal.address(pointer) == 0) {
            return 0;
        } else if (pointer.limit() <= 0 && pointer.capacity() <= 0 && !PointerFields.isAllocation(pointer)) {
            throw new IllegalArgumentException(
                    what + " has no limit, so its length is unknown: set one with limit(), counted in its elements");
        }
        long count = Math.max(0, pointer.limit() - pointer.position());
        long length = bytes && pointer.getClass() != Pointer.class ? count * pointer.sizeof() : count;
        long size = pointer.getClass() == Pointer.class ? 1 : pointer.sizeof();
        MemoryRegion.of(pointer).check(Marshal.uncheckedAddress(pointer), count * size);
        return length;
    }
}
