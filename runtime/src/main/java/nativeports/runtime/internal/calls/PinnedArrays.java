package nativeports.runtime.internal.calls;

/**
 * An array that a leaf function gets with no copy, and those before it in the same call. C is given the array and a word
 * that holds an offset into it. It pins the array, and adds the array's address to the word.
 */
@SuppressWarnings("NullAway")
final class PinnedArrays extends LentArray {
    final long word;
    private final ArgumentStack stack;
    private final PinnedArrays previous;

    PinnedArrays(ArgumentStack stack, Object array, int from, int to, PinnedArrays previous) {
        super(array, from, to);
        this.stack = stack;
        this.previous = previous;
        word = stack.reserve(Long.BYTES);
        stack.putWord(word, (long) from * ArgumentStack.elementBytes(array));
    }

    @Override
    long start() {
        return stack.getWord(word);
    }

    @Override
    LentArray previous() {
        return previous;
    }

    @Override
    void copyTo(long target) {
        stack.copy(array, from, to - from, target, false);
    }
}
