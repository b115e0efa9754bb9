package dev.nativeports.lock;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.goal.Context;
import dev.nativeports.goal.Settings;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistryConfiguration;
import dev.nativeports.registry.RegistrySpec;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.resolve.TargetAndHost;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a project asks for and where it gets it, read once and resolved for any platform. */
public final class ProjectPorts {
    private final Context context;
    private final @Nullable Manifest manifest;
    private final RegistryConfiguration configuration;
    private final Registries registries;
    private final LockedBaselines source;

    /** Whatever {@code lock} holds is kept. */
    public ProjectPorts(Context context, LockFile lock) {
        this(context, lock, mirror(context));
    }

    ProjectPorts(Context context, LockFile lock, @Nullable Mirror mirror) {
        Settings settings = context.settings();
        JsonValue file =
                settings.requests().isEmpty() ? manifestFile(context).orElseThrow(() -> noRequests(settings)) : null;
        this.context = context;
        this.manifest = file == null ? null : ManifestReader.project(file);
        this.configuration = RegistryConfiguration.of(settings, file, context.machine(), context.log());
        Registries opened = new Registries(
                configuration, lock.revisions(), mirror, settings, context.services(), context.transport());
        this.registries = opened;
        this.source = new LockedBaselines(
                opened, lock.ports(), name -> opened.specFor(name).id());
    }

    public static @Nullable Mirror mirror(Context context) {
        String repository = context.settings().mirror();
        return repository == null ? null : new Mirror(context.transport(), repository);
    }

    public static Optional<JsonValue> manifestFile(Context context) {
        Path file = context.settings().baseDir().resolve(Manifest.FILE_NAME);
        return context.machine().isFile(file) ? Optional.of(Json.tree(file)) : Optional.empty();
    }

    public Registries registries() {
        return registries;
    }

    public List<String> requests() {
        return manifest == null ? LockedRequests.of(context.settings().requests()) : LockedRequests.of(manifest);
    }

    /** The platform of this build. */
    public LockPlatform platform() {
        return new LockPlatform(context.settings().triplet(), context.settings().hostTriplet());
    }

    public PortGraph resolve(LockPlatform platform, Resolver.Unsupported unsupported) {
        TargetAndHost platforms =
                new TargetAndHost(meaning(platform.target()), meaning(platform.host()), context.log());
        Resolver resolver = new Resolver(source, platforms, unsupported);
        return manifest == null ? resolver.resolve(context.settings().requests()) : resolver.resolve(manifest);
    }

    /** The registry of a resolved port; empty for an overlay port. */
    public Optional<RegistrySpec> registryOf(Port port) {
        return port.registry().startsWith(PortRevision.OVERLAY)
                ? Optional.empty()
                : Optional.of(registries.specFor(port.name()));
    }

    /** A resolved port as a lock file records it. */
    public LockFile.LockedPort entry(Port port, List<Download> downloads) {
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
                registry.map(RegistrySpec::id).orElse(PortRevision.OVERLAY),
                port.folder().contentHash(),
                downloads);
    }

    private TripletTraits meaning(Triplet triplet) {
        return TripletFiles.platform(triplet, configuration.overlayTriplets(), context.machine(), context.log());
    }

    private static PortException noRequests(Settings settings) {
        return new PortException(ErrorKind.INVALID_REQUEST, "no ports are requested")
                .evidence("there is no <ports> in the plugin's configuration, and no "
                        + settings.baseDir().resolve(Manifest.FILE_NAME))
                .hint("add <ports><port>NAME</port></ports>, or pass -Dnativeports.ports=NAME");
    }
}
