package dev.nativeports.resolve;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortId;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The first half of resolution: applies minimums and feature requests until nothing changes. Whatever a version asked
 * for stays after that version is superseded, so the result does not depend on the order of the work.
 */
final class VersionSelection {
    private record Work(Triplet triplet, DependencyChain chain, List<Dependency> dependencies) {}

    private static final Comparator<Dependency> ORDER =
            Comparator.comparing(Dependency::name).thenComparing(Dependency::toString);

    private final PortCatalog catalog;
    private final Function<String, Optional<PortRevision>> overlays;
    private final TargetAndHost platforms;
    private final Map<String, Version> overrides;
    private final Map<String, PortNode> nodes = new HashMap<>();
    private final Set<String> namedByProject = new HashSet<>();
    private final Deque<Work> pending = new ArrayDeque<>();

    VersionSelection(
            PortCatalog catalog,
            Function<String, Optional<PortRevision>> overlays,
            TargetAndHost platforms,
            Map<String, Version> overrides,
            List<Dependency> roots) {
        this.catalog = catalog;
        this.overlays = overlays;
        this.platforms = platforms;
        this.overrides = overrides;
        for (Dependency root : roots) {
            if (platforms.holds(root.platform(), platforms.target())) {
                namedByProject.add(key(root, platforms.target()));
            }
        }
        pending.add(new Work(platforms.target(), DependencyChain.PROJECT, roots));
        // Breadth first, so that the chain in an error is a shortest one.
        while (!pending.isEmpty()) {
            Work work = pending.remove();
            for (Dependency dependency : sorted(work.dependencies())) {
                if (platforms.holds(dependency.platform(), work.triplet())) {
                    apply(dependency, work);
                }
            }
        }
    }

    /** Only versions that differ in build metadata alone can tie; this order settles it, not the manifest's. */
    static List<Dependency> sorted(List<Dependency> dependencies) {
        List<Dependency> sorted = new ArrayList<>(dependencies);
        sorted.sort(ORDER);
        return sorted;
    }

    /** The node that a dependency of a port on {@code from} leads to. */
    PortNode node(Dependency dependency, Triplet from) {
        return Objects.requireNonNull(nodes.get(key(dependency, from)));
    }

    private String key(Dependency dependency, Triplet from) {
        return dependency.name() + ":" + platforms.of(dependency, from).name();
    }

    private void apply(Dependency dependency, Work work) {
        String key = key(dependency, work.triplet());
        PortNode node = nodes.get(key);
        DependencyChain chain = work.chain().then(dependency.name());
        boolean changed = node == null;
        try {
            if (node == null) {
                node = start(new PortId(dependency.name(), platforms.of(dependency, work.triplet())), chain);
                // Only the project can turn default features off.
                node.defaults = !namedByProject.contains(key);
                nodes.put(key, node);
            }
            if (!node.pinned && dependency.minimum() != null) {
                changed |= raise(node, dependency.minimum());
            }
        } catch (PortException e) {
            throw e.evidence(chain.evidence());
        }
        changed |= node.requested.addAll(platforms.names(dependency.features(), work.triplet()));
        changed |= dependency.defaultFeatures() && !node.defaults;
        node.defaults |= dependency.defaultFeatures();
        if (changed) {
            schedule(node);
        }
    }

    private PortNode start(PortId id, DependencyChain chain) {
        Optional<PortRevision> overlay = overlays.apply(id.name());
        if (overlay.isPresent()) {
            return new PortNode(id, chain, overlay.get(), true);
        }
        Version override = overrides.get(id.name());
        Version version = override == null ? catalog.baseline(id.name()) : override;
        return new PortNode(id, chain, catalog.load(id.name(), version), override != null);
    }

    private boolean raise(PortNode node, Version minimum) {
        SchemedVersion wanted;
        try {
            wanted = catalog.minimum(node.id.name(), minimum);
        } catch (PortException e) {
            if (e.kind() != ErrorKind.NO_VERSION_ENTRY) {
                throw e;
            }
            // It is an error only if the version that asks is selected, which the walk finds out.
            return false;
        }
        if (!node.first.manifest().portVersion().isBelow(wanted)) {
            return false;
        }
        PortRevision revision = catalog.load(node.id.name(), wanted.version());
        node.consider(revision);
        if (node.selected.manifest().portVersion().isBelow(wanted)) {
            node.selected = revision;
        }
        return true;
    }

    private void schedule(PortNode node) {
        for (PortRevision revision : node.versions) {
            Set<String> applied = Objects.requireNonNull(node.considered.get(revision));
            for (String name : node.features(revision, platforms)) {
                if (applied.add(name)) {
                    Manifest.Feature feature = Objects.requireNonNull(
                            revision.manifest().features().get(name));
                    pending.add(new Work(node.id.triplet(), node.chain, feature.dependencies()));
                }
            }
        }
    }
}
