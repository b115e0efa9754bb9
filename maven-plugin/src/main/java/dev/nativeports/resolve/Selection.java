package dev.nativeports.resolve;

import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.PortException;
import dev.nativeports.model.PortId;
import dev.nativeports.model.Triplet;
import dev.nativeports.model.vcpkg.Dependency;
import dev.nativeports.model.vcpkg.Manifest;
import dev.nativeports.model.vcpkg.PortSource;
import dev.nativeports.model.vcpkg.Recipe;
import dev.nativeports.model.vcpkg.SchemedVersion;
import dev.nativeports.model.vcpkg.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The first half of resolution: applies minimums and feature requests until nothing changes. Whatever a version asked
 * for stays after that version is superseded, so the result does not depend on the order of the work.
 */
final class Selection {
    private record Work(Triplet triplet, Chain chain, List<Dependency> dependencies) {}

    private final PortSource source;
    private final Platforms platforms;
    private final Map<String, Version> overrides;
    private final Map<String, Node> nodes = new HashMap<>();
    private final Set<String> namedByProject = new HashSet<>();
    private final Deque<Work> pending = new ArrayDeque<>();

    Selection(PortSource source, Platforms platforms, Map<String, Version> overrides, List<Dependency> roots) {
        this.source = source;
        this.platforms = platforms;
        this.overrides = overrides;
        for (Dependency root : roots) {
            if (platforms.holds(root.platform(), platforms.target())) {
                namedByProject.add(key(root, platforms.target()));
            }
        }
        pending.add(new Work(platforms.target(), Chain.PROJECT, roots));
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
        sorted.sort((a, b) -> a.name().equals(b.name())
                ? a.toString().compareTo(b.toString())
                : a.name().compareTo(b.name()));
        return sorted;
    }

    /** The node that a dependency of a port on {@code from} leads to. */
    Node node(Dependency dependency, Triplet from) {
        return Objects.requireNonNull(nodes.get(key(dependency, from)));
    }

    private String key(Dependency dependency, Triplet from) {
        return dependency.name() + ":" + platforms.of(dependency, from).name();
    }

    private void apply(Dependency dependency, Work work) {
        String key = key(dependency, work.triplet());
        Node node = nodes.get(key);
        Chain chain = work.chain().then(dependency.name());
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

    private Node start(PortId id, Chain chain) {
        Optional<Recipe> overlay = source.overlay(id.name());
        if (overlay.isPresent()) {
            return new Node(id, chain, overlay.get(), true);
        }
        Version override = overrides.get(id.name());
        Version version = override == null ? source.baseline(id.name()) : override;
        return new Node(id, chain, source.recipe(id.name(), version), override != null);
    }

    private boolean raise(Node node, Version minimum) {
        SchemedVersion wanted;
        try {
            wanted = source.minimum(node.id.name(), minimum);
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
        Recipe recipe = source.recipe(node.id.name(), wanted.version());
        node.consider(recipe);
        if (node.selected.manifest().portVersion().isBelow(wanted)) {
            node.selected = recipe;
        }
        return true;
    }

    private void schedule(Node node) {
        for (Recipe recipe : node.versions) {
            Set<String> applied = Objects.requireNonNull(node.considered.get(recipe));
            for (String name : node.features(recipe, platforms)) {
                if (applied.add(name)) {
                    Manifest.Feature feature =
                            Objects.requireNonNull(recipe.manifest().features().get(name));
                    pending.add(new Work(node.id.triplet(), node.chain, feature.dependencies()));
                }
            }
        }
    }
}
