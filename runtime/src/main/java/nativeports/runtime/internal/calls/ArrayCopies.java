package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.BytePointer;

/** The native copies of one call's arrays. An array has one copy, however often the call is given it. */
@SuppressWarnings({"NullAway", "ByteBufferBackingArray"})
final class ArrayCopies {
    private final ArgumentStack stack;
    private Part last;

    ArrayCopies(ArgumentStack stack) {
        this.stack = stack;
    }

    /** The address of the copy of the elements from {@code from} up to {@code to}. */
    long lend(Object array, int from, int to, boolean constant) {
        Part part = find(array, from, to);
        if (part == null) {
            part = new Part(array, from, to, last);
            part.address = stack.reserve(part.bytes());
            stack.copy(array, from, to - from, part.address, false);
            last = part;
        }
        part.written |= !constant;
        return part.address + (from - part.from);
    }

    /** Makes one copy for all buffers that lie in one array, before any of them is lent. */
    void join(Object[] values) {
        for (Object value : values) {
            if (value instanceof ByteBuffer && ((ByteBuffer) value).hasArray()) {
                byte[] array = ((ByteBuffer) value).array();
                int from = array.length;
                int to = 0;
                for (Object other : values) {
                    if (other == array) {
                        from = 0;
                        to = array.length;
                    } else if (other instanceof ByteBuffer && liesIn((ByteBuffer) other, array)) {
                        ByteBuffer buffer = (ByteBuffer) other;
                        from = Math.min(from, buffer.arrayOffset() + buffer.position());
                        to = Math.max(to, buffer.arrayOffset() + buffer.limit());
                    }
                }
                lend(array, from, to, true);
            }
        }
    }

    /** If C has given an address within a copy, the same place in memory that outlasts the call; otherwise null. */
    BytePointer rescue(long address) {
        for (Part part = last; part != null; part = part.previous) {
            if (address >= part.address && address <= part.address + part.bytes()) {
                byte[] content = new byte[Math.toIntExact(part.bytes() + 1)];
                stack.copy(content, 0, content.length, part.address, true);
                return new BytePointer(content).position(address - part.address);
            }
        }
        return null;
    }

    /** Copies back what C may have written. */
    void giveBack() {
        for (Part part = last; part != null; part = part.previous) {
            if (part.written) {
                stack.copy(part.array, part.from, part.to - part.from, part.address, true);
            }
        }
    }

    private Part find(Object array, int from, int to) {
        for (Part part = last; part != null; part = part.previous) {
            if (part.array == array && part.from <= from && to <= part.to) {
                return part;
            }
        }
        return null;
    }

    private static boolean liesIn(ByteBuffer buffer, byte[] array) {
        return buffer.hasArray() && buffer.array() == array;
    }

    /** Only of bytes is less than the whole array ever lent. */
    private static final class Part {
        final Object array;
        final int from;
        final int to;
        final Part previous;
        long address;
        boolean written;

        Part(Object array, int from, int to, Part previous) {
            this.array = array;
            this.from = from;
            this.to = to;
            this.previous = previous;
        }

        long bytes() {
            return (long) (to - from) * ArgumentStack.elementBytes(array);
        }
    }
}
