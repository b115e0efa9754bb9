package dev.nativeports.select;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.LibraryPin;
import dev.nativeports.port.PortId;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.probe.Prober;
import dev.nativeports.select.LibraryCopy.Rejected;
import dev.nativeports.source.FallbackOffer;
import dev.nativeports.source.Installer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lists the copies of a port's library, installed or installable. It stops at the first usable one unless asked for
 * all, and caches what it finds.
 */
public final class CopyFinder {
    private final LibraryNeedReader needs;
    private final Prober prober;
    private final Installer installer;
    private final Map<PortId, LibraryNeed> read = new HashMap<>();
    private final Map<Question, Search> searches = new HashMap<>();

    private record Question(PortId port, @Nullable LibraryPin pin, Map<String, ChosenLibrary> dependencies) {}

    public CopyFinder(LibraryNeedReader needs, Prober prober, Installer installer) {
        this.needs = needs;
        this.prober = prober;
        this.installer = installer;
    }

    /**
     * The copies up to the first that is not rejected, or with {@code all} every one. Where none is the lock file's,
     * another of its version and then any other may do, unless the lock is strict.
     *
     * @param setAside the copies not to take, by the keys of their places
     * @param common the version to take if any copy has it
     */
    Shortlist find(
            ResolvedPort port,
            Map<String, ChosenLibrary> dependencies,
            InstallAttempts attempts,
            Map<String, RejectedByDependent> setAside,
            @Nullable String common,
            boolean all) {
        LibraryNeed need = read.computeIfAbsent(port.id(), id -> needs.read(port));
        Function<LibraryNeed, Shortlist> search = wanted -> {
            Shortlist found = find(wanted, dependencies, attempts, setAside, common, all);
            return found.best().isEmpty() && common != null
                    ? find(wanted, dependencies, attempts, setAside, null, all)
                    : found;
        };
        Shortlist found = search.apply(need);
        LibraryPin pin = need.pin();
        if (pin == null || pin.strict()) {
            return found;
        }
        if (found.best().isEmpty() && pin.fallback() != null) {
            found = search.apply(need.pinnedTo(pin.versionOnly()));
        }
        return found.best().isEmpty() ? search.apply(need.pinnedTo(null)) : found;
    }

    private Shortlist find(
            LibraryNeed need,
            Map<String, ChosenLibrary> dependencies,
            InstallAttempts attempts,
            Map<String, RejectedByDependent> setAside,
            @Nullable String common,
            boolean all) {
        Question question = new Question(need.port().id(), need.pin(), dependencies);
        boolean wholeMachine = all || !setAside.isEmpty() || common != null;
        Search search = searches.get(question);
        if (search == null || (wholeMachine && !search.all)) {
            search = new Search(need, dependencies, wholeMachine);
            searches.put(question, search);
        }
        List<LibraryCopy> copies = new ArrayList<>();
        CopyLocation chosen = null;
        for (SourceKind source : search.survey.explicit() != null ? List.of(SourceKind.SYSTEM) : need.sources()) {
            for (LibraryCopy seen : search.from(source)) {
                LibraryCopy copy = attempts.applyTo(need.port().id(), dependencies, seen);
                Reason why = copy instanceof Rejected
                        ? null
                        : Optional.<Reason>ofNullable(setAside.get(seen.place().key()))
                                .or(() -> NotThePinnedCopy.of(
                                        need.pin(),
                                        source,
                                        copy instanceof LibraryCopy.Present present ? present.installation() : null))
                                .or(() -> otherVersion(copy, common))
                                .orElse(null);
                copies.add(why == null ? copy : new Rejected(seen.place(), why, false));
                if (chosen == null && why == null && !(copy instanceof Rejected)) {
                    chosen = seen.place();
                    if (!all) {
                        return search.shortlist(copies, chosen);
                    }
                }
            }
        }
        return search.shortlist(copies, chosen);
    }

    private static Optional<Reason> otherVersion(LibraryCopy copy, @Nullable String common) {
        String version = copy.version().orElse(null);
        return common == null || (version != null && LibraryVersions.agree(version, common))
                ? Optional.empty()
                : Optional.of(new NotCommonVersion(version, common));
    }

    /** What was seen of one port, given the libraries of its dependencies. */
    private final class Search {
        final LibraryNeed need;
        final Map<String, ChosenLibrary> dependencies;
        final boolean all;
        final ProbeResult survey;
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

        Shortlist shortlist(List<LibraryCopy> copies, @Nullable CopyLocation chosen) {
            return new Shortlist(need, dependencies, survey, List.copyOf(copies), chosen);
        }

        private List<LibraryCopy> onMachine() {
            return survey.candidates().stream()
                    .<LibraryCopy>map(candidate -> candidate.rejection() != null
                            ? new Rejected(new CopyLocation.OnMachine(candidate.path()), candidate.rejection(), false)
                            : new LibraryCopy.Present(
                                    SourceKind.SYSTEM, candidate.usable().orElseThrow(), null))
                    .toList();
        }

        private List<LibraryCopy> fallbacks(SourceKind source) {
            List<FallbackOffer> offers = installer.offers(need, source, survey.linkage(), dependencies);
            return offers.isEmpty()
                    ? List.of(
                            new Rejected(new CopyLocation.WholeSource(source), installer.absence(need, source), false))
                    : offers.stream().map(this::judged).toList();
        }

        /** What no setting can mend comes first, so that no hint sends the user after a copy that would not do. */
        private LibraryCopy judged(FallbackOffer offer) {
            Optional<Mismatch> mismatch =
                    Prober.foresee(need, survey.pin(), offer.version(), offer.facts(), dependencies);
            Reason reason = mismatch.isPresent() ? mismatch.get() : offer.obstacle();
            return reason == null
                    ? new LibraryCopy.Installable(offer)
                    : new Rejected(new CopyLocation.Fallback(offer), reason, false);
        }
    }
}
