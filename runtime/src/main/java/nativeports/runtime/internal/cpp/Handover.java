package nativeports.runtime.internal.cpp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The arguments of one call, and what it changes of who owns and holds them. They are noted first, and nothing changes hands
 * before {@link #start}, so that a bad argument loses no object.
 */
@SuppressWarnings("NullAway")
public abstract class Handover {
    /** For {@link #start}: what C++ may point to is held by the results, by the receiver, for ever, or by a new object. */
    public static final int BY_RESULTS = 0;

    public static final int BY_RECEIVER = 1;
    public static final int FOREVER = 2;
    public static final int BY_NEW_OBJECT = 3;

    final Layer layer;
    final CppObject receiver;

    /** The objects that C++ may keep pointers to, those that it only reads, and those that it takes or shares. */
    List<Object> held = Collections.emptyList();

    List<Object> given = Collections.emptyList();
    List<CppObject> used = Collections.emptyList();
    private List<CppObject> changed = Collections.emptyList();
    private List<CppObject> moved = Collections.emptyList();
    private List<CppObject> emptied = Collections.emptyList();
    private List<CppObject> shared = Collections.emptyList();
    private List<Object> rewritten = Collections.emptyList();
    private List<Life> reached = Collections.emptyList();
    private List<Runnable> atStart = Collections.emptyList();
    private Runnable atEnd;
    private boolean hasReturned;
    Bag bag;
    private boolean isStarted;
    int holder;

    Handover(Layer layer, CppObject receiver) {
        this.layer = layer;
        this.receiver = receiver;
    }

    /** Notes an argument that C++ may keep a pointer to. */
    public <T> T holds(T argument) {
        held = plus(held, argument);
        return argument;
    }

    /** Notes an object that a container points to, so that a callback which closes it does not destroy it under the call. */
    <T extends CppObject> T reaches(T argument) {
        Life life = argument == null ? null : argument.life;
        if (life != null) {
            life.beUsed();
            reached = plus(reached, life);
        }
        return argument;
    }

    /** Notes a container or an array of which C++ changes a copy. Of two copies, only one could come back. */
    public void rewrites(Object argument, String name) {
        for (Object other : rewritten) {
            if (other == argument) {
                throw new IllegalArgumentException(
                        name + " is also an earlier argument, and C++ changes both. Pass two.");
            }
        }
        rewritten = plus(rewritten, argument);
    }

    /** Notes an argument that only a result may point to. */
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
            } else if (Running.uses(argument)) {
                throw new IllegalStateException(
                        "C++ cannot take this " + argument.name() + " over while a call that has it is running");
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
        if (atEnd != null) {
            atEnd.run();
        }
        if (isStarted) {
            emptied.forEach(Ownership::moveContents);
            pinShared();
        } else if (bag != null) {
            bag.close();
        }
        reached.forEach(Life::beUnused);
    }

    void handOver(CppObject owner) {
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

    static void inherit(CppObject heir, CppObject source) {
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
