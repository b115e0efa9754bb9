package dev.nativeports.format.json;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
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
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Writes records, maps, collections and scalars as JSON, one value to a line, the same on every platform. */
final class JsonWriter {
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
            JsonPropertyOrder order = type.getAnnotation(JsonPropertyOrder.class);
            if (order == null) {
                return accessors;
            }
            Map<String, Method> ordered = new LinkedHashMap<>();
            for (String key : order.value()) {
                ordered.put(key, Objects.requireNonNull(accessors.get(key), key));
            }
            ordered.putAll(accessors);
            return ordered;
        }
    };

    private final StringBuilder out = new StringBuilder();

    /** Given a component's key and value, whether to write it. */
    private final BiPredicate<String, Object> written;

    private JsonWriter(BiPredicate<String, Object> written) {
        this.written = written;
    }

    /** The value, for a place on a line that starts with {@code indent}. */
    static String write(@Nullable Object value, String indent) {
        return write(value, indent, (key, component) -> true);
    }

    /** The same, with only those components of records that {@code written} accepts. */
    static String write(@Nullable Object value, String indent, BiPredicate<String, Object> written) {
        JsonWriter writer = new JsonWriter(written);
        writer.value(value, indent);
        return writer.out.toString();
    }

    private void value(@Nullable Object value, String indent) {
        if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value);
        } else if (value instanceof CharSequence
                || value instanceof JsonString
                || value instanceof Path
                || value instanceof URI) {
            quoted(value.toString());
        } else if (value instanceof Enum<?> constant) {
            quoted(Json.id(constant));
        } else if (value instanceof Map<?, ?> map) {
            object(map, indent);
        } else if (value instanceof Collection<?> items) {
            array(items, indent);
        } else if (value instanceof Record) {
            object(components(value), indent);
        } else if (value instanceof JsonValue read) {
            value(read.isObject() ? read.members() : read.isArray() ? read.items() : read.plain(), indent);
        } else {
            throw new IllegalArgumentException(value.getClass() + " cannot be written as JSON");
        }
    }

    private void object(Map<?, ?> map, String indent) {
        List<Map.Entry<?, ?>> members = new ArrayList<>(map.entrySet());
        // Map.of changes its order from run to run.
        if (!(map instanceof LinkedHashMap
                || map instanceof SortedMap
                || map.getClass().getName().contains("Unmodifiable"))) {
            members.sort(Comparator.comparing(member -> String.valueOf(member.getKey())));
        }
        String inner = indent + STEP;
        int start = out.append('{').length();
        for (Map.Entry<?, ?> member : members) {
            if (member.getValue() != null) {
                nextLine(start, inner);
                quoted(String.valueOf(member.getKey()));
                out.append(": ");
                value(member.getValue(), inner);
            }
        }
        close(start, indent, '}');
    }

    private void array(Collection<?> items, String indent) {
        String inner = indent + STEP;
        int start = out.append('[').length();
        for (Object item : items) {
            nextLine(start, inner);
            value(item, inner);
        }
        close(start, indent, ']');
    }

    /** {@code start} is where the text within the brackets began. */
    private void nextLine(int start, String indent) {
        out.append(out.length() > start ? ",\n" : "\n").append(indent);
    }

    private void close(int start, String indent, char bracket) {
        out.append(out.length() > start ? "\n" + indent : "").append(bracket);
    }

    private void quoted(String text) {
        JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
        out.append('"');
    }

    private Map<String, @Nullable Object> components(Object record) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        ACCESSORS.get(record.getClass()).forEach((key, accessor) -> {
            try {
                Object value = accessor.invoke(record);
                if (value != null && written.test(key, value)) {
                    members.put(key, value);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(accessor + " cannot be written as JSON", e);
            }
        });
        return members;
    }
}
