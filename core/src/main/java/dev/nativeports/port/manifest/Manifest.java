package dev.nativeports.port.manifest;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@code vcpkg.json}.
 *
 * @param name empty for a project that states none
 * @param version absent only in a project
 * @param features by name; {@link #CORE} holds the manifest's own description, dependencies and {@code supports}
 * @param overrides they count only in a project
 */
public record Manifest(
        String name,
        @Nullable SchemedVersion version,
        @Nullable String license,
        @Nullable String homepage,
        Map<String, Feature> features,
        List<Dependency.FeatureRequest> defaultFeatures,
        Map<String, Version> overrides) {

    public static final String FILE_NAME = "vcpkg.json";
    /** The key that names the port of another registry which this one is a copy of. */
    public static final String FORKED_FROM = "$forked-from";

    public static final String CORE = "core";

    /** A part of a port that can be asked for. */
    public record Feature(String description, List<Dependency> dependencies, PlatformExpression supports) {}

    /** A port with no features but its core. */
    public static Manifest ofCore(
            String name,
            @Nullable SchemedVersion version,
            @Nullable String license,
            @Nullable String homepage,
            String description,
            List<Dependency> dependencies) {
        Feature core = new Feature(description, dependencies, PlatformExpression.ALWAYS);
        return new Manifest(name, version, license, homepage, Map.of(CORE, core), List.of(), Map.of());
    }

    public Feature core() {
        return Objects.requireNonNull(features.get(CORE));
    }

    /** The version of a port, which always has one. */
    public SchemedVersion portVersion() {
        return Objects.requireNonNull(version);
    }

    /** Refuses a port that lies in the folder for another name. */
    public void requireName(String expected, Path folder) {
        if (!name.equals(expected)) {
            throw new PortException(ErrorKind.INVALID_MANIFEST, "the port in " + folder + " is named " + name)
                    .hint("give the folder and the port the same name");
        }
    }
}
