package dev.nativeports.port.manifest;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.spdx.LicenseExpression;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads {@code vcpkg.json} as strictly as vcpkg does. */
public final class ManifestReader {
    private static final Set<String> KEYS = VersionFields.keysWith(
            "name",
            "description",
            "summary",
            "maintainers",
            "contacts",
            "homepage",
            "documentation",
            "license",
            "supports",
            "dependencies",
            "features",
            "default-features",
            "overrides",
            "builtin-baseline",
            "configuration",
            "vcpkg-configuration");
    private static final Set<String> FEATURE_KEYS = Set.of("description", "dependencies", "supports", "license");
    private static final Set<String> DEPENDENCY_KEYS =
            Set.of("name", "features", "default-features", "host", "platform", "version>=");
    private static final Set<String> REQUEST_KEYS = Set.of("name", "platform");
    private static final Set<String> OVERRIDE_KEYS = VersionFields.keysWith("name");

    private ManifestReader() {}

    /** A port's manifest, which must have a name and a version. */
    public static Manifest port(Path file) {
        JsonValue top = Json.tree(file).allowOnly(KEYS);
        return manifest(top, name(top.require("name")), VersionFields.required(top));
    }

    public static Manifest project(JsonValue top) {
        top.allowOnly(KEYS);
        return manifest(top, top.find("name").map(ManifestReader::name).orElse(""), VersionFields.optional(top));
    }

    private static Manifest manifest(JsonValue top, String name, @Nullable SchemedVersion version) {
        Map<String, Manifest.Feature> features = new TreeMap<>();
        features.put(Manifest.CORE, feature(top));
        JsonValue defined = top.members().get("features");
        if (defined != null) {
            for (Map.Entry<String, JsonValue> entry : defined.members().entrySet()) {
                JsonValue feature = entry.getValue();
                checkName(entry.getKey(), feature);
                feature.allowOnly(FEATURE_KEYS).require("description");
                license(feature);
                features.put(entry.getKey(), feature(feature));
            }
        }
        // These are not used, but a wrong type in them is still an error.
        lines(top, "summary");
        top.stringOf("documentation");
        top.stringOf("builtin-baseline");
        for (String key : List.of("contacts", "configuration", "vcpkg-configuration")) {
            top.find(key).ifPresent(JsonValue::members);
        }
        return new Manifest(
                name,
                version,
                license(top),
                top.stringOf("homepage"),
                lines(top, "maintainers"),
                features,
                requests(top.itemsOf("default-features")),
                overrides(top));
    }

    private static Manifest.Feature feature(JsonValue object) {
        List<Dependency> dependencies = new ArrayList<>();
        for (JsonValue dependency : object.itemsOf("dependencies")) {
            dependencies.add(dependency(dependency));
        }
        return new Manifest.Feature(
                String.join("\n", lines(object, "description")), dependencies, expression(object, "supports"));
    }

    private static Dependency dependency(JsonValue value) {
        if (!value.isObject()) {
            return Dependency.on(name(value), List.of());
        }
        Map<String, JsonValue> members = value.allowOnly(DEPENDENCY_KEYS).members();
        JsonValue defaults = members.get("default-features");
        JsonValue host = members.get("host");
        JsonValue minimum = members.get("version>=");
        return new Dependency(
                name(value.require("name")),
                requests(value.itemsOf("features")),
                defaults == null || defaults.bool(),
                host != null && host.bool(),
                expression(value, "platform"),
                minimum == null ? null : VersionFields.withHash(minimum));
    }

    private static List<Dependency.FeatureRequest> requests(List<JsonValue> items) {
        List<Dependency.FeatureRequest> requests = new ArrayList<>();
        for (JsonValue item : items) {
            JsonValue name = item.isObject() ? item.allowOnly(REQUEST_KEYS).require("name") : item;
            if (name.string().equals(Manifest.CORE) || name.string().equals("default")) {
                throw name.error("\"" + name.string() + "\" cannot be listed as a feature")
                        .hint("a dependency turns its default features on or off with \"default-features\"");
            }
            requests.add(new Dependency.FeatureRequest(
                    name(name), item.isObject() ? expression(item, "platform") : PlatformExpression.ALWAYS));
        }
        return requests;
    }

    private static Map<String, Version> overrides(JsonValue top) {
        Map<String, Version> overrides = new TreeMap<>();
        for (JsonValue override : top.itemsOf("overrides")) {
            String name = name(override.allowOnly(OVERRIDE_KEYS).require("name"));
            if (overrides.put(name, VersionFields.override(override)) != null) {
                throw override.error(name + " already has an override").hint("keep one of them");
            }
        }
        return overrides;
    }

    private static PlatformExpression expression(JsonValue object, String key) {
        String text = object.stringOf(key);
        try {
            return text == null ? PlatformExpression.ALWAYS : PlatformExpression.parse(text);
        } catch (IllegalArgumentException e) {
            throw object.require(key)
                    .error(JsonValue.quote(String.valueOf(text)) + " is not a platform expression")
                    .evidence(String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable String license(JsonValue object) {
        JsonValue license = object.members().get("license");
        if (license == null || license.isNull()) {
            return null;
        }
        if (!LicenseExpression.isValid(license.string())) {
            throw license.error(JsonValue.quote(license.string()) + " is not an SPDX licence expression")
                    .hint("write one such as \"MIT\" or \"Apache-2.0 OR BSD-3-Clause\", or null");
        }
        return license.string();
    }

    /** A string, or an array of them. */
    private static List<String> lines(JsonValue object, String key) {
        JsonValue value = object.members().get(key);
        List<String> lines = new ArrayList<>();
        if (value != null) {
            for (JsonValue line : value.isArray() ? value.items() : List.of(value)) {
                lines.add(line.string());
            }
        }
        return List.copyOf(lines);
    }

    private static String name(JsonValue value) {
        checkName(value.string(), value);
        return value.string();
    }

    private static void checkName(String name, JsonValue place) {
        if (!PortNames.isValid(name)) {
            throw place.error(JsonValue.quote(name) + " is not a valid name").hint(PortNames.advice(name));
        }
    }
}
