package dev.nativeports.project;

import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.Request;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.process.EagerTasks;
import dev.nativeports.select.Decision;
import dev.nativeports.select.LibraryNeedReader;
import dev.nativeports.select.Plan;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.Selector;
import dev.nativeports.select.TargetGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one project from its requests to its libraries for one target, and tells the user on the way. No step is done twice. */
public final class ProjectLibraries {
    private final LockedResolution resolution;
    private final PortNameOptions named;
    private final LibraryNeedReader needs;
    private final Triplet target;
    private final String label;
    private final Log log;
    private final Set<String> warnings = new LinkedHashSet<>();
    private PlanRunner runner;
    private @Nullable PortGraph graph;
    private @Nullable InstalledPorts installed;
    private @Nullable Supplier<List<Plan>> begun;
    private Plan latest = Plan.EMPTY;
    private Set<String> dispensable = Set.of();

    /** {@code label} starts each line about this target, where there are several. */
    public ProjectLibraries(
            LockedResolution resolution,
            PlanRunner runner,
            PortNameOptions named,
            LibraryNeedReader needs,
            String label,
            Log log) {
        this.resolution = resolution;
        this.runner = runner;
        this.named = named;
        this.needs = needs;
        this.target = needs.target();
        this.label = label;
        this.log = log;
    }

    public Triplet triplet() {
        return target;
    }

    String label() {
        return label;
    }

    List<Request> requests() {
        return needs.requests();
    }

    boolean alters(ResolvedPort port) {
        return needs.isAltered(port.name());
    }

    LibraryNeed need(ResolvedPort port) {
        return needs.read(port);
    }

    Optional<String> withdrawal(ResolvedPort port, Version version) {
        return resolution.withdrawal(port, version);
    }

    /** Lets the build go on in silence without these ports' libraries, unless another port needs them. */
    void dispenseWith(Set<String> names) {
        PortGraph all = resolve();
        Set<String> unneeded = new HashSet<>(names);
        List<ResolvedPort> ports = new ArrayList<>(all.ports());
        for (int i = ports.size() - 1; i >= 0; i--) {
            ResolvedPort port = ports.get(i);
            if (unneeded.contains(port.name())) {
                ports.set(i, port.asOptional());
            } else {
                port.port().dependencies().forEach(dependency -> unneeded.remove(dependency.name()));
            }
        }
        dispensable = unneeded;
        graph = new PortGraph(ports, all.roots());
    }

    TargetGraph targetGraph() {
        return runner.targetGraph(target, resolve());
    }

    /** Takes these versions where it can. Call it before anything is installed. */
    void prefer(Map<PortId, String> versions) {
        runner = runner.preferring(versions);
        latest = runner.plan(resolve(), Selector.Reach.FIRST_FAILURE);
    }

    /** Why this target cannot be built, as far as is known before anything is installed. */
    Optional<PortException> foreseeFailure() {
        latest = runner.plan(resolve(), Selector.Reach.FIRST_FAILURE);
        return latest.failed().flatMap(Decision::failure);
    }

    public PortGraph resolve() {
        if (graph == null) {
            graph = resolution.resolve();
            warnings.addAll(resolution.warnings());
            latest = Plan.undecided(graph);
        }
        return graph;
    }

    /** What each port would use. It installs nothing, and fails where {@link #install} would have no source. */
    public Plan plan() {
        warn(named.mistakes(resolve()));
        return accept(runner.plan(resolve(), Selector.Reach.FIRST_FAILURE));
    }

    public InstalledPorts install() {
        if (installed == null) {
            warn(named.mistakes(resolve()));
            installed = accept(begun == null ? runner.run(resolve(), this::warnOf) : replay(begun.get()))
                    .installed(target);
        }
        return installed;
    }

    /** Begins {@link #install}, whose warnings and failure wait until that is called. */
    void beginInstall(EagerTasks eager) {
        PortGraph ports = resolve();
        begun = eager.begin(() -> {
            List<Plan> plans = new ArrayList<>();
            plans.add(runner.run(ports, plans::add));
            return plans;
        });
    }

    private Plan replay(List<Plan> plans) {
        plans.forEach(this::warnOf);
        return plans.get(plans.size() - 1);
    }

    /** The latest plan, without the ports that a dependency's jar brings. */
    Plan shipped() {
        return new Plan(
                latest.decisions().stream()
                        .filter(decision ->
                                !dispensable.contains(decision.port().name()))
                        .toList(),
                latest.roots());
    }

    /** What is known so far, also after a failure. */
    public Plan latest() {
        return latest;
    }

    /** The warnings that were logged, which a build that skips these steps must repeat. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    private Plan accept(Plan plan) {
        latest = plan;
        warnOf(plan);
        plan.failed().flatMap(Decision::failure).ifPresent(failure -> {
            throw failure;
        });
        return plan;
    }

    private void warnOf(Plan plan) {
        List<PortId> missed = plan.roots().stream()
                .filter(root -> !dispensable.contains(root.name()))
                .toList();
        warn(new Plan(plan.decisions(), missed).warnings());
    }

    void warn(List<Message> messages) {
        warnWithoutLabel(
                messages.stream().map(message -> Message.of(label, message)).toList());
    }

    Syntax syntax() {
        return log.syntax();
    }

    void warnWithoutLabel(List<Message> messages) {
        messages.stream().map(log::spell).filter(warnings::add).forEach(log::warn);
    }
}
