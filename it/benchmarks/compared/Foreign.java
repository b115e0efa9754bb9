package compared;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;
import java.util.function.LongSupplier;
import nativeports.NativePorts;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Hand-written java.lang.foreign, on the same library files. Only one case saves errno. */
public final class Foreign {
    private static final Arena ARENA = Arena.global();
    private static final Linker.Option CRITICAL = Linker.Option.critical(true);

    public static class Calls extends Work {
        private static final MethodHandle INTS = find("shapes", "shape_ints", of(JAVA_INT, JAVA_INT, JAVA_INT));
        private static final MethodHandle CALLBACK = find("shapes", "shape_callback", of(JAVA_INT, ADDRESS));
        private static final MethodHandle ENDS =
                find("shapes", "shape_ends", of(JAVA_INT, ADDRESS, JAVA_INT), CRITICAL);

        private static final MethodHandle INTS_AND_ERRNO =
                find("shapes", "shape_ints", of(JAVA_INT, JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"));

        private static final MemorySegment BOX = ARENA.allocate(JAVA_INT);

        private final MemorySegment box = Arena.ofAuto().allocate(JAVA_INT, 2);

        private final MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        private final MemorySegment step = stub(this, "step", of(JAVA_INT, JAVA_INT));

        int step(int value) {
            return value;
        }

        @Benchmark
        public int twoInts() throws Throwable {
            return (int) INTS.invokeExact(1, 2);
        }

        @Benchmark
        public int twoIntsAndErrno() throws Throwable {
            return (int) INTS_AND_ERRNO.invokeExact(state, 1, 2);
        }

        @Benchmark
        public int member() {
            return box.get(JAVA_INT, 0);
        }

        /** The compiler knows this address, and checks nothing. */
        @Benchmark
        public int memberOfConstant() {
            return BOX.get(JAVA_INT, 0);
        }

        @Benchmark
        public int bitfield() {
            return (box.get(JAVA_INT, 4) >>> 1) & 31;
        }

        @Benchmark
        public int callback() throws Throwable {
            return (int) CALLBACK.invokeExact(step);
        }

        @Benchmark
        public int leaf() throws Throwable {
            return (int) ENDS.invokeExact(MemorySegment.ofArray(megabyte), megabyte.length);
        }
    }

    public static class Structs extends Work {
        private static final long POINT_BYTES = 8;
        private static final VarHandle ORDERED = JAVA_INT.varHandle();

        private final MemorySegment points = Arena.ofAuto().allocate(POINT_BYTES * POINTS, 4);

        @Setup
        public void fill() {
            for (int i = 0; i < POINTS; i++) {
                points.set(JAVA_INT, i * POINT_BYTES, i);
                points.set(JAVA_INT, i * POINT_BYTES + 4, 1);
            }
            checkWalk(this::walk);
            checkWalk(this::walkInOrder);
        }

        @Benchmark
        public long walk() {
            long sum = 0;
            for (int i = 0; i < POINTS; i++) {
                sum += points.get(JAVA_INT, i * POINT_BYTES) + points.get(JAVA_INT, i * POINT_BYTES + 4);
            }
            return sum;
        }

        /** Each read sees what another thread or a device has written, as ours do. */
        @Benchmark
        public long walkInOrder() {
            long sum = 0;
            for (int i = 0; i < POINTS; i++) {
                sum += (int) ORDERED.getAcquire(points, i * POINT_BYTES)
                        + (int) ORDERED.getAcquire(points, i * POINT_BYTES + 4);
            }
            return sum;
        }
    }

    public static class Compression extends Work {
        private static final FunctionDescriptor BUFFERS =
                of(JAVA_LONG, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG);
        private static final MethodHandle PACK =
                find("zstd", "ZSTD_compressCCtx", BUFFERS.appendArgumentLayouts(JAVA_INT), CRITICAL);
        private static final MethodHandle UNPACK = find("zstd", "ZSTD_decompressDCtx", BUFFERS, CRITICAL);

        private MemorySegment packer;
        private MemorySegment unpacker;

        @Setup
        public void make() throws Throwable {
            packer =
                    (MemorySegment) find("zstd", "ZSTD_createCCtx", of(ADDRESS)).invokeExact();
            unpacker =
                    (MemorySegment) find("zstd", "ZSTD_createDCtx", of(ADDRESS)).invokeExact();
            checkZstd(unchecked(this::zstd));
        }

        @Benchmark
        public long zstd() throws Throwable {
            MemorySegment middle = MemorySegment.ofArray(packed);
            long size = (long) PACK.invokeExact(
                    packer, middle, middle.byteSize(), MemorySegment.ofArray(block), (long) block.length, LEVEL);
            return (long)
                    UNPACK.invokeExact(unpacker, MemorySegment.ofArray(unpacked), (long) unpacked.length, middle, size);
        }
    }

    public static class Database extends Work {
        private static final int ROW = 100;
        private static final MethodHandle STEP = find("sqlite3", "sqlite3_step", of(JAVA_INT, ADDRESS));
        private static final MethodHandle RESET = find("sqlite3", "sqlite3_reset", of(JAVA_INT, ADDRESS));
        private static final MethodHandle INTEGER =
                find("sqlite3", "sqlite3_column_int64", of(JAVA_LONG, ADDRESS, JAVA_INT));
        private static final MethodHandle REAL =
                find("sqlite3", "sqlite3_column_double", of(JAVA_DOUBLE, ADDRESS, JAVA_INT));
        private static final MethodHandle TEXT = find("sqlite3", "sqlite3_column_text", of(ADDRESS, ADDRESS, JAVA_INT));
        private static final MethodHandle BYTES =
                find("sqlite3", "sqlite3_column_bytes", of(JAVA_INT, ADDRESS, JAVA_INT));

        private MemorySegment scan;

        @Setup
        public void fill() throws Throwable {
            MemorySegment out = ARENA.allocate(ADDRESS);
            MemorySegment none = MemorySegment.NULL;
            find("sqlite3", "sqlite3_open", of(JAVA_INT, ADDRESS, ADDRESS)).invoke(ARENA.allocateFrom(":memory:"), out);
            MemorySegment database = out.get(ADDRESS, 0);
            find("sqlite3", "sqlite3_exec", of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS))
                    .invoke(database, ARENA.allocateFrom(FILL), none, none, none);
            find("sqlite3", "sqlite3_prepare_v2", of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, ADDRESS, ADDRESS))
                    .invoke(database, ARENA.allocateFrom(SCAN), -1, out, none);
            scan = out.get(ADDRESS, 0);
            checkSqlite(unchecked(this::sqlite));
            checkSqlite(unchecked(this::sqliteWithLength));
        }

        @Benchmark
        public long sqlite() throws Throwable {
            long sum = 0;
            while ((int) STEP.invokeExact(scan) == ROW) {
                sum += (long) INTEGER.invokeExact(scan, 0) + (long) (double) REAL.invokeExact(scan, 1);
                sum += ((MemorySegment) TEXT.invokeExact(scan, 2))
                        .reinterpret(Integer.MAX_VALUE)
                        .getString(0)
                        .length();
            }
            return sum + (int) RESET.invokeExact(scan);
        }

        /** Text may hold zeros, so this asks for its length. */
        @Benchmark
        public long sqliteWithLength() throws Throwable {
            long sum = 0;
            while ((int) STEP.invokeExact(scan) == ROW) {
                sum += (long) INTEGER.invokeExact(scan, 0) + (long) (double) REAL.invokeExact(scan, 1);
                MemorySegment text = (MemorySegment) TEXT.invokeExact(scan, 2);
                byte[] bytes = new byte[(int) BYTES.invokeExact(scan, 2)];
                MemorySegment.copy(text.reinterpret(bytes.length), JAVA_BYTE, 0, bytes, 0, bytes.length);
                sum += new String(bytes, StandardCharsets.UTF_8).length();
            }
            return sum + (int) RESET.invokeExact(scan);
        }
    }

    public static class Loop extends Work {
        private static final MethodHandle START =
                find("libuv", "uv_timer_start", of(JAVA_INT, ADDRESS, ADDRESS, JAVA_LONG, JAVA_LONG));
        private static final MethodHandle RUN = find("libuv", "uv_run", of(JAVA_INT, ADDRESS, JAVA_INT));

        private final MemorySegment loop = ARENA.allocate(LOOP_BYTES, 16);
        private final MemorySegment[] all = new MemorySegment[TIMERS];
        private final MemorySegment tick = stub(this, "tick", FunctionDescriptor.ofVoid(ADDRESS));

        void tick(MemorySegment timer) {
            fired++;
        }

        @Setup
        public void make() throws Throwable {
            find("libuv", "uv_loop_init", of(JAVA_INT, ADDRESS)).invoke(loop);
            MethodHandle start = find("libuv", "uv_timer_init", of(JAVA_INT, ADDRESS, ADDRESS));
            for (int i = 0; i < TIMERS; i++) {
                all[i] = ARENA.allocate(TIMER_BYTES, 16);
                start.invoke(loop, all[i]);
            }
            checkTimers(unchecked(this::timers));
        }

        @Benchmark
        public long timers() throws Throwable {
            fired = 0;
            int errors = 0;
            for (MemorySegment timer : all) {
                errors += (int) START.invokeExact(timer, tick, 0L, 0L);
            }
            errors += (int) RUN.invokeExact(loop, 0);
            return fired + errors;
        }
    }

    private interface Job {
        long run() throws Throwable;
    }

    private static LongSupplier unchecked(Job job) {
        return () -> {
            try {
                return job.run();
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        };
    }

    private static FunctionDescriptor of(MemoryLayout result, MemoryLayout... parameters) {
        return FunctionDescriptor.of(result, parameters);
    }

    private static MethodHandle find(String port, String name, FunctionDescriptor type, Linker.Option... options) {
        SymbolLookup library =
                SymbolLookup.libraryLookup(NativePorts.libraries(port).get(0), ARENA);
        return Linker.nativeLinker().downcallHandle(library.findOrThrow(name), type, options);
    }

    private static MemorySegment stub(Work target, String method, FunctionDescriptor type) {
        try {
            return Linker.nativeLinker()
                    .upcallStub(MethodHandles.lookup().bind(target, method, type.toMethodType()), type, ARENA);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
