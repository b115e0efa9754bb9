package nativeports.runtime.v2.calls;

import java.lang.reflect.Field;
import java.nio.Buffer;
import org.bytedeco.javacpp.Pointer;

/** What Java has no way to do with native memory and JavaCPP's pointers. */
@SuppressWarnings("NullAway")
final class Memory {
    static final int ADDRESS_BYTES = addressBytes();

    /** Null on a module path, where JavaCPP's package is not open. */
    private static final Field ADDRESS = addressField();

    static {
        start(Pointer.class);
    }

    private Memory() {}

    /** Memory with a zero after its last byte, or 0 if there is none. */
    static native long allocate(long bytes);

    static native void free(long address);

    /** Copies between an array of numbers, from this many bytes into it, and memory. */
    static native void copy(Object array, long offset, long address, long bytes, boolean toArray);

    /** The address of a direct buffer's first byte. */
    static native long address(Buffer direct);

    /** Whether JavaCPP allocated the memory for this very object. A cast of JavaCPP's has its original's capacity. */
    static native boolean isAllocation(Pointer pointer);

    static void setAddress(Pointer pointer, long address) {
        if (ADDRESS == null) {
            putAddress(pointer, address);
            return;
        }
        try {
            ADDRESS.setLong(pointer, address);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static native void putAddress(Pointer pointer, long address);

    private static native void start(Class<?> pointer);

    private static native int addressBytes();

    private static Field addressField() {
        try {
            Field field = Pointer.class.getDeclaredField("address");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException | RuntimeException e) {
            return null;
        }
    }
}
