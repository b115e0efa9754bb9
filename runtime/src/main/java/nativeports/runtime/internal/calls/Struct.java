package nativeports.runtime.internal.calls;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/**
 * A C struct or union, or an array of them, with bounds checks. Names that end in {@code $} are for generated code: no C
 * member has one.
 *
 * @param <S> the generated class. Its bound is JavaCPP's class, so that a user's compiled code never names this package,
 *     whose name differs between plugin versions.
 */
@SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
public abstract class Struct<S extends Pointer> extends Pointer {
    /**
     * Whether JavaCPP is in a parent class loader. Its list of allocations would then hold a deallocator of our class, and
     * through it this class loader and every struct in a static field.
     */
    private static final boolean JAVACPP_IN_PARENT = Pointer.class.getClassLoader() != Struct.class.getClassLoader();

    /** Keeps alive the object that owns this one's memory. */
    private Pointer container;

    /** Null where JavaCPP has made this with no constructor, as {@code PointerPointer.get} does. */
    private MemoryRegion region;

    /** Whether the capacity is the true number of elements. That of a cast is not, since C casts to larger types too. */
    private boolean counted;

    /** Whether the original's position went into the address, since its elements have another size. */
    private boolean folded;

    /** It stays when the handle is freed, since the handle may be filled again. */
    private Runnable destructor;

    /** Whether a destructor is running. */
    private volatile boolean dying;

    /** The constructor that filled this handle when it was NULL, by its address. */
    private long filler;

    /** See {@link Holdings}. */
    private volatile Map<Long, Pointer> held;

    /** How many scopes and calls of {@link #retainReference} hold this. */
    private int holders;

    /** Caches {@code ~address} once its bounds check has passed. It is inverted so that 0 means unchecked. */
    private long checked;

    /** How many elements that check covers, above their size. In one word, no other thread sees one without the other. */
    private long checkedElements;

    /** Points where another pointer does. */
    protected Struct(Pointer original) {
        super(original);
        region = MemoryRegion.of(original);
        if (address == 0 || (position == 0 && capacity == 0)) {
            return;
        }
        int theirs = original.sizeof();
        int ours = sizeof();
        if (theirs == ours) {
            counted = original instanceof Struct<?> && ((Struct<?>) original).counted && cType(original) == cType(this);
        } else {
            address += position * theirs;
            limit = ours > 0 ? Math.max(0, limit - position) * theirs / ours : 0;
            capacity = ours > 0 ? Math.max(0, capacity - position) * theirs / ours : 0;
            folded = position != 0;
            position = 0;
        }
    }

    /** Allocates {@code count} zeroed elements, which are freed on {@link #close} or once this is unreachable. */
    protected Struct(long count, int alignment) {
        if (count < 0 || count > (Long.MAX_VALUE - alignment) / Math.max(1, sizeof())) {
            throw new IllegalArgumentException(
                    "cannot allocate " + count + " of " + getClass().getName());
        }
        long bytes = count * sizeof() + alignment;
        // A scope would free JavaCPP's memory behind this object's back, and ends the allocation in time anyway.
        boolean byJavaCpp = JAVACPP_IN_PARENT && PointerScope.getInnerScope() == null;
        Pointer memory = byJavaCpp ? new BytePointer(bytes).zero() : calloc(1, bytes);
        if (memory == null) {
            throw new OutOfMemoryError(
                    "cannot allocate " + count + " of " + getClass().getName());
        }
        address = (memory.address() + alignment - 1) & -alignment;
        limit = count;
        capacity = count;
        if (byJavaCpp) {
            Holdings.Cast owner = new Holdings.Cast(memory.capacity(0));
            container = owner;
            deallocator(owner.proxy());
        } else {
            deallocator(new Release(memory));
        }
        region = new MemoryRegion(this, address, address + count * sizeof());
        counted = true;
        cache(count);
    }

    /** Points a fresh object at an address, or gives null for C's NULL. */
    public static <T extends Struct<?>> T at$(T fresh, long address) {
        ((Struct<?>) fresh).address = address;
        return address == 0 ? null : fresh;
    }

    /** As {@link #at$(long, long)}, for bytes that lie within the declared size. */
    protected final long within$(long offset, long bytes) {
        if (address == ~checked) {
            long index = position;
            if (index == 0) {
                return address + offset;
            }
            long elements = checkedElements;
            if (index > 0 && index < elements >>> Integer.SIZE) {
                return address + index * (int) elements + offset;
            }
        }
        return checkAndCache(offset, bytes);
    }

    /** The address of so many bytes of the current element. */
    protected final long at$(long offset, long bytes) {
        if (address == 0 || (counted && (position < 0 || position >= capacity))) {
            failAccess();
        }
        long at = (position == 0 ? address : address + position * sizeof()) + offset;
        region().check(at, bytes);
        return at;
    }

    /** What a member's class is made from. */
    protected final Pointer anchor$() {
        return region().anchor();
    }

    /** Points a fresh object at a member. {@code bytes} is its size, 0 for the rest of the allocation, or -1 for one element. */
    protected final <T extends Struct<?>> T inner$(T fresh, long at, long bytes) {
        Struct<?> member = fresh;
        member.address = at;
        member.container = this;
        member.region = region();
        long count = bytes < 0 ? 1 : (bytes > 0 ? bytes : region().rest(at)) / Math.max(1, fresh.sizeof());
        member.capacity(count);
        member.counted = count > 0;
        return fresh;
    }

    /** The same for a member that holds numbers or addresses. */
    protected final <P extends Pointer> P view$(Class<P> type, long at, long bytes) {
        return Views.of(type, region(), at, bytes);
    }

    /** The address to store in the member at {@code at}, which keeps that memory alive from now on. */
    protected final long hold$(long at, Pointer value) {
        long address = Marshal.address(value);
        Holdings.put(region(), at, value);
        return address;
    }

    /** The pointer that was read from that member. */
    protected final <P extends Pointer> P held$(long at, P pointer) {
        return Holdings.read(region(), at, pointer);
    }

    /** The address of a struct that is about to be copied to the member at {@code at}. */
    protected final long holdAll$(long at, Pointer value) {
        long address = Marshal.value(value);
        Holdings.copy(value, region(), at, value.sizeof());
        return address;
    }

    /** Makes {@link #close} and the current scope destroy this. The collector never does, as C's objects need one another. */
    protected final synchronized void own$(Runnable destroy) {
        Marshal.requireOpen(this);
        if (region().hasSize() || counted || (region().owner() != null && !isItsOwner())) {
            throw new IllegalStateException("this " + getClass().getSimpleName()
                    + " lies in Java's memory or in another object, so its destructor must not free it");
        }
        boolean hadTexts = region().hasTexts;
        region = new MemoryRegion(this);
        region.hasTexts = hadTexts;
        destructor = destroy;
        for (Iterator<PointerScope> scopes = PointerScope.getScopeIterator(); holders <= 0 && scopes.hasNext(); ) {
            try {
                scopes.next().attach(this);
            } catch (IllegalArgumentException e) {
                // That scope is for other classes.
            }
        }
    }

    /** What {@link Handles} tells this by, or null for a struct with members. */
    protected String kind$() {
        return null;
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

    @Override
    public <P extends Pointer> P retainReference() {
        holders++;
        return super.retainReference();
    }

    @Override
    public boolean releaseReference() {
        holders = Math.max(0, holders - 1);
        boolean destroyed = holders == 0 && destroy();
        return !isDying() && (markClosedIf(super.releaseReference()) || destroyed);
    }

    @Override
    public void deallocate(boolean deallocate) {
        boolean open = address != 0;
        if (deallocate) {
            destroy();
        }
        if (!isDying()) {
            super.deallocate(deallocate);
            markClosedIf(open && address == 0);
        }
    }

    /** A capacity that the program sets overrides the declared length. The bounds of the allocation still apply. */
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
        P view = Views.of(type, region(), Marshal.present(current()), bytes);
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
        if (address != 0 || Marshal.isClosed(this)) {
            at$(0, bytesToLimit(this));
        }
        // C may point this elsewhere later, and it then lets go of the other two.
        return Memory.attach(super.asByteBuffer(), new Object[] {this, container, region});
    }

    @Override
    public <P extends Pointer> P fill(int value) {
        at$(0, bytesToLimit(this));
        return super.fill(value);
    }

    @Override
    public <P extends Pointer> P put(Pointer from) {
        Marshal.value(from);
        Holdings.copy(from, region(), at$(0, bytesToLimit(from)), bytesToLimit(from));
        return super.put(from);
    }

    /** Two names of one C type are two classes, so pointers are equal whichever of them they have. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Struct<?>
                ? (cType((Pointer) other) == cType(this) || Handles.isUntyped(this) || Handles.isUntyped(other))
                        && Marshal.uncheckedAddress(this) == Marshal.uncheckedAddress((Pointer) other)
                : super.equals(other);
    }

    @Override
    public int hashCode() {
        return (int) Marshal.uncheckedAddress(this);
    }

    MemoryRegion region() {
        return region == null ? MemoryRegion.UNKNOWN : region;
    }

    /** The address to give to C, which may be that of an array's end. */
    long current() {
        if (address == 0) {
            Marshal.requireOpen(this);
            return Marshal.uncheckedAddress(this);
        }
        long at = position == 0 ? address : address + position * sizeof();
        region().check(at, 0);
        return at;
    }

    /** Takes an address that C has given, which may lie anywhere. */
    void moveTo(long to, boolean inside) {
        address = to;
        if (!inside) {
            region = destructor == null ? MemoryRegion.UNKNOWN : new MemoryRegion(this);
            counted = false;
        }
    }

    /** Takes on the freeing of this, unless it is not owned or something else has. */
    boolean beginDestroying() {
        return destructor != null && claim();
    }

    boolean hasDestructor() {
        return destructor != null;
    }

    /** With null, nothing destroys it any more. */
    synchronized void beDestroyedBy(Runnable destroy) {
        destructor = destroy;
    }

    synchronized void endDestroying() {
        if (region().hasTexts && address != 0) {
            MemberTexts.release(address, Math.max(0, sizeof()));
        }
        Marshal.expire(this);
        held = null;
        dying = false;
    }

    /** For a destructor that has failed, and so has freed nothing. */
    synchronized void stayAlive() {
        dying = false;
    }

    /** Refuses to let a constructor overwrite what it has made, while this still has to free that. */
    void beFilledBy(long function) {
        if (address == 0) {
            filler = function;
        } else if (filler == function && destructor != null) {
            throw new IllegalStateException("this " + getClass().getSimpleName()
                    + " still owns what the same function made before: close() it first, or pass a new one");
        }
    }

    /** {@code within} is the region of that memory if this lies in it, so that its members share what they hold. */
    void dependOn(Pointer memory, MemoryRegion within) {
        container = memory;
        if (within != null && destructor == null && region().owner() == null) {
            region = within;
            checked = 0;
        }
    }

    boolean mayBeJavas() {
        return container != null || region().hasSize() || capacity > 0;
    }

    /** Null until something is held, unless {@code create} is set. */
    Map<Long, Pointer> held(boolean create) {
        if (held == null && create) {
            synchronized (this) {
                if (held == null) {
                    held = new ConcurrentHashMap<>(2);
                }
            }
        }
        return held;
    }

    /** Checks an access. C's memory has no known bounds, so a check that passes there is cached for this address. */
    private long checkAndCache(long offset, long bytes) {
        long at = at$(offset, bytes);
        if (!region().hasSize() && (region().owner() == null || isItsOwner())) {
            cache(counted ? capacity : Long.MAX_VALUE);
        }
        return at;
    }

    private void cache(long count) {
        checkedElements = Math.min(count, Integer.MAX_VALUE) << Integer.SIZE | sizeof();
        checked = count > 0 ? ~address : 0;
    }

    private boolean destroy() {
        if (destructor == null || !claim()) {
            return false;
        }
        try {
            position = 0;
            if (address != 0) {
                destructor.run();
            }
        } finally {
            endDestroying();
        }
        return true;
    }

    /** Whether another thread's destructor still needs the memory, which that thread then frees. */
    private boolean isDying() {
        return destructor != null && dying;
    }

    private synchronized boolean claim() {
        boolean first = !dying && !Marshal.isClosed(this);
        dying |= first;
        return first;
    }

    /** A closed pointer differs from NULL only by having a capacity. */
    private boolean markClosedIf(boolean closed) {
        if (closed) {
            capacity = Math.max(1, capacity);
            held = null;
        }
        return closed;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isItsOwner() {
        return region().owner() == this;
    }

    private void failAccess() {
        Marshal.requireOpen(this);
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
        while (type.getSuperclass() != Struct.class) {
            type = type.getSuperclass();
        }
        return type;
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
