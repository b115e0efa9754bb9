package nativeports.runtime.internal.calls;

/**
 * Reads and writes bitfields, for generated code. Where one lies is up to the C compiler, so it is learnt from a getter that
 * the compiler made, and kept as a <i>place</i>: a number that is never 0. Only bytes that hold a bit of the field are touched.
 */
public final class Bitfields {
    /** The parts of a place, as memory.c puts them together. The lowest byte is the width, and the offset is above all. */
    private static final int SHIFT_AT = 8;

    private static final long SIGNED = 1 << 11;
    private static final long BIG_ENDIAN = 1 << 12;
    private static final int OFFSET_AT = 16;

    private Bitfields() {}

    /** {@code getter} is a C function that takes a struct of so many bytes by its address, and gives the field. */
    public static long locate(long getter, int structBytes) {
        long place = Memory.findBits(getter, structBytes);
        if (place == 0) {
            throw new OutOfMemoryError("cannot allocate " + structBytes + " bytes");
        }
        return place;
    }

    public static long get(Struct<?> struct, long place) {
        long bits = shift(place) + width(place) <= Byte.SIZE
                ? RawMemory.get(struct, struct.within$(place >>> OFFSET_AT, 1), 1) >> shift(place)
                : gather(struct, place);
        int spare = Long.SIZE - width(place);
        return (place & SIGNED) != 0 ? (bits << spare) >> spare : (bits << spare) >>> spare;
    }

    /** As in C, the bits of the value that do not fit are dropped. */
    public static void put(Struct<?> struct, long place, long value) {
        long at = lowestByte(struct, place);
        int shift = shift(place);
        long mask = -1L >>> (Long.SIZE - width(place));
        merge(struct, at, value << shift, mask << shift);
        for (int done = Byte.SIZE - shift; done < width(place); done += Byte.SIZE) {
            at += step(place);
            merge(struct, at, value >>> done, mask >>> done);
        }
    }

    /** The bits of a field that spans several bytes, and some above them. */
    private static long gather(Struct<?> struct, long place) {
        long at = lowestByte(struct, place);
        long bits = (RawMemory.get(struct, at, 1) & 0xFF) >>> shift(place);
        for (int done = Byte.SIZE - shift(place); done < width(place); done += Byte.SIZE) {
            at += step(place);
            bits |= (RawMemory.get(struct, at, 1) & 0xFF) << done;
        }
        return bits;
    }

    private static void merge(Object owner, long at, long bits, long mask) {
        RawMemory.put(owner, at, 1, (RawMemory.get(owner, at, 1) & ~mask) | (bits & mask));
    }

    /** The address of the byte with the least significant bit, once all of the field's bytes are checked. */
    private static long lowestByte(Struct<?> struct, long place) {
        int further = (shift(place) + width(place) - 1) / Byte.SIZE;
        long first = struct.within$(place >>> OFFSET_AT, further + 1L);
        return (place & BIG_ENDIAN) != 0 ? first + further : first;
    }

    private static int width(long place) {
        return (int) place & 0xFF;
    }

    private static int shift(long place) {
        return (int) (place >>> SHIFT_AT) & (Byte.SIZE - 1);
    }

    private static int step(long place) {
        return (place & BIG_ENDIAN) != 0 ? -1 : 1;
    }
}
