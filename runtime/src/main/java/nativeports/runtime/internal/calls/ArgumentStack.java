package nativeports.runtime.internal.calls;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;

/** Native memory for one thread's calls. What is small goes into a buffer that Java fills with no JNI call. */
final class ArgumentStack {
    private static final int SIZE = 32 << 10;
    private static final int ALIGNMENT = 16;

    private final ByteBuffer bytes = ByteBuffer.allocateDirect(SIZE).order(ByteOrder.nativeOrder());
    private final ShortBuffer shorts = bytes.asShortBuffer();
    private final IntBuffer ints = bytes.asIntBuffer();
    private final LongBuffer longs = bytes.asLongBuffer();
    private final FloatBuffer floats = bytes.asFloatBuffer();
    private final DoubleBuffer doubles = bytes.asDoubleBuffer();
    private final long base = Memory.address(bytes);
    private final List<Long> large = new ArrayList<>();
    private int used;

    final OutSlot slot = new OutSlot(this);

    /** Whether it goes from thread to thread, for a call at a time. */
    final boolean spare;

    ArgumentStack(boolean spare) {
        this.spare = spare;
    }

    /** The size of an array's elements, or 0 if it is no array of C's numbers. */
    static int elementBytes(Object array) {
        if (array instanceof byte[]) {
            return 1;
        } else if (array instanceof int[] || array instanceof float[]) {
            return Integer.BYTES;
        } else if (array instanceof long[] || array instanceof double[]) {
            return Long.BYTES;
        }
        return array instanceof short[] ? Short.BYTES : 0;
    }

    /** Room for so many bytes, with a zero after them that ends any text. */
    long reserve(long size) {
        long start = (base + used + ALIGNMENT - 1) & -ALIGNMENT;
        if (size < base + SIZE - start) {
            used = (int) (start - base + size + 1);
            bytes.put(used - 1, (byte) 0);
            return start;
        }
        long address = Memory.allocate(size);
        if (address == 0) {
            throw new OutOfMemoryError("cannot allocate " + size + " bytes for an argument");
        }
        large.add(address);
        return address;
    }

    /** Copies between {@code count} elements of an array and reserved memory. */
    void copy(Object array, int from, int count, long address, boolean toArray) {
        if (holds(address)) {
            copyThroughBuffer(array, from, count, (int) (address - base), toArray);
        } else {
            Memory.copy(array, array.getClass().getName().charAt(1), from, count, address, toArray);
        }
    }

    void putWord(long address, long word) {
        if (holds(address)) {
            bytes.putLong((int) (address - base), word);
        } else {
            copy(new long[] {word}, 0, 1, address, false);
        }
    }

    void putAddress(long address, long value) {
        if (Memory.ADDRESS_BYTES == Long.BYTES) {
            putWord(address, value);
        } else {
            copy(new int[] {(int) value}, 0, 1, address, false);
        }
    }

    long getAddress(long address) {
        if (Memory.ADDRESS_BYTES != Long.BYTES) {
            int[] value = new int[1];
            copy(value, 0, 1, address, true);
            return Integer.toUnsignedLong(value[0]);
        }
        return getWord(address);
    }

    long getWord(long address) {
        if (holds(address)) {
            return bytes.getLong((int) (address - base));
        }
        long[] value = new long[1];
        copy(value, 0, 1, address, true);
        return value[0];
    }

    /** How much is reserved, for {@link #release}. */
    long mark() {
        return (long) large.size() << Integer.SIZE | used;
    }

    /** Frees what has been reserved since the mark. */
    void release(long mark) {
        used = (int) mark;
        while (large.size() > mark >> Integer.SIZE) {
            Memory.free(large.remove(large.size() - 1));
        }
    }

    private boolean holds(long address) {
        return address >= base && address < base + SIZE;
    }

    private Buffer copyThroughBuffer(Object array, int from, int count, int at, boolean toArray) {
        if (array instanceof byte[]) {
            bytes.position(at);
            return toArray ? bytes.get((byte[]) array, from, count) : bytes.put((byte[]) array, from, count);
        } else if (array instanceof short[]) {
            shorts.position(at / Short.BYTES);
            return toArray ? shorts.get((short[]) array, from, count) : shorts.put((short[]) array, from, count);
        } else if (array instanceof int[]) {
            ints.position(at / Integer.BYTES);
            return toArray ? ints.get((int[]) array, from, count) : ints.put((int[]) array, from, count);
        } else if (array instanceof long[]) {
            longs.position(at / Long.BYTES);
            return toArray ? longs.get((long[]) array, from, count) : longs.put((long[]) array, from, count);
        } else if (array instanceof float[]) {
            floats.position(at / Float.BYTES);
            return toArray ? floats.get((float[]) array, from, count) : floats.put((float[]) array, from, count);
        }
        doubles.position(at / Double.BYTES);
        return toArray ? doubles.get((double[]) array, from, count) : doubles.put((double[]) array, from, count);
    }
}
