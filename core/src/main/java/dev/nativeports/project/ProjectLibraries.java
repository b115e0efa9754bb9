package dev.nativeports.project;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.report.Report;
import dev.nativeports.select.Decision;
import dev.nativeports.select.Plan;
import dev.nativeports.select.PlanRunner;
import dev.nativeports.select.Selector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one project from its requests to its libraries, and tells the user on the way. No step is done twice. */
public final class ProjectLibraries {
    private final LockedResolution resolution;
    private final PlanRunner runner;
    private final NamedPorts named;
    private final Triplet target;
    private final Log log;
    private final Set<String> warnings = new LinkedHashSet<>();
    private @Nullable PortGraph graph;
    private @Nullable InstalledPorts installed;
    private Plan latest = Plan.EMPTY;

    public ProjectLibraries(LockedResolution resolution, PlanRunner runner, NamedPorts named, Triplet target, Log log) {
        this.resolution = resolution;
        this.runner = runner;
        this.named = named;
        this.target = target;
        this.log = log;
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
        return accept(runner.selector().select(resolve(), Selector.Reach.FIRST_FAILURE));
    }

    public InstalledPorts install() {
        if (installed == null) {
            warn(named.mistakes(resolve()));
            installed =
                    accept(runner.run(resolve(), plan -> warn(plan.warnings()))).installed(target);
        }
        return installed;
    }

    /** What is known so far, also after a failure. */
    public Plan latest() {
        return latest;
    }

    /** Runs a goal, and records its failure in the report. */
    public <T> T reportingFailure(BuildFolder folder, Supplier<T> goal) {
        try {
            return goal.get();
        } catch (RuntimeException e) {
            Report.writeFailure(folder.output(), latest, e);
            throw e;
        }
    }

    /** The warnings that were logged, which a build that skips these steps must repeat. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    private Plan accept(Plan plan) {
        latest = plan;
        warn(plan.warnings());
        plan.failed().flatMap(Decision::failure).ifPresent(failure -> {
            throw failure;
        });
        return plan;
    }

    private void warn(List<String> messages) {
        messages.stream().filter(warnings::add).forEach(log::warn);
    }
}
