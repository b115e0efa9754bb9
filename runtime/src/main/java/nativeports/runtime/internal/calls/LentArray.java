package nativeports.runtime.internal.calls;

/** Elements of an array that C can reach during one call, with those that the call was lent before. */
@SuppressWarnings("NullAway")
abstract class LentArray {
    final Object array;
    final int from;
    final int to;

    /** One for all pointers that C leaves, so that their distances stay. */
    private LastingCopy lasting;

    LentArray(Object array, int from, int to) {
        this.array = array;
        this.from = from;
        this.to = to;
    }

    /** Where C has them. */
    abstract long start();

    abstract LentArray previous();

    /** Copies them as C has left them. */
    abstract void copyTo(long target);

    final long bytes() {
        return (long) (to - from) * ArgumentStack.elementBytes(array);
    }

    /** A pointer just past the last element counts. */
    final boolean contains(long address) {
        return address >= start() && address <= start() + bytes();
    }

    /** The same place in memory that outlasts the call. */
    final long rescue(long address) {
        if (lasting == null) {
            lasting = new LastingCopy(bytes());
            copyTo(lasting.address());
        }
        return lasting.address() + (address - start());
    }
}
