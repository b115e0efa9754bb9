package nativeports.runtime.internal.calls;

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

    /** By thread id. A thread keeps its entry until it ends, and the next one to take it reuses the memory. */
    private static final AtomicReferenceArray<Entry> ENTRIES = new AtomicReferenceArray<>(COUNT);

    /** For threads whose entry is taken. */
    private static final Queue<ArgumentStack> SPARES = new ConcurrentLinkedQueue<>();

    private ArgumentStacks() {}

    @SuppressWarnings("deprecation")
    static ArgumentStack take() {
        Thread thread = Thread.currentThread();
        int place = (int) thread.getId() & (COUNT - 1);
        Entry entry = ENTRIES.get(place);
        return entry != null && thread.equals(entry.get()) ? entry.stack : claim(thread, place);
    }

    /** Ends a call, and frees what it has reserved since the mark. */
    static void giveBack(ArgumentStack stack, long mark) {
        stack.release(mark);
        if (stack.spare) {
            SPARES.add(stack);
        }
    }

    private static ArgumentStack claim(Thread thread, int place) {
        Entry entry = ENTRIES.get(place);
        Thread holder = entry == null ? null : entry.get();
        if (holder == null || !holder.isAlive()) {
            Entry ours = new Entry(thread, entry == null ? new ArgumentStack(false) : entry.stack);
            if (ENTRIES.compareAndSet(place, entry, ours)) {
                return ours.stack;
            }
        }
        ArgumentStack spare = SPARES.poll();
        return spare == null ? new ArgumentStack(true) : spare;
    }

    private static final class Entry extends WeakReference<Thread> {
        final ArgumentStack stack;

        Entry(Thread holder, ArgumentStack stack) {
            super(holder);
            this.stack = stack;
        }
    }
}
