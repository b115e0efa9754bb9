package nativeports.runtime.internal.cpp;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The generated C++ of one port. Each of its functions has a key, which is a hash of what the Java that calls it expects, so
 * that classes and a JNI library of different platforms never disagree on one.
 */
public abstract class Layer {
    /** The keys of what every layer has. natives.cpp lists them in this order. */
    static final int NEW_BAG = 0;

    static final int DELETE_BAG = 1;
    static final int SHARE = 2;
    static final int DELETE_SHARE = 3;
    static final int USE_COUNT = 4;
    static final int CALL_BASE = 5;
    static final int DELETE_CURSOR = 6;
    static final int NEXT = 7;
    static final int AWAIT = 8;

    private final String port;
    private final AtomicLongArray services = new AtomicLongArray(AWAIT + 1);
    private volatile boolean hasCallbacks;

    protected Layer(String port) {
        this.port = port;
    }

    /** The address of the function with this key, or 0. */
    protected abstract long find(long key);

    /** Calls a function from which no exception may be thrown. */
    protected abstract long call(long first, long second, long third, long function);

    /** Calls a function that gives values. */
    protected abstract byte[] ask(long argument, long function);

    /** Has the JVM say when it ends, after which a static destructor must not call it, and has running calls listed. */
    protected abstract void expectCallbacks();

    final void beforeCallbacks() {
        if (!hasCallbacks) {
            expectCallbacks();
            hasCallbacks = true;
        }
    }

    /** The address of a function that a method needs. */
    public final long function(long key) {
        long address = find(key);
        if (address == 0) {
            throw new UnsupportedOperationException("the C++ of " + port + " lacks this on the running platform, or has"
                    + " it with other types. The build's report lists what was skipped, and why.");
        }
        return address;
    }

    final long service(int key) {
        long known = services.get(key);
        if (known == 0) {
            known = function(key);
            services.set(key, known);
        }
        return known;
    }

    final long serve(int key, long argument) {
        return call(argument, 0, 0, service(key));
    }
}
