package nativeports.runtime.internal.calls;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the result of a call that C has completed, and that Java sees only as a callback's exception. A port's {@code Api}
 * class needs it to free what the call made, and to let go of what it took over.
 */
@SuppressWarnings("NullAway")
public final class Interruptions {
    private static final AtomicLong COUNT = new AtomicLong();

    /** The number of this thread's last one, and its result. */
    private static final ThreadLocal<long[]> LAST = new ThreadLocal<>();

    private Interruptions() {}

    /** What to read before a call. */
    public static long mark() {
        return COUNT.get();
    }

    /** Whether the call that has just thrown had reached C. */
    public static boolean since(long mark) {
        long[] last = LAST.get();
        return last != null && last[0] > mark;
    }

    /** Its result, as an address. */
    public static long result() {
        return LAST.get()[1];
    }

    static long note(long result) {
        LAST.set(new long[] {COUNT.incrementAndGet(), result});
        return 0;
    }
}
