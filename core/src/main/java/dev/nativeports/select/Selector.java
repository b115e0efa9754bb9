package dev.nativeports.select;

import dev.nativeports.api.PortException;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Chooses a copy of each port's library. Ports are taken in dependency order, since which copy fits depends on the
 * copies chosen for its dependencies. If none fits, {@link Backtracking} tries others. Every goal selects here, and
 * they differ only in their {@link Reach}. {@code without} names the optional ports to skip, and {@code common} has the
 * versions that {@link CommonVersions} chose.
 */
public final class Selector {

    private final CopyFinder finder;
    private final MissingLibraryErrors errors;
    private final List<String> without;
    private final Map<PortId, String> common;

    public Selector(CopyFinder finder, MissingLibraryErrors errors, List<String> without, Map<PortId, String> common) {
        this.finder = finder;
        this.errors = errors;
        this.without = without;
        this.common = common;
    }

    /** Every copy of a decided port's library, with the dependencies that were chosen for it. */
    Shortlist allCopies(Decision decision) {
        return finder.find(
                decision.port(),
                Objects.requireNonNull(decision.shortlist()).dependencies(),
                InstallAttempts.NONE,
                Map.of(),
                null,
                true);
    }

    Map<PortId, String> common() {
        return common;
    }

    public Selector(CopyFinder finder, MissingLibraryErrors errors, List<String> without) {
        this(finder, errors, without, Map.of());
    }

    /** A selector that takes these versions where it can. */
    public Selector preferring(Map<PortId, String> versions) {
        return new Selector(finder, errors, without, Map.copyOf(versions));
    }

    /** How far to go. */
    public enum Reach {
        /** To the first fallback that is not installed, since the ports above it must see its files. */
        NEXT_INSTALL,
        /** To where a build would stop, as if each fallback were what its port says. */
        FIRST_FAILURE,
        /** Past failures too. */
        EVERY_PORT,
        /** To every copy of every library, those of disabled ports too. */
        EVERY_COPY;

        private boolean endsAt(Outcome outcome) {
            return (outcome instanceof Outcome.Failed && (this == NEXT_INSTALL || this == FIRST_FAILURE))
                    || (outcome instanceof Outcome.ToInstall && this == NEXT_INSTALL);
        }
    }

    public Plan select(PortGraph graph, Reach reach) {
        return select(graph, reach, InstallAttempts.NONE);
    }

    Plan select(PortGraph graph, Reach reach, InstallAttempts attempts) {
        Plan plan = walk(graph, reach, attempts, Map.of());
        // A fallback is not installed before it is known that the ports above it can fit it.
        boolean unseen = plan.decisions().stream()
                        .anyMatch(decision -> decision.outcome() instanceof Outcome.Undecided
                                && !decision.port().port().dependencies().isEmpty())
                && plan.failed().isEmpty();
        if (!unseen && plan.decisions().stream().noneMatch(Backtracking::isStuck)) {
            return plan;
        }
        Backtracking search = new Backtracking(setAside -> walk(graph, Reach.EVERY_PORT, attempts, setAside));
        if (!search.result().isEmpty()) {
            plan = walk(graph, reach, attempts, search.result());
        }
        for (Decision decision : plan.decisions()) {
            Optional<PortException> failure = decision.failure().filter(any -> BacktrackingFailure.concerns(decision));
            if (failure.isPresent()) {
                Outcome explained = new Outcome.Failed(search.deadEnd().explain(decision, failure.get()));
                plan = plan.with(new Decision(decision.port(), explained, decision.shortlist()));
            }
        }
        return plan;
    }

    /** Takes the first copy of each port that suits those taken below it. */
    private Plan walk(
            PortGraph graph,
            Reach reach,
            InstallAttempts attempts,
            Map<PortId, Map<String, RejectedByDependent>> setAside) {
        OptionalPorts optional = new OptionalPorts(graph, without);
        Map<PortId, Decision> decisions = new LinkedHashMap<>();
        boolean ended = false;
        for (ResolvedPort port : graph.ports()) {
            List<Decision> below = port.port().dependencies().stream()
                    .map(id -> Objects.requireNonNull(decisions.get(id)))
                    .toList();
            Decision decision = ended
                    ? Decision.undecided(port)
                    : decide(
                            port,
                            below,
                            optional,
                            attempts,
                            setAside.getOrDefault(port.id(), Map.of()),
                            reach == Reach.EVERY_COPY);
            decisions.put(port.id(), decision);
            ended |= reach.endsAt(decision.outcome());
        }
        return new Plan(List.copyOf(decisions.values()), graph.roots());
    }

    private Decision decide(
            ResolvedPort port,
            List<Decision> below,
            OptionalPorts optional,
            InstallAttempts attempts,
            Map<String, RejectedByDependent> setAside,
            boolean everyCopy) {
        Optional<Outcome> ruledOut =
                optional.leftOut(port).or(() -> ruledOut(port, below)).map(Outcome.Disabled::new);
        if (ruledOut.isPresent()
                && (!everyCopy || port.unsupported() != null || port.origin().underived() != null)) {
            return new Decision(port, ruledOut.get(), null);
        }
        List<Decision> linked = below.stream()
                .filter(other -> other.port().id().triplet().equals(port.id().triplet()))
                .toList();
        Map<String, ChosenLibrary> choices = new LinkedHashMap<>();
        linked.forEach(other -> choices.put(other.port().name(), other.choice()));
        try {
            Shortlist shortlist = finder.find(port, choices, attempts, setAside, common.get(port.id()), everyCopy);
            return new Decision(port, ruledOut.orElseGet(() -> outcome(port, shortlist, linked)), shortlist);
        } catch (PortException e) {
            return new Decision(port, new Outcome.Failed(e), null);
        }
    }

    /** Why no copy could help. */
    private static Optional<DisabledReason> ruledOut(ResolvedPort port, List<Decision> below) {
        return Decision.undecided(port)
                .disabled()
                .or(() -> Optional.ofNullable(port.origin().underived()).map(DisabledReason.Underived::new))
                .or(() -> below.stream()
                        .flatMap(other -> other.absence().stream()
                                .map(why -> new DisabledReason.NeedsAbsent(
                                        other.port().name(), why)))
                        .findFirst())
                .or(() -> port.optional() && !port.port().hasPortfile()
                        ? Optional.of(new DisabledReason.NoPortfile())
                        : Optional.empty());
    }

    private Outcome outcome(ResolvedPort port, Shortlist shortlist, List<Decision> linked) {
        List<InstalledPort> dependencies =
                linked.stream().flatMap(other -> other.installed().stream()).toList();
        LibraryCopy best = shortlist.best().orElse(null);
        if (best instanceof LibraryCopy.Present present) {
            return new Outcome.Ready(new InstalledPort(
                    shortlist.need(), present.source(), present.library(), present.installation(), dependencies));
        }
        if (best instanceof LibraryCopy.Installable fallback) {
            return new Outcome.ToInstall(fallback.offer(), dependencies);
        }
        return port.optional() && !shortlist.isExplicit()
                ? new Outcome.Disabled(new DisabledReason.NoCopy(shortlist))
                : new Outcome.Failed(errors.of(shortlist, port.chain()));
    }
}
