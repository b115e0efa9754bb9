package dev.nativeports.process;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work on a thread of its own. */
public final class Background {
    private Background() {}

    public static <T> CompletableFuture<T> start(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> {
            Thread thread = new Thread(task, "nativeports-work");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** The result, or the failure as it was thrown. */
    public static <T> T join(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Waits for the work to end in any way, so that nothing writes to a folder that is about to go. */
    public static void settle(CompletableFuture<?> task) {
        task.handle((result, failure) -> true).join();
    }

    /** Their results in order. All have ended before the first failure is thrown. */
    public static <T> List<T> joinAll(List<CompletableFuture<T>> tasks) {
        tasks.forEach(Background::settle);
        return tasks.stream().map(Background::join).toList();
    }
}
