package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a project's ports come from. The build file's settings come before those of {@code vcpkg-configuration.json}.
 *
 * @param defaultRegistry absent when the file sets it to null
 */
public record RegistryConfiguration(
        @Nullable RegistrySpec defaultRegistry,
        List<RegistrySpec> registries,
        List<Path> overlayPorts,
        List<Path> overlayTriplets) {

    public static final String FILE_NAME = "vcpkg-configuration.json";

    private static final Set<String> KEYS =
            Set.of("default-registry", "registries", "overlay-ports", "overlay-triplets");

    /** Keys of vcpkg's artifacts, which are not ports. */
    private static final Set<String> ARTIFACT_KEYS =
            Set.of("message", "warning", "error", "settings", "apply", "requires", "demands");

    /** {@code manifest} is the project's {@code vcpkg.json}, if that is in use. */
    public static RegistryConfiguration of(
            Path base, RegistrySettings pom, @Nullable JsonValue manifest, Machine machine, Log log) {

        Function<String, PortException> inBuildFile = problem -> new PortException(
                ErrorKind.INVALID_REQUEST,
                Message.of("a registry in ", Hint.Term.BUILD_FILE, " is not valid: " + problem));
        RegistrySpec defaultRegistry = RegistrySpec.BUILTIN;
        List<RegistrySpec> registries = new ArrayList<>();
        pom.registries().forEach(setting -> registries.add(RegistrySpec.of(setting, false, base, inBuildFile)));
        List<Path> ports = new ArrayList<>(pom.overlayPorts());
        List<Path> triplets = new ArrayList<>();
        JsonValue file = find(base.resolve(FILE_NAME), manifest, machine);
        if (file != null) {
            warnOfUnknownKeys(file, log);
            JsonValue stated = file.members().get("default-registry");
            if (stated != null) {
                defaultRegistry = stated.isNull() ? null : spec(stated, true, base);
            }
            for (JsonValue registry : file.itemsOf("registries")) {
                boolean servesNothing = registry.find("packages")
                        .map(list -> list.items().isEmpty())
                        .orElse(false);
                if (!"artifact".equals(registry.stringOf("kind")) && !servesNothing) {
                    registries.add(spec(registry, false, base));
                }
            }
            file.itemsOf("overlay-ports").forEach(item -> ports.add(path(item, base)));
            file.itemsOf("overlay-triplets").forEach(item -> triplets.add(path(item, base)));
        }
        if (pom.defaultRegistry() != null) {
            defaultRegistry = RegistrySpec.of(pom.defaultRegistry(), true, base, inBuildFile);
        }
        if (manifest != null
                && manifest.members().containsKey("builtin-baseline")
                && defaultRegistry != null
                && defaultRegistry.kind() == RegistrySpec.Kind.BUILTIN) {
            log.warn("\"builtin-baseline\" is ignored: the plugin's version decides the built-in registry's baseline");
        }
        ports.addAll(machine.envPaths("VCPKG_OVERLAY_PORTS"));
        triplets.addAll(machine.envPaths("VCPKG_OVERLAY_TRIPLETS"));
        return new RegistryConfiguration(defaultRegistry, registries, ports, triplets);
    }

    /** The one registry for a name: an exact name beats the longest pattern, which beats the first declared. */
    public Optional<RegistrySpec> registryFor(String port) {
        RegistrySpec best = defaultRegistry;
        int bestLength = -1;
        for (RegistrySpec registry : registries) {
            for (String pattern : registry.packages()) {
                if (pattern.equals(port)) {
                    return Optional.of(registry);
                }
                int length = pattern.length() - 1;
                if (pattern.endsWith("*") && length > bestLength && port.regionMatches(0, pattern, 0, length)) {
                    best = registry;
                    bestLength = length;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The default registry and the others. */
    public List<RegistrySpec> all() {
        return Stream.concat(Stream.ofNullable(defaultRegistry), registries.stream())
                .toList();
    }

    private static @Nullable JsonValue find(Path file, @Nullable JsonValue manifest, Machine machine) {
        JsonValue found = machine.isFile(file) ? Json.tree(file) : null;
        for (String key : List.of("configuration", "vcpkg-configuration")) {
            JsonValue embedded = manifest == null ? null : manifest.members().get(key);
            if (embedded != null && found != null) {
                throw embedded.error("the project is configured twice")
                        .hint("keep one of " + FILE_NAME + ", \"configuration\" and \"vcpkg-configuration\"");
            }
            found = embedded == null ? found : embedded;
        }
        return found;
    }

    /** As in vcpkg, they are no error here. */
    private static void warnOfUnknownKeys(JsonValue file, Log log) {
        file.members().forEach((key, value) -> {
            if (!KEYS.contains(key) && !ARTIFACT_KEYS.contains(key) && !key.startsWith("$")) {
                log.warn(value.error("this unknown key is ignored").what() + Nearest.aside(key, KEYS, "\""));
            }
        });
    }

    private static RegistrySpec spec(JsonValue registry, boolean isDefault, Path base) {
        return RegistrySpec.of(Json.bind(registry, RegistrySetting.class), isDefault, base, registry::error);
    }

    private static Path path(JsonValue item, Path base) {
        return Path.of(RegistrySpec.resolve(base, item.string(), item::error));
    }
}
