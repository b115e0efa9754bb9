package compared;

import static nativeports.libuv.Libuv.*;
import static nativeports.shapes.Shapes.*;
import static nativeports.sqlite3.Sqlite3.*;
import static nativeports.zstd.Zstd.*;

import org.bytedeco.javacpp.BytePointer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The generated classes with C's exact signatures. */
public final class Ours {
    public static class Calls extends Work {
        private static final shape_box BOX = new shape_box();

        private final shape_box box = new shape_box();

        private final shape_step step = shape_step.of(value -> value);

        @Benchmark
        public int twoInts() {
            return shape_ints(1, 2);
        }

        /** Every call saves it. */
        @Benchmark
        public int twoIntsAndErrno() {
            return shape_ints(1, 2);
        }

        @Benchmark
        public int member() {
            return box.size();
        }

        @Benchmark
        public int memberOfConstant() {
            return BOX.size();
        }

        @Benchmark
        public int bitfield() {
            return box.level();
        }

        @Benchmark
        public int status() {
            return shape_status(box);
        }

        /** The status is tested by a second function. */
        @Benchmark
        public int testedStatus() {
            int count = shape_count(1);
            return shape_failed(count) != 0 ? 0 : count;
        }

        @Benchmark
        public int callback() {
            return shape_callback(step);
        }

        @Benchmark
        public int leaf() {
            return shape_ends(megabyte, megabyte.length);
        }
    }

    public static class Structs extends Work {
        private final shape_point points = new shape_point(POINTS);

        @Setup
        public void fill() {
            for (int i = 0; i < POINTS; i++) {
                points.position(i).x(i).y(1);
            }
            checkWalk(this::walk);
        }

        @Benchmark
        public long walk() {
            long sum = 0;
            for (int i = 0; i < POINTS; i++) {
                shape_point point = points.position(i);
                sum += point.x() + point.y();
            }
            return sum;
        }

        /** Every read is in order. */
        @Benchmark
        public long walkInOrder() {
            return walk();
        }
    }

    public static class Compression extends Work {
        private final ZSTD_CCtx packer = ZSTD_createCCtx();
        private final ZSTD_DCtx unpacker = ZSTD_createDCtx();

        @Setup
        public void check() {
            checkZstd(this::zstd);
        }

        @Benchmark
        public long zstd() {
            long size = ZSTD_compressCCtx(packer, packed, packed.length, block, block.length, LEVEL);
            return ZSTD_decompressDCtx(unpacker, unpacked, unpacked.length, packed, size);
        }
    }

    public static class Database extends Work {
        private final sqlite3_stmt scan = new sqlite3_stmt();

        @Setup
        public void fill() {
            sqlite3 database = new sqlite3();
            sqlite3_open(":memory:", database);
            sqlite3_exec(database, FILL, null, null, (BytePointer) null);
            sqlite3_prepare_v2(database, SCAN, -1, scan, (BytePointer) null);
            checkSqlite(this::sqlite);
            checkSqlite(this::sqliteWithLength);
        }

        @Benchmark
        public long sqlite() {
            long sum = 0;
            while (sqlite3_step(scan) == SQLITE_ROW) {
                sum += sqlite3_column_int64(scan, 0)
                        + (long) sqlite3_column_double(scan, 1)
                        + sqlite3_column_text(scan, 2).getString().length();
            }
            sqlite3_reset(scan);
            return sum;
        }

        @Benchmark
        public long sqliteWithLength() {
            long sum = 0;
            while (sqlite3_step(scan) == SQLITE_ROW) {
                sum += sqlite3_column_int64(scan, 0) + (long) sqlite3_column_double(scan, 1);
                BytePointer text = sqlite3_column_text(scan, 2);
                sum += text.limit(sqlite3_column_bytes(scan, 2)).getString().length();
            }
            sqlite3_reset(scan);
            return sum;
        }
    }

    public static class Loop extends Work {
        private final uv_loop_t loop = new uv_loop_t();
        private final uv_timer_t[] all = new uv_timer_t[TIMERS];
        private final uv_timer_cb tick = uv_timer_cb.of(timer -> fired++);

        @Setup
        public void make() {
            uv_loop_init(loop);
            for (int i = 0; i < TIMERS; i++) {
                all[i] = new uv_timer_t();
                uv_timer_init(loop, all[i]);
            }
            checkTimers(this::timers);
        }

        @Benchmark
        public long timers() {
            fired = 0;
            for (uv_timer_t timer : all) {
                uv_timer_start(timer, tick, 0, 0);
            }
            uv_run(loop, UV_RUN_DEFAULT);
            return fired;
        }
    }
}
