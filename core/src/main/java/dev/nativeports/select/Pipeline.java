package dev.nativeports.select;

import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Context;
import dev.nativeports.goal.Settings;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.port.Port;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.probe.Prober;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requests, port graph, survey, plan, installed ports: the steps that the goals share. */
public final class Pipeline {
    private final Context context;
    private final Map<PortId, Outcome> outcomes = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable PortGraph graph;

    public Pipeline(Context context) {
        this.context = context;
    }

    public PortGraph resolve() {
        if (graph == null) {
            LockedResolution resolution =
                    new LockedResolution(context.settings(), context.services(), context.transport());
            graph = resolution.resolve();
            warnings.addAll(resolution.warnings());
            for (Port port : graph.ports()) {
                Outcome outcome = Outcome.unsettled(port, List.of());
                outcomes.put(port.id(), port.unsupported() == null ? outcome : outcome.disable(port.unsupported()));
            }
        }
        return graph;
    }

    /** What each port would use. It installs nothing, and fails where {@link #install} would have no source. */
    public List<Outcome> plan() {
        settle(false);
        return outcomes();
    }

    /** Like {@link #plan}, but a port that would fail is disabled, the rest go on, and nothing is logged. */
    public List<Outcome> preview() {
        PortGraph ports = resolve();
        OptionalPorts optional = new OptionalPorts(ports, context.settings().without());
        Prober prober = new Prober(context.services(), context.settings().searchPaths());
        for (Port port : ports.ports()) {
            Outcome unsettled = Outcome.unsettled(port, List.of());
            try {
                outcomes.put(
                        port.id(),
                        optional.leftOut(port).map(unsettled::disable).orElseGet(() -> settle(port, prober, false)));
            } catch (PortException e) {
                outcomes.put(port.id(), unsettled.disable(e.what()));
            }
        }
        return outcomes();
    }

    public InstalledPorts install() {
        settle(true);
        List<Outcome> target = outcomes().stream()
                .filter(outcome ->
                        outcome.port().triplet().equals(context.settings().triplet()))
                .toList();
        return new InstalledPorts(
                target.stream()
                        .flatMap(outcome -> Stream.ofNullable(outcome.installed()))
                        .toList(),
                target.stream()
                        .flatMap(outcome -> Stream.ofNullable(outcome.disabled())
                                .map(reason -> new DisabledPort(outcome.port(), reason)))
                        .toList());
    }

    /** What is known so far, also after a failure: dependencies first, with no origin for a port not yet settled. */
    public List<Outcome> outcomes() {
        return List.copyOf(outcomes.values());
    }

    /** The warnings that were logged, which a build that skips these steps must repeat. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private void settle(boolean install) {
        PortGraph ports = resolve();
        Settings settings = context.settings();
        OptionalPorts optional = new OptionalPorts(ports, settings.without());
        optional.warnings().forEach(this::warn);
        warnOfMisspelling("without", settings.without(), ports);
        warnOfMisspelling("bundle", settings.bundle(), ports);
        Prober prober = new Prober(context.services(), settings.searchPaths());
        for (Port port : ports.ports()) {
            Optional<String> leftOut = optional.leftOut(port);
            Outcome outcome = leftOut.map(Outcome.unsettled(port, List.of())::disable)
                    .orElseGet(() -> settle(port, prober, install));
            outcomes.put(port.id(), outcome);
            if (outcome.disabled() != null && leftOut.isEmpty() && ports.roots().contains(port.id())) {
                warn(port.name() + " is disabled: " + outcome.disabled() + ". -Dnativeports.without=" + port.name()
                        + " silences this.");
            }
        }
    }

    private Outcome settle(Port port, Prober prober, boolean install) {
        if (port.unsupported() != null) {
            return Outcome.unsettled(port, List.of()).disable(port.unsupported());
        }
        List<Outcome> dependencies = port.dependencies().stream()
                .map(id -> Objects.requireNonNull(outcomes.get(id)))
                .toList();
        for (Outcome dependency : dependencies) {
            if (dependency.disabled() != null) {
                return Outcome.unsettled(port, List.of())
                        .disable("it needs " + dependency.port().name() + ", which is disabled: "
                                + dependency.disabled());
            }
        }
        if (port.optional() && !Needs.hasPortfile(port)) {
            return Outcome.unsettled(port, List.of()).disable("it has no " + Portfile.FILE_NAME);
        }
        Selection selection = new Selection(
                context,
                prober,
                Needs.of(port, context),
                dependencies.stream()
                        .filter(dependency -> dependency.port().triplet().equals(port.triplet()))
                        .toList());
        Outcome outcome = selection.settle(install);
        if (outcome.source() != null) {
            return outcome;
        }
        if (port.optional() && !selection.isExplicit()) {
            return outcome.disable(selection.reason());
        }
        outcomes.put(port.id(), outcome);
        throw selection.failure();
    }

    /** Only near misses, since one setting may serve several modules with different ports. */
    private void warnOfMisspelling(String parameter, List<String> names, PortGraph ports) {
        List<String> known = ports.ports().stream().map(Port::name).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                Nearest.to(name, known)
                        .ifPresent(near -> warn("nativeports." + parameter + " names " + name
                                + ", which the project does not use; did you mean " + near + "?"));
            }
        }
    }

    private void warn(String message) {
        warnings.add(message);
        context.log().warn(message);
    }
}
