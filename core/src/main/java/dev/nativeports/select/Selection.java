package dev.nativeports.select;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.goal.Context;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Prober;
import dev.nativeports.probe.Survey;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one port through its sources in order, until one supplies the library. */
final class Selection {
    private final Context context;
    private final LibraryNeed need;
    private final List<Outcome> dependencies;
    private final Map<String, ChosenLibrary> choices = new LinkedHashMap<>();
    private final Prober prober;
    private final Installer installer;
    private final Survey survey;
    private final List<Rejection> rejected = new ArrayList<>();
    private final Set<String> hints = new LinkedHashSet<>();
    private final List<ErrorKind> failures = new ArrayList<>();

    Selection(Context context, Prober prober, LibraryNeed need, List<Outcome> dependencies) {
        this.context = context;
        this.prober = prober;
        this.need = need;
        this.dependencies = dependencies;
        installer = new Installer(context.services(), context.transport(), context.settings());
        dependencies.forEach(dependency -> choices.put(dependency.port().name(), dependency.choice()));
        survey = prober.survey(need, choices);
    }

    /** The outcome, which has no source when none is left. Without {@code install} it stops at the first fallback. */
    Outcome settle(boolean install) {
        // An explicit location wins over every source, so nothing may stand in for it.
        for (SourceKind source : isExplicit() ? List.of(SourceKind.SYSTEM) : need.sources()) {
            for (Step step : steps(source)) {
                if (step instanceof Step.Reject reject) {
                    rejected.add(reject.rejection());
                    Optional.ofNullable(reject.hint()).ifPresent(hints::add);
                } else if (step instanceof Step.UseSystem system) {
                    return outcome(source, system.library(), null);
                } else if (step instanceof Step.Install fallback) {
                    Optional<Outcome> outcome = install
                            ? install(fallback.offer())
                            : Optional.of(Outcome.planned(need.port(), fallback.offer(), rejected));
                    if (outcome.isPresent()) {
                        return outcome.get();
                    }
                }
            }
        }
        return Outcome.unsettled(need.port(), rejected);
    }

    boolean isExplicit() {
        return survey.explicit() != null;
    }

    /** Why no source was left, in one line. */
    String reason() {
        List<String> reasons = new ArrayList<>();
        if (systemHasNone()) {
            reasons.add("system: not found");
        }
        rejected.forEach(rejection -> reasons.add(
                rejection.path() + ": " + rejection.reason().lines().findFirst().orElse("")));
        return "no usable " + wanted() + " (" + String.join("; ", reasons) + ")";
    }

    /** Why no source was left, in full. */
    PortException failure() {
        PortException failure = isExplicit()
                ? new PortException(
                        ErrorKind.WRONG_LOCATION, survey.explicit() + " does not lead to a usable " + wanted())
                : new PortException(kind(), "no usable " + wanted() + " for " + need.triplet());
        if (need.port().chain().size() > 2) {
            failure.evidence("needed by " + String.join(" → ", need.port().chain()));
        }
        if (systemHasNone()) {
            failure.evidence("system: not found");
        }
        rejected.forEach(rejection -> failure.evidence(rejection.path() + ": " + rejection.reason()));
        if (!survey.places().isEmpty()) {
            failure.evidence("places tried: "
                    + survey.places().stream().map(Path::toString).collect(Collectors.joining(", ")));
        }
        if (!survey.variables().isEmpty()) {
            failure.evidence("variables read: " + String.join(", ", survey.variables()));
        }
        survey.hints().forEach(failure::hint);
        if (isExplicit()) {
            return failure.hint("correct it, or remove it to let the search run");
        }
        hints.forEach(failure::hint);
        Triplet host = context.services().toolchains().host();
        if (need.sources().contains(SourceKind.SYSTEM)) {
            if (need.triplet().runsOn(host)) {
                InstallHint.command(need.portfile(), context.machine(), host)
                        .ifPresent(command -> failure.hint("this distribution's package"
                                + (need.minimum() == null ? "" : ", if it is " + need.minimum() + " or newer") + ": "
                                + command));
            }
            failure.hint("name the prefix of a copy that you have: -Dnativeports.searchPaths=PREFIX");
        }
        if (need.sources().size() < SourceKind.values().length) {
            failure.hint("allow more sources than "
                    + need.sources().stream().map(SourceKind::id).collect(Collectors.joining(", ")));
        }
        return failure;
    }

    /** Damage outranks "not found", so that a tampered download is never reported as a mere absence. */
    private ErrorKind kind() {
        if (failures.contains(ErrorKind.HASH_MISMATCH)) {
            return ErrorKind.HASH_MISMATCH;
        }
        Portfile.Eula eula = need.portfile().eula();
        boolean blocked = eula != null && hints.stream().anyMatch(hint -> hint.contains("acceptLicenses"));
        return blocked ? ErrorKind.LICENSE_NOT_ACCEPTED : ErrorKind.NOT_FOUND;
    }

    private boolean systemHasNone() {
        return survey.candidates().isEmpty() && !isExplicit() && need.sources().contains(SourceKind.SYSTEM);
    }

    private String wanted() {
        return need.name() + (need.minimum() == null ? "" : ">=" + need.minimum());
    }

    private List<Step> steps(SourceKind source) {
        if (source == SourceKind.SYSTEM) {
            return Planner.system(survey);
        }
        return installer.offers(need, source, survey.linkage(), choices).stream()
                .map(offer -> Planner.fallback(
                        need, survey, offer, prober.disagreement(need, installer.facts(need, offer), choices)))
                .toList();
    }

    private Optional<Outcome> install(Offer offer) {
        Installation installation;
        try {
            installation = installer.install(need, offer, survey.linkage(), installedDependencies());
        } catch (PortException e) {
            // A cache that cannot be written fails every source alike, and a lock is not to be got round.
            if (e.kind() == ErrorKind.IO || e.kind() == ErrorKind.LOCK_DRIFT) {
                throw e;
            }
            // The fault may pass, so the next build must try again.
            context.machine().unrepeatable();
            failures.add(e.kind());
            rejected.add(new Rejection(
                    offer.label(),
                    String.join(
                            "\n  ",
                            Stream.concat(Stream.of(e.what()), e.evidenceLines().stream())
                                    .toList())));
            hints.addAll(e.hints());
            return Optional.empty();
        }
        Candidate candidate = inspect(offer, installation);
        if (candidate.rejection() != null) {
            rejected.add(new Rejection(offer.label(), candidate.rejection()));
        }
        return candidate.usable().map(library -> outcome(offer.source(), library, installation));
    }

    /** Where the files state no version, the one that the port pins stands in, and the plan has checked that one. */
    private Candidate inspect(Offer offer, Installation installation) {
        String pinned = offer.version();
        if (pinned != null) {
            LibraryNeed anyVersion =
                    new LibraryNeed(need.port(), need.portfile(), null, need.sources(), need.linkage(), need.root());
            Candidate found = prober.inspect(anyVersion, installation.prefix(), choices);
            Optional<Library> unversioned = found.usable().filter(library -> library.version() == null);
            if (unversioned.isPresent()) {
                return new Candidate(
                        found.path(), found.via(), unversioned.get().withVersion(pinned), null);
            }
        }
        return prober.inspect(need, installation.prefix(), choices);
    }

    private Outcome outcome(SourceKind source, Library library, @Nullable Installation installation) {
        return Outcome.of(new InstalledPort(need, source, library, installation, installedDependencies()), rejected);
    }

    private List<InstalledPort> installedDependencies() {
        return dependencies.stream()
                .flatMap(dependency -> Stream.ofNullable(dependency.installed()))
                .toList();
    }
}
