package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;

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
        if (!constant) {
            part.written = new Range(from, to, part.written);
        }
        return part.address + (from - part.from);
    }

    /** Makes one copy for all buffers that lie in one array, before any of them is lent. */
    void join(Object[] values) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof ByteBuffer && !((ByteBuffer) values[i]).isDirect()) {
                values[i] = Memory.withArray((ByteBuffer) values[i]);
            }
        }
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

    LentArray last() {
        return last;
    }

    /** Copies back what C may have written. The bytes between two buffers are not C's, and Java may have changed them. */
    void giveBack() {
        for (Part part = last; part != null; part = part.previous) {
            for (Range range = part.written; range != null; range = range.previous) {
                stack.copy(
                        part.array, range.from, range.to - range.from, part.address + (range.from - part.from), true);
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
    private static final class Part extends LentArray {
        final Part previous;
        long address;
        Range written;

        Part(Object array, int from, int to, Part previous) {
            super(array, from, to);
            this.previous = previous;
        }

        @Override
        long start() {
            return address;
        }

        @Override
        LentArray previous() {
            return previous;
        }

        @Override
        void copyTo(long target) {
            Memory.move(target, address, bytes());
        }
    }

    private static final class Range {
        final int from;
        final int to;
        final Range previous;

        Range(int from, int to, Range previous) {
            this.from = from;
            this.to = to;
            this.previous = previous;
        }
    }
}
