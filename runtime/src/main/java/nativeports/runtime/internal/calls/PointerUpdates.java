package nativeports.runtime.internal.calls;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;

/** Points a pointer where C has said through a parameter such as {@code T**}. */
final class PointerUpdates {
    /** Memory that must live as long as a pointer does, which has no field to hold it in. */
    private static final Map<Reference<Pointer>, Pointer> KEPT = new ConcurrentHashMap<>();

    private static final ReferenceQueue<Pointer> GONE = new ReferenceQueue<>();

    private PointerUpdates() {}

    /** The position stays. The bounds shrink if the pointer has moved on within them, and are otherwise unknown. */
    static void move(Pointer pointer, long to) {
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
    }

    static void keep(Pointer pointer, Pointer memory) {
        for (Reference<?> gone = GONE.poll(); gone != null; gone = GONE.poll()) {
            KEPT.remove(gone);
        }
        KEPT.put(new WeakReference<>(pointer, GONE), memory);
    }
}
