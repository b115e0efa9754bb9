package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.BytePointer;

/**
 * An array that a leaf function gets with no copy, and those before it in the same call. C is given the array and a word
 * that holds an offset into it. It pins the array, and adds the array's address to the word.
 */
@SuppressWarnings("NullAway")
final class PinnedArrays {
    final Object array;
    final long word;
    private final int from;
    private final int to;
    private final PinnedArrays previous;

    PinnedArrays(ArgumentStack stack, Object array, int from, int to, PinnedArrays previous) {
        this.array = array;
        this.from = from;
        this.to = to;
        this.previous = previous;
        word = stack.reserve(Long.BYTES);
        stack.putWord(word, (long) from * ArgumentStack.elementBytes(array));
    }

    /** As {@link ArrayCopies#rescue}, for an address that one of the arrays had during the call. */
    BytePointer rescue(ArgumentStack stack, long address) {
        long offset = address - stack.getWord(word);
        long bytes = (long) (to - from) * ArgumentStack.elementBytes(array);
        if (offset < 0 || offset > bytes) {
            return previous == null ? null : previous.rescue(stack, address);
        }
        BytePointer copy = new BytePointer(bytes + 1).put(bytes, (byte) 0);
        stack.copy(array, from, to - from, copy.address(), false);
        return copy.position(offset);
    }
}
