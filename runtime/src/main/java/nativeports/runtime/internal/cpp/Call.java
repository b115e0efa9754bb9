package nativeports.runtime.internal.cpp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import nativeports.runtime.internal.calls.LentMemory;
import nativeports.runtime.internal.calls.Marshal;
import org.bytedeco.javacpp.Pointer;

/**
 * One call, to C++ or from it, that passes containers or changes what keeps what alive. Arguments are noted first, and nothing
 * changes hands before {@link #start}, so that a bad argument loses no object.
 */
@SuppressWarnings("NullAway")
public final class Call {
    /** For {@link #start}: what C++ may point to is held by the results, by the receiver, for ever, or by a new object. */
    public static final int BY_RESULTS = 0;

    public static final int BY_RECEIVER = 1;
    public static final int FOREVER = 2;
    public static final int BY_NEW_OBJECT = 3;

    final Layer layer;
    Wire out;
    Wire in;

    private final CppObject receiver;

    /** The objects that C++ may keep pointers to, those that it only reads, and those that it takes or shares. */
    private List<Object> held = Collections.emptyList();

    private List<Object> given = Collections.emptyList();
    private List<CppObject> used = Collections.emptyList();
    private List<CppObject> changed = Collections.emptyList();
    private List<CppObject> moved = Collections.emptyList();
    private List<CppObject> emptied = Collections.emptyList();
    private List<CppObject> shared = Collections.emptyList();
    private List<Runnable> atStart = Collections.emptyList();
    private Runnable atEnd;
    private boolean hasReturned;
    private Bag bag;
    private boolean isStarted;
    private int holder;

    /** In a callback: what its references are anchored to, and where what it returns is held. */
    private CppObject scope;

    private boolean isCallback;
    private Holdings results;
    private int resultSlot;

    /** The receiver is null for a constructor or a static method. */
    public Call(Layer layer, CppObject receiver) {
        this.layer = layer;
        this.receiver = receiver;
    }

    static Call fromCpp(Layer layer, byte[] arguments) {
        Call call = new Call(layer, null);
        call.in = new Wire(arguments);
        call.isCallback = true;
        return call;
    }

    /** Notes an argument that C++ may keep a pointer to. */
    public <T> T holds(T argument) {
        held = plus(held, argument);
        return argument;
    }

    /** The same for one that only a result may point to. */
    public <T> T gives(T argument) {
        given = plus(given, argument);
        return argument;
    }

    /** Notes an argument that C++ reads or copies. Only an object of a Java subclass is thought to be kept. */
    public <T extends CppObject> T uses(T argument) {
        used = plus(used, argument);
        return argument;
    }

    /** The same for a reference that is not const. */
    public <T extends CppObject> T changes(T argument) {
        changed = plus(changed, argument);
        return argument != null && argument.peer != null ? holds(argument) : uses(argument);
    }

    /** Notes an argument whose contents C++ moves out. */
    public <T extends CppObject> T empties(T argument) {
        emptied = plus(emptied, argument);
        return uses(argument);
    }

    /** Notes an argument that becomes a {@code unique_ptr}. */
    <T extends CppObject> T takes(T argument) {
        if (argument != null) {
            Ownership.requireSoleOwner(argument);
            if (argument == receiver || moved.stream().anyMatch(other -> other == argument)) {
                throw new IllegalArgumentException("C++ would take this " + argument.name() + " over twice");
            }
        }
        moved = plus(moved, argument);
        return argument;
    }

    /** The {@code shared_ptr} of an argument. */
    long shares(CppObject argument) {
        shared = plus(shared, argument);
        return argument == null ? 0 : Ownership.share(argument);
    }

    /** The number of something for C++ to call, which is known from the start of the call on. */
    long lends(Callbacks.Target target) {
        layer.beforeCallbacks();
        long id = Callbacks.reserve();
        atStart = plus(atStart, () -> Callbacks.register(id, target));
        return id;
    }

    /** Where C++ puts the copies of arguments that must outlast the call. */
    public long bag(boolean isForResults) {
        bag = isForResults ? gives(new Bag(layer)) : holds(new Bag(layer));
        return bag.address;
    }

    public <T> void write(Codec<T> codec, T value) {
        codec.write(this, value);
    }

    public <T> T read(Codec<T> codec) {
        return codec.read(this);
    }

    public long word() {
        return in.word();
    }

    public byte[] written() {
        return out().written();
    }

    public Call reading(byte[] reply) {
        in = new Wire(reply);
        return this;
    }

    Wire out() {
        if (out == null) {
            out = new Wire();
        }
        return out;
    }

    /**
     * Hands the arguments over, and gives back the function to call.
     *
     * @param slot not 0 for a setter, whose argument takes the place of its last
     */
    public long start(long function, int heldBy, long slot) {
        holder = heldBy;
        CppObject owner = receiver == null ? null : receiver.owner();
        if (heldBy == BY_RECEIVER
                && (!held.isEmpty() || slot != 0 || !changed.isEmpty() || anyHolds(used) || anyHolds(shared))) {
            hold(owner == null ? Holdings.FOREVER : Holdings.of(owner), owner, slot == 0 ? 0 : slot + receiver.address);
        } else if (heldBy == FOREVER) {
            hold(Holdings.FOREVER, null, slot);
        } else if (heldBy == BY_RESULTS) {
            for (Object each : held) {
                if (receiver == null && each instanceof CppObject && ((CppObject) each).peer != null) {
                    Holdings.FOREVER.add(each);
                }
            }
        }
        handOver(owner);
        return function;
    }

    /** Says that a setter has not thrown. */
    public void returned() {
        hasReturned = true;
    }

    /** Called however the call has ended. Until then, it keeps every argument alive. */
    public void end() {
        if (scope != null) {
            scope.address = 0;
        }
        if (atEnd != null) {
            atEnd.run();
        }
        if (isStarted) {
            emptied.forEach(Ownership::moveContents);
            pinShared();
        } else if (bag != null) {
            bag.close();
        }
    }

    /** Makes an object of what a constructor gave. */
    public void construct(CppObject object, CppClass<?> type, long address) {
        object.point(type, address);
        depend(object, true);
        Ownership.own(object, object.peer == null ? type.deleter() : object.peer.deleter);
        if (object.peer != null) {
            object.peer.list(object);
        }
    }

    /** Before the constructor of a Java subclass: writes what C++ needs to call its methods. */
    public void subclass(CppObject object, Overrides overrides, long deleter) {
        int[] slots = overrides.get(object.getClass());
        object.peer = new Peer(object, deleter);
        object.peer.id = lends(object.peer);
        out().word(object.peer.id);
        Numbers.INTS.write(this, slots);
    }

    /**
     * A result by value or a {@code unique_ptr}, or null for an address of 0.
     *
     * @param needsReceiver whether it may point to the receiver
     */
    public <T extends CppObject> T owned(CppClass<T> type, long address, boolean needsReceiver) {
        T known = address == 0 ? null : Peer.at(type, address);
        if (address == 0 || known != null) {
            return known == null ? null : type.javaClass.cast(known.owned());
        }
        T object = type.at(address);
        depend(object, true);
        if (type.isView && !isCallback) {
            anchorView(object);
        } else if (needsReceiver && receiver != null && receiver.type.root() != type.root()) {
            Holdings.of(object).add(receiver);
        }
        Ownership.own(object, type.deleter());
        return object;
    }

    <T extends CppObject> T shared(CppClass<T> type, long address, long share) {
        T known = address == 0 ? null : Peer.at(type, address);
        if (address == 0 || known != null) {
            layer.serve(Layer.DELETE_SHARE, share);
            return known;
        }
        T object = type.at(address);
        depend(object, true);
        Ownership.ownShare(object, layer, share);
        return object;
    }

    /** A result that is a pointer or a reference, or null for an address of 0. */
    public <T extends CppObject> T borrowed(CppClass<T> type, long address, boolean readOnly) {
        T known = address == 0 ? null : Peer.at(type, address);
        if (address == 0 || known != null) {
            return known;
        }
        CppObject source = argumentAt(address);
        if (source == receiver
                && type.javaClass.isInstance(source)
                && source.readOnly == readOnly
                && source.isOpen()
                && source.address(type.depth) == address) {
            // So that a chain of calls ends in the object that can be closed.
            return type.javaClass.cast(source);
        }
        T object = type.at(address);
        object.readOnly = readOnly;
        object.anchor = source == null ? null : lender(source);
        if (source == null || !used.isEmpty() || !held.isEmpty() || !given.isEmpty()) {
            depend(object, holder == BY_RESULTS);
        }
        if (source == null) {
            used.forEach(each -> Holdings.of(object).add(each));
        }
        return object;
    }

    /** A member or a base of the receiver. */
    public <T extends CppObject> T part(CppClass<T> type, long address, boolean readOnly) {
        T object = type.at(address);
        object.anchor = lender(receiver);
        object.readOnly = readOnly || (receiver != null && receiver.readOnly);
        object.isPart = true;
        return object;
    }

    /** A reference that a callback gets, which is valid until it returns. */
    <T extends CppObject> T lent(CppClass<T> type, long address, boolean readOnly) {
        T known = Peer.at(type, address);
        if (known != null) {
            return known;
        } else if (scope == null) {
            scope = new CppObject(null) {};
            scope.address = 1;
        }
        T object = type.at(address);
        object.anchor = scope;
        object.readOnly = readOnly;
        object.isPart = true;
        return object;
    }

    /** A pointer to numbers, which keeps the receiver and the arguments alive. */
    public <P extends Pointer> P pointer(Class<P> type, long address) {
        CppObject source = receiver;
        Object[] arguments = {held, given, used};
        if (bag != null) {
            bag.isShared = true;
        }
        return address == 0
                ? null
                : LentMemory.view(type, address, () -> {
                    Marshal.keep(arguments);
                    return source == null || source.isOpen();
                });
    }

    void holdResultsIn(Holdings holdings, int slot) {
        results = holdings;
        resultSlot = slot;
    }

    /** Ends a callback. What it gives as a pointer stays alive, and what it gives as a copy until the next call. */
    byte[] reply() {
        if (!used.isEmpty()) {
            results.put(Thread.currentThread().hashCode() * (1L << 32) + resultSlot, used);
        }
        for (Object each : held) {
            results.add(each);
        }
        handOver(null);
        return written();
    }

    private void handOver(CppObject owner) {
        for (CppObject each : moved) {
            if (each.holdings != null && each.peer == null) {
                // What it points to must last as long as whoever has it now.
                (owner == null ? Holdings.FOREVER : Holdings.of(owner)).add(each.holdings);
            }
            Ownership.move(each);
        }
        atStart.forEach(Runnable::run);
        pinShared();
        isStarted = true;
    }

    private void pinShared() {
        for (CppObject each : shared) {
            if (each.peer != null) {
                each.peer.pinWhileShared(each);
            }
        }
    }

    /** A part of the owner itself needs no holding, and would keep the owner from being collected. */
    private void hold(Holdings holdings, CppObject owner, long slot) {
        List<Object> foreign = new ArrayList<>(held);
        foreign.removeIf(each -> each instanceof CppObject && owner != null && isIn((CppObject) each, owner));
        if (slot != 0) {
            // A setter that throws may have kept either value.
            atEnd = () -> {
                if (hasReturned) {
                    holdings.put(slot, foreign);
                } else {
                    foreign.forEach(holdings::add);
                }
            };
        } else {
            foreign.forEach(holdings::add);
        }
        if (bag != null) {
            bag.beHeld();
        }
        // The receiver may have copied their pointers. What is held for ever would only pile up.
        if (owner != null) {
            for (CppObject each : changed) {
                // As in swap.
                if (each.type.root() == receiver.type.root() && each.owner() != null) {
                    inherit(each.owner(), receiver);
                }
            }
            used.forEach(each -> inherit(owner, each));
            shared.forEach(each -> inherit(owner, each));
        }
    }

    /** A result may have copied the pointers of the receiver and the arguments. */
    private void depend(CppObject object, boolean holdsArguments) {
        if (!given.isEmpty() || (holdsArguments && !held.isEmpty())) {
            given.forEach(Holdings.of(object)::add);
            held.forEach(Holdings.of(object)::add);
            if (bag != null) {
                bag.beHeld();
            }
        }
        inherit(object, receiver);
        for (CppObject each : used) {
            inherit(object, each);
            if (object.type.isView && each.type.isView && object.anchor == null) {
                object.anchor = each.anchor;
            }
        }
    }

    private void anchorView(CppObject view) {
        CppObject source = receiver != null ? receiver : used.size() == 1 ? used.get(0) : null;
        if (source != null && !source.type.isView) {
            view.anchor = receiver == null ? null : lender(source);
            if (receiver == null) {
                Holdings.of(view).add(source);
            }
        } else if (source != null) {
            // A view of a view points where that does, so a walk from node to node leaves no chain behind.
            view.anchor = source.anchor;
        }
    }

    /** The argument that a result is, or else the receiver. */
    private CppObject argumentAt(long address) {
        for (List<?> arguments : new List<?>[] {used, held}) {
            for (Object each : arguments) {
                if (each instanceof CppObject && ((CppObject) each).address == address) {
                    return (CppObject) each;
                }
            }
        }
        return receiver;
    }

    /** What is borrowed from a borrowed object is borrowed from its lender. */
    static CppObject lender(CppObject source) {
        boolean stands = source == null || source.life != null || source.peer != null || source.anchor == null;
        return stands || source.holdings != null ? source : source.anchor;
    }

    private static void inherit(CppObject heir, CppObject source) {
        CppObject owner = source == null || source.holdings != null ? source : source.owner();
        Holdings theirs = owner == null ? null : owner.holdings;
        if (theirs != null) {
            Holdings.of(heir).inherit(theirs);
        }
    }

    private static boolean isIn(CppObject object, CppObject owner) {
        return object == owner || (object.anchor != null && isIn(object.anchor, owner));
    }

    private static boolean anyHolds(List<CppObject> objects) {
        for (CppObject each : objects) {
            if (each.holdings != null || (each.anchor != null && each.anchor.holdings != null)) {
                return true;
            }
        }
        return false;
    }

    private static <T> List<T> plus(List<T> list, T item) {
        if (item == null) {
            return list;
        }
        List<T> longer = list.isEmpty() ? new ArrayList<>(2) : list;
        longer.add(item);
        return longer;
    }
}
