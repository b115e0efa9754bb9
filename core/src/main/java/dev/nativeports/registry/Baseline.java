package dev.nativeports.registry;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One named baseline. A port's line is interpreted only when that port is asked for. */
final class Baseline {
    private final Map<String, JsonValue> ports;

    Baseline(Path file, String name, String registry) {
        if (!Files.isRegularFile(file)) {
            throw new PortException(ErrorKind.NO_REGISTRY, registry + " has no index")
                    .evidence("neither versions/baseline.json nor registry-index/baseline.json is there")
                    .hint("check its location; nativeports:add-version makes the index, and overlayPorts needs none");
        }
        JsonValue top = Json.tree(file);
        this.ports = top.find(name)
                .orElseThrow(() -> new PortException(
                                ErrorKind.NOT_IN_BASELINE, registry + " has no baseline named '" + name + "'")
                        .evidence("its baselines: "
                                + String.join(", ", top.members().keySet()))
                        .hint("set the registry's \"baseline\" to one of them"))
                .members();
    }

    Set<String> ports() {
        return ports.keySet().stream().filter(PortNames::isValid).collect(Collectors.toCollection(TreeSet::new));
    }

    Optional<Version> of(String port) {
        JsonValue stated = ports.get(port);
        return stated == null ? Optional.empty() : Optional.of(IndexFiles.baselineVersion(stated));
    }
}
