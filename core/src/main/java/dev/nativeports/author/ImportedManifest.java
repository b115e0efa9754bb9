package dev.nativeports.author;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.Request;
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
    private final AvailablePorts neighbours;
    private final Set<String> tools = new TreeSet<>();
    private final Set<String> unknown = new TreeSet<>();
    private final List<Request> required = new ArrayList<>();
    private final Map<String, Object> members;

    ImportedManifest(Path file, String name, AvailablePorts neighbours) {
        JsonValue top = Json.tree(file);
        this.original = ManifestReader.project(top).name();
        this.name = name;
        this.neighbours = neighbours;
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

    Map<String, Object> members() {
        return members;
    }

    /** The ports that the core depends on. */
    List<Request> required() {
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

    private Map<String, Object> withDependencies(JsonValue object, List<Request> requests) {
        Map<String, Object> copy = new LinkedHashMap<>(object.members());
        List<Object> kept = new ArrayList<>();
        for (JsonValue item : object.itemsOf("dependencies")) {
            Request request = ManifestDependencies.request(item);
            Map<String, Object> edge = item.isObject() ? new LinkedHashMap<>(item.members()) : new LinkedHashMap<>();
            // It names an entry of vcpkg's version files, which other registries need not have.
            edge.remove("version>=");
            edge.put("name", request.name().equals(original) ? name : request.name());
            if (ManifestDependencies.isHost(item) || request.name().startsWith("vcpkg-")) {
                tools.add(request.name());
            } else if (request.name().equals(original)) {
                kept.add(edge);
            } else if (ManifestDependencies.obstacle(request, neighbours).isEmpty()) {
                kept.add(edge);
                requests.add(request);
            } else {
                unknown.add(request.name());
            }
        }
        copy.put("dependencies", kept);
        return copy;
    }
}
