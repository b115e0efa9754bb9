package nativeports.runtime.internal.calls;

import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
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
    /** Whether JavaCPP's own classes already read text as UTF-8. */
    private static final boolean PLAIN_TEXT = Charset.defaultCharset().equals(StandardCharsets.UTF_8);

    private Marshal() {}

    /** The address of the current element, or 0 for null. It throws if the pointer is closed or out of bounds. */
    public static long address(Pointer pointer) {
        if (pointer == null) {
            return 0;
        } else if (pointer instanceof Struct<?>) {
            return ((Struct<?>) pointer).current();
        }
        // Views are final and JavaCPP's classes are not. Testing that is quicker than testing for an interface.
        if (pointer.isNull() || Modifier.isFinal(pointer.getClass().getModifiers())) {
            check(pointer);
        }
        return uncheckedAddress(pointer);
    }

    /** The address of something that C will read whole, and that therefore cannot be NULL. */
    public static long value(Pointer pointer) {
        return pointer instanceof Struct<?>
                ? ((Struct<?>) pointer).at$(0, pointer.sizeof())
                : present(address(pointer));
    }

    static long uncheckedAddress(Pointer pointer) {
        if (pointer == null) {
            return 0;
        }
        long position = pointer.position();
        return position == 0 ? pointer.address() : pointer.address() + position * pointer.sizeof();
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
        if (address == 0) {
            return null;
        }
        return PLAIN_TEXT ? new BytePointer(new Address(address)) : new ByteView(MemoryRegion.UNKNOWN, address);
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
        if (address == 0) {
            return null;
        }
        return PLAIN_TEXT ? new PointerPointer<>(new Address(address)) : new AddressView(MemoryRegion.UNKNOWN, address);
    }

    /** Closes a pointer to a callback's argument, which is gone when the callback returns. */
    public static void expire(Pointer argument) {
        argument.setNull();
        argument.capacity(1);
    }

    /** Says that a program is calling a destructor itself, so that {@code close()} must not. It gives what {@link #destroyed} takes. */
    public static Object destroying(Object argument) {
        Pointer owner = argument instanceof Struct<?> || argument instanceof View
                ? MemoryRegion.of((Pointer) argument).owner()
                : null;
        return owner instanceof Struct<?>
                        && owner.address() == ((Pointer) argument).address()
                        && ((Struct<?>) owner).beginDestroying()
                ? owner
                : null;
    }

    /** Called however the destructor has ended, since a callback's exception does not stop it. */
    public static void destroyed(Object owner, boolean failed) {
        if (owner != null && failed) {
            ((Struct<?>) owner).stayAlive();
        } else if (owner != null) {
            ((Struct<?>) owner).endDestroying();
            // A struct in Java's memory counts as closed only once that is freed too.
            if (((Pointer) owner).referenceCount() >= 0) {
                ((Pointer) owner).deallocate();
            }
        }
    }

    /** Says that a constructor is about to write a handle through a {@code T**}. */
    public static void filling(Object argument, long function) {
        if (argument instanceof Struct<?>) {
            ((Struct<?>) argument).beFilledBy(function);
        }
    }

    static void requireOpen(Pointer pointer) {
        if (isClosed(pointer)) {
            Class<?> type = pointer.getClass();
            String name =
                    (type.isAnonymousClass() || pointer instanceof View ? type.getSuperclass() : type).getSimpleName();
            throw new IllegalStateException(
                    "this " + name + " was closed, by close(), by its destructor or at the end of a PointerScope");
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

    /** JavaCPP lets only a subclass choose an address. */
    private static final class Address extends Pointer {
        Address(long value) {
            address = value;
        }
    }
}
