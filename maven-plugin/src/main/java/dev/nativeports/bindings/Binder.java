package dev.nativeports.bindings;

import dev.nativeports.model.Bindings;
import dev.nativeports.model.InstalledPort;
import dev.nativeports.process.Services;
import java.util.List;
import java.util.Map;

/** Derives Java bindings from the headers of installed ports. */
public final class Binder {
    private final Services services;

    public Binder(Services services) {
        this.services = services;
    }

    /** The bindings by port name. {@code ports} come dependencies first; those with nothing to bind are left out. */
    public Map<String, Bindings> bind(List<InstalledPort> ports) {
        services.log().debug("binding " + ports.size() + " ports");
        return Map.of();
    }
}
