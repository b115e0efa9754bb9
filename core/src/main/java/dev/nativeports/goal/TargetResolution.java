package dev.nativeports.goal;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.lock.ProjectReader;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.select.CommonVersions;
import dev.nativeports.select.Selector;
import dev.nativeports.select.TargetGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Resolves each of a project's targets for a goal that only shows them, with the versions that a build would take. */
final class TargetResolution {

    private final List<OnTarget> targets;
    private final CommonVersions versions;
    private final Log log;

    TargetResolution(List<OnTarget> targets, CommonVersions versions, Log log) {
        this.targets = targets;
        this.versions = versions;
        this.log = log;
    }

    List<OnTarget> targets() {
        return targets;
    }

    /** The project as one of its targets sees it. */
    record OnTarget(ProjectReader reader, Selector selector) {
        Triplet triplet() {
            return reader.spec().platform().target();
        }
    }

    /**
     * What is known of one target.
     *
     * @param graph throws what kept the target from being resolved
     */
    record Resolved(OnTarget target, Supplier<TargetGraph> graph) {}

    /** One target's failure hides no other. */
    List<Resolved> resolve(Function<ProjectReader, PortGraph> resolver) {
        List<TargetGraph> graphs = new ArrayList<>();
        Map<Triplet, PortException> failures = new HashMap<>();
        for (OnTarget target : targets) {
            try {
                graphs.add(new TargetGraph(target.triplet(), resolver.apply(target.reader()), target.selector()));
            } catch (PortException e) {
                failures.put(target.triplet(), e);
            }
        }
        List<TargetGraph> aligned = versions.align(graphs);
        return targets.stream()
                .map(target -> new Resolved(
                        target,
                        () -> aligned.stream()
                                .filter(graph -> graph.triplet().equals(target.triplet()))
                                .findFirst()
                                .orElseThrow(() -> Objects.requireNonNull(failures.get(target.triplet())))))
                .toList();
    }

    /** The lines of each target, as the lock file allows. Of several, one that a port does not support gets a line that says so. */
    List<String> lines(Function<TargetGraph, List<String>> linesOf) {
        List<String> lines = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        for (Resolved each : resolve(reader -> {
            LockedResolution resolution = new LockedResolution(reader, Log.SILENT);
            PortGraph graph = resolution.survey();
            resolution.warnings().stream().filter(warnings::add).forEach(log::warn);
            return graph;
        })) {
            try {
                lines.addAll(linesOf.apply(each.graph().get()));
            } catch (PortException e) {
                if (targets.size() == 1 || e.kind() != ErrorKind.UNSUPPORTED) {
                    throw e;
                }
                lines.add(log.spell(Target.of(each.target().triplet()).id() + " is left out: ", e.summary()));
            }
        }
        return lines;
    }
}
