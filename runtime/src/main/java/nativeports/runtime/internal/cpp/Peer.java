package nativeports.runtime.internal.cpp;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The Java side of a C++ object whose virtual functions call a Java subclass. */
@SuppressWarnings("NullAway")
final class Peer implements Callbacks.Target {
    /** By the address of each bound class that it is, so that C++ gives back the very object. */
    private static final Map<Long, Peer> BY_ADDRESS = new ConcurrentHashMap<>();

    /** Those that are pinned for as long as C++ has a {@code shared_ptr}. */
    private static final Set<Peer> SHARED = ConcurrentHashMap.newKeySet();

    final long deleter;

    /** The number by which C++ calls it. */
    long id;

    private final WeakReference<CppObject> object;
    private final List<Long> addresses = new ArrayList<>();

    /** Set while C++ owns it. */
    private volatile CppObject pinned;

    Peer(CppObject object, long deleter) {
        this.object = new WeakReference<>(object);
        this.deleter = deleter;
    }

    /** Called once the C++ object is there. */
    void list(CppObject made) {
        for (int depth = 0; depth <= made.depth; depth++) {
            addresses.add(made.address(depth));
            BY_ADDRESS.put(made.address(depth), this);
        }
    }

    /** The object of a Java subclass that is at an address, or null. */
    static <T extends CppObject> T at(CppClass<T> type, long address) {
        Peer peer = BY_ADDRESS.isEmpty() ? null : BY_ADDRESS.get(address);
        CppObject found = peer == null ? null : peer.object.get();
        return type.javaClass.isInstance(found) && found.isOpen() && found.address(type.depth) == address
                ? type.javaClass.cast(found)
                : null;
    }

    synchronized void pin(CppObject own) {
        SHARED.remove(this);
        pinned = own.address == 0 ? null : own;
    }

    synchronized void pinWhileShared(CppObject own) {
        if (own.life != null) {
            pinned = own;
            SHARED.add(this);
        }
    }

    synchronized void unpin() {
        SHARED.remove(this);
        pinned = null;
    }

    /** C++ does not say when it lets go of a {@code shared_ptr}, so each collection is followed by a look. */
    static void unpinUnshared() {
        SHARED.forEach(Peer::unpinIfUnshared);
    }

    private synchronized void unpinIfUnshared() {
        Life life = pinned == null ? null : pinned.life;
        if (life != null && !life.isSharedWithCpp()) {
            unpin();
        }
    }

    @Override
    public void run(int slot, Call call) {
        CppObject target = object.get();
        if (target == null) {
            throw new IllegalStateException("C++ has called a Java object that was collected. Keep a reference to it.");
        }
        call.holdResultsIn(Holdings.of(target), slot);
        target.dispatch$(slot, call);
    }

    /** Its destructor is running, whoever has deleted it. */
    @Override
    public void end() {
        addresses.forEach(address -> BY_ADDRESS.remove(address, this));
        CppObject ended = object.get();
        if (ended != null) {
            Life life = ended.life;
            Ownership.end(ended, life != null && life.take() ? "deleted by C++" : "closed or deleted");
        }
        unpin();
    }
}
