package dev.nativeports.select;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.port.Port;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.Offer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one port.
 *
 * @param source absent for a disabled port, and for one that only has been resolved
 * @param version the version of the library
 * @param place where the library is, or the fallback that a plan would install
 * @param installed absent in a plan whose fallback is still to be installed
 * @param disabled why an optional port is not there
 */
public record Outcome(
        Port port,
        @Nullable SourceKind source,
        @Nullable String version,
        @Nullable String place,
        @Nullable InstalledPort installed,
        @Nullable String disabled,
        List<Rejection> rejected) {

    static Outcome unsettled(Port port, List<Rejection> rejected) {
        return new Outcome(port, null, null, null, null, null, List.copyOf(rejected));
    }

    static Outcome planned(Port port, Offer offer, List<Rejection> rejected) {
        return new Outcome(port, offer.source(), offer.version(), offer.label(), null, null, List.copyOf(rejected));
    }

    static Outcome of(InstalledPort port, List<Rejection> rejected) {
        Library library = port.library();
        Path place = library.libraries().isEmpty()
                ? library.header()
                : library.libraries().get(0).link();
        return new Outcome(
                port.need().port(),
                port.origin(),
                library.version(),
                place.toString(),
                port,
                null,
                List.copyOf(rejected));
    }

    Outcome disable(String reason) {
        return new Outcome(port, null, null, null, null, reason, rejected);
    }

    /** A source's name or {@code disabled}; absent when neither is settled. */
    public @Nullable String origin() {
        return disabled != null ? "disabled" : source == null ? null : source.id();
    }

    ChosenLibrary choice() {
        return new ChosenLibrary(port.name(), version, installed == null ? null : installed.library());
    }
}
