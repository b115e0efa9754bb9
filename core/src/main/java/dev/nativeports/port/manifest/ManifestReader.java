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
    // The first three are in the order in which vcpkg writes them.
    static final List<String> KEYS = List.of(
            "name",
            "version",
            "version-semver",
            "version-date",
            "version-string",
            "port-version",
            "maintainers",
            "contacts",
            "summary",
            "description",
            "homepage",
            "documentation",
            "license",
            "supports",
            "builtin-baseline",
            "dependencies",
            "default-features",
            "features",
            "overrides",
            "configuration",
            "vcpkg-configuration");
    static final List<String> FEATURE_KEYS = List.of("description", "supports", "license", "dependencies");
    static final List<String> DEPENDENCY_KEYS =
            List.of("name", "host", "default-features", "features", "platform", "version>=");
    private static final Set<String> REQUEST_KEYS = Set.of("name", "platform");
    private static final Set<String> OVERRIDE_KEYS = VersionFields.keysWith("name");

    private ManifestReader() {}

    /** A port's manifest, which must have a name and a version. */
    public static Manifest port(Path file) {
        JsonValue top = Json.tree(file).allowOnly(KEYS);
        return manifest(top, name(top.require("name")), VersionFields.required(top));
    }

    /** The manifest in a port's folder. */
    public static Manifest portIn(Path folder) {
        return port(folder.resolve(Manifest.FILE_NAME));
    }

    public static Manifest project(JsonValue top) {
        top.allowOnly(KEYS);
        return manifest(top, top.find("name").map(ManifestReader::name).orElse(""), VersionFields.optional(top));
    }

    private static Manifest manifest(JsonValue top, String name, @Nullable SchemedVersion version) {
        Map<String, Manifest.Feature> features = new TreeMap<>();
        features.put(Manifest.CORE, feature(top));
        top.find("features").map(JsonValue::members).orElse(Map.of()).forEach((key, feature) -> {
            checkName(key, feature);
            feature.allowOnly(FEATURE_KEYS).require("description");
            license(feature);
            features.put(key, feature(feature));
        });
        // Of these only the licence and the home page are used, but a wrong type in any is an error.
        lines(top, "summary");
        top.stringOf("documentation");
        top.stringOf("builtin-baseline");
        for (String key : List.of("contacts", "configuration", "vcpkg-configuration")) {
            top.find(key).ifPresent(JsonValue::members);
        }
        String license = license(top);
        String homepage = top.stringOf("homepage");
        lines(top, "maintainers");
        return new Manifest(
                name, version, license, homepage, features, requests(top.itemsOf("default-features")), overrides(top));
    }

    private static Manifest.Feature feature(JsonValue object) {
        List<Dependency> dependencies = new ArrayList<>();
        for (JsonValue item : object.itemsOf("dependencies")) {
            dependencies.add(dependency(item));
        }
        return new Manifest.Feature(
                String.join("\n", lines(object, "description")),
                List.copyOf(dependencies),
                expression(object, "supports"));
    }

    /** An item of {@code dependencies}. */
    public static Dependency dependency(JsonValue value) {
        if (!value.isObject()) {
            return Dependency.on(name(value), List.of());
        }
        value.allowOnly(DEPENDENCY_KEYS);
        return new Dependency(
                name(value.require("name")),
                requests(value.itemsOf("features")),
                value.find("default-features").map(JsonValue::bool).orElse(true),
                value.find("host").map(JsonValue::bool).orElse(false),
                expression(value, "platform"),
                value.find("version>=").map(VersionFields::withHash).orElse(null));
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
        if (value == null) {
            return List.of();
        }
        return value.isArray() ? value.items().stream().map(JsonValue::string).toList() : List.of(value.string());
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
