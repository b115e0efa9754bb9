package nativeports.runtime.internal.cpp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bytedeco.javacpp.Pointer;

/**
 * The Java objects that a C++ object may have pointers to. Its {@link Life} has them too, so that they are collected only after
 * its destructor has run.
 */
@SuppressWarnings("NullAway")
final class Holdings {
    /** For what is given to an object that Java does not own, or to no object. */
    static final Holdings FOREVER = new Holdings();

    private static final int FIRST_PURGE = 16;

    private final Set<Object> held = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private Map<Long, Object[]> bySlot;

    /** Those of the objects that this one was made from. It is never changed, so that copies of copies share one list. */
    private List<Object> inherited = Collections.emptyList();

    private boolean isInherited;
    private int nextPurge = FIRST_PURGE;

    static Holdings of(CppObject object) {
        synchronized (FOREVER) {
            if (object.holdings == null) {
                object.holdings = new Holdings();
                if (object.life != null) {
                    object.life.holdings = object.holdings;
                }
            }
            return object.holdings;
        }
    }

    synchronized void add(Object object) {
        if (held.add(object) && held.size() >= nextPurge) {
            held.removeIf(each -> each instanceof Pointer
                    ? ((Pointer) each).isNull()
                    : each instanceof CppObject && !((CppObject) each).isOpen());
            nextPurge = Math.max(FIRST_PURGE, 2 * held.size());
        }
    }

    /** For a member or a setter, whose new value takes the place of the last. */
    synchronized void put(long slot, List<?> objects) {
        if (bySlot == null) {
            bySlot = new HashMap<>();
        }
        bySlot.put(slot, objects.toArray());
    }

    /** Also holds what another object does now. Given this one, it holds what its slots have, whatever they get later. */
    void inherit(Holdings other) {
        List<Object> theirs = other.bequest();
        synchronized (this) {
            if (inherited.isEmpty() && other != this) {
                inherited = theirs;
            } else if (theirs != inherited) {
                theirs.stream()
                        .filter(each -> each != this && !inherited.contains(each))
                        .forEach(this::add);
            }
        }
    }

    /** Whether it has more than it inherited. */
    synchronized boolean hasOwn() {
        return !held.isEmpty() || bySlot != null;
    }

    /** Frees the copies of arguments at once, since the collector does not know how large they are. */
    void closeBags() {
        List<Object> all = new ArrayList<>();
        synchronized (this) {
            if (!isInherited) {
                all.addAll(held);
                if (bySlot != null) {
                    bySlot.values().forEach(objects -> Collections.addAll(all, objects));
                }
            }
        }
        for (Object each : all) {
            if (each instanceof Bag && !((Bag) each).isShared) {
                ((Bag) each).close();
            }
        }
    }

    private synchronized List<Object> bequest() {
        if (!hasOwn()) {
            return inherited;
        }
        isInherited = true;
        List<Object> all = new ArrayList<>(inherited);
        all.addAll(held.isEmpty() ? Collections.emptyList() : Collections.singletonList(this));
        all.addAll(bySlot == null ? Collections.emptyList() : bySlot.values());
        return Collections.unmodifiableList(all);
    }
}
