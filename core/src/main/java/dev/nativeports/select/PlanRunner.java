package dev.nativeports.select;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.Installation;
import dev.nativeports.port.PortGraph;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.util.Objects;
import java.util.function.Consumer;

/** Carries a selection out: installs the fallback that the plan names next, and plans again with what came of it. */
public record PlanRunner(Selector selector, Installer installer, Prober prober, Machine machine) {

    /** The last plan, in which nothing is left to install. {@code progress} sees each plan on the way. */
    public Plan run(PortGraph graph, Consumer<Plan> progress) {
        Attempts attempts = Attempts.NONE;
        while (true) {
            Plan plan = selector.select(graph, Selector.Reach.NEXT_INSTALL, attempts);
            progress.accept(plan);
            Decision next = plan.decisions().stream()
                    .filter(decision -> decision.offer().isPresent())
                    .findFirst()
                    .orElse(null);
            if (next == null || !(next.outcome() instanceof Outcome.ToInstall step)) {
                return plan;
            }
            try {
                Shortlist shortlist = Objects.requireNonNull(next.shortlist());
                attempts = attempts.with(shortlist, step.offer(), attempt(shortlist, step));
            } catch (PortException e) {
                return plan.with(new Decision(next.port(), new Outcome.Failed(e), null));
            }
        }
    }

    private LibraryCopy attempt(Shortlist shortlist, Outcome.ToInstall step) {
        Offer offer = step.offer();
        Installation installation;
        try {
            installation = installer.install(
                    shortlist.need(), offer, shortlist.survey().linkage(), step.dependencies());
        } catch (PortException e) {
            // A cache that cannot be written fails every source alike, and a lock is not to be got round.
            if (e.kind() == ErrorKind.IO || e.kind() == ErrorKind.LOCK_DRIFT) {
                throw e;
            }
            // The fault may pass, so the next build must try again.
            machine.unrepeatable();
            return new LibraryCopy.Rejected(new Place.Fallback(offer), new InstallFailure(e), true);
        }
        Candidate found =
                prober.inspect(shortlist.need(), installation.prefix(), offer.version(), shortlist.dependencies());
        return found.rejection() != null
                ? new LibraryCopy.Rejected(new Place.Fallback(offer), found.rejection(), true)
                : new LibraryCopy.Present(offer.source(), found.usable().orElseThrow(), installation);
    }
}
