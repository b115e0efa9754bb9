package dev.nativeports.format.json;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Selects values in JSON by a dotted path. Values of the wrong type are skipped, since {@link ShapeCheck} reports
 * those.
 */
public final class JsonPaths {
    private JsonPaths() {}

    /** The values at a path of keys, in which {@code *} is every item or member. */
    public static List<JsonValue> select(JsonValue from, String path) {
        List<JsonValue> values = List.of(from);
        for (String step : path.split("[.]", -1)) {
            values = values.stream()
                    .flatMap(value -> step.equals("*")
                            ? (value.isArray() ? value.items() : members(value).values()).stream()
                            : Stream.ofNullable(members(value).get(step)))
                    .filter(value -> !value.isNull())
                    .toList();
        }
        return values;
    }

    public static List<JsonValue> strings(JsonValue from, String path) {
        return select(from, path).stream().filter(JsonValue::isString).toList();
    }

    public static List<String> texts(JsonValue from, String path) {
        return strings(from, path).stream().map(JsonValue::string).toList();
    }

    /** Whether a key has a value, and not an empty array. */
    public static boolean has(JsonValue object, String path) {
        return select(object, path).stream()
                .anyMatch(value -> !value.isArray() || !value.items().isEmpty());
    }

    /** An object's members, without comments. */
    public static Map<String, JsonValue> members(JsonValue value) {
        Map<String, JsonValue> members = new LinkedHashMap<>(value.isObject() ? value.members() : Map.of());
        members.remove("$comment");
        return members;
    }
}
