package dev.nativeports.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Where a test has many rows, CI runs a few that stand for the rest, and {@code -Dit.matrix=full} runs all. */
public final class Matrix {
    /** {@code it/run-tests} knows these words, and lists such rows apart from what the machine could not run. */
    private static final String LEFT_TO_THE_FULL_RUN = "only -Dit.matrix=full runs it";

    private Matrix() {}

    public static boolean isFull() {
        String matrix = System.getProperty("it.matrix");
        if (matrix != null && !matrix.equals("full")) {
            throw new IllegalArgumentException("it.matrix is '" + matrix + "', and its only value is 'full'");
        }
        return matrix != null;
    }

    /** Leaves this test to the full run. */
    public static void fullOnly() {
        fullOnlyIf(true);
    }

    /** Leaves this row to the full run, if others stand for it. */
    public static void fullOnlyIf(boolean othersStandForIt) {
        assumeTrue(isFull() || !othersStandForIt, LEFT_TO_THE_FULL_RUN);
    }
}
