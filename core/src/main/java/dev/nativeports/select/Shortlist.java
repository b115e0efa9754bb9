package dev.nativeports.select;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.probe.Survey;
import dev.nativeports.select.LibraryCopy.Rejected;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The copies of one port's library that were looked at, in order of preference.
 *
 * @param dependencies by name, what they had to go with
 */
public record Shortlist(
        LibraryNeed need, Map<String, ChosenLibrary> dependencies, Survey survey, List<LibraryCopy> copies) {

    /** The first that is not rejected. */
    public Optional<LibraryCopy> best() {
        return copies.stream().filter(copy -> !(copy instanceof Rejected)).findFirst();
    }

    /** Those before the best. */
    public List<Rejected> passedOver() {
        return copies.stream()
                .takeWhile(Rejected.class::isInstance)
                .map(Rejected.class::cast)
                .toList();
    }

    /** Whether a root or a variable fixes the location, so that nothing may stand in for it. */
    public boolean isExplicit() {
        return survey.explicit() != null;
    }

    /** Whether the machine was searched and has no trace of the library. */
    boolean systemHasNone() {
        return survey.candidates().isEmpty() && !isExplicit() && need.sources().contains(SourceKind.SYSTEM);
    }
}
