package dev.nativeports.format.json;

import java.util.List;
import java.util.Map;

/** Puts values that were read into new containers. They keep their places, so a part of a file can be checked alone. */
public final class JsonExcerpts {
    private JsonExcerpts() {}

    public static JsonValue object(String origin, Map<String, JsonValue> members) {
        return new JsonValue(JsonValue.Type.OBJECT, JsonValue.Place.top(origin), "", List.of(), members);
    }

    public static JsonValue array(String origin, List<JsonValue> items) {
        return new JsonValue(JsonValue.Type.ARRAY, JsonValue.Place.top(origin), "", items, Map.of());
    }
}
