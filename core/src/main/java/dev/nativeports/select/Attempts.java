package dev.nativeports.select;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.port.PortId;
import dev.nativeports.source.Offer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of the fallbacks that were installed. A plan follows from these and from what the machine has.
 */
record Attempts(Map<Trial, LibraryCopy> results) {
    static final Attempts NONE = new Attempts(Map.of());

    /** A fallback beside some dependencies, or beside any if it could not be installed at all. */
    record Trial(PortId port, String place, @Nullable Map<String, ChosenLibrary> dependencies) {}

    Attempts with(Shortlist shortlist, Offer offer, LibraryCopy result) {
        boolean broken = result instanceof LibraryCopy.Rejected rejected && rejected.reason() instanceof InstallFailure;
        Map<Trial, LibraryCopy> more = new HashMap<>(results);
        more.put(
                new Trial(
                        shortlist.need().port().id(),
                        new Place.Fallback(offer).key(),
                        broken ? null : shortlist.dependencies()),
                result);
        return new Attempts(more);
    }

    /** The copy as it turned out, if it was tried. */
    LibraryCopy applyTo(PortId port, Map<String, ChosenLibrary> dependencies, LibraryCopy copy) {
        if (!(copy instanceof LibraryCopy.Installable)) {
            return copy;
        }
        String place = copy.place().key();
        return results.getOrDefault(
                new Trial(port, place, dependencies), results.getOrDefault(new Trial(port, place, null), copy));
    }
}
