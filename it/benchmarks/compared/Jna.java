package compared;

import com.sun.jna.Callback;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import nativeports.NativePorts;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** JNA's direct mapping, which is its fastest, on the same library files. */
public final class Jna {
    public interface Step extends Callback {
        int invoke(int value);
    }

    public interface Tick extends Callback {
        void invoke(Pointer timer);
    }

    public static class Calls extends Work {
        static {
            register(Calls.class, "shapes");
        }

        private final Memory box = new Memory(2 * Integer.BYTES);
        private final Step step = value -> value;

        static native int shape_ints(int a, int b);

        static native int shape_callback(Step step);

        static native int shape_ends(byte[] bytes, int count);

        @Benchmark
        public int twoInts() {
            return shape_ints(1, 2);
        }

        @Benchmark
        public int member() {
            return box.getInt(0);
        }

        @Benchmark
        public int bitfield() {
            return (box.getInt(4) >>> 1) & 31;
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

    public static class Compression extends Work {
        static {
            register(Compression.class, "zstd");
        }

        private final long packer = ZSTD_createCCtx();
        private final long unpacker = ZSTD_createDCtx();

        static native long ZSTD_createCCtx();

        static native long ZSTD_createDCtx();

        static native long ZSTD_compressCCtx(long context, byte[] to, long room, byte[] from, long size, int level);

        static native long ZSTD_decompressDCtx(long context, byte[] to, long room, byte[] from, long size);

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
        private static final int ROW = 100;

        static {
            register(Database.class, "sqlite3");
        }

        private final long[] scan = new long[1];

        static native int sqlite3_open(String file, long[] database);

        static native int sqlite3_exec(long database, String text, long callback, long argument, long error);

        static native int sqlite3_prepare_v2(long database, String text, int length, long[] statement, long rest);

        static native int sqlite3_step(long statement);

        static native int sqlite3_reset(long statement);

        static native long sqlite3_column_int64(long statement, int column);

        static native double sqlite3_column_double(long statement, int column);

        static native String sqlite3_column_text(long statement, int column);

        @Setup
        public void fill() {
            long[] database = new long[1];
            sqlite3_open(":memory:", database);
            sqlite3_exec(database[0], FILL, 0, 0, 0);
            sqlite3_prepare_v2(database[0], SCAN, -1, scan, 0);
            checkSqlite(this::sqlite);
        }

        @Benchmark
        public long sqlite() {
            long sum = 0;
            while (sqlite3_step(scan[0]) == ROW) {
                sum += sqlite3_column_int64(scan[0], 0)
                        + (long) sqlite3_column_double(scan[0], 1)
                        + sqlite3_column_text(scan[0], 2).length();
            }
            sqlite3_reset(scan[0]);
            return sum;
        }
    }

    public static class Loop extends Work {
        static {
            register(Loop.class, "libuv");
        }

        private final Memory loop = new Memory(LOOP_BYTES);
        private final Memory[] all = new Memory[TIMERS];
        private final Tick tick = timer -> fired++;

        static native int uv_loop_init(Pointer loop);

        static native int uv_timer_init(Pointer loop, Pointer timer);

        static native int uv_timer_start(Pointer timer, Tick tick, long timeout, long repeat);

        static native int uv_run(Pointer loop, int mode);

        @Setup
        public void make() {
            uv_loop_init(loop);
            for (int i = 0; i < TIMERS; i++) {
                all[i] = new Memory(TIMER_BYTES);
                uv_timer_init(loop, all[i]);
            }
            checkTimers(this::timers);
        }

        @Benchmark
        public long timers() {
            fired = 0;
            for (Memory timer : all) {
                uv_timer_start(timer, tick, 0, 0);
            }
            uv_run(loop, 0);
            return fired;
        }
    }

    private static void register(Class<?> natives, String port) {
        Native.register(natives, NativePorts.libraries(port).get(0).toString());
    }
}
