package nativeports.runtime.internal.cpp;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The codecs of the standard containers. A copy keeps the order that C++ has. */
@SuppressWarnings("NullAway")
public final class Containers {
    static final String NO_NULL = "null stands where C++ needs a value";

    private Containers() {}

    public static <T> Codec<List<T>> list(Codec<T> element) {
        return collection(element, ArrayList::new);
    }

    public static <T> Codec<Set<T>> set(Codec<T> element, boolean isSorted) {
        return collection(element, isSorted ? TreeSet::new : LinkedHashSet::new);
    }

    public static <K, V> Codec<Map<K, V>> map(Codec<K> key, Codec<V> value, boolean isSorted) {
        Codec<Collection<Map.Entry<K, V>>> entries = collection(pair(key, value), ArrayList::new);
        return new Codec<>(
                (call, map) ->
                        entries.write(call, Objects.requireNonNull(map, NO_NULL).entrySet()),
                call -> {
                    Map<K, V> map = isSorted ? new TreeMap<>() : new LinkedHashMap<>();
                    Collection<Map.Entry<K, V>> all = entries.read(call);
                    all.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
                    requireAll(map.size(), all.size());
                    return map;
                });
    }

    public static <K, V> Codec<Map.Entry<K, V>> pair(Codec<K> key, Codec<V> value) {
        return new Codec<>(
                (call, entry) -> {
                    key.write(call, Objects.requireNonNull(entry, NO_NULL).getKey());
                    value.write(call, entry.getValue());
                },
                call -> new AbstractMap.SimpleImmutableEntry<>(key.read(call), value.read(call)));
    }

    public static <T> Codec<Optional<T>> optional(Codec<T> value) {
        Codec<T> nullable = nullable(value);
        return new Codec<>(
                (call, optional) -> nullable.write(
                        call, Objects.requireNonNull(optional, NO_NULL).orElse(null)),
                call -> Optional.ofNullable(nullable.read(call)));
    }

    public static <T> Codec<T> nullable(Codec<T> value) {
        return new Codec<>(
                (call, present) -> {
                    call.out().word(present == null ? 0 : 1);
                    if (present != null) {
                        value.write(call, present);
                    }
                },
                call -> call.in.word() == 0 ? null : value.read(call));
    }

    /** For an array that stands for a pointer or a reference. C++ gets an empty value for a null element. */
    public static <T> Codec<T[]> cells(Codec<T> element, T[] empty) {
        Codec<List<T>> list = list(nullable(element));
        return new Codec<>(
                (call, cells) -> list.write(call, Arrays.asList(Objects.requireNonNull(cells, NO_NULL))),
                call -> list.read(call).toArray(empty));
    }

    /** Puts what C++ has left in place of an argument's contents. An object that it did not replace stays the same in Java. */
    public static <T> void update(T[] cells, T[] now) {
        for (int i = 0; cells != null && i < cells.length; i++) {
            if (!isBorrowedFrom(now[i], cells[i])) {
                cells[i] = now[i];
            }
        }
    }

    /** Gives up the share that C++ has handed back for an argument which Java passed as a plain object. */
    public static void discard(CppObject[] now, CppObject argument) {
        if (now[0] != null && now[0] != argument && now[0].peer == null) {
            now[0].close();
        }
    }

    /** One that is unchanged may be immutable. */
    public static <T> void update(Collection<T> collection, Collection<T> now) {
        if (collection != null && (hasObjects(now) || !Arrays.deepEquals(now.toArray(), collection.toArray()))) {
            if (collection instanceof List && collection.size() == now.size()) {
                // A list of a fixed size allows this.
                Iterator<T> next = now.iterator();
                ((List<T>) collection).replaceAll(before -> next.next());
            } else {
                collection.clear();
                collection.addAll(now);
            }
        }
    }

    public static <K, V> void update(Map<K, V> map, Map<K, V> now) {
        if (map != null && (hasObjects(now.values()) || !now.equals(map))) {
            map.clear();
            map.putAll(now);
        }
    }

    /** Their {@code equals} is C++'s, and need not compare everything. */
    private static boolean hasObjects(Collection<?> values) {
        return values.stream().anyMatch(CppObject.class::isInstance);
    }

    private static boolean isBorrowedFrom(Object now, Object before) {
        if (!(now instanceof CppObject && before instanceof CppObject)) {
            return false;
        }
        CppObject pointer = (CppObject) now;
        CppObject original = (CppObject) before;
        return pointer.life == null && original.isOpen() && original.address(pointer.depth) == pointer.address;
    }

    private static void requireAll(int kept, long count) {
        if (kept != count) {
            throw new IllegalStateException("C++ has given " + count + " keys, of which Java can tell only " + kept
                    + " apart. If they are not UTF-8, call the method whose name ends in Bytes.");
        }
    }

    private static <T, C extends Collection<T>> Codec<C> collection(Codec<T> element, Supplier<C> maker) {
        return new Codec<>(
                (call, all) -> {
                    // The count must be that of the elements, whatever another thread does to the collection.
                    List<T> fixed = new ArrayList<>(Objects.requireNonNull(all, NO_NULL));
                    call.out().word(fixed.size());
                    fixed.forEach(each -> element.write(call, each));
                },
                call -> {
                    C all = maker.get();
                    long count = call.in.word();
                    for (long left = count; left > 0; left--) {
                        all.add(element.read(call));
                    }
                    requireAll(all.size(), count);
                    return all;
                });
    }
}
