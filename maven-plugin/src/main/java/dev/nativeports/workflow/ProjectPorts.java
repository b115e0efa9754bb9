package dev.nativeports.workflow;

import dev.nativeports.fetch.Mirror;
import dev.nativeports.json.Json;
import dev.nativeports.json.JsonValue;
import dev.nativeports.lock.LockFile;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.LockedBaselines;
import dev.nativeports.lock.LockedRequests;
import dev.nativeports.model.Download;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.Port;
import dev.nativeports.model.PortException;
import dev.nativeports.model.PortGraph;
import dev.nativeports.model.Settings;
import dev.nativeports.model.Triplet;
import dev.nativeports.model.vcpkg.Manifest;
import dev.nativeports.model.vcpkg.Platform;
import dev.nativeports.model.vcpkg.Recipe;
import dev.nativeports.model.vcpkg.Version;
import dev.nativeports.registry.Configuration;
import dev.nativeports.registry.ManifestReader;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistrySpec;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Platforms;
import dev.nativeports.resolve.Resolver;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a project asks for and where it gets it, read once and resolved for any platform. */
final class ProjectPorts {
    private final Context context;
    private final @Nullable Manifest manifest;
    private final Configuration configuration;
    private final Registries registries;
    private final LockedBaselines source;

    /** Whatever {@code lock} holds is kept. */
    ProjectPorts(Context context, LockFile lock) {
        this(context, lock, mirror(context));
    }

    ProjectPorts(Context context, LockFile lock, @Nullable Mirror mirror) {
        Settings settings = context.settings();
        JsonValue file =
                settings.requests().isEmpty() ? manifestFile(context).orElseThrow(() -> noRequests(settings)) : null;
        this.context = context;
        this.manifest = file == null ? null : ManifestReader.project(file);
        this.configuration = Configuration.of(settings, file, context.machine(), context.log());
        Registries opened = new Registries(
                configuration, lock.revisions(), mirror, settings, context.services(), context.transport());
        this.registries = opened;
        this.source = new LockedBaselines(
                opened, lock.ports(), name -> opened.specFor(name).id());
    }

    static @Nullable Mirror mirror(Context context) {
        String repository = context.settings().mirror();
        return repository == null ? null : new Mirror(context.transport(), repository);
    }

    static Optional<JsonValue> manifestFile(Context context) {
        Path file = context.settings().baseDir().resolve(Manifest.FILE_NAME);
        return context.machine().isFile(file) ? Optional.of(Json.tree(file)) : Optional.empty();
    }

    Registries registries() {
        return registries;
    }

    List<String> requests() {
        return manifest == null ? LockedRequests.of(context.settings().requests()) : LockedRequests.of(manifest);
    }

    /** The platform of this build. */
    LockPlatform platform() {
        return new LockPlatform(context.settings().triplet(), context.settings().hostTriplet());
    }

    PortGraph resolve(LockPlatform platform, Resolver.Unsupported unsupported) {
        Platforms platforms = new Platforms(meaning(platform.target()), meaning(platform.host()), context.log());
        Resolver resolver = new Resolver(source, platforms, unsupported);
        return manifest == null ? resolver.resolve(context.settings().requests()) : resolver.resolve(manifest);
    }

    /** The registry of a resolved port; empty for an overlay port. */
    Optional<RegistrySpec> registryOf(Port port) {
        return port.registry().startsWith(Recipe.OVERLAY)
                ? Optional.empty()
                : Optional.of(registries.specFor(port.name()));
    }

    /** A resolved port as a lock file records it. */
    LockFile.LockedPort entry(Port port, List<Download> downloads) {
        Optional<RegistrySpec> registry = registryOf(port);
        Optional<Version> start = source.start(port.name());
        Version selected = new Version(port.version(), port.portVersion());
        return new LockFile.LockedPort(
                port.name(),
                port.version(),
                port.portVersion(),
                start.filter(version -> !version.equals(selected))
                        .map(Version::toString)
                        .orElse(null),
                (registry.isPresent() && start.isEmpty()) ? Boolean.TRUE : null,
                registry.map(RegistrySpec::id).orElse(Recipe.OVERLAY),
                port.folder().contentHash(),
                downloads);
    }

    private Platform meaning(Triplet triplet) {
        return TripletFiles.platform(triplet, configuration.overlayTriplets(), context.machine(), context.log());
    }

    private static PortException noRequests(Settings settings) {
        return new PortException(ErrorKind.INVALID_REQUEST, "no ports are requested")
                .evidence("there is no <ports> in the plugin's configuration, and no "
                        + settings.baseDir().resolve(Manifest.FILE_NAME))
                .hint("add <ports><port>NAME</port></ports>, or pass -Dnativeports.ports=NAME");
    }
}
