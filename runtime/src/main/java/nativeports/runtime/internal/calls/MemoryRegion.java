package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.Pointer;

/** The memory that an object owns. Every view into it holds this, and so keeps the owner alive. */
@SuppressWarnings("NullAway")
final class MemoryRegion {
    /** Memory of C's, of which nothing is known. */
    static final MemoryRegion UNKNOWN = new MemoryRegion(null);

    private final Pointer owner;
    private final long start;
    private final long end;
    private Pointer anchor;

    /** Whether {@link Holdings} may have anything for the owner. One that is not a struct has several regions. */
    boolean mayHold;

    /** Whether {@link MemberTexts} may have anything for the owner. */
    boolean hasTexts;

    /** Memory of any size, which is gone once its owner is closed. */
    MemoryRegion(Pointer owner) {
        this(owner, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    MemoryRegion(Pointer owner, long start, long end) {
        this.owner = owner;
        this.start = start;
        this.end = end;
        mayHold = owner != null && !(owner instanceof Struct<?>);
    }

    /** The memory that a pointer of any class points into. */
    static MemoryRegion of(Pointer pointer) {
        if (pointer instanceof Struct<?>) {
            return ((Struct<?>) pointer).region();
        } else if (pointer instanceof View) {
            return ((View) pointer).region();
        } else if (pointer == null || pointer.capacity() <= 0 || pointer.isNull()) {
            return UNKNOWN;
        }
        long start = pointer.address();
        return PointerFields.isAllocation(pointer)
                ? new MemoryRegion(pointer, start, start + pointer.capacity() * pointer.sizeof())
                : new MemoryRegion(pointer);
    }

    Pointer owner() {
        return owner;
    }

    boolean hasSize() {
        return end != Long.MAX_VALUE;
    }

    boolean contains(long address) {
        return hasSize() && address >= start && address <= end;
    }

    /** The bytes from an address to the end, or 0 if that is not known. */
    long rest(long address) {
        return hasSize() ? Math.max(0, end - address) : 0;
    }

    void check(long address, long bytes) {
        if (owner != null && (owner.isNull() || address < start || address > end - bytes)) {
            fail(address, bytes);
        }
    }

    private void fail(long address, long bytes) {
        Marshal.requireOpen(owner);
        if (address < start || address > end - bytes) {
            throw new IndexOutOfBoundsException(bytes + " bytes at offset " + (address - start) + " are outside the "
                    + (end - start) + " that this " + owner.getClass().getSimpleName() + " has");
        }
    }

    /** The pointer that views are constructed from, so that JavaCPP's own casts of a view keep the owner alive too. */
    Pointer anchor() {
        if (anchor == null && owner != null) {
            anchor = new Anchor(owner);
        }
        return anchor;
    }

    /** A JavaCPP pointer keeps the one that it was made from alive, and also closes it. This one only keeps it alive. */
    static class Anchor extends Pointer {
        Anchor(Pointer owner) {
            super(owner);
            address = 0;
            position = 0;
            limit = 0;
            capacity = 0;
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <P extends Pointer> P retainReference() {
            return (P) this;
        }

        /** JavaCPP's constructor asks, and would look the class up. */
        @Override
        public int sizeof() {
            return 1;
        }

        @Override
        public boolean releaseReference() {
            return false;
        }

        @Override
        public void deallocate(boolean deallocate) {}
    }
}
