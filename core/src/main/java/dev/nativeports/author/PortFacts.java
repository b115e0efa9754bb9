package dev.nativeports.author;

import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.JsonValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a port's manifest declares, as far as it can be read.
 *
 * @param dependencies those of the core and of every feature
 */
record PortFacts(
        Path folder,
        Set<String> features,
        Set<String> dependencies,
        @Nullable String version) {
    static final String FEATURE = "a feature in vcpkg.json";
    static final String DEPENDENCY = "a dependency in vcpkg.json";

    static PortFacts of(Path folder, JsonValue manifest) {
        return new PortFacts(
                folder,
                Findings.select(manifest, "features").stream()
                        .flatMap(all -> Findings.members(all).keySet().stream())
                        .collect(Collectors.toSet()),
                Stream.of(
                                "dependencies.*",
                                "dependencies.*.name",
                                "features.*.dependencies.*",
                                "features.*.dependencies.*.name")
                        .flatMap(path -> Findings.texts(manifest, path).stream())
                        .collect(Collectors.toSet()),
                Stream.of("version", "version-semver")
                        .flatMap(key -> Findings.texts(manifest, key).stream())
                        .findFirst()
                        .orElse(null));
    }

    void requireFile(JsonValue name, Findings findings) {
        if (HeaderGraph.locate(name.string(), List.of(folder)).isEmpty()) {
            PortException finding = findings.at(name, "the port has no file " + JsonValue.quote(name.string()));
            String[] present = folder.toFile().list();
            Nearest.to(name.string(), present == null ? List.of() : List.of(present))
                    .ifPresent(near -> finding.hint("did you mean \"" + near + "\"?"));
        }
    }
}
