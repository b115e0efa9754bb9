package nativeports.runtime.internal.calls;

/** Integers of 1, 2, 4 or 8 bytes in native memory, and copies of it. The caller has checked the address. */
public final class RawMemory {
    /** So few that the JIT compiler has not begun to count, and compiles the fast path alone. */
    private static int untilFast = FastPath.after(100);

    /** A copy gains less than a member does, and a program that makes a few is not to wait for the handles. */
    private static int slowCopies = FastPath.after(10_000);

    /** Beyond so many bytes, the cost of JNI is lost in that of the copy. */
    private static final int SHORT_COPY = 4096;

    /** Any thread may see this late. One that sees it early waits for the handles' class. */
    private static boolean fast;

    private RawMemory() {}

    /** The integer at an address, with its sign. {@code owner} stays alive meanwhile. */
    public static long get(Object owner, long address, int bytes) {
        long value = isFast(address) ? MemoryHandles.get(address, bytes) : Memory.get(address, bytes);
        Marshal.keep(owner);
        return value;
    }

    public static void put(Object owner, long address, int bytes, long value) {
        if (isFast(address)) {
            MemoryHandles.put(address, bytes, value);
        } else {
            Memory.put(address, bytes, value);
        }
        Marshal.keep(owner);
    }

    /** Fills an array from an address. */
    static void copy(long address, byte[] to) {
        if (to.length <= SHORT_COPY && (slowCopies <= 0 || --slowCopies <= 0) && isFast(address)) {
            MemoryHandles.copy(address, to);
        } else {
            Memory.copy(to, 'B', 0, to.length, address, true);
        }
    }

    /** No segment reaches an address whose top bit is a tag. */
    private static boolean isFast(long address) {
        return (fast || becomesFast()) && address >= 0;
    }

    /** Threads may lose each other's counts, which only delays the change. */
    private static boolean becomesFast() {
        int left = untilFast;
        if (left >= 0) {
            untilFast = left - 1;
        }
        if (left == 0) {
            try {
                Class.forName(MemoryHandles.class.getName());
                fast = true;
            } catch (ClassNotFoundException | LinkageError e) {
                // A security manager forbids it, or the JDK lacks the module jdk.unsupported. JNI serves as before.
            }
        }
        return fast;
    }
}
