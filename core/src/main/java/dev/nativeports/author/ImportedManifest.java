package dev.nativeports.author;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A {@code vcpkg.json} that was written for vcpkg, cut down to what can be resolved here. */
final class ImportedManifest {
    private final String original;
    private final String name;
    private final AvailablePorts available;
    private final Set<String> tools = new TreeSet<>();
    private final Set<String> unknown = new TreeSet<>();
    private final List<Dependency> required = new ArrayList<>();
    private final Map<String, Object> members;

    ImportedManifest(Path file, String name, AvailablePorts available) {
        JsonValue top = Json.tree(file);
        this.original = ManifestReader.project(top).name();
        this.name = name;
        this.available = available;
        members = withDependencies(top, required);
        members.keySet().removeAll(List.of("overrides", "builtin-baseline", "configuration", "vcpkg-configuration"));
        members.values().removeIf(value -> value instanceof JsonValue read && read.isNull());
        top.find("features").ifPresent(features -> {
            Map<String, Object> kept = new TreeMap<>();
            features.members().forEach((feature, body) -> kept.put(feature, withDependencies(body, new ArrayList<>())));
            members.put("features", kept);
        });
        if (!unknown.isEmpty()) {
            members.put("$omitted-dependencies", unknown);
        }
    }

    JsonValue json() {
        return Json.treeOf(members, "the new " + Manifest.FILE_NAME);
    }

    /** The ports that the core depends on. */
    List<Dependency> required() {
        return required;
    }

    /** What was left out, in words. */
    List<String> omissions() {
        List<String> lines = new ArrayList<>();
        if (!tools.isEmpty()) {
            lines.add("the host tools " + String.join(", ", tools) + ", which serve vcpkg's own builds");
        }
        if (!unknown.isEmpty()) {
            lines.add("the dependencies that no registry here supplies: " + String.join(", ", unknown));
        }
        return lines;
    }

    private Map<String, Object> withDependencies(JsonValue object, List<Dependency> supplied) {
        Map<String, Object> copy = new LinkedHashMap<>(object.members());
        List<Object> kept = new ArrayList<>();
        for (JsonValue item : object.itemsOf("dependencies")) {
            Dependency dependency = ManifestReader.dependency(item);
            Map<String, Object> edge = item.isObject() ? new LinkedHashMap<>(item.members()) : new LinkedHashMap<>();
            // It names an entry of vcpkg's version files, which other registries need not have.
            edge.remove("version>=");
            edge.put("name", dependency.name().equals(original) ? name : dependency.name());
            if (dependency.host() || dependency.name().startsWith("vcpkg-")) {
                tools.add(dependency.name());
            } else if (dependency.name().equals(original)) {
                kept.add(edge);
            } else if (available.obstacle(dependency).isEmpty()) {
                kept.add(edge);
                supplied.add(dependency);
            } else {
                unknown.add(dependency.name());
            }
        }
        copy.put("dependencies", kept);
        return copy;
    }
}
