package compared;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What every binding is given to do, and the results that each must get. */
@State(Scope.Thread)
public abstract class Work {
    static final int ROWS = 10_000;
    static final int TIMERS = 1_000;
    static final int POINTS = 1_000;
    static final int LEVEL = 3;
    /** Room for libuv's structs, where a binding does not know their sizes. */
    static final int LOOP_BYTES = 2048;

    static final int TIMER_BYTES = 152;
    static final String FILL =
            "CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + ROWS
                    + ") SELECT i, i * 2.0 AS x, printf('row %06d', i) AS name FROM n";
    static final String SCAN = "SELECT i, x, name FROM t";

    final byte[] megabyte = new byte[1 << 20];
    final byte[] block = words();
    final byte[] packed = new byte[2 * block.length];
    final byte[] unpacked = new byte[block.length];
    int fired;

    void checkZstd(LongSupplier roundTrip) {
        require(roundTrip.getAsLong() == block.length && Arrays.equals(block, unpacked), "zstd");
    }

    /** The scan adds up both numbers and the length of the text. */
    static void checkSqlite(LongSupplier scan) {
        require(scan.getAsLong() == 3L * ROWS * (ROWS + 1) / 2 + 10L * ROWS, "sqlite");
    }

    /** The walk adds up both members of each point, which are its index and 1. */
    static void checkWalk(LongSupplier walk) {
        require(walk.getAsLong() == POINTS * (POINTS + 1) / 2, "walk");
    }

    static void checkTimers(LongSupplier run) {
        require(run.getAsLong() == TIMERS, "timers");
    }

    private static void require(boolean right, String job) {
        if (!right) {
            throw new IllegalStateException(job + " gave a wrong result");
        }
    }

    private static byte[] words() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < 4096) {
            text.append("item").append(random.nextInt(200)).append(", ");
        }
        return text.substring(0, 4096).getBytes(StandardCharsets.US_ASCII);
    }
}
