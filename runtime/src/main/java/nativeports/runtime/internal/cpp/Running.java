package nativeports.runtime.internal.cpp;

/** A callback that a thread is in. Below it are calls to C++, whose objects must last until they return. */
@SuppressWarnings("NullAway")
final class Running {
    private static final ThreadLocal<Running> INNERMOST = new ThreadLocal<>();

    /** It spares a program without callbacks the look at its thread. */
    private static volatile boolean hasBeen;

    private final Layer layer;
    private final Running outer = INNERMOST.get();

    /** The Java object whose override C++ has called as a const function. */
    private final Callbacks.Target asConst;

    private Running(Layer layer, Callbacks.Target asConst) {
        this.layer = layer;
        this.asConst = asConst;
    }

    static Running start(Layer layer, Callbacks.Target asConst) {
        if (!hasBeen) {
            hasBeen = true;
        }
        Running call = new Running(layer, asConst);
        INNERMOST.set(call);
        return call;
    }

    void end() {
        INNERMOST.set(outer);
    }

    static boolean isConstCallOf(Peer peer) {
        Running call = INNERMOST.get();
        return call != null && call.asConst == peer;
    }

    /** The addresses by which a running call may have an object, which are none outside callbacks. */
    static long[] addresses(CppObject object) {
        boolean mayBeInUse =
                hasBeen && object.life != null && object.type != null && object.isOpen() && INNERMOST.get() != null;
        long[] all = new long[mayBeInUse ? object.depth + 1 : 0];
        for (int depth = 0; depth < all.length; depth++) {
            all[depth] = object.address(depth);
        }
        return all;
    }

    /** Whether a call below this thread's callbacks has an object that Java owns. */
    static boolean uses(CppObject object) {
        for (long address : addresses(object)) {
            for (Running call = INNERMOST.get(); call != null; call = call.outer) {
                if (call.layer.call(address, 0, 0, call.layer.service(Layer.AWAIT)) >= 0) {
                    return true;
                }
            }
        }
        return object.life.isUsed();
    }

    /** Destroys an object now, or when the last call on this thread that has one of these addresses returns. */
    static void destroy(Life life, long[] addresses) {
        for (int i = 0; i < addresses.length; i++) {
            for (Running call = INNERMOST.get(); call != null; call = call.outer) {
                if (Postponed.await(call.layer, addresses[i], life, addresses)) {
                    return;
                }
            }
        }
        life.destroy();
    }

    /** Those that wait for one call form a chain. */
    private static final class Postponed implements Callbacks.Ending {
        private final Life life;
        private final long[] addresses;
        private long earlier;

        Postponed(Life life, long[] addresses) {
            this.life = life;
            this.addresses = addresses;
        }

        static boolean await(Layer layer, long address, Life life, long[] addresses) {
            Postponed postponed = new Postponed(life, addresses);
            long id = Callbacks.reserve();
            postponed.earlier = layer.call(address, id, 0, layer.service(Layer.AWAIT));
            if (postponed.earlier >= 0) {
                Callbacks.register(id, postponed);
            }
            return postponed.earlier >= 0;
        }

        @Override
        public void end() {
            try {
                Callbacks.end(earlier);
                destroy(life, addresses);
            } catch (RuntimeException failure) {
                Callbacks.report(failure);
            }
        }
    }
}
