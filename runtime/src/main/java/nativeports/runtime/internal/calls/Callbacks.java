package nativeports.runtime.internal.calls;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** A port's open callbacks. Each slot stands for one entry point in the port's JNI library. */
public final class Callbacks {
    /** Added to a slot when the library expects a failing callback not to return, so that an exception is its usual way. */
    public static final int UNWINDING = 1 << 30;

    /** The frames of {@link #dispatch} and the generated method that C calls. */
    private static final int OWN_FRAMES = 2;

    private final AtomicReferenceArray<Callback> slots;
    private int turn;

    public Callbacks(int size) {
        slots = new AtomicReferenceArray<>(size);
    }

    /** Slots are taken in turn, so that a late call of a closed callback finds an empty one. */
    synchronized int add(Callback callback, int first, int count) {
        for (int tried = 0; tried < count; tried++) {
            turn = (turn + 1) & Integer.MAX_VALUE;
            int slot = first + turn % count;
            if (slots.compareAndSet(slot, null, callback)) {
                return slot;
            }
        }
        throw new IllegalStateException("cannot make another "
                + callback.getClass().getName() + ": " + count
                + " callbacks are open. Use one object for many calls, or close() those that C no longer needs.");
    }

    void remove(int slot, Callback callback) {
        slots.compareAndSet(slot, callback, null);
    }

    /** Runs a callback for C. What it throws waits in the JNI until the Java code that called into C can have it. */
    public long dispatch(int slot, long arguments) {
        try {
            Callback callback = slots.get(slot & ~UNWINDING);
            if (callback == null) {
                throw new IllegalStateException("C called a callback that was closed");
            }
            return callback.invoke$(arguments);
        } catch (LongJump passing) {
            return 0;
        } catch (Throwable failure) {
            if ((slot & UNWINDING) != 0 || isOverflowAboveJava(failure) || report(failure)) {
                throw failure;
            }
            return 0;
        }
    }

    /** A recursion through C would report it at every level, and first with no stack left to print it. */
    private static boolean isOverflowAboveJava(Throwable failure) {
        return failure instanceof StackOverflowError
                && !Thread.currentThread().getName().equals(Callback.FOREIGN_THREAD);
    }

    /** Shows a failure at once, since an event loop may never return. Tells whether Java code waits below on this thread. */
    private static boolean report(Throwable failure) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (RuntimeException e) {
            // The JVM ignores a handler's own exception too.
        }
        return JavaFrames.below() > OWN_FRAMES;
    }
}
