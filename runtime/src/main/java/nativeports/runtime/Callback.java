package nativeports.runtime;

import org.bytedeco.javacpp.FunctionPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * A C function pointer. A subclass that overrides {@code call} can be called from C, on any thread, until it is
 * closed. It is never collected before that, since C may still hold its address.
 */
@SuppressWarnings("NullAway")
public abstract class Callback extends FunctionPointer {
    private boolean writtenInJava;

    protected Callback(Pointer pointer) {
        super(pointer);
    }

    /** Points a fresh object at a C function, or gives null for C's NULL. */
    public static <T extends Callback> T at$(T fresh, long address) {
        ((Callback) fresh).address = address;
        return address == 0 ? null : fresh;
    }

    /** Takes one of {@code count} slots from {@code first} on, and holds it until this is closed. */
    protected final int open$(Callbacks callbacks, int first, int count) {
        int slot = callbacks.add(this, first, count);
        writtenInJava = true;
        deallocator(new Release(callbacks, slot, this));
        return slot;
    }

    /** The function to call. */
    protected final long target$() {
        if (writtenInJava) {
            throw new AbstractMethodError(getClass().getName() + " does not override call; add @Override to see why");
        }
        if (address == 0) {
            throw new NullPointerException("this " + getClass().getName() + " is a NULL pointer");
        }
        return address;
    }

    /** Calls {@code call} with the arguments that lie at an address, eight bytes each, and gives the result's bits. */
    protected long invoke$(long arguments) {
        throw new UnsupportedOperationException(getClass().getName() + " cannot be written in Java");
    }

    private static final class Release implements Deallocator {
        private final Callbacks callbacks;
        private final int slot;
        private final Callback callback;

        Release(Callbacks callbacks, int slot, Callback callback) {
            this.callbacks = callbacks;
            this.slot = slot;
            this.callback = callback;
        }

        @Override
        public void deallocate() {
            callbacks.remove(slot, callback);
        }
    }
}
