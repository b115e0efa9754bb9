package nativeports.runtime.internal.calls;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.LongBinaryOperator;

/** Makes a C function {@code long long f(long long, long long)} with {@code java.lang.foreign}. */
final class UpcallStub {
    private UpcallStub() {}

    /** The function's address. It is never freed, since C may be about to call it. The target must not throw. */
    static long of(LongBinaryOperator target) throws ReflectiveOperationException {
        Class<?> layout = FastPath.foreign("MemoryLayout");
        Object word = FastPath.foreign("ValueLayout").getField("JAVA_LONG").get(null);
        Object words = Array.newInstance(layout, 2);
        Array.set(words, 0, word);
        Array.set(words, 1, word);
        Class<?> descriptor = FastPath.foreign("FunctionDescriptor");
        Object signature = descriptor.getMethod("of", layout, words.getClass()).invoke(null, word, words);

        Class<?> linker = FastPath.foreign("Linker");
        Class<?> arena = FastPath.foreign("Arena");
        Object options = Array.newInstance(FastPath.foreign("Linker$Option"), 0);
        Object stub = linker.getMethod("upcallStub", MethodHandle.class, descriptor, arena, options.getClass())
                .invoke(
                        linker.getMethod("nativeLinker").invoke(null),
                        weakly(target),
                        signature,
                        arena.getMethod("global").invoke(null),
                        options);
        return (Long) FastPath.foreign("MemorySegment").getMethod("address").invoke(stub);
    }

    /**
     * A handle that is made of the JDK's classes alone, so that the stub keeps no application's class loader alive. It gives
     * 0 once the target is gone.
     */
    private static MethodHandle weakly(LongBinaryOperator target) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        MethodType shape = MethodType.methodType(long.class, Object.class, long.class, long.class);
        MethodHandle call = lookup.findVirtual(LongBinaryOperator.class, "applyAsLong", shape.dropParameterTypes(0, 1));
        MethodHandle guarded = MethodHandles.guardWithTest(
                lookup.findStatic(Objects.class, "nonNull", MethodType.methodType(boolean.class, Object.class)),
                call.asType(shape),
                MethodHandles.dropArguments(MethodHandles.constant(long.class, 0L), 0, shape.parameterList()));
        return MethodHandles.foldArguments(
                guarded, lookup.bind(new WeakReference<>(target), "get", MethodType.methodType(Object.class)));
    }
}
