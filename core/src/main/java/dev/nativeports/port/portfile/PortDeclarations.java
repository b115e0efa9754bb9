package dev.nativeports.port.portfile;

import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a port's manifest declares and its portfile may refer to, as far as the manifest can be read.
 *
 * @param dependencies those of the core and of every feature
 */
public record PortDeclarations(
        Path folder,
        Set<String> features,
        Set<String> dependencies,
        @Nullable String version) {
    public static final String FEATURE = "a feature in vcpkg.json";
    public static final String DEPENDENCY = "a dependency in vcpkg.json";

    public static PortDeclarations of(Path folder, JsonValue manifest) {
        Set<String> features = JsonPaths.select(manifest, "features").stream()
                .flatMap(all -> JsonPaths.members(all).keySet().stream())
                .collect(Collectors.toSet());
        Set<String> dependencies = Stream.of("dependencies.*", "features.*.dependencies.*")
                .flatMap(item -> Stream.of(item, item + ".name"))
                .flatMap(path -> JsonPaths.texts(manifest, path).stream())
                .collect(Collectors.toSet());
        Optional<String> version = Stream.of("version", "version-semver")
                .flatMap(key -> JsonPaths.texts(manifest, key).stream())
                .findFirst();
        return new PortDeclarations(folder, features, dependencies, version.orElse(null));
    }

    public void requireFile(JsonValue name, Findings findings) {
        if (!new File(folder.toFile(), name.string()).isFile()) {
            PortException finding = findings.at(name, "the port has no file " + JsonValue.quote(name.string()));
            String[] present = folder.toFile().list();
            Nearest.hint(name.string(), present == null ? List.of() : List.of(present), "\"")
                    .ifPresent(finding::hint);
        }
    }
}
