package nativeports.runtime.internal.calls;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Locale;

/**
 * Reads and writes at an address with what the JIT compiler turns into one instruction: {@code java.lang.foreign}, or
 * before JDK 24 {@code Unsafe}. Initialising this class fails where the JVM allows neither.
 */
final class MemoryHandles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.publicLookup();

    /** A segment that covers all addresses, or the {@code Unsafe}. */
    private static final Object MEMORY = memory();

    private static final MethodHandle GET_BYTE = accessor("Byte", byte.class, false);
    private static final MethodHandle GET_SHORT = accessor("Short", short.class, false);
    private static final MethodHandle GET_INT = accessor("Int", int.class, false);
    private static final MethodHandle GET_LONG = accessor("Long", long.class, false);
    private static final MethodHandle PUT_BYTE = accessor("Byte", byte.class, true);
    private static final MethodHandle PUT_SHORT = accessor("Short", short.class, true);
    private static final MethodHandle PUT_INT = accessor("Int", int.class, true);
    private static final MethodHandle PUT_LONG = accessor("Long", long.class, true);
    private static final MethodHandle AFTER_READ = fence("acquireFence", "loadFence");
    private static final MethodHandle BEFORE_WRITE = fence("releaseFence", "storeFence");

    private MemoryHandles() {}

    /** The fence makes a loop that waits for another thread or a device read the memory each time. */
    static long get(long address, int bytes) {
        try {
            long value = bytes == Long.BYTES
                    ? (long) GET_LONG.invokeExact(address)
                    : bytes == Integer.BYTES
                            ? (int) GET_INT.invokeExact(address)
                            : bytes == Short.BYTES
                                    ? (short) GET_SHORT.invokeExact(address)
                                    : (byte) GET_BYTE.invokeExact(address);
            AFTER_READ.invokeExact();
            return value;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** The fence keeps writes in their order for such a reader. */
    static void put(long address, int bytes, long value) {
        try {
            BEFORE_WRITE.invokeExact();
            if (bytes == Long.BYTES) {
                PUT_LONG.invokeExact(address, value);
            } else if (bytes == Integer.BYTES) {
                PUT_INT.invokeExact(address, (int) value);
            } else if (bytes == Short.BYTES) {
                PUT_SHORT.invokeExact(address, (short) value);
            } else {
                PUT_BYTE.invokeExact(address, (byte) value);
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Fills an array from an address. */
    static void copy(long address, byte[] to) {
        try {
            Copying.TO_ARRAY.invokeExact(address, (Object) to, to.length);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** A program that only uses members does not wait for this handle. */
    private static final class Copying {
        static final MethodHandle TO_ARRAY = toArray();

        private static MethodHandle toArray() {
            try {
                if (!FastPath.HAS_FOREIGN) {
                    Class<?> unsafe = MEMORY.getClass();
                    MethodHandle copy = LOOKUP.unreflect(unsafe.getMethod(
                            "copyMemory", Object.class, long.class, Object.class, long.class, long.class));
                    Object start = unsafe.getField("ARRAY_BYTE_BASE_OFFSET").get(null);
                    return MethodHandles.insertArguments(MethodHandles.insertArguments(copy, 4, start), 0, MEMORY, null)
                            .asType(MethodType.methodType(void.class, long.class, Object.class, int.class));
                }
                Class<?> segment = FastPath.foreign("MemorySegment");
                Class<?> layout = FastPath.foreign("ValueLayout");
                MethodHandle copy = LOOKUP.unreflect(
                        segment.getMethod("copy", segment, layout, long.class, Object.class, int.class, int.class));
                Object bytes = layout.getField("JAVA_BYTE").get(null);
                return MethodHandles.insertArguments(MethodHandles.insertArguments(copy, 4, 0), 0, MEMORY, bytes);
            } catch (ReflectiveOperationException e) {
                throw unchecked(e);
            }
        }
    }

    private static Object memory() {
        try {
            if (FastPath.HAS_FOREIGN) {
                Class<?> segment = FastPath.foreign("MemorySegment");
                return segment.getMethod("reinterpret", long.class)
                        .invoke(segment.getField("NULL").get(null), Long.MAX_VALUE);
            } else if (!System.getProperty("sun.misc.unsafe.memory.access", "allow")
                    .equals("allow")) {
                throw new UnsupportedOperationException("this JVM was told to object to Unsafe");
            }
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return instance.get(null);
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static MethodHandle accessor(String name, Class<?> type, boolean writes) {
        MethodType shape =
                writes ? MethodType.methodType(void.class, long.class, type) : MethodType.methodType(type, long.class);
        try {
            if (!FastPath.HAS_FOREIGN) {
                return LOOKUP.bind(MEMORY, (writes ? "put" : "get") + name, shape);
            }
            // A member of a packed struct may lie anywhere.
            Field layout = FastPath.foreign("ValueLayout")
                    .getField("JAVA_" + name.toUpperCase(Locale.ROOT) + (type == byte.class ? "" : "_UNALIGNED"));
            MethodHandle access = LOOKUP.findVirtual(
                    FastPath.foreign("MemorySegment"),
                    writes ? "set" : "get",
                    shape.insertParameterTypes(0, layout.getType()));
            return MethodHandles.insertArguments(access, 0, MEMORY, layout.get(null));
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static MethodHandle fence(String ofVarHandle, String ofUnsafe) {
        MethodType nothing = MethodType.methodType(void.class);
        try {
            return FastPath.HAS_FOREIGN
                    ? LOOKUP.findStatic(Class.forName("java.lang.invoke.VarHandle"), ofVarHandle, nothing)
                    : LOOKUP.bind(MEMORY, ofUnsafe, nothing);
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error) {
            throw (Error) failure;
        }
        return new IllegalStateException(failure);
    }
}
