package nativeports.runtime.v2.calls;

import nativeports.runtime.Callback;
import org.bytedeco.javacpp.Pointer;

/** A C function pointer that a lambda can stand for. Names that end in {@code $} are for generated code. */
@SuppressWarnings("NullAway")
public abstract class CheckedCallback extends Callback {
    /** The name that the JNI libraries give to a thread that C made. */
    private static final String FOREIGN_THREAD = "nativeports callback";

    /** What {@code call} passes its arguments to, if {@code of} made this. */
    protected Object lambda$;

    /** The context class loader of the thread that made this. */
    private ClassLoader loader;

    protected CheckedCallback(Pointer pointer) {
        super(pointer);
    }

    protected static <T extends CheckedCallback> T with$(T fresh, Object lambda) {
        if (lambda == null) {
            fresh.close();
            throw new NullPointerException("the lambda is null");
        }
        ((CheckedCallback) fresh).lambda$ = lambda;
        return fresh;
    }

    /** Takes the address by which C calls this. */
    protected final void start$(long entry) {
        address = entry;
        // Only a capacity tells a closed pointer from NULL.
        capacity = 1;
        loader = Thread.currentThread().getContextClassLoader();
        if (loader == null) {
            loader = getClass().getClassLoader();
        }
    }

    /** Calls {@code call} with the arguments that lie at an address, eight bytes each, and gives the result's bits. */
    protected long run$(long arguments) {
        return super.invoke$(arguments);
    }

    /** A thread that C made has no context class loader, or not the application's, so it borrows the maker's. */
    @Override
    protected final long invoke$(long arguments) {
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
}
