package nativeports.runtime.internal.calls;

/**
 * Carries a library's {@code longjmp} through the Java frames of a callback, whose {@code finally} blocks run. The jump goes
 * on when the callback has ended, whether or not it caught this.
 */
public final class LongJump extends Error {
    private static final long serialVersionUID = 1;

    LongJump() {
        super("C is leaving this callback with longjmp; let this error pass");
    }

    /** Shows every jump of a loaded library to a port's hook from now on. */
    public static synchronized void start(long hook) {
        if (hook == 0) {
            throw new UnsatisfiedLinkError("the process has no thread-local slot left");
        }
        watch(hook);
    }

    private static native void watch(long hook);
}
