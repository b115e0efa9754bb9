package dev.nativeports.resolve;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.SchemedVersion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The second half of resolution: walks from the roots through the selected versions only, and checks each edge. It
 * keeps its own stack, as a chain of ports may be far deeper than a thread's.
 */
final class GraphWalk {
    /** A node that is still reached, with what the selected versions say about it. */
    static final class Visit {
        final PortNode node;
        final DependencyChain chain;
        final Set<String> features;
        final Set<Visit> dependencies = new LinkedHashSet<>();
        final Set<String> minimums = new TreeSet<>();
        final List<Dependency> edges = new ArrayList<>();
        private final Iterator<Dependency> next;
        private boolean done;

        private Visit(PortNode node, DependencyChain chain, TargetAndHost platforms) {
            this.node = node;
            this.chain = chain;
            this.features = node.features(node.selected, platforms);
            Triplet triplet = node.id.triplet();
            for (String name : features) {
                for (Dependency edge : feature(name).dependencies()) {
                    boolean self = edge.name().equals(node.id.name())
                            && platforms.of(edge, triplet).name().equals(triplet.name());
                    if (!self && platforms.holds(edge.platform(), triplet)) {
                        edges.add(edge);
                    }
                }
            }
            this.next = VersionSelection.sorted(edges).iterator();
        }

        Manifest.Feature feature(String name) {
            return Objects.requireNonNull(node.selected.manifest().features().get(name));
        }
    }

    /** Every port after those that it depends on. */
    final List<Visit> order = new ArrayList<>();

    private final VersionSelection selection;
    private final PortCatalog catalog;
    private final TargetAndHost platforms;
    private final Map<PortNode, Visit> visits = new HashMap<>();
    private final Deque<Visit> stack = new ArrayDeque<>();

    GraphWalk(VersionSelection selection, PortCatalog catalog, TargetAndHost platforms) {
        this.selection = selection;
        this.catalog = catalog;
        this.platforms = platforms;
    }

    /** Walks below one of the project's dependencies, and returns its node. */
    Visit from(Dependency root) {
        Visit top = enter(root, platforms.target(), DependencyChain.PROJECT);
        while (!stack.isEmpty()) {
            Visit visit = stack.getLast();
            if (visit.next.hasNext()) {
                visit.dependencies.add(enter(visit.next.next(), visit.node.id.triplet(), visit.chain));
            } else {
                visit.done = true;
                order.add(stack.removeLast());
            }
        }
        return top;
    }

    private Visit enter(Dependency edge, Triplet from, DependencyChain before) {
        PortNode node = selection.node(edge, from);
        DependencyChain chain = before.then(edge.name());
        try {
            checkMinimum(edge, node);
            checkFeatures(edge, node.selected.manifest());
        } catch (PortException e) {
            throw e.evidence(chain.evidence());
        }
        Visit visit = visits.get(node);
        if (visit == null) {
            visit = new Visit(node, node.chain.size() == 2 ? node.chain : chain, platforms);
            visits.put(node, visit);
            stack.addLast(visit);
        } else if (!visit.done) {
            throw cycle(visit, chain);
        }
        if (edge.minimum() != null && !node.isOverridden()) {
            visit.minimums.add(edge.minimum().text());
        }
        return visit;
    }

    private void checkMinimum(Dependency edge, PortNode node) {
        if (node.pinned || edge.minimum() == null) {
            return;
        }
        SchemedVersion wanted = catalog.minimum(edge.name(), edge.minimum());
        SchemedVersion selected = node.selected.manifest().portVersion();
        if (selected.compare(wanted).isEmpty()) {
            throw new PortException(
                            ErrorKind.INCOMPARABLE,
                            edge.name() + " " + selected + " and the minimum " + wanted + " have no order")
                    .evidence(selected + " is a \"" + selected.scheme().key() + "\", and " + wanted + " is a \""
                            + wanted.scheme().key() + "\"")
                    .hint(
                            "choose one with ",
                            Hint.field("override", edge.name() + "=" + selected),
                            " in ",
                            Hint.field("overrides"));
        }
    }

    private static void checkFeatures(Dependency edge, Manifest manifest) {
        for (Dependency.FeatureRequest feature : edge.features()) {
            if (!manifest.features().containsKey(feature.name())) {
                Set<String> known = new TreeSet<>(manifest.features().keySet());
                known.remove(Manifest.CORE);
                throw new PortException(
                                ErrorKind.MISSING_FEATURE,
                                edge.name() + " " + manifest.portVersion() + " has no feature '" + feature.name() + "'")
                        .evidence(known.isEmpty() ? "it has no features" : "its features: " + String.join(", ", known))
                        .hint(Nearest.hint(feature.name(), known, "'")
                                .orElse("drop the feature, or select a version that has it with \"version>=\""));
            }
        }
    }

    private PortException cycle(Visit again, DependencyChain chain) {
        List<String> circle = Stream.concat(stack.stream().dropWhile(visit -> !visit.equals(again)), Stream.of(again))
                .map(visit -> visit.node.id.name())
                .toList();
        return new PortException(
                        ErrorKind.CYCLE, "ports depend on each other in a circle: " + DependencyChain.arrows(circle))
                .evidence(chain.evidence())
                .hint("turn off a feature that closes the circle, or remove one of these dependencies");
    }
}
