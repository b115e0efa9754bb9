package nativeports.runtime;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/**
 * A C struct or union, or an array of them. Names that end in {@code $} are for generated code: no C member has one.
 *
 * @param <S> the generated class
 */
@SuppressWarnings({"unchecked", "NullAway"})
public abstract class Struct<S extends Struct<S>> extends Pointer {
    /**
     * Whether JavaCPP is in a parent class loader. Its list of allocations would then keep ours alive through a
     * deallocator of our own, and through that every struct in a static field.
     */
    private static final boolean OUTLIVED = Pointer.class.getClassLoader() != Struct.class.getClassLoader();

    /** What this one lies in, whose memory must outlive it. */
    @SuppressWarnings("UnusedVariable")
    private Pointer whole;

    protected Struct(Pointer pointer) {
        super(pointer);
    }

    /** Allocates {@code count} zeroed elements, which are freed on {@link #close} or once this is unreachable. */
    protected Struct(long count, int alignment) {
        if (count < 0 || count > (Long.MAX_VALUE - alignment) / Math.max(1, sizeof())) {
            throw new IllegalArgumentException(
                    "cannot allocate " + count + " of " + getClass().getName());
        }
        long bytes = count * sizeof() + alignment;
        // A scope would free JavaCPP's memory behind this object's back, and ends the allocation in time anyway.
        boolean byJavaCpp = OUTLIVED && PointerScope.getInnerScope() == null;
        Pointer memory = byJavaCpp ? new BytePointer(bytes).zero() : calloc(1, bytes);
        if (memory == null) {
            throw new OutOfMemoryError(
                    "cannot allocate " + count + " of " + getClass().getName());
        }
        address = (memory.address() + alignment - 1) & -alignment;
        limit = count;
        capacity = count;
        if (byJavaCpp) {
            Owner owner = new Owner(memory.capacity(0));
            whole = owner;
            deallocator(owner.proxy());
        } else {
            deallocator(new Release(memory));
        }
    }

    /** Points a fresh object at an address, or gives null for C's NULL. */
    public static <T extends Struct<?>> T at$(T fresh, long address) {
        ((Struct<?>) fresh).address = address;
        return address == 0 ? null : fresh;
    }

    /** Points a fresh object at a member of this one. */
    protected final <T extends Struct<?>> T part$(T fresh, long address) {
        Struct<?> part = fresh;
        part.address = address;
        part.whole = this;
        return fresh;
    }

    /** The address of a member of the current element. */
    protected final long member$(long offset) {
        if (address == 0) {
            throw new NullPointerException("this " + getClass().getSimpleName() + " is a NULL pointer");
        }
        return (position == 0 ? address : address + position * sizeof()) + offset;
    }

    @Override
    public S position(long position) {
        this.position = position;
        return (S) this;
    }

    @Override
    public S getPointer(long index) {
        return (S) super.<Pointer>getPointer(index);
    }

    /** Two names of one C type are two classes, so pointers are equal whichever of them they have. */
    @Override
    @SuppressWarnings("EqualsGetClass")
    public boolean equals(Object other) {
        if (other instanceof Struct<?> && cType(other.getClass()) == cType(getClass())) {
            return Marshal.address(this) == Marshal.address((Pointer) other);
        }
        return super.equals(other);
    }

    @Override
    public int hashCode() {
        return (int) Marshal.address(this);
    }

    private static Class<?> cType(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent == null || parent == Struct.class ? type : cType(parent);
    }

    /** Gets a deallocator of JavaCPP's own class, which frees the memory once this is unreachable. */
    private static final class Owner extends Pointer {
        Owner(Pointer memory) {
            super(memory);
        }

        Deallocator proxy() {
            return deallocator();
        }
    }

    private static final class Release implements Deallocator {
        private final Pointer memory;

        Release(Pointer memory) {
            this.memory = memory;
        }

        @Override
        public synchronized void deallocate() {
            free(memory);
            memory.setNull();
        }
    }
}
