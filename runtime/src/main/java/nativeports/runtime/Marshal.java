package nativeports.runtime;

import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Turns JavaCPP's pointers into addresses and back, for generated code. C's NULL is Java's null. */
@SuppressWarnings("NullAway")
public final class Marshal {
    private Marshal() {}

    /** The address of the current element. */
    public static long address(Pointer pointer) {
        if (pointer == null) {
            return 0;
        }
        long position = pointer.position();
        return position == 0 ? pointer.address() : pointer.address() + position * pointer.sizeof();
    }

    /** The address of something that C will read, and that therefore cannot be NULL. */
    public static long value(Pointer pointer) {
        return present(address(pointer));
    }

    public static long present(long address) {
        if (address == 0) {
            throw new NullPointerException("a NULL pointer stands where C needs a value");
        }
        return address;
    }

    /** Checks an index into an array. A length of 0 or 1 is C's way to say that the length is not known. */
    public static long index(int index, long length) {
        if (index < 0 || (length > 1 && index >= length)) {
            throw new IndexOutOfBoundsException("index " + index + (length > 1 ? " of " + length : ""));
        }
        return index;
    }

    /**
     * Keeps objects, and so their memory, alive up to this call. It is {@code Reference.reachabilityFence} for Java 8,
     * and empty for the same reason: the JVM keeps what the bytecode still uses.
     */
    public static void keep(Object first) {}

    /** As {@link #keep(Object)}. */
    public static void keep(Object first, Object second) {}

    public static Pointer toPointer(long address) {
        return address == 0 ? null : new Pointer(new Address(address));
    }

    public static BoolPointer toBoolPointer(long address) {
        return address == 0 ? null : new BoolPointer(new Address(address));
    }

    public static BytePointer toBytePointer(long address) {
        return address == 0 ? null : new BytePointer(new Address(address));
    }

    public static ShortPointer toShortPointer(long address) {
        return address == 0 ? null : new ShortPointer(new Address(address));
    }

    public static IntPointer toIntPointer(long address) {
        return address == 0 ? null : new IntPointer(new Address(address));
    }

    public static LongPointer toLongPointer(long address) {
        return address == 0 ? null : new LongPointer(new Address(address));
    }

    public static CLongPointer toCLongPointer(long address) {
        return address == 0 ? null : new CLongPointer(new Address(address));
    }

    public static SizeTPointer toSizeTPointer(long address) {
        return address == 0 ? null : new SizeTPointer(new Address(address));
    }

    public static FloatPointer toFloatPointer(long address) {
        return address == 0 ? null : new FloatPointer(new Address(address));
    }

    public static DoublePointer toDoublePointer(long address) {
        return address == 0 ? null : new DoublePointer(new Address(address));
    }

    public static PointerPointer<Pointer> toPointerPointer(long address) {
        return address == 0 ? null : new PointerPointer<>(new Address(address));
    }

    /** JavaCPP lets only a subclass choose an address. */
    private static final class Address extends Pointer {
        Address(long value) {
            address = value;
        }
    }
}
