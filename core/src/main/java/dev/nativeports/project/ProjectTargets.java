package dev.nativeports.project;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.library.InstalledPorts;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.report.LogLines;
import dev.nativeports.report.Report;
import dev.nativeports.select.CommonVersions;
import dev.nativeports.select.Decision;
import dev.nativeports.select.Plan;
import dev.nativeports.select.TargetGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Descriptor;

/**
 * A project's libraries for all its targets.
 */
public final class ProjectTargets {

    private final List<ProjectLibraries> all;
    private final CommonVersions versions;

    /**
     * @param all the first is the one that native builds and properties are for
     */
    public ProjectTargets(List<ProjectLibraries> all, CommonVersions versions) {
        this.all = all;
        this.versions = versions;
    }

    public List<ProjectLibraries> all() {
        return all;
    }

    public ProjectLibraries first() {
        return all.get(0);
    }

    /** Whether the parameter {@code targets} names them. If not, there is one, which may be any triplet. */
    public boolean areNamed() {
        return !first().label().isEmpty();
    }

    /** What is known so far of every target, also after a failure. */
    public Plan latest() {
        List<Decision> decisions = new ArrayList<>();
        // By text, since linking a record's hashCode shows in a short goal.
        Set<String> seen = new HashSet<>();
        all.forEach(target -> target.latest().decisions().stream()
                .filter(decision -> seen.add(decision.port().id().toString()))
                .forEach(decisions::add));
        return new Plan(decisions, first().latest().roots());
    }

    /** Runs a goal, and records its failure in the report. */
    public <T> T reportingFailure(BuildFolder folder, Supplier<T> goal) {
        try {
            return goal.get();
        } catch (RuntimeException e) {
            Report.writeFailure(folder.output(), latest(), e, first().syntax());
            throw e;
        }
    }

    /** The lines of every target's plan. */
    public List<String> explainPlans() {
        prepare();
        List<String> lines = new ArrayList<>();
        all.forEach(target -> target.plan()
                .decisions()
                .forEach(decision -> LogLines.explained(decision).forEach(line -> lines.add(target.label() + line))));
        warnOfDifferentVersions();
        return lines;
    }

    /** Installs the libraries of some of the targets, in the versions that a build of all takes. */
    public List<InstalledPorts> install(List<ProjectLibraries> some) {
        prepare();
        List<InstalledPorts> installed =
                some.stream().map(ProjectLibraries::install).toList();
        warnOfDifferentVersions();
        return installed;
    }

    /** Lets the build do without the libraries of the ports that a dependency's jar brings, given by target. */
    void dispenseWith(Map<Triplet, Map<String, Descriptor>> reused) {
        for (ProjectLibraries target : all) {
            Set<String> names = reused.getOrDefault(target.triplet(), Map.of()).keySet();
            if (!names.isEmpty()) {
                target.dispenseWith(names);
            }
        }
    }

    /** Checks that every target can be served, and chooses the versions that they share. It installs nothing. */
    void prepare() {
        if (!areNamed()) {
            return;
        }
        requireAllServed();
        List<TargetGraph> aligned =
                versions.align(all.stream().map(ProjectLibraries::targetGraph).toList());
        for (int i = 0; i < all.size(); i++) {
            all.get(i).prefer(aligned.get(i).commonVersions());
        }
    }

    void warnOfDifferentVersions() {
        if (all.size() > 1) {
            Map<Triplet, Plan> plans = new LinkedHashMap<>();
            all.forEach(target -> plans.put(target.triplet(), target.shipped()));
            warn(CommonVersions.warnings(plans));
        }
    }

    /** Warns of what concerns no one target. */
    void warn(List<Message> messages) {
        first().warnWithoutLabel(messages);
    }

    /** One error for all the targets that a port cannot serve, before anything is downloaded for the others. */
    private void requireAllServed() {
        Map<ProjectLibraries, PortException> failures = new LinkedHashMap<>();
        for (ProjectLibraries target : all) {
            try {
                target.foreseeFailure().ifPresent(failure -> failures.put(target, failure));
            } catch (PortException e) {
                if (e.kind() != ErrorKind.UNSUPPORTED) {
                    throw e;
                }
                failures.put(target, e);
            }
        }
        if (!failures.isEmpty()) {
            String targets = failures.keySet().stream()
                    .map(target -> Target.of(target.triplet()).id())
                    .collect(Collectors.joining(", "));
            PortException error = new PortException(
                    failures.values().iterator().next().kind(), "the ports cannot all be had for " + targets);
            failures.forEach((target, failure) -> {
                error.evidence(target.label(), failure.summary());
                failure.details().forEach(line -> error.evidence("  ", line));
            });
            failures.values().stream()
                    .flatMap(failure -> failure.hints().stream())
                    .distinct()
                    .forEach(error::hint);
            throw error.hint(
                    "or take " + targets + " out of targets, or make the port optional with a ? behind its name");
        }
    }
}
