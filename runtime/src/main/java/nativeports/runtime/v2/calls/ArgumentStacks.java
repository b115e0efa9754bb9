package nativeports.runtime.v2.calls;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Gives a thread its {@link ArgumentStack}, as a rule with no atomic write, which would cost as much as the call. A ThreadLocal
 * would make one for each virtual thread, and outlive a redeployment.
 */
final class ArgumentStacks {
    private static final int COUNT = 256;

    /** By thread id. A thread keeps its seat for life, and the next one to come inherits the memory. */
    private static final AtomicReferenceArray<Seat> SEATS = new AtomicReferenceArray<>(COUNT);

    /** For threads whose seat is taken. */
    private static final Queue<ArgumentStack> SPARES = new ConcurrentLinkedQueue<>();

    private ArgumentStacks() {}

    @SuppressWarnings("deprecation")
    static ArgumentStack take() {
        Thread thread = Thread.currentThread();
        int place = (int) thread.getId() & (COUNT - 1);
        Seat seat = SEATS.get(place);
        return seat != null && thread.equals(seat.get()) ? seat.stack : claim(thread, place);
    }

    /** Ends a call, and frees what it has reserved since the mark. */
    static void giveBack(ArgumentStack stack, long mark) {
        stack.release(mark);
        if (stack.spare) {
            SPARES.add(stack);
        }
    }

    private static ArgumentStack claim(Thread thread, int place) {
        Seat seat = SEATS.get(place);
        Thread holder = seat == null ? null : seat.get();
        if (holder == null || !holder.isAlive()) {
            Seat ours = new Seat(thread, seat == null ? new ArgumentStack(false) : seat.stack);
            if (SEATS.compareAndSet(place, seat, ours)) {
                return ours.stack;
            }
        }
        ArgumentStack spare = SPARES.poll();
        return spare == null ? new ArgumentStack(true) : spare;
    }

    private static final class Seat extends WeakReference<Thread> {
        final ArgumentStack stack;

        Seat(Thread holder, ArgumentStack stack) {
            super(holder);
            this.stack = stack;
        }
    }
}
