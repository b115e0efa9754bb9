package nativeports.runtime.internal.cpp;

import java.lang.ref.PhantomReference;

/** Java's duty to destroy one object. Whoever takes it off the list of the living has that duty, so it is done once. */
@SuppressWarnings("NullAway")
final class Life extends PhantomReference<CppObject> {
    private static final Object LIST = new Object();
    private static Life first;

    final Layer layer;

    /** The function that ends it, or 0, and that function's argument: the object, or a {@code shared_ptr} to it. */
    long deleter;

    long token;
    boolean isShared;

    /** Whether C++ made that {@code shared_ptr}. */
    boolean isFromCpp;

    /** The address under which {@link Ownership} knows that it is taken, or 0. */
    long adopted;

    Holdings holdings;

    private Life previous;
    private Life next;
    private boolean isListed = true;
    private int users;
    private boolean isDue;

    Life(CppObject object, Layer layer, long deleter, long token) {
        super(object, Collector.QUEUE);
        this.layer = layer;
        this.deleter = deleter;
        this.token = token;
        this.holdings = object.holdings;
        synchronized (LIST) {
            next = first;
            if (first != null) {
                first.previous = this;
            }
            first = this;
        }
        Collector.keepPace();
    }

    /** Whether the caller now has the duty. */
    boolean take() {
        synchronized (LIST) {
            if (!isListed) {
                return false;
            }
            isListed = false;
            if (previous == null) {
                first = next;
            } else {
                previous.next = next;
            }
            if (next != null) {
                next.previous = previous;
            }
            previous = null;
            next = null;
        }
        clear();
        Ownership.forget(adopted);
        return true;
    }

    synchronized void beUsed() {
        users++;
    }

    synchronized boolean isUsed() {
        return users > 0;
    }

    void beUnused() {
        synchronized (this) {
            if (--users > 0 || !isDue) {
                return;
            }
            isDue = false;
        }
        destroy();
    }

    /** Called after {@link #take}. One that is in use waits for the end of that. */
    void destroy() {
        synchronized (this) {
            if (users > 0) {
                isDue = true;
                return;
            }
        }
        if (isFromCpp && holdings != null && holdings.hasOwn() && isSharedWithCpp()) {
            // Nothing will say when C++ is done with it.
            Holdings.FOREVER.add(holdings);
        }
        long ending;
        synchronized (this) {
            ending = token;
            token = 0;
        }
        try {
            if (deleter != 0) {
                layer.call(ending, 0, 0, deleter);
            }
        } finally {
            if (holdings != null && !isShared) {
                holdings.closeBags();
            }
            holdings = null;
        }
    }

    /** Whether C++ has a {@code shared_ptr} to it too. */
    synchronized boolean isSharedWithCpp() {
        return isShared && token != 0 && layer.serve(Layer.USE_COUNT, token) > 1;
    }
}
