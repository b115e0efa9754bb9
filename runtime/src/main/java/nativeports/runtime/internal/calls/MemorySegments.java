package nativeports.runtime.internal.calls;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Consumer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** Reaches {@code MemorySegment}, which the JDK that compiles this lacks. */
@SuppressWarnings("NullAway")
public final class MemorySegments {
    private static final String PACKAGE = "java.lang.foreign.";

    /** The largest buffer that a segment gives. C gets only its address. */
    private static final long LARGEST_BUFFER = Integer.MAX_VALUE - 8;

    private MemorySegments() {}

    /** The JDK has every class that implements the interface. Asking for the package's name loads none of them. */
    static boolean is(Object value) {
        return value != null
                && value.getClass().getName().startsWith("jdk.internal.foreign.")
                && Jdk.SEGMENT.isInstance(value);
    }

    /** The buffer over a segment's memory. One over an array of wider numbers has none, and is given back. */
    static Object asBuffer(Object segment) {
        if ((Boolean) call(Jdk.IS_NATIVE, segment)) {
            boolean large = size(segment) > LARGEST_BUFFER;
            return (Long) call(Jdk.ADDRESS, segment) == 0
                    ? null
                    : call(Jdk.AS_BUFFER, large ? call(Jdk.AS_SLICE, segment, 0L, LARGEST_BUFFER) : segment);
        }
        Object array = ((Optional<?>) call(Jdk.HEAP_BASE, segment)).orElse(null);
        return array instanceof byte[] ? call(Jdk.AS_BUFFER, segment) : segment;
    }

    static long size(Object segment) {
        return (Long) call(Jdk.BYTE_SIZE, segment);
    }

    static boolean isReadOnly(Object segment) {
        return (Boolean) call(Jdk.IS_READ_ONLY, segment);
    }

    static byte[] read(Object segment) {
        byte[] bytes = new byte[Math.toIntExact(size(segment))];
        call(Jdk.COPY_FROM, call(Jdk.OF_ARRAY, null, (Object) bytes), segment);
        return bytes;
    }

    static void write(Object segment, byte[] bytes) {
        call(Jdk.COPY_FROM, segment, call(Jdk.OF_ARRAY, null, (Object) bytes));
    }

    public static Object view(Pointer pointer) {
        return view(pointer, Lengths.of(pointer, true, "the pointer"));
    }

    public static Object view(Pointer pointer, long bytes) {
        requireSegments();
        long address = Marshal.present(Marshal.address(pointer));
        MemoryRegion region = MemoryRegion.of(pointer);
        region.check(address, bytes);
        // An owned handle is not retained, since the collector would then run its destructor.
        Pointer memory = region.hasSize() ? region.owner() : null;
        Consumer<Object> release = segment -> {
            if (memory != null) {
                memory.releaseReference();
            }
            Marshal.keep(pointer);
        };
        Object segment =
                call(Jdk.REINTERPRET, call(Jdk.OF_ADDRESS, null, address), bytes, call(Jdk.OF_AUTO, null), release);
        if (memory != null) {
            // JavaCPP does not count the program's own reference, which close() gives up.
            if (memory.referenceCount() == 0) {
                memory.retainReference();
            }
            memory.retainReference();
        }
        return segment;
    }

    public static <P extends Pointer> P pointer(Object segment, Class<P> type) {
        requireSegments();
        if (!is(segment) || !(Boolean) call(Jdk.IS_NATIVE, segment)) {
            throw new IllegalArgumentException("only a native MemorySegment has an address, and this is " + segment);
        }
        if (isReadOnly(segment)) {
            throw new IllegalArgumentException(
                    "a pointer cannot be read-only, and this MemorySegment is: pass it to the function as it is");
        }
        long address = (Long) call(Jdk.ADDRESS, segment);
        long bytes = size(segment);
        if (address == 0) {
            return null;
        }
        Pointer owner = new Owner(segment, address);
        MemoryRegion region = bytes == 0 ? new MemoryRegion(owner) : new MemoryRegion(owner, address, address + bytes);
        return type == Pointer.class || Views.exists(type)
                ? Views.of(type, region, address, bytes)
                : Views.of(BytePointer.class, region, address, bytes).getPointer(type);
    }

    private static void requireSegments() {
        String version = System.getProperty("java.specification.version");
        if (version.startsWith("1.") || Integer.parseInt(version) < 22) {
            throw new UnsupportedOperationException("MemorySegment needs JDK 22 or later, and this is " + version);
        }
    }

    private static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error) {
                throw (Error) e.getCause();
            }
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** Stands for a segment in a region, and looks closed once its arena is. */
    private static final class Owner extends Pointer {
        private final Object scope;

        @SuppressWarnings("UnusedVariable")
        private final Object segment;

        Owner(Object segment, long start) {
            this.segment = segment;
            scope = call(Jdk.SCOPE, segment);
            address = start;
            capacity = 1;
        }

        @Override
        public boolean isNull() {
            return scope == null || !(Boolean) call(Jdk.IS_ALIVE, scope);
        }

        @Override
        public int sizeof() {
            return 1;
        }
    }

    /** It is loaded once a program has a segment, or asks for one. */
    private static final class Jdk {
        static final Class<?> SEGMENT = type("MemorySegment");
        static final Class<?> ARENA = type("Arena");
        static final Method IS_NATIVE = method(SEGMENT, "isNative");
        static final Method IS_READ_ONLY = method(SEGMENT, "isReadOnly");
        static final Method ADDRESS = method(SEGMENT, "address");
        static final Method BYTE_SIZE = method(SEGMENT, "byteSize");
        static final Method HEAP_BASE = method(SEGMENT, "heapBase");
        static final Method AS_BUFFER = method(SEGMENT, "asByteBuffer");
        static final Method AS_SLICE = method(SEGMENT, "asSlice", long.class, long.class);
        static final Method COPY_FROM = method(SEGMENT, "copyFrom", SEGMENT);
        static final Method OF_ARRAY = method(SEGMENT, "ofArray", byte[].class);
        static final Method OF_ADDRESS = method(SEGMENT, "ofAddress", long.class);
        static final Method REINTERPRET = method(SEGMENT, "reinterpret", long.class, ARENA, Consumer.class);
        static final Method SCOPE = method(SEGMENT, "scope");
        static final Method IS_ALIVE = method(type("MemorySegment$Scope"), "isAlive");
        static final Method OF_AUTO = method(ARENA, "ofAuto");

        private static Class<?> type(String name) {
            try {
                return Class.forName(PACKAGE + name);
            } catch (ClassNotFoundException e) {
                throw new LinkageError(e.toString(), e);
            }
        }

        private static Method method(Class<?> type, String name, Class<?>... parameters) {
            try {
                return type.getMethod(name, parameters);
            } catch (NoSuchMethodException e) {
                throw new LinkageError(e.toString(), e);
            }
        }
    }
}
