package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.Prober;
import dev.nativeports.probe.Survey;
import dev.nativeports.select.LibraryCopy.Rejected;
import dev.nativeports.source.Installer;
import dev.nativeports.source.Offer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists the copies of a port's library. It looks no further than it must, and remembers what it saw. */
public final class CopyFinder {
    private final NeedReader needs;
    private final Prober prober;
    private final Installer installer;
    private final Map<PortId, Search> searches = new HashMap<>();

    public CopyFinder(NeedReader needs, Prober prober, Installer installer) {
        this.needs = needs;
        this.prober = prober;
        this.installer = installer;
    }

    /** The copies up to the first that is not rejected, or with {@code all} every one. */
    Shortlist find(ResolvedPort port, Map<String, ChosenLibrary> dependencies, Attempts attempts, boolean all) {
        Search search = searches.get(port.id());
        if (search == null || (all && !search.all) || !search.dependencies.equals(dependencies)) {
            search = new Search(needs.read(port), dependencies, all);
            searches.put(port.id(), search);
        }
        List<LibraryCopy> copies = new ArrayList<>();
        for (SourceKind source :
                search.survey.explicit() != null ? List.of(SourceKind.SYSTEM) : search.need.sources()) {
            for (LibraryCopy seen : search.from(source)) {
                LibraryCopy copy = attempts.applyTo(port.id(), seen);
                copies.add(copy);
                if (!all && !(copy instanceof Rejected)) {
                    return search.shortlist(copies);
                }
            }
        }
        return search.shortlist(copies);
    }

    /** What was seen of one port, given the libraries of its dependencies. */
    private final class Search {
        final LibraryNeed need;
        final Map<String, ChosenLibrary> dependencies;
        final boolean all;
        final Survey survey;
        private final Map<String, List<LibraryCopy>> bySource = new HashMap<>();

        Search(LibraryNeed need, Map<String, ChosenLibrary> dependencies, boolean all) {
            this.need = need;
            this.dependencies = dependencies;
            this.all = all;
            this.survey = all ? prober.surveyAll(need, dependencies) : prober.survey(need, dependencies);
        }

        List<LibraryCopy> from(SourceKind source) {
            return bySource.computeIfAbsent(source.id(), id -> source.isSystem() ? onMachine() : fallbacks(source));
        }

        Shortlist shortlist(List<LibraryCopy> copies) {
            return new Shortlist(need, dependencies, survey, List.copyOf(copies));
        }

        private List<LibraryCopy> onMachine() {
            return survey.candidates().stream()
                    .<LibraryCopy>map(candidate -> candidate.rejection() != null
                            ? new Rejected(new Place.OnMachine(candidate.path()), candidate.rejection(), false)
                            : new LibraryCopy.Present(
                                    SourceKind.SYSTEM, candidate.usable().orElseThrow(), null))
                    .toList();
        }

        private List<LibraryCopy> fallbacks(SourceKind source) {
            List<Offer> offers = installer.offers(need, source, survey.linkage(), dependencies);
            return offers.isEmpty()
                    ? List.of(new Rejected(new Place.WholeSource(source), installer.absence(need, source), false))
                    : offers.stream().map(this::judged).toList();
        }

        /** What no setting can mend comes first, so that no hint sends the user after a copy that would not do. */
        private LibraryCopy judged(Offer offer) {
            Optional<Mismatch> mismatch =
                    Prober.foresee(need, survey.pin(), offer.version(), offer.facts(), dependencies);
            Reason reason = mismatch.isPresent() ? mismatch.get() : offer.obstacle();
            return reason == null
                    ? new LibraryCopy.Installable(offer)
                    : new Rejected(new Place.Fallback(offer), reason, false);
        }
    }
}
