package dev.nativeports.select;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.library.Installation;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.EagerTasks;
import dev.nativeports.process.Machine;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.Installer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Carries out a plan: installs the next fallback that it names, then plans again with the result. */
public final class PlanRunner {

    private final Selector selector;
    private final Installer installer;
    private final Prober prober;
    private final Machine machine;

    public PlanRunner(Selector selector, Installer installer, Prober prober, Machine machine) {
        this.selector = selector;
        this.installer = installer;
        this.prober = prober;
        this.machine = machine;
    }

    /** A plan, of which nothing is carried out. */
    public Plan plan(PortGraph graph, Selector.Reach reach) {
        return selector.select(graph, reach);
    }

    public TargetGraph targetGraph(Triplet triplet, PortGraph graph) {
        return new TargetGraph(triplet, graph, selector);
    }

    /** One port's install, with all that it depends on. */
    private record Step(PortId port, Outcome.ToInstall what) {}

    /** A runner that takes these versions where it can. */
    public PlanRunner preferring(Map<PortId, String> versions) {
        return new PlanRunner(selector.preferring(versions), installer, prober, machine);
    }

    /** The last plan, in which nothing is left to install. {@code progress} sees each plan on the way. */
    public Plan run(PortGraph graph, Consumer<Plan> progress) {
        InstallAttempts attempts = InstallAttempts.NONE;
        Map<Step, Supplier<Installation>> begun = new HashMap<>();
        try (EagerTasks eager = new EagerTasks()) {
            while (true) {
                Plan plan = selector.select(graph, Selector.Reach.NEXT_INSTALL, attempts);
                progress.accept(plan);
                Decision next = plan.decisions().stream()
                        .filter(decision -> decision.offer().isPresent())
                        .findFirst()
                        .orElse(null);
                if (next == null || !(next.outcome() instanceof Outcome.ToInstall what)) {
                    return plan;
                }
                for (Decision later : installable(graph, plan, attempts)) {
                    begun.computeIfAbsent(
                            new Step(later.port().id(), (Outcome.ToInstall) later.outcome()),
                            step -> eager.begin(() -> install(later, step.what())));
                }
                Supplier<Installation> installing =
                        begun.getOrDefault(new Step(next.port().id(), what), () -> install(next, what));
                try {
                    Shortlist shortlist = Objects.requireNonNull(next.shortlist());
                    attempts = attempts.with(shortlist, what.offer(), attempt(shortlist, what.offer(), installing));
                } catch (PortException e) {
                    return plan.with(new Decision(next.port(), new Outcome.Failed(e), null));
                }
            }
        }
    }

    /** The fallbacks beyond the end of a plan that wait for no other, unless the build is going to fail anyway. */
    private List<Decision> installable(PortGraph graph, Plan plan, InstallAttempts attempts) {
        Set<PortId> beyond = ports(plan, outcome -> outcome instanceof Outcome.Undecided);
        Plan whole = beyond.isEmpty() ? plan : selector.select(graph, Selector.Reach.FIRST_FAILURE, attempts);
        Set<PortId> pending = ports(whole, outcome -> outcome instanceof Outcome.ToInstall);
        return whole.failed().isPresent()
                ? List.of()
                : whole.decisions().stream()
                        .filter(decision -> beyond.contains(decision.port().id())
                                && pending.contains(decision.port().id())
                                && decision.port().port().dependencies().stream()
                                        .noneMatch(pending::contains))
                        .toList();
    }

    private static Set<PortId> ports(Plan plan, Predicate<Outcome> outcome) {
        return plan.decisions().stream()
                .filter(decision -> outcome.test(decision.outcome()))
                .map(decision -> decision.port().id())
                .collect(Collectors.toSet());
    }

    private Installation install(Decision decision, Outcome.ToInstall what) {
        Shortlist shortlist = Objects.requireNonNull(decision.shortlist());
        return installer.install(
                shortlist.need(), what.offer(), shortlist.survey().linkage(), what.dependencies());
    }

    private LibraryCopy attempt(Shortlist shortlist, FallbackOffer offer, Supplier<Installation> installing) {
        Installation installation;
        try {
            installation = installing.get();
        } catch (PortException e) {
            // A cache that cannot be written fails every source alike, and a lock is not to be got round.
            if (e.kind() == ErrorKind.IO || e.kind() == ErrorKind.LOCK_DRIFT) {
                throw e;
            }
            // The fault may pass, so the next build must try again.
            machine.unrepeatable();
            return new LibraryCopy.Rejected(new CopyLocation.Fallback(offer), new InstallFailure(e), true);
        }
        Candidate found =
                prober.inspect(shortlist.need(), installation.prefix(), offer.version(), shortlist.dependencies());
        return found.rejection() != null
                ? new LibraryCopy.Rejected(new CopyLocation.Fallback(offer), found.rejection(), true)
                : new LibraryCopy.Present(offer.source(), found.usable().orElseThrow(), installation);
    }
}
