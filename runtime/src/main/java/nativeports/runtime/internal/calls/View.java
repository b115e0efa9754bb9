package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import org.bytedeco.javacpp.Pointer;

/**
 * One of JavaCPP's pointers to numbers or addresses that checks every access. Each kind is a final subclass of JavaCPP's,
 * whose capacity is its bound; with none, only its region is.
 */
interface View {
    MemoryRegion region();

    /** For a view that C has pointed elsewhere. */
    void region(MemoryRegion other);

    /** Checks an access to {@code count} elements, from {@code index} after the position on. */
    default void check(long index, long count) {
        Pointer self = (Pointer) this;
        long first = self.position() + index;
        long bound = self.capacity() > 0 ? Math.max(self.capacity(), self.limit()) : 0;
        // A result in the middle of a copy may look back, as far as the region lets it.
        if (bound > 0 && ((first < 0 && !(region().owner() instanceof LastingCopy)) || first > bound - count)) {
            throw new IndexOutOfBoundsException(
                    (count == 1 ? "index " : count + " elements from index ") + first + " of " + bound);
        }
        Marshal.requireOpen(self);
        region().check(Marshal.present(self.address()) + first * self.sizeof(), count * self.sizeof());
    }

    /** Checks an access to all from the position to the limit. */
    default void checkRest() {
        Pointer self = (Pointer) this;
        check(0, Math.max(0, self.limit() - self.position()));
    }

    /** Has a buffer over this view keep the memory alive. */
    default ByteBuffer keptBy(ByteBuffer buffer) {
        return Memory.attach(buffer, new Object[] {this, region()});
    }

    /** A view of the same class that starts {@code index} elements on, with this one's position. */
    default <P extends Pointer> P shifted(Class<P> type, long index) {
        Pointer self = (Pointer) this;
        check(index - self.position(), 0);
        Pointer view = Views.at(type, region(), self.address() + index * self.sizeof());
        view.capacity(Math.max(0, self.capacity() - Math.max(0, index)));
        view.limit(Math.max(0, self.limit() - Math.max(0, index)));
        view.position(self.position());
        return type.cast(view);
    }

    /** JavaCPP compares classes, and a view is to equal a plain pointer of its kind. */
    default boolean isAt(Object other) {
        Pointer self = (Pointer) this;
        if (other == null || !(getClass().getSuperclass().isInstance(other) || other.getClass() == Pointer.class)) {
            return other == null && self.isNull();
        }
        return ((Pointer) other).address() == self.address() && ((Pointer) other).position() == self.position();
    }
}
