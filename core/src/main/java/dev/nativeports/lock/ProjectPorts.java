package dev.nativeports.lock;

import dev.nativeports.lock.LockFile.LockedPort;
import dev.nativeports.lock.LockFile.LockedRegistry;
import dev.nativeports.net.Download;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistrySpec;
import dev.nativeports.resolve.Resolver;
import dev.nativeports.resolve.TargetAndHost;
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
import org.jspecify.annotations.Nullable;

/** What a project asks for and where it gets it, read once and resolved for any platform. */
public final class ProjectPorts {
    private final List<Request> requests;
    private final @Nullable Manifest manifest;
    private final Registries registries;
    private final LockedBaselines baselines;
    private final Function<LockPlatform, TargetAndHost> meaning;
    private final Function<Port, List<Download>> pins;

    ProjectPorts(
            List<Request> requests,
            @Nullable Manifest manifest,
            Registries registries,
            LockFile lock,
            Function<LockPlatform, TargetAndHost> meaning,
            Function<Port, List<Download>> pins) {
        this.requests = requests;
        this.manifest = manifest;
        this.registries = registries;
        this.baselines = new LockedBaselines(
                registries, lock.ports(), name -> registries.specFor(name).id());
        this.meaning = meaning;
        this.pins = pins;
    }

    public Registries registries() {
        return registries;
    }

    public PortGraph resolve(LockPlatform platform, Resolver.WhenUnsupported policy) {
        Resolver resolver = resolver(platform, policy);
        return manifest == null ? resolver.resolve(requests) : resolver.resolve(manifest);
    }

    /** For other requests than the project's own. */
    public Resolver resolver(LockPlatform platform, Resolver.WhenUnsupported policy) {
        return new Resolver(baselines, meaning.apply(platform), policy);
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
                registryOf(port)
                        .ifPresent(spec -> used.computeIfAbsent(
                                spec.id(),
                                id -> new LockedRegistry(
                                        id, registries.registry(spec).revision().orElse(null))));
            }
        }
        List<LockedPort> entries = new ArrayList<>();
        ports.forEach((key, port) -> entries.add(entry(port, List.copyOf(downloads.getOrDefault(key, Set.of())))));
        return new LockFile(LockFile.FORMAT_VERSION, requests(), platforms, List.copyOf(used.values()), entries);
    }

    List<String> requests() {
        return manifest == null ? LockedRequests.of(requests) : LockedRequests.of(manifest);
    }

    /** The registry of a resolved port; empty for an overlay port. */
    Optional<RegistrySpec> registryOf(ResolvedPort port) {
        return port.origin().overlay() ? Optional.empty() : Optional.of(registries.specFor(port.name()));
    }

    /** A resolved port as a lock file records it. */
    LockedPort entry(ResolvedPort resolved, List<Download> downloads) {
        Port port = resolved.port();
        Optional<RegistrySpec> registry = registryOf(resolved);
        Optional<Version> start = baselines.start(port.name());
        return new LockedPort(
                port.name(),
                port.version().text(),
                port.version().portVersion(),
                start.filter(version -> !version.equals(port.version()))
                        .map(Version::toString)
                        .orElse(null),
                (registry.isPresent() && start.isEmpty()) ? Boolean.TRUE : null,
                registry.map(RegistrySpec::id).orElse("overlay"),
                port.folder().contentHash(),
                downloads);
    }
}
