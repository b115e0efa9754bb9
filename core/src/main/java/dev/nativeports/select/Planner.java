package dev.nativeports.select;

import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.probe.Candidate;
import dev.nativeports.probe.Survey;
import dev.nativeports.source.Offer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns what was seen into the steps to take, with no I/O. */
public final class Planner {
    private Planner() {}

    /** The machine's copies up to the first usable one. */
    static List<Step> system(Survey survey) {
        List<Step> steps = new ArrayList<>();
        for (Candidate candidate : survey.candidates()) {
            Optional<Library> library = candidate.usable();
            if (library.isPresent()) {
                steps.add(new Step.UseSystem(library.get()));
                break;
            }
            steps.add(new Step.Reject(
                    new Rejection(candidate.path().toString(), String.valueOf(candidate.rejection())), null));
        }
        return steps;
    }

    /** What to do with a fallback. {@code disagreement} says why it does not suit the port's dependencies. */
    public static Step fallback(LibraryNeed need, Survey survey, Offer offer, Optional<String> disagreement) {
        // What no setting can mend comes first, so that no hint sends the user after a copy that would not do anyway.
        Optional<String> unfit = wrongVersion(need, survey, offer.version()).or(() -> disagreement);
        if (unfit.isPresent()) {
            return new Step.Reject(new Rejection(offer.label(), unfit.get()), null);
        }
        return offer.rejection() == null
                ? new Step.Install(offer)
                : new Step.Reject(new Rejection(offer.label(), offer.rejection()), offer.hint());
    }

    private static Optional<String> wrongVersion(LibraryNeed need, Survey survey, @Nullable String version) {
        if (version == null) {
            return Optional.empty();
        }
        if (need.minimum() != null && !LibraryVersions.atLeast(version, need.minimum())) {
            return Optional.of("version " + version + " is older than the minimum " + need.minimum());
        }
        if (survey.pin() != null && !LibraryVersions.agree(version, survey.pin())) {
            return Optional.of("version " + version + " is not the pinned version " + survey.pin());
        }
        return Optional.empty();
    }
}
