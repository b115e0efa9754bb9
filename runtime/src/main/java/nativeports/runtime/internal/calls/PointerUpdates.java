package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.Pointer;

/** Points a pointer where C has said through a parameter such as {@code T**}. */
final class PointerUpdates {
    private PointerUpdates() {}

    /** The position stays. The bounds shrink if the pointer has moved on within them, and are otherwise unknown. {@code copy} is the one that the address lies in, or null. */
    static void move(Pointer pointer, long to, LastingCopy copy) {
        long capacity = pointer.capacity();
        long size = pointer.position() == 0 && capacity == 0 ? 1 : pointer.sizeof();
        long address = to == 0 ? 0 : to - pointer.position() * size;
        long moved = address - pointer.address();
        boolean inside = capacity > 0 && !pointer.isNull() && moved >= 0 && moved <= capacity * size;
        if (capacity != 0 || pointer.limit() != 0) {
            long limit = pointer.limit();
            pointer.capacity(inside ? capacity - moved / size : 0);
            pointer.limit(inside ? Math.max(0, limit - moved / size) : 0);
        }
        if (to == 0) {
            pointer.position(0);
        }
        if (pointer instanceof Struct<?>) {
            ((Struct<?>) pointer).moveTo(address, inside);
        } else {
            PointerFields.setAddress(pointer, address);
        }
        if (pointer instanceof View && !inside && !((View) pointer).region().contains(to)) {
            ((View) pointer).region(copy == null ? MemoryRegion.UNKNOWN : copy.region);
        }
        if (copy != null) {
            Holdings.tie(pointer, copy);
        }
    }
}
