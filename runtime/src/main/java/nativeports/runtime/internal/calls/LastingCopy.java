package nativeports.runtime.internal.calls;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.bytedeco.javacpp.Pointer;

/**
 * The copy of an argument that C has left a pointer into. Only the collector frees it, and no {@code PointerScope} knows it,
 * since the pointer may be older than the scope.
 */
@SuppressWarnings("NullAway")
final class LastingCopy extends Pointer {
    /** By their addresses. A later call may hand out another pointer into one. */
    private static final ConcurrentSkipListMap<Long, Entry> ALL = new ConcurrentSkipListMap<>();

    private static final ReferenceQueue<LastingCopy> GONE = new ReferenceQueue<>();

    final MemoryRegion region;

    /** Room for so many bytes and a zero. */
    LastingCopy(long bytes) {
        super(ByteBuffer.allocateDirect(Math.toIntExact(bytes + 1)));
        region = new MemoryRegion(this, address, address + capacity);
        for (Reference<?> gone = GONE.poll(); gone != null; gone = GONE.poll()) {
            ALL.remove(((Entry) gone).start, gone);
        }
        ALL.put(address, new Entry(this));
        Holdings.expectCopies();
    }

    /** The one that an address lies in, or null. */
    static LastingCopy at(long address) {
        for (Map.Entry<Long, Entry> below = ALL.floorEntry(address);
                below != null;
                below = ALL.lowerEntry(below.getKey())) {
            LastingCopy copy = below.getValue().get();
            if (copy != null) {
                return copy.region.contains(address) ? copy : null;
            }
            ALL.remove(below.getKey(), below.getValue());
        }
        return null;
    }

    private static final class Entry extends WeakReference<LastingCopy> {
        final long start;

        Entry(LastingCopy copy) {
            super(copy, GONE);
            start = copy.address;
        }
    }
}
