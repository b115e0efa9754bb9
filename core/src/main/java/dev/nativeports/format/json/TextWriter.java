package dev.nativeports.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Writes records, maps, collections and scalars as JSON, one value to a line, the same on every platform. */
final class TextWriter {
    private final StringBuilder out = new StringBuilder();

    private TextWriter() {}

    static String write(Object value) {
        TextWriter writer = new TextWriter();
        writer.value(value, 0);
        return writer.out.append('\n').toString();
    }

    private void value(@Nullable Object value, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Path || value instanceof URI) {
            string(value.toString());
        } else if (value instanceof Enum<?> constant) {
            string(Json.id(constant));
        } else if (value instanceof Map<?, ?> map) {
            object(map, depth);
        } else if (value instanceof Collection<?> items) {
            array(items, depth);
        } else if (value instanceof Record) {
            object(components(value), depth);
        } else if (value instanceof JsonValue read) {
            value(read.isObject() ? read.members() : read.isArray() ? read.items() : read.plain(), depth);
        } else {
            throw new IllegalArgumentException(value.getClass() + " cannot be written as JSON");
        }
    }

    private void object(Map<?, ?> map, int depth) {
        List<Map.Entry<?, ?>> members = new ArrayList<>(map.entrySet());
        // Map.of changes its order from run to run.
        if (!(map instanceof LinkedHashMap
                || map instanceof SortedMap
                || map.getClass().getName().contains("Unmodifiable"))) {
            members.sort(Comparator.comparing(member -> String.valueOf(member.getKey())));
        }
        out.append('{');
        int written = 0;
        for (Map.Entry<?, ?> member : members) {
            if (member.getValue() != null) {
                line(written++ > 0, depth + 1);
                string(String.valueOf(member.getKey()));
                out.append(": ");
                value(member.getValue(), depth + 1);
            }
        }
        close('}', written, depth);
    }

    private void array(Collection<?> items, int depth) {
        out.append('[');
        int written = 0;
        for (Object item : items) {
            line(written++ > 0, depth + 1);
            value(item, depth + 1);
        }
        close(']', written, depth);
    }

    private void close(char bracket, int written, int depth) {
        if (written > 0) {
            line(false, depth);
        }
        out.append(bracket);
    }

    private void line(boolean comma, int depth) {
        out.append(comma ? ",\n" : "\n").append("  ".repeat(depth));
    }

    private void string(String text) {
        JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
        out.append('"');
    }

    private static Map<String, @Nullable Object> components(Object record) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                members.put(Json.key(component), accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(component + " cannot be written as JSON", e);
            }
        }
        return members;
    }
}
