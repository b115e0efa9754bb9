package nativeports.runtime.internal.cpp;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.concurrent.locks.LockSupport;

/** The thread that destroys the objects which a program has dropped without closing them. */
@SuppressWarnings("NullAway")
final class Collector implements Runnable {
    static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();

    private static final int OBJECTS_BETWEEN_PAUSES = 256;
    private static final long PAUSE_NANOS = 200_000;

    private static volatile boolean isBehind;
    private static int made;

    /** It is queued by each collection. */
    private Reference<Object> sentinel = new PhantomReference<>(new Object(), QUEUE);

    static {
        Thread thread = new Thread(new Collector(), "nativeports destructors");
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        thread.start();
    }

    private Collector() {}

    /** Slows down threads that make objects faster than one thread can destroy them. The count need not be exact. */
    static void keepPace() {
        if (isBehind && ++made % OBJECTS_BETWEEN_PAUSES == 0) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    @Override
    public void run() {
        while (true) {
            try {
                isBehind = false;
                Reference<?> found = QUEUE.remove();
                isBehind = true;
                for (; found != null; found = QUEUE.poll()) {
                    end(found);
                }
            } catch (InterruptedException e) {
                // Some containers interrupt every thread, and objects still need destroying.
            } catch (Throwable failure) {
                Callbacks.report(failure);
            }
        }
    }

    private void end(Reference<?> found) {
        if (found == sentinel) {
            sentinel = new PhantomReference<>(new Object(), QUEUE);
            Peer.unpinUnshared();
        } else if (((Life) found).take()) {
            ((Life) found).destroy();
        }
    }
}
