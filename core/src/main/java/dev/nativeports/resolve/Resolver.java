package dev.nativeports.resolve;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortCatalog;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.ResolvedPort.Unsupported;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.resolve.GraphWalk.Visit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** vcpkg's minimum-version selection, with optional requests and thresholds added. */
public final class Resolver {

    private final PortCatalog catalog;
    private final TargetAndHost platforms;
    private final WhenUnsupported policy;
    private final Map<String, Version> overrides;

    /** {@code overrides} are all that count, so they include those of the project's manifest. */
    public Resolver(
            PortCatalog catalog, TargetAndHost platforms, WhenUnsupported policy, Map<String, Version> overrides) {
        this.overrides = overrides;
        this.catalog = catalog;
        this.platforms = platforms;
        this.policy = policy;
    }

    /** What to do about a required port that its triplet does not support. */
    public enum WhenUnsupported {
        /** Fail, naming every such port and feature. */
        FAIL,
        /** Give it {@link ResolvedPort#unsupported}, as an optional port gets. */
        MARK
    }

    /** Resolves a project's manifest. */
    public PortGraph resolve(Manifest project) {
        ProjectAsPort port = new ProjectAsPort(project);
        List<Dependency> roots = port.roots(platforms);
        Solution solution = new Solution(name -> port.named(name).or(() -> catalog.overlay(name)), roots);
        solution.requireSupported();
        return solution.graph(roots, project.name());
    }

    /** Resolves requests. Their minimums are thresholds on the library; the catalog's baselines heed them. */
    public PortGraph resolve(List<Request> requests) {
        List<Dependency> all = new ArrayList<>();
        List<Dependency> required = new ArrayList<>();
        for (Request request : requests) {
            Dependency dependency = Dependency.on(request.name(), request.features());
            all.add(dependency);
            if (!request.optional()) {
                required.add(dependency);
            }
        }
        Solution solution = new Solution(catalog::overlay, all);
        (required.size() == all.size() ? solution : new Solution(catalog::overlay, required)).requireSupported();
        for (int i = 0; i < requests.size(); i++) {
            String minimum = requests.get(i).minimum();
            if (minimum != null) {
                solution.top(all.get(i)).minimums.add(minimum);
            }
        }
        return solution.graph(required, "");
    }

    private final class Solution {
        private final List<Dependency> roots;
        private final VersionSelection selection;
        private final GraphWalk walk;
        private final IdentityHashMap<Dependency, Visit> tops = new IdentityHashMap<>();

        Solution(Function<String, Optional<PortRevision>> overlays, List<Dependency> roots) {
            this.roots = roots;
            this.selection = new VersionSelection(catalog, overlays, platforms, overrides, roots);
            this.walk = new GraphWalk(selection, catalog, platforms);
            for (Dependency root : VersionSelection.sorted(roots)) {
                tops.put(root, walk.from(root));
            }
        }

        Visit top(Dependency root) {
            return Objects.requireNonNull(tops.get(root));
        }

        void requireSupported() {
            List<String> names = new ArrayList<>();
            List<String> evidence = new ArrayList<>();
            for (Visit visit : walk.order) {
                for (String feature : unsupported(visit)) {
                    names.add(label(visit, feature));
                    evidence.add(reason(visit, feature).text());
                    evidence.add("  " + visit.chain.evidence());
                }
            }
            if (!names.isEmpty() && policy == WhenUnsupported.FAIL) {
                throw new PortException(
                                ErrorKind.UNSUPPORTED, "not supported on this platform: " + String.join(", ", names))
                        .evidence(evidence)
                        .hint("make the request optional with a final ?, or give the dependency a \"platform\"");
            }
        }

        PortGraph graph(List<Dependency> required, String project) {
            Set<Visit> needed = new HashSet<>();
            required.forEach(root -> needed.add(top(root)));
            for (int i = walk.order.size() - 1; i >= 0; i--) {
                if (needed.contains(walk.order.get(i))) {
                    needed.addAll(walk.order.get(i).dependencies);
                }
            }
            List<ResolvedPort> ports = without(project, walk.order.stream())
                    .map(visit -> port(visit, !needed.contains(visit), project))
                    .toList();
            return new PortGraph(ports, ids(roots.stream().map(this::top).distinct(), project));
        }

        private ResolvedPort port(Visit visit, boolean optional, String project) {
            PortRevision revision = visit.node.selected;
            Manifest manifest = revision.manifest();
            Set<String> features = new LinkedHashSet<>(List.of(Manifest.CORE));
            features.addAll(visit.features);
            Map<String, String> lacking = new TreeMap<>();
            manifest.features().forEach((name, feature) -> {
                if (!name.equals(Manifest.CORE) && !isSupported(visit, name)) {
                    lacking.put(name, feature.supports().toString());
                }
            });
            boolean tolerated = optional || policy == WhenUnsupported.MARK;
            if (!tolerated) {
                // Only an optional request can have asked for these; it is the one to be disabled.
                features.removeAll(lacking.keySet());
            }
            Port port = new Port(
                    new PortId(manifest.name(), visit.node.id.triplet()),
                    manifest.portVersion().version(),
                    List.copyOf(features),
                    ids(visit.dependencies.stream(), project),
                    new Port.About(
                            manifest.core().description(),
                            manifest.license(),
                            manifest.homepage(),
                            lacking,
                            revision.origin().isDerived()),
                    revision.folder());
            return new ResolvedPort(
                    port,
                    revision.origin(),
                    visit.node.isOverridden(),
                    List.copyOf(visit.minimums),
                    visit.chain,
                    optional,
                    tolerated ? obstacle(visit) : null,
                    null);
        }

        /** Why a port cannot exist: its own {@code supports}, or that of a feature which it needs from another. */
        private @Nullable Unsupported obstacle(Visit visit) {
            List<String> own = unsupported(visit);
            if (!own.isEmpty()) {
                return reason(visit, own.get(0));
            }
            Triplet triplet = visit.node.id.triplet();
            for (Dependency edge : visit.edges) {
                PortNode node = selection.node(edge, triplet);
                for (Visit below : visit.dependencies) {
                    for (String feature : platforms.names(edge.features(), triplet)) {
                        if (below.node.equals(node) && !isSupported(below, feature)) {
                            return reason(below, feature);
                        }
                    }
                }
            }
            return null;
        }
    }

    private static Stream<Visit> without(String project, Stream<Visit> visits) {
        return visits.filter(visit -> !visit.node.id.name().equals(project));
    }

    private static List<PortId> ids(Stream<Visit> visits, String project) {
        return without(project, visits).map(visit -> visit.node.id).toList();
    }

    private List<String> unsupported(Visit visit) {
        List<String> features = new ArrayList<>(visit.features);
        features.removeIf(feature -> isSupported(visit, feature));
        return features;
    }

    private boolean isSupported(Visit visit, String feature) {
        return platforms.holds(visit.feature(feature).supports(), visit.node.id.triplet());
    }

    private static Unsupported reason(Visit visit, String feature) {
        return new Unsupported(
                label(visit, feature), visit.feature(feature).supports().toString());
    }

    private static String label(Visit visit, String feature) {
        PortId id = visit.node.id;
        return id.name() + (feature.equals(Manifest.CORE) ? "" : "[" + feature + "]") + ":" + id.triplet();
    }
}
