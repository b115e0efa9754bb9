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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes records, maps, collections and scalars as JSON, one value to a line, the same on every platform. */
final class TextWriter {
    private static final String STEP = "  ";

    /** Of each record, by key. */
    private static final ClassValue<Map<String, Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            Map<String, Method> accessors = new LinkedHashMap<>();
            for (RecordComponent component : type.getRecordComponents()) {
                component.getAccessor().setAccessible(true);
                accessors.put(Json.key(component), component.getAccessor());
            }
            return accessors;
        }
    };

    private TextWriter() {}

    /** The value, for a place on a line that starts with {@code indent}. */
    static String write(@Nullable Object value, String indent) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            return String.valueOf(value);
        } else if (value instanceof CharSequence || value instanceof Path || value instanceof URI) {
            return quoted(value.toString());
        } else if (value instanceof Enum<?> constant) {
            return quoted(Json.id(constant));
        } else if (value instanceof Map<?, ?> map) {
            return object(map, indent);
        } else if (value instanceof Collection<?> items) {
            return enclosed("[", items.stream().map(item -> write(item, indent + STEP)), "]", indent);
        } else if (value instanceof Record) {
            return object(components(value), indent);
        } else if (value instanceof JsonValue read) {
            return write(read.isObject() ? read.members() : read.isArray() ? read.items() : read.plain(), indent);
        }
        throw new IllegalArgumentException(value.getClass() + " cannot be written as JSON");
    }

    private static String object(Map<?, ?> map, String indent) {
        List<Map.Entry<?, ?>> members = new ArrayList<>(map.entrySet());
        // Map.of changes its order from run to run.
        if (!(map instanceof LinkedHashMap
                || map instanceof SortedMap
                || map.getClass().getName().contains("Unmodifiable"))) {
            members.sort(Comparator.comparing(member -> String.valueOf(member.getKey())));
        }
        Stream<String> lines = members.stream()
                .filter(member -> member.getValue() != null)
                .map(member ->
                        quoted(String.valueOf(member.getKey())) + ": " + write(member.getValue(), indent + STEP));
        return enclosed("{", lines, "}", indent);
    }

    private static String enclosed(String open, Stream<String> lines, String close, String indent) {
        String inside = lines.map(line -> "\n" + indent + STEP + line).collect(Collectors.joining(","));
        return open + (inside.isEmpty() ? "" : inside + "\n" + indent) + close;
    }

    private static String quoted(String text) {
        return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
    }

    private static Map<String, @Nullable Object> components(Object record) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        ACCESSORS.get(record.getClass()).forEach((key, accessor) -> {
            try {
                members.put(key, accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(accessor + " cannot be written as JSON", e);
            }
        });
        return members;
    }
}
