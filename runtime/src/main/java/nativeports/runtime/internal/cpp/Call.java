package nativeports.runtime.internal.cpp;

import java.util.List;
import nativeports.runtime.internal.calls.LentMemory;
import nativeports.runtime.internal.calls.Marshal;
import org.bytedeco.javacpp.Pointer;

/** One call, to C++ or from it, that passes containers or objects. It makes the results, and ties them to what they may point to. */
@SuppressWarnings("NullAway")
public final class Call extends Handover {
    Wire in;
    private Wire out;

    /** In a callback: what its references are anchored to, and where what it returns is held. */
    private CppObject scope;

    private boolean isCallback;
    private Holdings results;
    private int resultSlot;

    /** The receiver is null for a constructor or a static method. */
    public Call(Layer layer, CppObject receiver) {
        super(layer, receiver);
    }

    static Call fromCpp(Layer layer, byte[] arguments) {
        Call call = new Call(layer, null);
        call.in = new Wire(arguments);
        call.isCallback = true;
        return call;
    }

    @Override
    public void end() {
        if (scope != null) {
            scope.address = 0;
        }
        super.end();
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
}
