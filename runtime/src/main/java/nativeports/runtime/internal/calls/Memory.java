package nativeports.runtime.internal.calls;

import java.nio.Buffer;

/** What Java has no way to do with native memory. */
final class Memory {
    static final int ADDRESS_BYTES = addressBytes();

    private Memory() {}

    /** Memory with a zero after its last byte, or 0 if there is none. */
    static native long allocate(long bytes);

    static native void free(long address);

    /** Copies between an array of numbers, from this many bytes into it, and memory. */
    static native void copy(Object array, long offset, long address, long bytes, boolean toArray);

    /** The integer of so many bytes at an address, with its sign. */
    static native long get(long address, int bytes);

    static native void put(long address, int bytes, long value);

    /** A bitfield's place, as {@link Bitfields} reads it, or 0 if there is no memory in which to try its getter. */
    static native long findBits(long getter, int structBytes);

    /** The address of a direct buffer's first byte. */
    static native long address(Buffer direct);

    private static native int addressBytes();
}
