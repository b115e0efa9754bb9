package nativeports.runtime.internal.calls;

import java.util.function.LongBinaryOperator;

/** Moves a port's callbacks from JNI to an {@link UpcallStub} once they have proved frequent. upcalls.h is C's side of it. */
@SuppressWarnings({"NullAway", "StaticAssignmentOfThrowable"})
public final class Upcalls implements LongBinaryOperator {
    /** A stub cannot throw. It gives this in place of a result, and C then calls {@link #rethrow} through JNI. */
    public static final long FAILED = 0x7FF4_6E70_FA11_ED00L;

    /** In place of a slot, C asks with these for {@link #rethrow} and for a {@link LongJump}. */
    public static final int RETHROW = -1;

    public static final int LONG_JUMP = -2;

    /** With this C gives a result for {@link Interruptions}. */
    public static final int INTERRUPTED = -3;

    private static final ThreadLocal<Throwable> FAILURE = new ThreadLocal<>();

    /** A failure for which the heap had no room left in {@link #FAILURE}. */
    private static volatile Throwable withoutThread;

    private final Callbacks callbacks;
    private final long stubVariable;
    private int untilFast = FastPath.HAS_FOREIGN ? FastPath.after(10_000) : -1;

    /** C looks for the stub's address in the 64 bits at {@code stubVariable}. */
    public Upcalls(Callbacks callbacks, long stubVariable) {
        this.callbacks = callbacks;
        this.stubVariable = stubVariable;
        if (untilFast == 0) {
            untilFast = -1;
            install();
        }
    }

    /** Counts a callback that came through JNI. The stub takes so long to make that no callback is to wait for it. */
    public void count() {
        if (untilFast > 0 && isLastOfJni()) {
            Thread maker = new Thread(this::install, "nativeports fast path");
            maker.setDaemon(true);
            maker.start();
        }
    }

    /** What the stub calls. {@link Callbacks} counts the frames below its own, so this must call it directly. */
    @Override
    public long applyAsLong(long slot, long words) {
        try {
            return callbacks.dispatch((int) slot, words);
        } catch (Throwable failure) {
            try {
                FAILURE.set(failure);
            } catch (OutOfMemoryError e) {
                withoutThread = failure;
            }
            return FAILED;
        }
    }

    /** Throws what this thread's last callback did. It returns if {@link #FAILED} was the true result. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> long rethrow(int request, long word) throws T {
        if (request == INTERRUPTED) {
            return Interruptions.note(word);
        } else if (request == LONG_JUMP) {
            throw new LongJump();
        }
        Throwable failure = withoutThread;
        withoutThread = null;
        if (failure == null) {
            failure = FAILURE.get();
            FAILURE.remove();
        }
        if (failure != null) {
            throw (T) failure;
        }
        return FAILED;
    }

    private synchronized boolean isLastOfJni() {
        return --untilFast == 0;
    }

    private void install() {
        try {
            Memory.put(stubVariable, Long.BYTES, UpcallStub.of(this));
        } catch (ReflectiveOperationException e) {
            // This JVM has no linker for its processor. JNI serves as before.
        }
    }
}
