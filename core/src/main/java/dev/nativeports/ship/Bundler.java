package dev.nativeports.ship;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.DisabledPort;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.store.CodeLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nativeports.NativePorts;

/** Gathers what a project's jar needs beside the bindings' classes, so that it runs with only JavaCPP. */
public record Bundler(Triplet triplet, ShipPolicy policy, LinkerLibrary linker) {
    private static final String RUNTIME = "nativeports/";

    /**
     * The run-time classes, and for each port its descriptor and native files.
     *
     * @param bindings by port name; a port with usage files only has none
     */
    public FileSet payload(List<InstalledPort> ports, Map<String, Bindings> bindings, List<DisabledPort> disabled) {
        Map<String, Path> files = new TreeMap<>();
        Map<String, byte[]> contents = new TreeMap<>();
        CodeLocation.of(NativePorts.class).files(RUNTIME).forEach((name, bytes) -> contents.put(RUNTIME + name, bytes));
        for (InstalledPort port : ports) {
            if (!port.need().triplet().equals(triplet)) {
                continue;
            }
            ShippedPort shipment = shipment(port, ports, bindings);
            SymbolFloors.enforce(port.name(), shipment.binaries().values(), policy.symbolCeilings());
            String folder = folder(port.name());
            shipment.besideDescriptor().forEach((name, file) -> files.put(folder + name, file));
            contents.put(folder + "port.properties", DescriptorText.of(port, shipment));
        }
        for (DisabledPort port : disabled) {
            contents.put(folder(port.port().name()) + "disabled.properties", DescriptorText.of(port));
        }
        return new FileSet(files, contents);
    }

    /** The sources of the run-time classes, for IDEs. */
    public FileSet sources() {
        return new FileSet(Map.of(), CodeLocation.of(Bundler.class).files("dev/nativeports/runtime-sources/"));
    }

    /**
     * The newest versioned symbol of each family that the port's files in the jar need from the machine that runs them,
     * such as {@code [CXXABI_1.3.9, GLIBCXX_3.4.21, GLIBC_2.34]}.
     */
    public List<String> symbolFloors(InstalledPort port, Bindings bindings) {
        ShippedPort shipped = shipment(port, List.of(port), Map.of(port.name(), bindings));
        return SymbolFloors.of(shipped.binaries().values());
    }

    /** Whether the port's libraries go into the jar. */
    public boolean bundles(InstalledPort port) {
        Portfile portfile = port.need().portfile();
        return port.installation() != null
                && (policy.bundle().contains(port.name())
                        || (portfile.redistributable() && !Boolean.FALSE.equals(portfile.bundle())));
    }

    private ShippedPort shipment(InstalledPort port, List<InstalledPort> all, Map<String, Bindings> bindings) {
        boolean loaded = bindings.containsKey(port.name())
                || all.stream()
                        .filter(other -> bindings.containsKey(other.name()))
                        .flatMap(other -> other.allDependencies().stream())
                        .anyMatch(dependency -> dependency.name().equals(port.name()));
        return loaded
                ? Io.get(
                        "gather the files of " + port.name() + " for the jar",
                        () -> ShippedPort.of(port, bindings.get(port.name()), linker.obtain(triplet), bundles(port)))
                : ShippedPort.NOTHING;
    }

    private String folder(String port) {
        return "META-INF/nativeports/" + port + "/" + triplet.javacppPlatform() + "/";
    }
}
