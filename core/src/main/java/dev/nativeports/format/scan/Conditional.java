package dev.nativeports.format.scan;

/** One {@code #if} with its further branches, as far as they have been read. */
final class Conditional {
    private boolean reachable;
    private boolean exhaustive;

    /** Goes on to the next branch. */
    void enter(Truth condition) {
        reachable = !exhaustive && condition != Truth.FALSE;
        exhaustive |= condition == Truth.TRUE;
    }

    /** Whether a compiler may take the current branch. */
    boolean isReachable() {
        return reachable;
    }

    /** Whether a compiler must take one of the branches so far. */
    boolean isExhaustive() {
        return exhaustive;
    }
}
