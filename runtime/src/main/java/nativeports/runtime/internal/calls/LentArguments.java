package nativeports.runtime.internal.calls;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import nativeports.NativeEnum;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/**
 * Lends Java's arrays, buffers and text to C for one call. Each method takes an argument, of which null is C's NULL, and
 * gives the address to pass; {@code constant} says that C only reads it. Closing brings back what C wrote.
 */
@SuppressWarnings("NullAway")
public final class LentArguments implements AutoCloseable {
    /** Of a large array of structs or pointers, only so many bytes are searched after each call. */
    private static final long MOST_MENDED = 1 << 16;

    private final ArgumentStack stack;
    private final long mark;
    private final ArrayCopies copies;
    private Runnable afterwards;
    private PinnedArrays pinned;

    /** Whether the array that is lent next is to be pinned. */
    private boolean pinning;

    /** Whether {@link #codes} has the call's error codes, which is once anything has been rescued. */
    private boolean rescued;

    private long codes;

    private LentArguments(ArgumentStack stack) {
        this.stack = stack;
        this.mark = stack.mark();
        this.copies = new ArrayCopies(stack);
    }

    public static LentArguments open() {
        return new LentArguments(ArgumentStacks.take());
    }

    /** An argument in the form that the other methods take: a {@code MemorySegment} as a buffer, and an enum as its number. */
    public static Object plain(Object value) {
        if (value == null
                || value instanceof Pointer
                || value instanceof byte[]
                || value instanceof String
                || value instanceof ByteBuffer) {
            return value;
        }
        return value instanceof Enum<?> && value instanceof NativeEnum
                ? (Object) ((NativeEnum) value).value()
                : MemorySegments.is(value) ? MemorySegments.asBuffer(value) : value;
    }

    /** The same for variable arguments. The program's own array is not changed. */
    @SuppressWarnings("ReferenceEquality")
    public static Object[] allPlain(Object[] values) {
        Object[] all = values;
        for (int i = 0; values != null && i < values.length; i++) {
            Object value = values[i] instanceof Number ? values[i] : plain(values[i]);
            if (value != values[i]) {
                all = all == values ? Arrays.copyOf(values, values.length, Object[].class) : all;
                all[i] = value;
            }
        }
        return all;
    }

    /** A pointer to so many zeroed bytes, a multiple of 8, for C to write an output to. It is valid until this is closed. */
    public <P extends Pointer> P scratch(Class<P> type, int bytes) {
        long address = stack.reserve(bytes);
        for (int at = 0; at < bytes; at += Long.BYTES) {
            stack.putWord(address + at, 0);
        }
        return Views.of(type, MemoryRegion.UNKNOWN, address, bytes);
    }

    /** For an argument of a leaf function: the next method lends an array with no copy, and {@link #pinned} must follow it. */
    public LentArguments inPlace() {
        pinning = true;
        return this;
    }

    /** The array that C must pin for that argument, or null if it was given an address. */
    public Object pinned() {
        Object array = pinning ? null : pinned.array;
        pinning = false;
        return array;
    }

    /** For {@code const char*}. */
    public long text(String text) {
        return text == null ? 0 : copyOf(text.getBytes(StandardCharsets.UTF_8));
    }

    /** For a pointer to numbers, given as an array of them. */
    public long array(Object array, boolean constant) {
        return array == null ? 0 : lend(array, constant);
    }

    /** For {@code T**}, given as a {@code T} that is to point where C says. */
    public long out(Pointer pointer) {
        OutSlot slot = new OutSlot(stack);
        later(() -> slot.answer(pointer, this));
        return slot.out(pointer);
    }

    /** Names the arguments that may be buffers, so that those which share an array share its copy. */
    public void expect(Object... values) {
        copies.join(values);
    }

    /** The same for a leaf function, whose arrays need it only where they are copied after all. */
    public void expectUnlessPinned(Object... values) {
        if (!FastPath.PINS_ARRAYS) {
            copies.join(values);
        }
    }

    /** For {@code void*}. */
    public long memory(Object value, boolean constant) {
        return ArgumentStack.elementBytes(value) > 0 ? lend(value, constant) : bytes(value, constant);
    }

    /** For a pointer to bytes. */
    public long bytes(Object value, boolean constant) {
        if (value == null || value instanceof Pointer) {
            return Marshal.address((Pointer) value);
        } else if (value instanceof byte[]) {
            return lend(value, constant);
        } else if (value instanceof ByteBuffer) {
            return buffer((ByteBuffer) value, constant);
        } else if (value instanceof String && constant) {
            return text((String) value);
        } else if (MemorySegments.is(value)) {
            return segment(value, constant);
        }
        throw refusal(value, "a Pointer, a byte[]" + (constant ? ", a String" : "") + " or a ByteBuffer");
    }

    /** For a pointer to other numbers. */
    public long numbers(Object value, Class<? extends Pointer> pointer, Class<?> array, boolean constant) {
        if (value == null || pointer.isInstance(value)) {
            return Marshal.address((Pointer) value);
        } else if (array.isInstance(value)) {
            return lend(value, constant);
        }
        throw refusal(value, "a " + pointer.getSimpleName() + " or a " + array.getSimpleName());
    }

    /** For {@code T**}. */
    public long pointers(Object value, Class<? extends Pointer> target) {
        if (value == null || value instanceof PointerPointer<?>) {
            return Marshal.address((Pointer) value);
        } else if (target.isInstance(value)) {
            return out((Pointer) value);
        }
        throw refusal(value, "a PointerPointer or a " + target.getSimpleName());
    }

    /** For {@code char**}. A NULL follows an array's last element, and one that C points elsewhere gets that text. */
    public long texts(Object value) {
        if (value == null || value instanceof Pointer) {
            return pointers(value, BytePointer.class);
        } else if (!(value instanceof String[])) {
            throw refusal(value, "a String[], a PointerPointer or a BytePointer");
        }
        String[] texts = (String[]) value;
        long[] lent = new long[texts.length + 1];
        long table = stack.reserve((long) lent.length * Memory.ADDRESS_BYTES);
        for (int i = 0; i < lent.length; i++) {
            lent[i] = i < texts.length ? text(texts[i]) : 0;
            stack.putAddress(table + (long) i * Memory.ADDRESS_BYTES, lent[i]);
        }
        later(() -> {
            for (int i = 0; i < texts.length; i++) {
                long now = stack.getAddress(table + (long) i * Memory.ADDRESS_BYTES);
                if (now != lent[i]) {
                    texts[i] = read(now);
                }
            }
        });
        return table;
    }

    /** The text of a printf-like function's format, in whatever form it was given. */
    public String format(Object format) {
        return format instanceof String ? (String) format : read(bytes(format, true));
    }

    /** For {@code ...}: the address of the words that {@link VariadicWords} lays out. */
    public long words(Object[] values, int integerRegisters, int realRegisters, UnsignedConstants unsigned) {
        return new VariadicWords(this, stack, unsigned).write(values, integerRegisters, realRegisters);
    }

    /** Gives the JVM its signal handlers back when this is closed. */
    public void guardSignals() {
        long saved = Signals.save();
        later(() -> Signals.restore(saved));
    }

    /** A result that points into an array, as {@code strchr}'s does, gets memory of its own. Any other is left as it is. */
    public <P extends Pointer> P result(Class<P> type, P result) {
        long now = result == null ? 0 : rescue(result.address());
        if (result == null || now == result.address()) {
            return result;
        }
        MemoryRegion region = LastingCopy.at(now).region;
        return type == Pointer.class || Views.exists(type)
                ? Views.of(type, region, now, 0)
                : Views.of(BytePointer.class, region, now, 0).getPointer(type);
    }

    /** The same for a struct of any class. */
    @SuppressWarnings("unchecked")
    public Pointer struct(Pointer result) {
        return result == null ? null : result((Class<Pointer>) result.getClass(), result);
    }

    /** The same for the addresses that C has left in a struct or an array of pointers, if that is Java's memory. */
    public void mend(Object value) {
        if (value instanceof Object[]) {
            for (Object each : (Object[]) value) {
                mend(each);
            }
        } else if (value instanceof Struct<?> || value instanceof PointerPointer<?>) {
            Pointer holder = (Pointer) value;
            long bytes = searched(holder);
            if (bytes > 0) {
                mend(holder, bytes, copies.last());
                mend(holder, bytes, pinned);
            }
        }
    }

    private void mend(Pointer holder, long bytes, LentArray last) {
        long start = Marshal.uncheckedAddress(holder);
        for (LentArray lent = last; lent != null; lent = lent.previous()) {
            long at = start;
            while ((at = Memory.find(at, start + bytes, lent.start(), lent.start() + lent.bytes())) != 0) {
                long now = rescue(Memory.get(at, Memory.ADDRESS_BYTES));
                Memory.put(at, Memory.ADDRESS_BYTES, now);
                Holdings.put(MemoryRegion.of(holder), at, LastingCopy.at(now));
                at += Memory.ADDRESS_BYTES;
            }
        }
    }

    /** How many bytes of a struct or an array of pointers are searched for addresses. */
    static long searched(Pointer holder) {
        return Math.min(reach(holder), MOST_MENDED);
    }

    /** The bytes from the position on that are known to be there still. The call may have freed memory of C's. */
    private static long reach(Pointer holder) {
        if (holder.isNull()) {
            return 0;
        }
        long elements = holder.position() < 0 ? 0 : holder.capacity() - holder.position();
        if (!(holder instanceof Struct<?> || holder instanceof View)) {
            return elements * Memory.ADDRESS_BYTES;
        }
        MemoryRegion region = MemoryRegion.of(holder);
        long at = Marshal.uncheckedAddress(holder);
        return region.contains(at) && !region.owner().isNull()
                ? Math.min(Math.max(1, elements) * holder.sizeof(), region.rest(at))
                : 0;
    }

    @Override
    public void close() {
        try {
            if (afterwards != null) {
                afterwards.run();
            }
        } finally {
            copies.giveBack();
            ArgumentStacks.giveBack(stack, mark);
            if (rescued) {
                ErrorCodes.restore(codes);
            }
        }
    }

    private void later(Runnable next) {
        Runnable first = afterwards;
        afterwards = first == null
                ? next
                : () -> {
                    first.run();
                    next.run();
                };
    }

    private long buffer(ByteBuffer buffer, boolean constant) {
        if (buffer.isReadOnly() && !constant) {
            throw new IllegalArgumentException("C may write to this parameter, and the ByteBuffer is read-only");
        } else if (buffer.isDirect()) {
            return Memory.address(buffer) + buffer.position();
        }
        ByteBuffer heap = Memory.withArray(buffer);
        int offset = heap.arrayOffset();
        return lend(heap.array(), offset + heap.position(), offset + heap.limit(), constant);
    }

    /** For a heap segment that no buffer can stand for. */
    private long segment(Object segment, boolean constant) {
        if (!constant && MemorySegments.isReadOnly(segment)) {
            throw new IllegalArgumentException("C may write to this parameter, and the MemorySegment is read-only");
        }
        byte[] bytes = MemorySegments.read(segment);
        long address = copyOf(bytes);
        if (!constant) {
            later(() -> {
                stack.copy(bytes, 0, bytes.length, address, true);
                MemorySegments.write(segment, bytes);
            });
        }
        return address;
    }

    private long copyOf(byte[] bytes) {
        return copies.lend(bytes, 0, bytes.length, true);
    }

    private long lend(Object array, boolean constant) {
        return lend(array, 0, Array.getLength(array), constant);
    }

    private long lend(Object array, int from, int to, boolean constant) {
        if (!pinning || !FastPath.PINS_ARRAYS) {
            return copies.lend(array, from, to, constant);
        }
        pinning = false;
        pinned = new PinnedArrays(stack, array, from, to, pinned);
        return pinned.word;
    }

    /** If C has given an address within an array, the same place in memory that outlasts the call; otherwise that address. */
    long rescue(long address) {
        LentArray found = containing(copies.last(), address);
        found = found == null ? containing(pinned, address) : found;
        if (found == null) {
            return address;
        }
        if (!rescued) {
            codes = ErrorCodes.both();
            rescued = true;
        }
        return found.rescue(address);
    }

    private static LentArray containing(LentArray last, long address) {
        LentArray lent = last;
        while (lent != null && !lent.contains(address)) {
            lent = lent.previous();
        }
        return lent;
    }

    private static String read(long address) {
        return address == 0 ? null : Marshal.toBytePointer(address).getString(StandardCharsets.UTF_8);
    }

    private static IllegalArgumentException refusal(Object value, String wanted) {
        return new IllegalArgumentException(
                "C cannot take a " + value.getClass().getTypeName() + " here: pass " + wanted);
    }
}
