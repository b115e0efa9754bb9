package nativeports.runtime.internal.calls;

import org.bytedeco.javacpp.Pointer;

/** What a port's {@code Api} class does with results that the program must free. */
@SuppressWarnings("NullAway")
public final class Ownership {
    private Ownership() {}

    /** The pointer for a {@code void *} that is to be owned. Without an original it is NULL, for a function to fill in. */
    public static Pointer memory(Pointer original) {
        return new Block(original);
    }

    /** Makes {@code close()} run a function that frees this struct or memory. */
    public static void own(Object result, Runnable free) {
        ((Struct<?>) result).own$(free);
    }

    /** The same for a struct in Java's memory, whose contents C has allocated. */
    public static void ownContents(Object struct, Runnable free) {
        ((Struct<?>) struct).beDestroyedBy(free);
    }

    /** Refuses Java's memory for a parameter that C takes over, and would free. */
    public static void requireForeign(Object argument, String what) {
        boolean contents = argument instanceof Struct<?> && ((Struct<?>) argument).hasDestructor();
        if (argument != null
                && !contents
                && (!(argument instanceof Pointer)
                        || MemoryRegion.of((Pointer) argument).hasSize())) {
            throw new IllegalArgumentException("C takes over " + what + " and frees it, and this "
                    + argument.getClass().getSimpleName() + " is Java's memory. Pass what the library has allocated.");
        }
    }

    /** For an argument that C has taken over: {@code close()} no longer frees it. */
    public static void disown(Object argument) {
        Pointer owner =
                argument instanceof Struct<?> ? ((Struct<?>) argument).region().owner() : null;
        if (owner instanceof Struct<?> && owner.address() == ((Pointer) argument).address()) {
            ((Struct<?>) owner).beDestroyedBy(null);
        }
    }

    /** Frees a result that the program will never get, since the call ends in an exception. */
    public static void discard(Object result) {
        if (result != null) {
            long codes = ErrorCodes.both();
            // Unlike close(), this does not wait for the end of a PointerScope.
            ((Pointer) result).deallocate();
            ErrorCodes.restore(codes);
        }
    }

    private static final class Block extends Struct<Pointer> {
        Block(Pointer original) {
            super(original);
        }

        @Override
        public int sizeof() {
            return 1;
        }

        @Override
        protected String kind$() {
            return "";
        }

        /** JavaCPP would look for a public constructor. */
        @Override
        @SuppressWarnings("unchecked")
        public Pointer getPointer(long index) {
            return new Block(this).offsetAddress(index);
        }
    }
}
