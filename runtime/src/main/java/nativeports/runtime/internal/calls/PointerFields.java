package nativeports.runtime.internal.calls;

import java.lang.reflect.Field;
import org.bytedeco.javacpp.Pointer;

/** The protected state of JavaCPP's pointers, which Java lets a subclass reach only on objects of its own class. */
@SuppressWarnings("NullAway")
final class PointerFields {
    /** Null on a module path, where JavaCPP's package is not open. */
    private static final Field ADDRESS = addressField();

    static {
        start(Pointer.class);
    }

    private PointerFields() {}

    /** Whether JavaCPP allocated the memory for this very object. A cast of JavaCPP's has its original's capacity. */
    static native boolean isAllocation(Pointer pointer);

    /** Unlike JavaCPP's method, this frees nothing and tells no scope. False if this version of JavaCPP has no such field. */
    static native boolean setDeallocator(Pointer pointer, Object deallocator);

    /** Makes a pointer keep alive whatever another does now. */
    static native void copyDeallocator(Pointer from, Pointer to);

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
