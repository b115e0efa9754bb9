package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.FunctionPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * A C function pointer. A lambda, or a subclass that overrides {@code call}, can be called from C on any thread until it is
 * closed. It is never collected before that, since C may still hold its address. Names that end in {@code $} are for
 * generated code.
 */
@SuppressWarnings("NullAway")
public abstract class Callback extends FunctionPointer {
    /** The name that the JNI libraries give to a thread that C made. */
    static final String FOREIGN_THREAD = "nativeports callback";

    /** What {@code call} passes its arguments to, if {@code of} made this. */
    protected Object lambda$;

    /** The context class loader of the thread that made this. */
    private ClassLoader loader;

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
        return address$();
    }

    /** The same for an overload that only C can convert the arguments for, even if the function is written in Java. */
    protected final long address$() {
        if (address == 0) {
            Marshal.requireOpen(this);
            throw new NullPointerException("this " + getClass().getName() + " is a NULL pointer");
        }
        return address;
    }

    protected static <T extends Callback> T with$(T fresh, Object lambda) {
        if (lambda == null) {
            fresh.close();
            throw new NullPointerException("the lambda is null");
        }
        ((Callback) fresh).lambda$ = lambda;
        return fresh;
    }

    /** Takes the address by which C calls this. */
    protected final void start$(long entry) {
        address = entry;
        // A closed pointer differs from NULL only by having a capacity.
        capacity = 1;
        loader = Thread.currentThread().getContextClassLoader();
        if (loader == null) {
            loader = getClass().getClassLoader();
        }
    }

    /** Calls {@code call} with the arguments that lie at an address, eight bytes each, and gives the result's bits. */
    protected long run$(long arguments) {
        throw new UnsupportedOperationException(getClass().getName() + " cannot be written in Java");
    }

    /** A thread that C made has no context class loader, or not the application's, so it borrows the maker's. */
    final long invoke$(long arguments) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        if (own == loader || (own != null && !thread.getName().equals(FOREIGN_THREAD))) {
            return run$(arguments);
        }
        thread.setContextClassLoader(loader);
        try {
            return run$(arguments);
        } finally {
            thread.setContextClassLoader(own);
        }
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
