package dev.nativeports.select;

import dev.nativeports.port.PortId;
import dev.nativeports.source.Offer;
import java.util.HashMap;
import java.util.Map;

/**
 * What came of the fallbacks that were installed. A plan follows from these and from what the machine has.
 */
record Attempts(Map<String, LibraryCopy> results) {
    static final Attempts NONE = new Attempts(Map.of());

    Attempts with(PortId port, Offer offer, LibraryCopy result) {
        Map<String, LibraryCopy> more = new HashMap<>(results);
        more.put(key(port, offer), result);
        return new Attempts(more);
    }

    /** The copy as it turned out, if it was tried. */
    LibraryCopy applyTo(PortId port, LibraryCopy copy) {
        return copy instanceof LibraryCopy.Installable fallback
                ? results.getOrDefault(key(port, fallback.offer()), copy)
                : copy;
    }

    private static String key(PortId port, Offer offer) {
        return port + " " + new Place.Fallback(offer).key();
    }
}
