package dev.nativeports.port.manifest;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a port's {@code vcpkg.json} in the form of vcpkg's {@code format-manifest}. Expressions stay as written. */
public final class ManifestFormat {
    private ManifestFormat() {}

    /** The standard text of a valid manifest. */
    public static String text(JsonValue manifest) {
        ManifestReader.project(manifest);
        return Json.text(object(manifest, ManifestReader.KEYS));
    }

    private static Map<String, Object> object(JsonValue object, List<String> order) {
        Map<String, Object> members = new LinkedHashMap<>();
        object.members().forEach((key, value) -> {
            if (key.startsWith("$")) {
                members.put(key, value);
            }
        });
        for (String key : order) {
            object.find(key)
                    .filter(value -> !isDefault(key, value))
                    .ifPresent(value -> members.put(key, member(key, value)));
        }
        return members;
    }

    private static boolean isDefault(String key, JsonValue value) {
        Object plain = value.plain();
        return switch (key) {
            case "port-version" -> value.integer() == 0;
            case "host" -> !value.bool();
            case "default-features" -> value.isArray() ? value.items().isEmpty() : value.bool();
            case "dependencies", "features", "overrides", "maintainers" ->
                List.of().equals(plain) || Map.of().equals(plain);
            default -> false;
        };
    }

    private static Object member(String key, JsonValue value) {
        return switch (key) {
            case "description", "summary", "maintainers" ->
                value.isArray() && value.items().size() == 1 ? value.items().get(0) : value;
            case "dependencies", "default-features", "features" ->
                value.isObject() ? features(value) : value.isArray() ? items(value) : value;
            default -> value;
        };
    }

    private static Map<String, Object> features(JsonValue features) {
        Map<String, Object> sorted = new TreeMap<>();
        features.members().forEach((name, feature) -> sorted.put(name, object(feature, ManifestReader.FEATURE_KEYS)));
        return sorted;
    }

    /** Dependencies or feature requests, by name. One that says nothing but its name is written as that name. */
    private static List<Object> items(JsonValue array) {
        List<JsonValue> sorted = new ArrayList<>(array.items());
        sorted.sort(Comparator.comparing(ManifestFormat::name));
        List<Object> items = new ArrayList<>();
        for (JsonValue item : sorted) {
            Map<String, Object> members = item.isObject() ? object(item, ManifestReader.DEPENDENCY_KEYS) : Map.of();
            items.add(members.size() > 1 ? members : name(item));
        }
        return items;
    }

    private static String name(JsonValue item) {
        return (item.isObject() ? item.require("name") : item).string();
    }
}
