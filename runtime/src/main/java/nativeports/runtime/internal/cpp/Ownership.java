package nativeports.runtime.internal.cpp;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The ways in which an object passes between Java and C++. */
@SuppressWarnings("NullAway")
final class Ownership {
    /** The addresses that {@code owned()} has taken, since C++ may give one pointer twice. */
    private static final Set<Long> ADOPTED = ConcurrentHashMap.newKeySet();

    private Ownership() {}

    /** For an object that was made by {@code new}. */
    static void own(CppObject object, long deleter) {
        object.life = new Life(object, object.type.layer, deleter, object.address);
        if (object.type.sharesItself() && deleter != 0) {
            share(object);
        }
    }

    /** For an object of which Java has a {@code shared_ptr}. */
    static void ownShare(CppObject object, Layer layer, long share) {
        object.life = new Life(object, layer, layer.service(Layer.DELETE_SHARE), share);
        object.life.isShared = true;
        object.life.isFromCpp = true;
    }

    static void close(CppObject object) {
        Life life = object.life;
        long[] addresses = Running.addresses(object);
        if (object.peer != null) {
            // C++ may have a share or all of it, and its methods must work until its destructor says that it has ended.
            object.peer.pin(object);
            object.life = null;
        } else {
            end(object, "closed");
        }
        if (life != null && life.take()) {
            Running.destroy(life, addresses);
        }
    }

    static void adopt(CppObject object) {
        long address = object.address(object.depth);
        if (object.life != null) {
            return;
        }
        CppObject owner = object.owner();
        long deleter = object.peer == null ? object.type.deleter() : object.peer.deleter;
        if (deleter == 0) {
            throw new UnsupportedOperationException(object.name() + " has no public destructor that could be bound");
        } else if (object.isPart || (owner != null && owner != object && isSame(owner, object))) {
            throw new IllegalStateException("this " + object.name() + " is part of another object; keep a copy");
        } else if (!ADOPTED.add(address)) {
            throw new IllegalStateException("another Java object owns this " + object.name() + " already");
        }
        if (object.anchor != null) {
            // It may well use what gave it, and so must be destroyed first.
            Holdings.of(object).add(object.anchor);
            object.anchor = null;
        }
        object.life = new Life(object, object.type.layer, deleter, address);
        object.life.adopted = address;
        if (object.peer != null) {
            object.peer.unpin();
        }
    }

    static void forget(long adopted) {
        if (adopted != 0) {
            ADOPTED.remove(adopted);
        }
    }

    static void release(CppObject object) {
        object.address(object.depth);
        Life life = object.life;
        if (life != null) {
            requireSoleOwner(object);
            if (object.peer != null) {
                object.peer.pin(object);
            }
            object.life = null;
            life.take();
        }
    }

    /** Checks that an object can become a {@code unique_ptr}. */
    static void requireSoleOwner(CppObject object) {
        if (object.life == null) {
            throw new IllegalArgumentException("C++ takes this " + object.name()
                    + " over, and it is only borrowed. If it is yours, call owned().");
        } else if (object.life.isShared) {
            throw new IllegalArgumentException("C++ cannot take this " + object.name() + " over: a shared_ptr owns it");
        }
    }

    /** For an object that has become a {@code unique_ptr}. */
    static void move(CppObject object) {
        release(object);
        if (object.peer == null) {
            end(object, "moved to C++");
        }
    }

    /** For an object whose contents C++ has moved out. */
    static void moveContents(CppObject object) {
        if (object.life != null) {
            close(object);
            object.ending = "moved to C++";
        }
    }

    /** The {@code shared_ptr} that keeps an object, or the one that it is in. One is made if Java was the only owner. */
    static long share(CppObject object) {
        CppObject owner = object.owner();
        Life life = owner == null ? null : owner.life;
        if (life == null) {
            throw new IllegalArgumentException(
                    "C++ shares this " + object.name() + ", and it is only borrowed. If it is yours, call owned().");
        }
        Holdings holdings = Holdings.of(owner);
        synchronized (life) {
            if (!life.isShared) {
                life.layer.beforeCallbacks();
                long kept = Callbacks.register(new Callbacks.Keeper(holdings));
                life.token = life.layer.call(life.token, life.deleter, kept, owner.type.sharer());
                life.deleter = life.layer.service(Layer.DELETE_SHARE);
                life.isShared = true;
            }
            return life.token;
        }
    }

    static void end(CppObject object, String how) {
        if (object.address != 0) {
            object.ending = how;
            object.address = 0;
            object.holdings = null;
        }
    }

    private static boolean isSame(CppObject owner, CppObject object) {
        return owner.address == object.address
                || (owner.type != null
                        && owner.type.root() == object.type.root()
                        && owner.address(0) == object.address(0));
    }
}
