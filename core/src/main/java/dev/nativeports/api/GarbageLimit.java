package dev.nativeports.api;

import java.util.function.Supplier;

/**
 * Keeps the heap near what is in use while bindings are made. On a machine with much memory, the JVM would let the
 * garbage of one large library grow to gigabytes. An ordinary library seldom reaches the limit.
 */
public final class GarbageLimit implements Runnable {
    private static final long MOST_BYTES = 200L << 20;
    private static final long PERIOD_MILLIS = 20;

    private GarbageLimit() {}

    /** Only for a JVM that runs this build alone: a collection stops every thread of a daemon or an IDE. */
    public static <T> T during(Supplier<T> work) {
        Thread watcher = new Thread(new GarbageLimit(), "nativeports-heap");
        watcher.setDaemon(true);
        watcher.start();
        try {
            return work.get();
        } finally {
            watcher.interrupt();
        }
    }

    @Override
    public void run() {
        long afterCollection = used();
        try (TightHeap heap = new TightHeap()) {
            while (true) {
                Thread.sleep(PERIOD_MILLIS);
                if (used() - afterCollection > MOST_BYTES) {
                    heap.begin();
                    System.gc();
                    afterCollection = used();
                }
            }
        } catch (InterruptedException e) {
            // The work is done.
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
