package dev.nativeports.port.manifest;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the {@code vcpkg.json} of a new port, which has no features of its own, in the form of {@link ManifestFormat}. */
public final class ManifestWriter {
    private ManifestWriter() {}

    public static String text(Manifest manifest) {
        return text(manifest, null);
    }

    /**
     * Writes a manifest over an existing one, which may have fields and comments that {@link Manifest} does not hold. The
     * name, the version and the licence replace the existing ones. The description and the home page only fill gaps, and
     * the dependencies are added.
     */
    public static String text(Manifest manifest, @Nullable JsonValue existing) {
        if (manifest.features().size() > 1) {
            throw new IllegalArgumentException(manifest.name() + " has features, which cannot be written");
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        List<Object> dependencies = new ArrayList<>();
        if (existing != null) {
            members.putAll(existing.members());
            dependencies.addAll(existing.itemsOf("dependencies"));
        }
        members.put("name", manifest.name());
        SchemedVersion version = manifest.version();
        if (version != null) {
            members.keySet().removeAll(VersionFields.keysWith());
            members.put(version.scheme().key(), version.version().text());
            members.put("port-version", version.version().portVersion());
        }
        if (manifest.license() != null) {
            members.put("license", manifest.license());
        }
        Manifest.Feature core = manifest.core();
        members.putIfAbsent("description", unlessEmpty(core.description()));
        members.putIfAbsent("homepage", manifest.homepage());
        members.putIfAbsent("supports", unlessEmpty(core.supports().toString()));
        core.dependencies().forEach(dependency -> dependencies.add(members(dependency)));
        members.put("dependencies", dependencies);
        return ManifestFormat.text(Json.treeOf(members, "the new " + Manifest.FILE_NAME));
    }

    private static Map<String, @Nullable Object> members(Dependency dependency) {
        Map<String, @Nullable Object> members = named(dependency.name(), dependency.platform());
        members.put("host", dependency.host());
        members.put("default-features", dependency.defaultFeatures());
        members.put(
                "features",
                dependency.features().stream()
                        .map(feature -> named(feature.name(), feature.platform()))
                        .toList());
        members.put(
                "version>=",
                dependency.minimum() == null ? null : dependency.minimum().toString());
        return members;
    }

    private static Map<String, @Nullable Object> named(String name, PlatformExpression platform) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("name", name);
        members.put("platform", unlessEmpty(platform.toString()));
        return members;
    }

    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}
