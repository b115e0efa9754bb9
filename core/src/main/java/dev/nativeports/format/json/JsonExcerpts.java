package dev.nativeports.format.json;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts values that were read into new containers. They keep their places, so a part of a file can be checked alone. */
public final class JsonExcerpts {
    private JsonExcerpts() {}

    public static JsonValue object(String origin, Map<String, JsonValue> members) {
        return new JsonValue(JsonValue.Type.OBJECT, JsonValue.Place.top(origin), "", List.of(), members);
    }

    /** {@code over} laid over {@code base}: objects are merged by key, arrays are joined, null removes a key, and anything else replaces what is there. */
    public static JsonValue merged(JsonValue base, JsonValue over) {
        if (base.isObject() && over.isObject()) {
            Map<String, JsonValue> members = new LinkedHashMap<>(base.members());
            over.members().forEach((key, value) -> members.merge(key, value, JsonExcerpts::merged));
            members.values().removeIf(JsonValue::isNull);
            return new JsonValue(JsonValue.Type.OBJECT, over.place(), "", List.of(), members);
        } else if (base.isArray() && over.isArray()) {
            return new JsonValue(
                    JsonValue.Type.ARRAY,
                    over.place(),
                    "",
                    Stream.concat(base.items().stream(), over.items().stream()).toList(),
                    Map.of());
        }
        return over;
    }

    public static JsonValue array(String origin, List<JsonValue> items) {
        return new JsonValue(JsonValue.Type.ARRAY, JsonValue.Place.top(origin), "", items, Map.of());
    }
}
