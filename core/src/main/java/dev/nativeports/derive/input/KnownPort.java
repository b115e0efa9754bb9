package dev.nativeports.derive.input;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.BindingsSpec;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.registry.Registries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The headers and libraries of a registry's port, or of one of its features, by which a derived port's dependency on it
 * is recognised.
 *
 * @param feature absent for the core
 * @param libraries those of the whole port
 * @param dependencies the names of the other ports that it needs
 */
public record KnownPort(
        String name,
        @Nullable String feature,
        List<String> headers,
        Set<String> libraries,
        Set<String> dependencies,
        Portfile portfile) {

    /** Every port that has bindings. One that cannot be read is left for whoever asks for it to hear of. */
    public static List<KnownPort> allIn(Registries registries, Log log) {
        List<KnownPort> all = new ArrayList<>();
        for (String name : registries.names()) {
            try {
                all.addAll(
                        of(registries.overlay(name).orElseGet(() -> registries.load(name, registries.baseline(name)))));
            } catch (PortException e) {
                log.debug("no derived port will depend on " + name + ": " + e.what());
            }
        }
        return all;
    }

    private static List<KnownPort> of(PortRevision port) {
        Path file = port.folder().path().resolve(Portfile.FILE_NAME);
        Portfile portfile = Files.isRegularFile(file) ? Json.read(file, Portfile.class) : null;
        BindingsSpec bindings = portfile == null ? null : portfile.bindings();
        if (portfile == null || bindings == null || bindings.preset() != null) {
            return List.of();
        }
        Manifest manifest = port.manifest();
        Set<String> libraries = new HashSet<>(portfile.probe().libraries());
        libraries.addAll(portfile.probe().stubs().keySet());
        portfile.probe().features().values().forEach(feature -> libraries.addAll(feature.libraries()));
        List<KnownPort> parts = new ArrayList<>();
        List<String> core =
                bindings.headers().isEmpty() ? List.of(portfile.probe().header()) : bindings.headers();
        parts.add(new KnownPort(manifest.name(), null, core, libraries, needs(manifest, Manifest.CORE), portfile));
        bindings.features()
                .forEach((name, feature) -> parts.add(new KnownPort(
                        manifest.name(), name, feature.headers(), libraries, needs(manifest, name), portfile)));
        return parts;
    }

    private static Set<String> needs(Manifest manifest, String feature) {
        return Stream.of(Manifest.CORE, feature)
                .flatMap(name -> Stream.ofNullable(manifest.features().get(name)))
                .flatMap(part -> part.dependencies().stream())
                .map(Dependency::name)
                .filter(name -> !name.equals(manifest.name()))
                .collect(Collectors.toSet());
    }
}
