package nativeports.runtime.internal.calls;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;

/**
 * Keeps Java's memory alive while its address is stored in other memory of Java's, where the collector cannot see it. What
 * is held is noted with the owner of that other memory, by the address of the word that points to it.
 */
@SuppressWarnings("NullAway")
public final class Holdings {
    /** The key of what a pointer itself points to. */
    private static final long ITSELF = 0;

    /** For owners that are JavaCPP's classes, and so have no field for it. */
    private static final Map<Owner, Map<Long, Pointer>> OTHERS = new ConcurrentHashMap<>();

    private static final ReferenceQueue<Pointer> GONE = new ReferenceQueue<>();

    /** Until it is set, no address needs looking up. The thread that makes a copy hands its pointers on after that. */
    private static boolean anyCopies;

    private Holdings() {}

    /** Has a struct that a function returned by value hold what it points to, if that is an argument or is held by one. */
    public static void adopt(Object result, Object argument) {
        Struct<?> struct = (Struct<?>) result;
        if (argument instanceof ByteBuffer && ((ByteBuffer) argument).isDirect()) {
            adoptOne(struct, new Pointer((ByteBuffer) argument));
        } else if (argument instanceof Pointer && isJavas((Pointer) argument)) {
            adoptOne(struct, (Pointer) argument);
            Map<Long, Pointer> further = argument instanceof Struct<?>
                    ? of(((Struct<?>) argument).region().owner(), false)
                    : null;
            if (further != null) {
                further.values().forEach(memory -> adoptOne(struct, memory));
            }
        }
    }

    private static void adoptOne(Struct<?> struct, Pointer memory) {
        long low = memory.address();
        long high = low + memory.capacity() * (memory.getClass() == Pointer.class ? 1 : memory.sizeof());
        long end = struct.address() + struct.sizeof();
        for (long at = Memory.find(struct.address(), end, low, high);
                at != 0 && low != 0;
                at = Memory.find(at + Memory.ADDRESS_BYTES, end, low, high)) {
            put(struct.region(), at, memory);
        }
    }

    /** Notes what the word at an address in a region now points to, which may be null or C's memory. */
    static void put(MemoryRegion region, long at, Pointer value) {
        Pointer memory = value == null || !isJavas(value) ? null : memoryOf(value);
        Map<Long, Pointer> held = of(region.owner(), memory != null);
        if (memory == null && held != null) {
            held.remove(at);
        } else if (held != null) {
            held.put(at, memory);
        }
    }

    /** The pointer that was read from the word at an address, which now keeps what is held for that word. */
    static <P extends Pointer> P read(MemoryRegion region, long at, P pointer) {
        Map<Long, Pointer> held = of(region.owner(), false);
        Pointer memory = held == null || pointer == null ? null : held.get(at);
        if (memory != null) {
            tie(pointer, memory);
        }
        return pointer;
    }

    /** Follows a copy of so many bytes from a struct to an address. */
    static void copy(Pointer from, MemoryRegion region, long to, long bytes) {
        Map<Long, Pointer> theirs =
                from instanceof Struct<?> ? of(((Struct<?>) from).region().owner(), false) : null;
        if (theirs == null && of(region.owner(), false) == null) {
            return;
        }
        long start = Marshal.uncheckedAddress(from);
        for (long offset = 0; offset < bytes; offset += Memory.ADDRESS_BYTES) {
            put(region, to + offset, theirs == null ? null : theirs.get(start + offset));
        }
    }

    /** Has a pointer, and the casts that are made of it, keep some memory alive in place of what it kept before. */
    static void tie(Pointer pointer, Pointer memory) {
        if (pointer instanceof Struct<?>) {
            ((Struct<?>) pointer).dependOn(memory);
        } else if (!Tie.canTake(pointer) || !PointerFields.setDeallocator(pointer, new Tie(memory).proxy())) {
            of(pointer, true).put(ITSELF, memory);
        }
    }

    static void expectCopies() {
        anyCopies = true;
    }

    /** The copy of an argument that an address lies in, or null. */
    static LastingCopy copyAt(long address) {
        return anyCopies ? LastingCopy.at(address) : null;
    }

    private static boolean isJavas(Pointer pointer) {
        return pointer instanceof Struct<?>
                ? ((Struct<?>) pointer).mayBeJavas()
                : !(pointer instanceof Callback)
                        && (pointer.capacity() > 0 || pointer instanceof View || pointer.referenceCount() >= 0);
    }

    /** A pointer into a copy may be filled again, and then lets go of it. */
    private static Pointer memoryOf(Pointer pointer) {
        Pointer copy = pointer.capacity() > 0 && !(pointer instanceof View) ? null : copyAt(pointer.address());
        return copy == null ? pointer : copy;
    }

    private static Map<Long, Pointer> of(Pointer owner, boolean create) {
        if (owner instanceof Struct<?>) {
            return ((Struct<?>) owner).held(create);
        } else if (owner == null || (!create && OTHERS.isEmpty())) {
            return null;
        }
        for (Reference<?> gone = GONE.poll(); gone != null; gone = GONE.poll()) {
            OTHERS.remove(gone);
        }
        return create
                ? OTHERS.computeIfAbsent(new Owner(owner, GONE), key -> new ConcurrentHashMap<>())
                : OTHERS.get(new Owner(owner, null));
    }

    /** A pointer by its identity, since its equality changes with its address. */
    private static final class Owner extends WeakReference<Pointer> {
        private final int hash;

        Owner(Pointer pointer, ReferenceQueue<Pointer> queue) {
            super(pointer, queue);
            hash = System.identityHashCode(pointer);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(Object other) {
            return other == this || (other instanceof Owner && get() != null && get() == ((Owner) other).get());
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** Gives a deallocator that keeps memory alive and never frees it. JavaCPP's casts hold any pointer that has one. */
    private static final class Tie extends MemoryRegion.Anchor {
        /** JavaCPP makes a deallocator only for the cast of a pointer that has one. */
        private static final Pointer SEED = new Pointer(ByteBuffer.allocateDirect(1));

        private static final int COUNT = Integer.MAX_VALUE;

        @SuppressWarnings("UnusedVariable")
        private final Pointer memory;

        Tie(Pointer memory) {
            super(SEED);
            this.memory = memory;
        }

        /** Whether a pointer has no memory of its own that a new deallocator would lose. */
        static boolean canTake(Pointer pointer) {
            return pointer.referenceCount() < 0 || pointer.referenceCount() == COUNT;
        }

        Object proxy() {
            return new Cast(this).proxy();
        }

        @Override
        public int referenceCount() {
            return COUNT;
        }
    }

    /** Gets a deallocator of JavaCPP's own class, which stands for the original's. */
    static final class Cast extends Pointer {
        Cast(Pointer original) {
            super(original);
        }

        Deallocator proxy() {
            return deallocator();
        }
    }
}
