package dev.nativeports.process;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Starts tasks early on spare processors. One thread still takes their results in order, and runs a task itself if it has not started. */
public final class EagerTasks implements AutoCloseable {
    private final Semaphore processors = new Semaphore(Math.max(1, Machine.processors() - 1), true);
    private final List<AtomicBoolean> claims = new ArrayList<>();
    private final List<CompletableFuture<?>> threads = new ArrayList<>();

    /** What gives the work's result or its failure. It does the work itself if no processor has come free by then. */
    public <T> Supplier<T> begin(Supplier<T> work) {
        AtomicBoolean claimed = new AtomicBoolean();
        CompletableFuture<Supplier<T>> thread = Background.start(() -> {
            processors.acquireUninterruptibly();
            try {
                if (claimed.getAndSet(true)) {
                    return work;
                }
                T result = work.get();
                return () -> result;
            } finally {
                processors.release();
            }
        });
        claims.add(claimed);
        threads.add(thread);
        return () -> (claimed.getAndSet(true) ? Background.join(thread) : work).get();
    }

    /** Drops the work that has not begun, and waits for the rest. */
    @Override
    public void close() {
        claims.forEach(claimed -> claimed.set(true));
        threads.forEach(Background::settle);
    }
}
