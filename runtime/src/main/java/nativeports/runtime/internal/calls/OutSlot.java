package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.Pointer;

/**
 * Where C writes the address for a {@code T**} that was given as a {@code T}. A call that lends nothing else uses this in place
 * of {@link LentArguments}. It then allocates nothing, and stores no reference for the collector to track.
 */
@SuppressWarnings("NullAway")
public final class OutSlot {
    private final ArgumentStack stack;
    private boolean taken;
    private long mark;
    private long address;
    private long before;

    OutSlot(ArgumentStack stack) {
        this.stack = stack;
    }

    public static OutSlot take() {
        ArgumentStack stack = ArgumentStacks.take();
        OutSlot slot = stack.slot.taken ? new OutSlot(stack) : stack.slot;
        slot.taken = true;
        slot.mark = stack.mark();
        slot.address = 0;
        return slot;
    }

    /** The address to give to C. */
    public long out(Pointer pointer) {
        if (pointer != null) {
            before = pointer.isNull() ? 0 : Marshal.address(pointer);
            address = stack.reserve(Memory.ADDRESS_BYTES);
            stack.putAddress(address, before);
        }
        return address;
    }

    /** Points the pointer where C has said, and ends what {@link #take} began. */
    public void close(Pointer pointer) {
        try {
            answer(pointer, null);
        } finally {
            taken = false;
            ArgumentStacks.giveBack(stack, mark);
        }
    }

    /** An address within an array, if the call has lent any, gets memory of its own. */
    void answer(Pointer pointer, LentArguments lent) {
        long now = address == 0 ? before : stack.getAddress(address);
        if (now != before) {
            long to = lent == null ? now : lent.rescue(now);
            // Text may be parsed on from a pointer that an earlier call has left.
            PointerUpdates.move(pointer, to, to == now && pointer instanceof Struct<?> ? null : Holdings.copyAt(to));
        }
    }
}
