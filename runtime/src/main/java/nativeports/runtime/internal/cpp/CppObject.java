package nativeports.runtime.internal.cpp;

/**
 * A C++ object. One that Java owns is destroyed by {@link #close}, or else after the collector has found it unreachable. One that
 * is borrowed keeps the object that gave it alive.
 */
@SuppressWarnings("NullAway")
public abstract class CppObject implements AutoCloseable {
    /** It is 0 once the object is closed or moved. */
    long address;

    CppClass<?> type;
    int depth;

    /** The object that this one is in or points into, and with whose end it becomes unusable. */
    CppObject anchor;

    /** Present while Java owns it. */
    Life life;

    /** Present if it is of a Java subclass whose methods C++ calls. */
    Peer peer;

    /** What C++ may reach from it. */
    Holdings holdings;

    boolean readOnly;

    /** Whether it is known to be part of something else, and so cannot be deleted. */
    boolean isPart;

    /** How it ended, as in "this Node was closed". */
    String ending;

    /** The addresses of its bases by their depth, once one was needed. */
    private volatile long[] bases;

    /** The argument only tells this constructor from those of C++. */
    protected CppObject(CppClass<?> unused) {}

    /** Destroys the object if Java owns it, or gives up Java's share of it. Any later use throws, except another {@code close()}. */
    @Override
    public final void close() {
        Ownership.close(this);
    }

    /** Takes a borrowed object over, as C++ does with a pointer that it must {@code delete}. */
    public CppObject owned() {
        Ownership.adopt(this);
        return this;
    }

    /** Leaves the object to C++, for a function that takes a raw pointer and later deletes it. */
    public CppObject released() {
        Ownership.release(this);
        return this;
    }

    /** Runs the Java method that overrides a virtual function. */
    protected void dispatch$(int slot, Call call) {
        throw new AbstractMethodError();
    }

    final void point(CppClass<?> actual, long start) {
        type = actual;
        depth = actual.depth;
        address = start;
    }

    /** The address of its part that is the class at this depth. */
    final long address(int wanted) {
        long own = address;
        if (own == 0 || (anchor != null && !anchor.isOpen())) {
            throw ended();
        }
        return wanted == depth ? own : base(own, wanted);
    }

    final boolean isOpen() {
        for (CppObject each = this; each != null; each = each.anchor) {
            if (each.address == 0) {
                return false;
            }
        }
        return true;
    }

    /** The nearest object that Java owns, among this and those that it is in, or null. */
    final CppObject owner() {
        CppObject each = this;
        while (each != null && each.life == null && each.peer == null) {
            each = each.anchor;
        }
        return each;
    }

    final String name() {
        return (type == null ? getClass() : type.javaClass).getSimpleName();
    }

    private long base(long own, int wanted) {
        long[] known = bases;
        if (known == null) {
            known = new long[depth];
            long part = own;
            for (CppClass<?> each = type; each.parent != null; each = each.parent) {
                part = each.upcast(part);
                known[each.depth - 1] = part;
            }
            bases = known;
        }
        return known[wanted];
    }

    private IllegalStateException ended() {
        CppObject gone = this;
        while (gone.address != 0 && gone.anchor != null) {
            gone = gone.anchor;
        }
        if (gone.type == null && gone != this) {
            return new IllegalStateException(
                    "this " + name() + " was lent to a callback that has returned; keep a copy");
        }
        String how = gone.ending == null ? "closed" : gone.ending;
        return new IllegalStateException(
                gone == this
                        ? "this " + name() + " was " + how
                        : "this " + name() + " belongs to a " + gone.name() + " that was " + how);
    }
}
