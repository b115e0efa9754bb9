package dev.nativeports.install;

import dev.nativeports.fetch.Transport;
import dev.nativeports.model.Choice;
import dev.nativeports.model.Download;
import dev.nativeports.model.ErrorKind;
import dev.nativeports.model.Installation;
import dev.nativeports.model.InstalledPort;
import dev.nativeports.model.Linkage;
import dev.nativeports.model.Need;
import dev.nativeports.model.Offer;
import dev.nativeports.model.PortException;
import dev.nativeports.model.Settings;
import dev.nativeports.model.SourceKind;
import dev.nativeports.process.Services;
import java.util.List;
import java.util.Map;

/** Supplies a port's library from a fallback source. */
public final class Installer {
    public Installer(Services services, Transport transport, Settings settings) {}

    public List<Offer> offers(Need need, SourceKind source, Linkage linkage, Map<String, Choice> dependencies) {
        return List.of(new Offer(source, -1, source.id(), null, "the port has no " + source.id() + " source", null));
    }

    public Map<String, String> facts(Need need, Offer offer) {
        return Map.of();
    }

    public Installation install(Need need, Offer offer, Linkage linkage, List<InstalledPort> dependencies) {
        throw new PortException(ErrorKind.NOT_FOUND, String.valueOf(offer.rejection()));
    }

    public List<Download> pinned(Need need) {
        return List.of();
    }
}
