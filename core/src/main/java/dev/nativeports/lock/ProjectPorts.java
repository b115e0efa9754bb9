package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.lock.LockFile.LockedRegistry;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.TripletTraits;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistrySpec;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.resolve.TargetAndHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's requests and registries, read once and resolved for any platform. */
public final class ProjectPorts {

    private final ProjectSpec project;
    private final ProjectManifest file;
    private final @Nullable Manifest manifest;
    private final List<Path> overlayTriplets;
    private final Registries registries;
    private final ProjectCatalog catalog;
    private final Function<Port, List<Download>> pins;
    private final Machine machine;
    private final Log log;

    ProjectPorts(
            ProjectSpec project,
            ProjectManifest file,
            List<Path> overlayTriplets,
            Registries registries,
            ProjectCatalog catalog,
            Function<Port, List<Download>> pins,
            Machine machine,
            Log log) {
        this.project = project;
        this.file = file;
        this.manifest = file.roots();
        this.overlayTriplets = overlayTriplets;
        this.registries = registries;
        this.catalog = catalog;
        this.pins = pins;
        this.machine = machine;
        this.log = log;
    }

    public ProjectSpec spec() {
        return project;
    }

    /** What deriving the resolved ports warned of. */
    List<String> warnings() {
        return catalog.warnings();
    }

    /** Where a graph's versions are not those that the project or a baseline names. */
    public List<String> versionWarnings(PortGraph graph, Syntax syntax) {
        return Stream.concat(
                        catalog.passedOver().stream(),
                        Stream.concat(file.warnings().stream(), audit(graph).warnings().stream())
                                .map(warning -> warning.text(syntax)))
                .toList();
    }

    public VersionAudit audit(PortGraph graph) {
        return new VersionAudit(registries, catalog, file.rules(), graph);
    }

    /** Whether a port's version states a library that meets the project's bounds, whatever the machine has. */
    public boolean statesLibraryWithinBounds(ResolvedPort port) {
        return catalog.choice(port.name())
                .offers(port.port().version(), port.port().folder());
    }

    public Registries registries() {
        return registries;
    }

    public PortGraph resolve(LockPlatform platform, Resolver.WhenUnsupported policy) {
        Resolver resolver = resolver(platform, policy);
        PortGraph graph = manifest == null ? resolver.resolve(project.requests()) : resolver.resolve(manifest);
        audit(graph).requirePortVersions();
        return graph;
    }

    /** For other requests than the project's own. */
    public Resolver resolver(LockPlatform platform, Resolver.WhenUnsupported policy) {
        TargetAndHost platforms = new TargetAndHost(traits(platform.target()), traits(platform.host()), log);
        return new Resolver(catalog, platforms, policy, file.rules().overrides());
    }

    /**
     * The entry as the registry that now serves its name would have it, whatever that registry's settings were when it was
     * locked. Empty if the registry no longer lists the version.
     */
    public Optional<LockedPort> carriedOver(LockedPort old) {
        try {
            if (!old.isFromRegistry()
                    || old.registry().equals(registries.specFor(old.name()).id())) {
                return Optional.of(old);
            }
            registries.load(old.name(), old.start());
            return Optional.of(new LockedPort(
                    old.name(),
                    old.version(),
                    old.portVersion(),
                    old.baseline(),
                    old.overridden(),
                    registries.specFor(old.name()).id(),
                    old.contentHash(),
                    old.downloads(),
                    null));
        } catch (PortException e) {
            if (e.kind() != ErrorKind.NO_VERSION_ENTRY && e.kind() != ErrorKind.NO_REGISTRY) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Pins the packages of derived ports for these platforms, where the lock file has none. Call it before resolving. */
    public void pin(List<LockPlatform> platforms) {
        catalog.pin(platforms.stream().map(LockPlatform::target).toList());
    }

    /** What a derived port's request would pin today, whatever the lock file has. */
    public OnDemandPorts.Pins newestPins(Request request, Triplet target) {
        return catalog.pin(request, null, List.of(target));
    }

    /** The lock file that records these graphs. */
    public LockFile lock(List<String> platforms, Collection<PortGraph> graphs) {
        Map<String, LockedRegistry> used = new TreeMap<>();
        Map<String, ResolvedPort> ports = new TreeMap<>();
        Map<String, Set<Download>> downloads = new HashMap<>();
        for (PortGraph graph : graphs) {
            for (ResolvedPort port : graph.ports()) {
                String key = entry(port, List.of()).key();
                ports.putIfAbsent(key, port);
                Set<Download> files =
                        downloads.computeIfAbsent(key, k -> new TreeSet<>(Comparator.comparing(Download::toString)));
                if (port.unsupported() == null && port.port().hasPortfile()) {
                    files.addAll(pins.apply(port.port()));
                }
                registryOf(port).ifPresent(spec -> used.computeIfAbsent(spec.id(), id -> entry(spec)));
            }
        }
        List<LockedPort> entries = new ArrayList<>();
        ports.forEach((key, port) -> entries.add(entry(port, List.copyOf(downloads.getOrDefault(key, Set.of())))));
        return new LockFile(LockFile.FORMAT_VERSION, requests(), platforms, List.copyOf(used.values()), entries, null);
    }

    /** What the project asks for, as the lines of a lock file. Whatever does not bear on resolution is left out. */
    List<String> requests() {
        Set<String> lines = new TreeSet<>();
        project.requests().forEach(request -> lines.add(LockFile.line(request)));
        if (manifest != null) {
            manifest.features().forEach((name, feature) -> {
                String condition = name.equals(Manifest.CORE) ? "" : " for feature " + name;
                feature.dependencies().forEach(dependency -> lines.add(dependency + condition));
            });
            for (Dependency.FeatureRequest feature : manifest.defaultFeatures()) {
                lines.add(("default feature " + feature.name() + " " + feature.platform()).strip());
            }
            manifest.overrides().forEach((name, version) -> lines.add("override " + name + " " + version));
        }
        return List.copyOf(lines);
    }

    /** The registry of a resolved port; empty for an overlay port. */
    Optional<RegistrySpec> registryOf(ResolvedPort port) {
        return port.origin().overlay() ? Optional.empty() : Optional.of(registries.specFor(port.name()));
    }

    /** A resolved port as a lock file records it. */
    LockedPort entry(ResolvedPort resolved, List<Download> downloads) {
        return catalog.entry(resolved.name()).orElseGet(() -> writtenEntry(resolved, downloads));
    }

    private LockedPort writtenEntry(ResolvedPort resolved, List<Download> downloads) {
        Port port = resolved.port();
        Optional<RegistrySpec> registry = registryOf(resolved);
        Optional<Version> start = catalog.start(port.name());
        return new LockedPort(
                port.name(),
                port.version().text(),
                port.version().portVersion(),
                start.filter(version -> !version.equals(port.version()))
                        .map(Version::toString)
                        .orElse(null),
                resolved.overridden() ? Boolean.TRUE : null,
                registry.map(RegistrySpec::id).orElse("overlay"),
                port.folder().contentHash(),
                downloads,
                null);
    }

    private LockedRegistry entry(RegistrySpec spec) {
        return new LockedRegistry(
                spec.id(), registries.registry(spec).revision().orElse(null));
    }

    private TripletTraits traits(Triplet triplet) {
        return TripletFiles.platform(triplet, overlayTriplets, machine, log);
    }
}
