package dev.nativeports.workflow;

import dev.nativeports.fetch.Transport;
import dev.nativeports.json.Json;
import dev.nativeports.json.JsonValue;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.PortException;
import dev.nativeports.model.PortGraph;
import dev.nativeports.model.Settings;
import dev.nativeports.model.vcpkg.Manifest;
import dev.nativeports.process.Services;
import dev.nativeports.registry.Configuration;
import dev.nativeports.registry.ManifestReader;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Platforms;
import dev.nativeports.resolve.Resolver;
import java.nio.file.Path;
import java.util.Map;

/** From what the project asks for to the port graph. */
public final class Resolution {
    private final Settings settings;
    private final Services services;
    private final Transport transport;

    public Resolution(Settings settings, Services services, Transport transport) {
        this.settings = settings;
        this.services = services;
        this.transport = transport;
    }

    public PortGraph resolve() {
        JsonValue manifest = settings.requests().isEmpty() ? manifest() : null;
        Manifest project = manifest == null ? null : ManifestReader.project(manifest);
        Configuration configuration = Configuration.of(settings, manifest, services.machine(), services.log());
        Registries registries = new Registries(configuration, Map.of(), settings, services, transport);
        Platforms platforms = new Platforms(
                TripletFiles.platform(
                        settings.triplet(), configuration.overlayTriplets(), services.machine(), services.log()),
                TripletFiles.platform(
                        settings.hostTriplet(), configuration.overlayTriplets(), services.machine(), services.log()),
                services.log());
        Resolver resolver = new Resolver(registries, platforms);
        return project == null ? resolver.resolve(settings.requests()) : resolver.resolve(project);
    }

    private JsonValue manifest() {
        Path file = settings.baseDir().resolve(Manifest.FILE_NAME);
        if (!services.machine().isFile(file)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "no ports are requested")
                    .evidence("there is no <ports> in the plugin's configuration, and no " + file)
                    .hint("add <ports><port>NAME</port></ports>, or pass -Dnativeports.ports=NAME");
        }
        return Json.tree(file);
    }
}
