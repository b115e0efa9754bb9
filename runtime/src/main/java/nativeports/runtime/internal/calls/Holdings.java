package nativeports.runtime.internal.calls;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Keeps Java's memory alive while its address is stored in other memory of Java's, where the collector cannot see it. What
 * is held is noted with the owner of that other memory, by the address of the word that points to it.
 */
@SuppressWarnings("NullAway")
public final class Holdings {
    /** The key of what a pointer itself points to. */
    private static final long ITSELF = 0;

    private static final Pointer[] NOTHING = {};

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
            adopt(struct, struct.sizeof(), new Pointer((ByteBuffer) argument));
        } else if (argument instanceof Pointer && isJavas((Pointer) argument)) {
            adopt(struct, struct.sizeof(), (Pointer) argument);
            ArgumentTies.struct(struct, argument);
        }
    }

    /** Has the words in so many bytes from a pointer's position hold some memory, where they point into it. */
    static void adopt(Pointer holder, long bytes, Pointer memory) {
        long low = memory.address();
        long start = Marshal.uncheckedAddress(holder);
        for (long at = low == 0 || bytes <= 0 ? 0 : Memory.find(start, start + bytes, low, endOf(memory));
                at != 0;
                at = Memory.find(at + Memory.ADDRESS_BYTES, start + bytes, low, endOf(memory))) {
            put(MemoryRegion.of(holder), at, memory);
        }
    }

    /** Whether an address lies within a pointer's capacity, or at its end. */
    static boolean spans(Pointer memory, long address) {
        return memory.capacity() > 0 && !memory.isNull() && address >= memory.address() && address <= endOf(memory);
    }

    static long endOf(Pointer memory) {
        return memory.address() + memory.capacity() * (memory.getClass() == Pointer.class ? 1 : memory.sizeof());
    }

    /** At least what the current element of a struct holds. */
    static Pointer[] heldBy(Struct<?> struct) {
        Map<Long, Pointer> held = struct.region().mayHold ? of(struct.region().owner(), false) : null;
        return held == null ? NOTHING : among(held, Marshal.uncheckedAddress(struct), struct.sizeof());
    }

    private static Pointer[] among(Map<Long, Pointer> held, long start, int bytes) {
        return held.size() <= bytes
                ? held.values().toArray(NOTHING)
                : LongStream.range(start, start + bytes)
                        .mapToObj(held::get)
                        .filter(Objects::nonNull)
                        .toArray(Pointer[]::new);
    }

    /** The address to store in the library's variable at {@code at}, which keeps that memory alive from now on. */
    public static long inVariable(long at, Pointer value) {
        long address = Marshal.address(value);
        put(Variables.REGION, at, value);
        return address;
    }

    /** Notes what the word at an address in a region now points to, which may be null or C's memory. */
    static void put(MemoryRegion region, long at, Pointer value) {
        Pointer memory = value == null || !isJavas(value) ? null : memoryOf(value);
        Map<Long, Pointer> held = of(region.owner(), memory != null);
        if (memory == null && held != null) {
            held.remove(at);
        } else if (held != null) {
            region.mayHold = true;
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
            // What lies at the very end may be the next allocation, which is C's.
            boolean inside = spans(memory, pointer.address()) && pointer.address() != endOf(memory);
            ((Struct<?>) pointer).dependOn(memory, inside ? MemoryRegion.of(memory) : null);
        } else if (!Tie.canTake(pointer) || !PointerFields.setDeallocator(pointer, new Tie(memory).proxy())) {
            of(pointer, true).put(ITSELF, memory);
        }
    }

    /** The same for a fresh pointer, of which the commonest kinds are quicker to make again than to change. */
    @SuppressWarnings("unchecked")
    static <P extends Pointer> P tied(P fresh, Pointer memory) {
        if (fresh.getClass() == BytePointer.class) {
            return (P) new BytePointer(new Tie(memory).at(fresh.address()));
        } else if (fresh.getClass() == Pointer.class) {
            return (P) new Pointer(new Tie(memory).at(fresh.address()));
        }
        tie(fresh, memory);
        return fresh;
    }

    /** Whether this is a pointer with no memory of its own that keeps some alive. */
    static boolean isTied(Object value) {
        return value instanceof Pointer
                && !(value instanceof Struct<?>)
                && ((Pointer) value).referenceCount() == Tie.COUNT;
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

    /** The owner of what the libraries' variables hold. */
    private static final class Variables {
        static final MemoryRegion REGION = new MemoryRegion(new Pointer());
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

        Tie at(long place) {
            address = place;
            return this;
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
