package dev.nativeports.port.portfile;

import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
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

    /** A built-in port's folder is inside a jar. */
    private boolean isFile(String name) {
        try {
            return Files.isRegularFile(folder.resolve(name));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    public void requireFile(JsonValue name, Findings findings) {
        if (!isFile(name.string())) {
            PortException finding = findings.at(name, "the port has no file " + JsonValue.quote(name.string()));
            String[] present = folder.getFileSystem().equals(FileSystems.getDefault())
                    ? folder.toFile().list()
                    : null;
            Nearest.hint(name.string(), present == null ? List.of() : List.of(present), "\"")
                    .ifPresent(finding::hint);
        }
    }
}
