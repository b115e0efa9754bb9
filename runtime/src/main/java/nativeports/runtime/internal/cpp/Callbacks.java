package nativeports.runtime.internal.cpp;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import nativeports.CppException;

/** The Java that C++ can call, each by a number. C++ says when it has no more use for one. */
@SuppressWarnings("NullAway")
public final class Callbacks {
    /** What C++ does with an exception from Java: unwinds, goes on and leaves it for the JVM to throw, or only goes on. */
    private static final int UNWIND = 0;

    private static final int DEFER = 1;
    private static final int DROP = 2;

    private static final Map<Long, Target> TARGETS = new ConcurrentHashMap<>();
    private static final AtomicLong LAST = new AtomicLong();
    private static final IdentityHashMap<Body<?>, IdentityHashMap<Object, Long>> LASTING = new IdentityHashMap<>();

    private Callbacks() {}

    /** Reads a function's arguments, calls it, and writes what it gives. */
    public interface Body<F> {
        void run(F function, Call call) throws Exception;
    }

    interface Target {
        void run(int slot, Call call) throws Exception;

        default void end() {}
    }

    /** One that C++ never calls, and only ends. */
    interface Ending extends Target {
        @Override
        default void run(int slot, Call call) {
            throw new IllegalStateException();
        }
    }

    /** It keeps something alive. */
    static final class Keeper implements Ending {
        private final Holdings holdings;

        Keeper(Holdings holdings) {
            this.holdings = holdings;
        }

        @Override
        public void end() {
            holdings.closeBags();
        }
    }

    static long reserve() {
        return LAST.incrementAndGet();
    }

    static void register(long id, Target target) {
        TARGETS.put(id, target);
    }

    static long register(Target target) {
        long id = reserve();
        register(id, target);
        return id;
    }

    static <F> Target target(F function, Body<F> body) {
        Holdings results = new Holdings();
        return (slot, call) -> {
            call.holdResultsIn(results, slot);
            body.run(function, call);
        };
    }

    /** For a plain function pointer, of which C++ never says that it is done with it. Null is 0. */
    public static <F> long lasting(Layer layer, F function, Body<F> body) {
        layer.beforeCallbacks();
        synchronized (LASTING) {
            return function == null
                    ? 0
                    : LASTING.computeIfAbsent(body, key -> new IdentityHashMap<>())
                            .computeIfAbsent(function, key -> register(target(function, body)));
        }
    }

    /** Called from C++: with no arguments when it is done with the target, and with its number negated in a const function. */
    public static byte[] run(Layer layer, long id, int slot, byte[] arguments) throws Exception {
        if (arguments == null) {
            end(id);
            return null;
        }
        Target target = TARGETS.get(Math.abs(id));
        Call call = Call.fromCpp(layer, arguments);
        Running running = Running.start(layer, id < 0 ? target : null);
        try {
            target.run(slot, call);
            return call.reply();
        } finally {
            running.end();
            call.end();
        }
    }

    static void end(long id) {
        Target target = TARGETS.remove(id);
        if (target != null) {
            target.end();
        }
    }

    /** Called from C++ after {@link #run} has thrown. The names of a layer's native methods say which may be unwound to. */
    public static int failed(Class<?> natives, Throwable failure) {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        if (frames.length < 3) {
            report(failure);
            return DROP;
        }
        StackTraceElement caller = frames[2];
        return caller.getClassName().endsWith("." + natives.getSimpleName())
                        && caller.getMethodName().startsWith("call")
                ? UNWIND
                : DEFER;
    }

    /** Called from C++ for an exception of its own. The cause is null, or one of Java's that C++ has caught in this call. */
    public static Throwable thrown(Layer layer, byte[] type, byte[] message, Throwable cause, long share) {
        CppException failure = new CppException(Cpp.text(type), Cpp.text(message), new Thrown(layer, share));
        failure.initCause(cause);
        StackTraceElement[] frames = failure.getStackTrace();
        // This method, the layer's that called it, and the native one say nothing.
        failure.setStackTrace(Arrays.copyOfRange(frames, Math.min(3, frames.length), frames.length));
        return failure;
    }

    static void report(Throwable failure) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), failure);
    }
}
