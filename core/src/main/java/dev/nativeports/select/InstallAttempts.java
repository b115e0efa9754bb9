package dev.nativeports.select;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.port.PortId;
import dev.nativeports.source.FallbackOffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of the fallbacks that have been installed so far. A plan is computed from these and from the probe. */
record InstallAttempts(Map<Trial, LibraryCopy> results) {
    static final InstallAttempts NONE = new InstallAttempts(Map.of());

    /** A fallback beside some dependencies, or beside any if it could not be installed at all. */
    record Trial(PortId port, String place, @Nullable Map<String, ChosenLibrary> dependencies) {}

    InstallAttempts with(Shortlist shortlist, FallbackOffer offer, LibraryCopy result) {
        boolean broken = result instanceof LibraryCopy.Rejected rejected && rejected.reason() instanceof InstallFailure;
        Map<Trial, LibraryCopy> more = new HashMap<>(results);
        more.put(
                new Trial(
                        shortlist.need().port().id(),
                        new CopyLocation.Fallback(offer).key(),
                        broken ? null : shortlist.dependencies()),
                result);
        return new InstallAttempts(more);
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
