package dev.nativeports.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EagerTasksTest {
    private final Semaphore begun = new Semaphore(0);
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void workBeginsUnaskedAndItsFailureWaitsForTheAsker() {
        try (EagerTasks eager = new EagerTasks()) {
            Supplier<String> result = eager.begin(() -> {
                begun.release();
                throw new IllegalStateException("run " + runs.incrementAndGet());
            });
            begun.acquireUninterruptibly();

            assertThatThrownBy(result::get)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessage("run 1");
        }
    }

    @Test
    void eachPieceIsDoneOnceWhoeverComesToItFirst() {
        try (EagerTasks eager = new EagerTasks()) {
            List<Supplier<Integer>> results = IntStream.range(0, 200)
                    .mapToObj(piece -> eager.begin(() -> {
                        runs.incrementAndGet();
                        return piece;
                    }))
                    .toList();

            assertThat(results.stream().map(Supplier::get))
                    .isEqualTo(IntStream.range(0, 200).boxed().toList());
        }
        assertThat(runs).hasValue(200);
    }

    @Test
    void closingWaitsForWhatHasBegun() {
        try (EagerTasks eager = new EagerTasks()) {
            Supplier<Integer> unused = eager.begin(() -> {
                begun.release();
                LockSupport.parkNanos(200_000_000);
                return runs.incrementAndGet();
            });
            begun.acquireUninterruptibly();
        }
        assertThat(runs).hasValue(1);
    }
}
