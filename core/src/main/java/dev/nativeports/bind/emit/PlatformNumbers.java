package dev.nativeports.bind.emit;

import java.util.HashMap;
import java.util.Map;
import nativeports.runtime.Layout;

/**
 * Every number of the generated code that can differ between platforms, as {@link Layout} reads them. A name holds the
 * types that the code relies on, so that it matches another platform's only if the same code works there.
 */
final class PlatformNumbers {
    private final Map<String, Integer> indexes = new HashMap<>();
    private final StringBuilder lines = new StringBuilder();
    private final StringBuilder constants = new StringBuilder();

    int index(String name, long value) {
        return indexes.computeIfAbsent(name, key -> {
            lines.append(name).append('=').append(value).append('\n');
            return indexes.size();
        });
    }

    /** The Java expression for a number. */
    String of(String name, long value) {
        return "Jni.number(" + index(name, value) + ")";
    }

    String ofInt(String name, int value) {
        return "(int) " + of(name, value);
    }

    void constant(String name, Number value) {
        long bits = value instanceof Float || value instanceof Double
                ? Double.doubleToLongBits(value.doubleValue())
                : value.longValue();
        constants.append(Layout.CONSTANT).append(name).append('=').append(bits).append('\n');
    }

    String text() {
        return Layout.HEADER + "\n" + lines + constants;
    }
}
