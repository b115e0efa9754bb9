package dev.nativeports.packaging;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the Debian packages of a build: two for each fallback port, and one for the project's jar. */
public record DebianPackages(Machine machine, Log log, DebSettings settings) {

    /**
     * Returns the files written to {@code folder}.
     *
     * @param ports each after those that it depends on
     * @param triplet theirs, which selects the native files of a jar that has several platforms'
     */
    public List<Path> write(
            List<InstalledPort> ports, Triplet triplet, @Nullable Application application, Path folder) {
        try {
            Path staging = Files.createTempDirectory(Files.createDirectories(folder), ".deb");
            try {
                DpkgDatabase dpkg = new DpkgDatabase(machine);
                DebFile writer = new DebFile(staging, folder, settings);
                LibraryDependencies dependencies = new LibraryDependencies(dpkg, log);
                List<Path> written = writePorts(ports, dpkg, writer, dependencies);
                if (application != null && application.jar() != null) {
                    written.add(new ApplicationPackage(application, ports, writer, dependencies, log)
                            .write(application.jar(), triplet));
                }
                return written;
            } finally {
                Trees.delete(staging);
            }
        } catch (IOException e) {
            throw PortException.io("write Debian packages to " + folder, e);
        }
    }

    private List<Path> writePorts(
            List<InstalledPort> ports, DpkgDatabase dpkg, DebFile writer, LibraryDependencies dependencies)
            throws IOException {
        List<Path> written = new ArrayList<>();
        Map<String, String> developmentPackages = new HashMap<>();
        for (InstalledPort port : ports) {
            Installation installation = port.installation();
            boolean packaged = installation != null && port.need().portfile().redistributable();
            port.library().libraries().stream()
                    .filter(file -> !packaged || file.isStub())
                    .flatMap(file -> Stream.ofNullable(file.soname()))
                    .forEach(dependencies::leaveToUser);
            if (installation == null) {
                dpkg.owner(port.library().header())
                        .ifPresent(owner -> developmentPackages.put(port.name(), owner.name()));
            } else if (!packaged) {
                log.warn(port.name() + " gets no package, because its binaries may not be redistributed");
            } else {
                PortPackages packages = new PortPackages(port, installation, writer, dependencies, log);
                written.addAll(packages.write(port.dependencies().stream()
                        .flatMap(other -> Stream.ofNullable(developmentPackages.get(other.name())))
                        .toList()));
                developmentPackages.put(port.name(), packages.developmentName());
            }
        }
        return written;
    }
}
