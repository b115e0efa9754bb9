package dev.nativeports.process;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the heap near what is in use. On a machine with much memory, Maven's JVM would let the garbage of one
 * large library grow to gigabytes. An ordinary library seldom reaches the limit.
 */
public final class GarbageLimit {
    private static final long MOST_BYTES = 200L << 20;
    private static final long PERIOD_MILLIS = 20;

    private long afterCollection = used();

    private GarbageLimit() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void during(Runnable work) {
        ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
        try {
            watcher.scheduleWithFixedDelay(
                    new GarbageLimit()::check, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
            work.run();
        } finally {
            watcher.shutdownNow();
        }
    }

    private void check() {
        if (used() - afterCollection > MOST_BYTES) {
            System.gc();
            afterCollection = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
