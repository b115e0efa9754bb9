package compared;

import static nativeports.shapes.ShapesApi.*;
import static nativeports.sqlite3.Sqlite3Api.*;

import nativeports.shapes.Shapes.shape_box;
import nativeports.sqlite3.Sqlite3.sqlite3;
import nativeports.sqlite3.Sqlite3.sqlite3_stmt;
import org.bytedeco.javacpp.BytePointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The generated classes that check each status and give text as strings. */
public final class Api {
    public static class Calls extends Work {
        private final shape_box box = new shape_box();

        @Benchmark
        public void status() {
            shape_status(box);
        }

        @Benchmark
        public int testedStatus() {
            return shape_count(1);
        }
    }

    public static class Database extends Work {
        private sqlite3_stmt scan;

        @Setup
        public void fill() {
            sqlite3 database = sqlite3_open(":memory:");
            sqlite3_exec(database, FILL, null, null, (BytePointer) null);
            scan = sqlite3_prepare_v2(database, SCAN, null);
            checkSqlite(this::sqlite);
        }

        @Benchmark
        public long sqlite() {
            long sum = 0;
            while (sqlite3_step(scan) == SQLITE_ROW) {
                sum += sqlite3_column_int64(scan, 0)
                        + (long) sqlite3_column_double(scan, 1)
                        + sqlite3_column_text(scan, 2).length();
            }
            sqlite3_reset(scan);
            return sum;
        }

        /** The port's rules always ask for it. */
        @Benchmark
        public long sqliteWithLength() {
            return sqlite();
        }
    }
}
