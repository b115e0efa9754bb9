package dev.nativeports.format.json;

import java.util.List;
import java.util.Map;

/** Puts values that were read into new containers. They keep their places, so a part of a file can be checked alone. */
public final class JsonExcerpts {
    private JsonExcerpts() {}

    public static JsonValue object(String origin, Map<String, JsonValue> members) {
        return new JsonValue(JsonValue.Type.OBJECT, top(origin), "", List.of(), members);
    }

    public static JsonValue array(String origin, List<JsonValue> items) {
        return new JsonValue(JsonValue.Type.ARRAY, top(origin), "", items, Map.of());
    }

    private static JsonValue.Place top(String origin) {
        return new JsonValue.Place(origin, 1, 1, null, "");
    }
}
