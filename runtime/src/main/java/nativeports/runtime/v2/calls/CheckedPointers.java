package nativeports.runtime.v2.calls;

import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import nativeports.runtime.Marshal;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Gives generated code the addresses of pointers that C may use, and pointers to C's text. */
@SuppressWarnings("NullAway")
public final class CheckedPointers {
    /** Whether JavaCPP's own classes already read text as UTF-8. */
    private static final boolean PLAIN_TEXT = Charset.defaultCharset().equals(StandardCharsets.UTF_8);

    private CheckedPointers() {}

    /** The address of the current element, or 0 for null. */
    public static long address(Pointer pointer) {
        if (pointer == null) {
            return 0;
        } else if (pointer instanceof CheckedStruct<?>) {
            return ((CheckedStruct<?>) pointer).current();
        }
        // Views are final and JavaCPP's classes are not. That is quicker to ask than for an interface.
        if (pointer.isNull() || Modifier.isFinal(pointer.getClass().getModifiers())) {
            check(pointer);
        }
        return Marshal.address(pointer);
    }

    /** The address of something that C will read whole, and that therefore cannot be NULL. */
    public static long value(Pointer pointer) {
        return pointer instanceof CheckedStruct<?>
                ? ((CheckedStruct<?>) pointer).at$(0, pointer.sizeof())
                : Marshal.present(address(pointer));
    }

    public static BytePointer toBytePointer(long address) {
        return PLAIN_TEXT || address == 0 ? Marshal.toBytePointer(address) : new ByteView(Extent.UNKNOWN, address);
    }

    public static PointerPointer<Pointer> toPointerPointer(long address) {
        return PLAIN_TEXT || address == 0
                ? Marshal.toPointerPointer(address)
                : new AddressView(Extent.UNKNOWN, address);
    }

    /** Closes a pointer to a callback's argument, which is gone when the callback returns. */
    public static void expire(Pointer argument) {
        argument.setNull();
        argument.capacity(1);
    }

    /** Says that a program has called a destructor itself, so that {@code close()} must not call it again. */
    public static void destroyed(Object argument) {
        if (argument instanceof CheckedStruct<?>) {
            ((CheckedStruct<?>) argument).disown();
        }
    }

    static void requireOpen(Pointer pointer) {
        if (isClosed(pointer)) {
            Class<?> type = pointer.getClass();
            String name =
                    (type.isAnonymousClass() || pointer instanceof View ? type.getSuperclass() : type).getSimpleName();
            throw new IllegalStateException("this " + name + " was closed, by close() or at the end of a PointerScope");
        }
    }

    /** Closing leaves the capacity, and takes the address and the deallocator. {@code setNull} takes only the address. */
    static boolean isClosed(Pointer pointer) {
        return pointer.isNull() && pointer.capacity() > 0 && pointer.referenceCount() < 0;
    }

    private static void check(Pointer pointer) {
        requireOpen(pointer);
        if (pointer instanceof View && !pointer.isNull()) {
            ((View) pointer).check(0, 0);
        }
    }
}
