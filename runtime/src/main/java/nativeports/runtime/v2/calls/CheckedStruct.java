package nativeports.runtime.v2.calls;

import java.nio.ByteBuffer;
import java.util.Iterator;
import nativeports.runtime.Marshal;
import nativeports.runtime.Struct;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/**
 * A C struct or union, or an array of them, that knows which memory it lies in. Names that end in {@code $} are for
 * generated code. No field has an initialiser, since a scope may call this while a superclass is still being made.
 *
 * @param <S> the generated class
 */
@SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
public abstract class CheckedStruct<S extends CheckedStruct<S>> extends Struct<S> {
    /** Null where JavaCPP has made this with no constructor, as {@code PointerPointer.get} does. */
    private Extent extent;

    /** Whether the capacity is the true number of elements. That of a cast is not, since C casts to larger types too. */
    private boolean counted;

    /** Whether the original's position went into the address, since its elements have another size. */
    private boolean folded;

    private Runnable destructor;

    /** How many scopes and calls of {@link #retainReference} hold this. */
    private int holders;

    /** The complement of an address at which a whole element is there for as long as this has that address. */
    private long safe;

    /** Points where another pointer does. */
    protected CheckedStruct(Pointer original) {
        super(original);
        extent = Extent.of(original);
        if (address == 0 || (position == 0 && capacity == 0)) {
            return;
        }
        int theirs = original.sizeof();
        int ours = sizeof();
        if (theirs == ours) {
            counted = original instanceof CheckedStruct<?>
                    && ((CheckedStruct<?>) original).counted
                    && cType(original) == cType(this);
        } else {
            address += position * theirs;
            limit = ours > 0 ? Math.max(0, limit - position) * theirs / ours : 0;
            capacity = ours > 0 ? Math.max(0, capacity - position) * theirs / ours : 0;
            folded = position != 0;
            position = 0;
        }
    }

    protected CheckedStruct(long count, int alignment) {
        super(count, alignment);
        extent = new Extent(this, address, address + count * sizeof());
        counted = true;
        safe = count > 0 ? ~address : 0;
    }

    /** As {@link #at$}, for bytes that lie within the declared size. */
    protected final long within$(long offset, long bytes) {
        return address == ~safe && position == 0 ? address + offset : learn(offset, bytes);
    }

    /** The address of so many bytes of the current element. */
    protected final long at$(long offset, long bytes) {
        if (address == 0 || (counted && (position < 0 || position >= capacity))) {
            refuse();
        }
        long at = (position == 0 ? address : address + position * sizeof()) + offset;
        extent().check(at, bytes);
        return at;
    }

    /** What a member's class is made from. */
    protected final Pointer anchor$() {
        return extent().anchor();
    }

    /** Points a fresh object at a member of so many bytes; with 0 it takes all that follows, and with -1 one element. */
    protected final <T extends Struct<?>> T inner$(T fresh, long at, long bytes) {
        part$(fresh, at);
        long count = bytes < 0 ? 1 : (bytes > 0 ? bytes : extent().rest(at)) / Math.max(1, fresh.sizeof());
        // A dependency's class may come from a jar of the first release.
        if (fresh instanceof CheckedStruct<?>) {
            CheckedStruct<?> part = (CheckedStruct<?>) fresh;
            part.extent = extent();
            part.capacity(count);
            part.counted = count > 0;
        }
        return fresh;
    }

    /** The same for a member that holds numbers or addresses. */
    protected final <P extends Pointer> P view$(Class<P> type, long at, long bytes) {
        return Views.of(type, extent(), at, bytes);
    }

    /** Makes {@link #close} and the current scope destroy this. The collector never does, as C's objects need one another. */
    protected final synchronized void own$(Runnable destroy) {
        CheckedPointers.requireOpen(this);
        if (extent().hasSize() || counted || (extent().owner() != null && !isItsOwner())) {
            throw new IllegalStateException("this " + getClass().getSimpleName()
                    + " lies in Java's memory or in another object, so its destructor must not free it");
        }
        extent = new Extent(this);
        destructor = destroy;
        for (Iterator<PointerScope> scopes = PointerScope.getScopeIterator(); holders <= 0 && scopes.hasNext(); ) {
            try {
                scopes.next().attach(this);
            } catch (IllegalArgumentException e) {
                // That scope is for other classes.
            }
        }
    }

    @Override
    public <P extends Pointer> P retainReference() {
        holders++;
        return super.retainReference();
    }

    @Override
    public boolean releaseReference() {
        holders = Math.max(0, holders - 1);
        boolean destroyed = holders == 0 && destroy();
        return markIf(super.releaseReference()) || destroyed;
    }

    @Override
    public void deallocate(boolean deallocate) {
        boolean open = address != 0;
        if (deallocate) {
            destroy();
        }
        super.deallocate(deallocate);
        markIf(open && address == 0);
    }

    /** A program that states a capacity knows better than the declaration. The extent still holds. */
    @Override
    public <P extends Pointer> P capacity(long capacity) {
        counted = false;
        return super.capacity(capacity);
    }

    @Override
    public <P extends Pointer> P getPointer(Class<P> type, long index) {
        if (!Views.exists(type)) {
            return super.getPointer(type, index);
        }
        long bytes = counted ? (capacity - position) * sizeof() : 0;
        P view = Views.of(type, extent(), Marshal.present(current()), bytes);
        return index == 0 ? view : view.getPointer(index);
    }

    /** JavaCPP's {@code getPointer} calls this, after it has scaled the original's position. */
    @Override
    protected <P extends Pointer> P offsetAddress(long index) {
        if (folded) {
            limit = Math.max(0, limit - position);
            capacity = Math.max(0, capacity - position);
            position = 0;
        }
        counted &= index >= 0;
        return super.offsetAddress(index);
    }

    @Override
    public ByteBuffer asByteBuffer() {
        if (address != 0 || CheckedPointers.isClosed(this)) {
            at$(0, bytesToLimit(this));
        }
        return super.asByteBuffer();
    }

    @Override
    public <P extends Pointer> P fill(int value) {
        at$(0, bytesToLimit(this));
        return super.fill(value);
    }

    @Override
    public <P extends Pointer> P put(Pointer from) {
        CheckedPointers.value(from);
        at$(0, bytesToLimit(from));
        return super.put(from);
    }

    /** Two names of one C type are two classes, so pointers are equal whichever of them they have. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Struct<?>
                ? cType((Pointer) other) == cType(this) && Marshal.address(this) == Marshal.address((Pointer) other)
                : super.equals(other);
    }

    @Override
    public int hashCode() {
        return (int) Marshal.address(this);
    }

    Extent extent() {
        return extent == null ? Extent.UNKNOWN : extent;
    }

    /** The address to give to C, which may be that of an array's end. */
    long current() {
        if (address == 0) {
            CheckedPointers.requireOpen(this);
            return Marshal.address(this);
        }
        long at = position == 0 ? address : address + position * sizeof();
        extent().check(at, 0);
        return at;
    }

    /** Takes an address that C has given, which may lie anywhere. */
    void moveTo(long to, boolean inside) {
        address = to;
        if (!inside) {
            extent = destructor == null ? Extent.UNKNOWN : new Extent(this);
            counted = false;
        }
    }

    /** Forgets the destructor of this or of what it is a cast of, since that has been called. */
    void disown() {
        if (extent().owner() instanceof CheckedStruct<?>) {
            CheckedStruct<?> owner = (CheckedStruct<?>) extent().owner();
            if (owner.address == address && owner.takeDestructor() != null) {
                CheckedPointers.expire(owner);
            }
        }
    }

    /** Memory of C's has no bound, and ends only with its owner. */
    private long learn(long offset, long bytes) {
        long at = at$(offset, bytes);
        if (position == 0 && !extent().hasSize() && (extent().owner() == null || isItsOwner())) {
            safe = ~address;
        }
        return at;
    }

    private boolean destroy() {
        Runnable destroy = destructor == null ? null : takeDestructor();
        if (destroy == null) {
            return false;
        }
        try {
            position = 0;
            if (address != 0) {
                destroy.run();
            }
        } finally {
            CheckedPointers.expire(this);
        }
        return true;
    }

    private synchronized Runnable takeDestructor() {
        Runnable taken = destructor;
        destructor = null;
        return taken;
    }

    /** Only a capacity tells a closed pointer from NULL. */
    private boolean markIf(boolean closed) {
        if (closed && capacity == 0) {
            capacity = 1;
        }
        return closed;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isItsOwner() {
        return extent().owner() == this;
    }

    private void refuse() {
        CheckedPointers.requireOpen(this);
        if (address == 0) {
            throw new NullPointerException("this " + getClass().getSimpleName() + " is a NULL pointer");
        }
        throw new IndexOutOfBoundsException("position " + position + " of " + capacity);
    }

    private static long bytesToLimit(Pointer pointer) {
        return pointer.sizeof() * (pointer.limit() <= 0 ? 1 : Math.max(0, pointer.limit() - pointer.position()));
    }

    private static Class<?> cType(Pointer struct) {
        Class<?> type = struct.getClass();
        while (type.getSuperclass() != CheckedStruct.class && type.getSuperclass() != Struct.class) {
            type = type.getSuperclass();
        }
        return type;
    }
}
