package dev.nativeports.bind.emit;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Layout;

/**
 * One platform's numbers, as {@link Layout} reads them. A name holds the types that the code relies on, so that it matches
 * another platform's only if the same code works there.
 */
final class PlatformNumbers {
    private final Map<String, Integer> indexes;
    private final Map<String, String> values = new HashMap<>();
    private final StringBuilder unindexed = new StringBuilder();

    /** The platforms of one build share {@code indexes}, since they share the classes. */
    PlatformNumbers(Map<String, Integer> indexes) {
        this.indexes = indexes;
    }

    /** The place of a number that is of use only where the library has these symbols. */
    int index(String name, long value, Collection<String> symbols) {
        values.putIfAbsent(
                name, value + symbols.stream().map(symbol -> " " + symbol).collect(Collectors.joining()));
        return indexes.computeIfAbsent(name, key -> indexes.size());
    }

    /** The Java expression for a number. */
    String of(String name, long value) {
        return "Jni.number(" + index(name, value, List.of()) + ")";
    }

    String ofInt(String name, int value) {
        return "(int) " + of(name, value);
    }

    /** Notes a constant, so that another build's can be compared with it. */
    void constant(String name, Object value) {
        long bits = value instanceof Float || value instanceof Double
                ? Double.doubleToLongBits(((Number) value).doubleValue())
                : value instanceof Number integer ? integer.longValue() : value.hashCode();
        unindexed.append(Layout.CONSTANT + name + "=" + bits + "\n");
    }

    /** How many lines come before the constants. */
    int indexed() {
        return indexes.size();
    }

    /** Call it when every platform of the build has been written. */
    String text() {
        StringBuilder text = new StringBuilder(Layout.HEADER + "\n");
        indexes.keySet()
                .forEach(name ->
                        text.append(name + "=" + values.getOrDefault(name, String.valueOf(Layout.MISSING)) + "\n"));
        return text.append(unindexed).toString();
    }
}
