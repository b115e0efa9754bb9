package nativeports.runtime.internal.calls;

import java.util.concurrent.atomic.AtomicLong;
import org.bytedeco.javacpp.Pointer;

/**
 * Keeps the result of a call that C has completed, and that Java sees only as a callback's exception. A port's {@code Api}
 * class needs it to free what the call made, and to let go of what it took over.
 */
@SuppressWarnings("NullAway")
public final class Interruptions {
    private static final AtomicLong COUNT = new AtomicLong();

    /** The number of this thread's last one, and its result. */
    private static final ThreadLocal<long[]> LAST = new ThreadLocal<>();

    /** That result if it is a struct. The object itself would keep its class loader alive for as long as the thread. */
    private static final ThreadLocal<byte[]> STRUCT = new ThreadLocal<>();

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

    /** Its result, if that is an address or an integer. */
    public static long result() {
        return LAST.get()[1];
    }

    /** Fills a fresh struct with its result. */
    public static <P> P result(P fresh) {
        byte[] bytes = STRUCT.get();
        STRUCT.remove();
        Memory.copy(bytes, 'B', 0, bytes.length, ((Pointer) fresh).address(), false);
        return fresh;
    }

    /** Keeps what C has returned by value in a call that is ending in an exception. */
    public static void noteStruct(Pointer result) {
        STRUCT.set(Results.bytes(result, result.sizeof()));
    }

    static long note(long result) {
        LAST.set(new long[] {COUNT.incrementAndGet(), result});
        return 0;
    }
}
