package nativeports.runtime.internal.calls;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** What Java has no way to do with native memory. */
final class Memory {
    static final int ADDRESS_BYTES = addressBytes();

    private Memory() {}

    /** Memory with a zero after its last byte, or 0 if there is none. */
    static native long allocate(long bytes);

    static native void free(long address);

    /** Copies between elements of an array of numbers and memory. {@code kind} is the JVM's letter for their type. */
    static native void copy(Object array, char kind, int from, int count, long address, boolean toArray);

    /** The number of bytes before the first zero. */
    static native long textLength(long address);

    static native void move(long to, long from, long bytes);

    /** The first word from {@code start} up to {@code end} that holds an address from {@code low} to {@code high}, or 0. */
    static native long find(long start, long end, long low, long high);

    /** The integer of so many bytes at an address, with its sign. */
    static native long get(long address, int bytes);

    static native void put(long address, int bytes, long value);

    /** A bitfield's place, as {@link Bitfields} reads it, or 0 if there is no memory in which to try its getter. */
    static native long findBits(long getter, int structBytes);

    /** The address of a direct buffer's first byte. It throws if the buffer's {@code Arena} is closed or is another thread's. */
    static native long address(Buffer direct);

    /** A heap buffer with the same bounds that tells its array, even if this one is read-only. It is for reading. */
    static ByteBuffer withArray(ByteBuffer heap) {
        return heap.hasArray() ? heap : writable(heap.duplicate());
    }

    /** Has a fresh buffer of JavaCPP's, which may be null, keep some objects alive. So do all that are made from it. */
    static native ByteBuffer attach(ByteBuffer direct, Object[] owners);

    private static native ByteBuffer writable(ByteBuffer duplicate);

    private static native int addressBytes();
}
