package dev.nativeports.goal;

import dev.nativeports.api.Application;
import dev.nativeports.api.BillOfMaterials;
import dev.nativeports.api.Log;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.inventory.Inventory;
import dev.nativeports.inventory.JarScanner;
import dev.nativeports.inventory.PortRecord;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.ProjectRecords;
import dev.nativeports.sbom.Sbom;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nativeports.runtime.internal.Descriptor;
import org.jspecify.annotations.Nullable;

/** The {@code sbom} goal. The project's own ports are taken from their installs, and all else from jars. */
public final class SbomGoal {
    private final Supplier<List<ProjectRecords.Entry>> ports;
    private final boolean namesPorts;
    private final BuildFolder folder;
    private final Log log;

    public SbomGoal(Supplier<List<ProjectRecords.Entry>> ports, boolean namesPorts, BuildFolder folder, Log log) {
        this.namesPorts = namesPorts;
        this.ports = ports;
        this.folder = folder;
        this.log = log;
    }

    public BillOfMaterials run(@Nullable Application application) {
        List<Inventory> dependencies = application == null
                ? List.of()
                : application.dependencies().stream().map(JarScanner::scan).toList();
        Set<String> listed = new HashSet<>();
        dependencies.forEach(jar -> jar.ports().forEach(found -> listed.add(id(found))));
        List<ProjectRecords.Entry> requested = namesPorts || application == null ? ports.get() : List.of();
        // What is reused from a dependency that is not shipped is still loaded.
        List<ProjectRecords.Entry> own = requested.stream()
                .filter(entry -> !entry.reused() || !listed.contains(id(entry)))
                .toList();

        List<Inventory> jars = new ArrayList<>(dependencies);
        if (application != null && application.jar() != null) {
            jars.add(beyond(application.jar(), own, dependencies));
        }
        Sbom sbom = new Sbom();
        own.forEach(entry -> sbom.addOwn(entry.port(), entry.named()));
        jars.forEach(sbom::add);
        jars.forEach(jar -> jar.gaps().forEach(gap -> log.warn("the bill of materials may lack a library: " + gap)));

        Path file = folder.path().resolve("nativeports-sbom.cdx.json");
        Trees.save(file, sbom.text(application));
        log.info("wrote " + file);
        return new BillOfMaterials(file, standIn(own, application));
    }

    /** What else the project's jar has: native resources, what was shaded or nested into it, and what other settings gave. */
    private Inventory beyond(Path jar, List<ProjectRecords.Entry> own, List<Inventory> dependencies) {
        List<PortRecord> known = Stream.concat(
                        own.stream().map(ProjectRecords.Entry::port),
                        dependencies.stream()
                                .flatMap(other -> other.ports().stream())
                                .map(Inventory.FoundPort::port))
                .toList();
        Inventory rest = JarScanner.scan(jar)
                .without(found -> known.stream()
                        .anyMatch(port -> port.identity().equals(found.port().identity())
                                && port.carried() == found.port().carried()));
        rest.ports().stream()
                .filter(found -> own.stream().anyMatch(entry -> id(entry).equals(id(found))))
                .forEach(found -> log.warn(jar.getFileName() + " has another build of "
                        + found.port().name()
                        + " than these settings give, so both are listed; build the jar again with them"));
        return rest;
    }

    private static String id(Inventory.FoundPort found) {
        return found.port().name() + " " + found.platform();
    }

    private static String id(ProjectRecords.Entry entry) {
        return entry.port().name() + " " + entry.platform();
    }

    /** A folder with the records that the project's jar would have, and with that jar's usual name. */
    private Path standIn(List<ProjectRecords.Entry> own, @Nullable Application application) {
        Path all = folder.state().resolve("records");
        Path root = all.resolve(
                application == null ? "ports" : application.artifactId() + "-" + application.version() + ".jar");
        Io.run("write " + root, () -> {
            Trees.delete(all);
            Files.createDirectories(root);
            for (ProjectRecords.Entry entry : own) {
                Trees.write(
                        root.resolve(Descriptor.folder(entry.port().name(), entry.platform()) + PortRecord.FILE),
                        entry.port().bytes());
            }
        });
        return root;
    }
}
