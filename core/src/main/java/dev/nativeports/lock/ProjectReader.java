package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Port;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.Registries;
import dev.nativeports.registry.RegistryConfiguration;
import dev.nativeports.registry.RegistryOpener;
import dev.nativeports.registry.TripletFiles;
import dev.nativeports.resolve.Resolver;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files beside a project's build file: its manifest, its configuration and its lock file. */
public final class ProjectReader {

    private final ProjectSpec spec;
    private final RegistryOpener opener;
    private final Function<Port, List<Download>> pins;
    private final Supplier<OnDemandPorts> onDemand;
    private final Machine machine;
    private final Log log;

    /**
     * @param pins the downloads that a port pins, which its entry in a lock file lists
     */
    public ProjectReader(
            ProjectSpec spec,
            RegistryOpener opener,
            Function<Port, List<Download>> pins,
            Supplier<OnDemandPorts> onDemand,
            Machine machine,
            Log log) {
        this.spec = spec;
        this.opener = opener;
        this.pins = pins;
        this.onDemand = onDemand;
        this.machine = machine;
        this.log = log;
    }

    public ProjectSpec spec() {
        return spec;
    }

    /** The project with its triplets as its own scripts define them. With no such script, no file is parsed; resolution gives their warnings. */
    public static ProjectSpec withScriptedTriplets(ProjectSpec spec, Machine machine) {
        Path manifest = spec.baseDir().resolve(Manifest.FILE_NAME);
        if (!spec.targets().isEmpty()
                || Stream.of(manifest, manifest.resolveSibling(RegistryConfiguration.FILE_NAME))
                        .noneMatch(file -> machine.text(file).contains("overlay-triplets"))) {
            return spec;
        }
        List<Path> folders = RegistryConfiguration.of(
                        spec.baseDir(),
                        spec.registries(),
                        machine.isFile(manifest) ? Json.tree(manifest) : null,
                        machine,
                        Log.SILENT)
                .overlayTriplets();
        UnaryOperator<Triplet> scripted = triplet ->
                TripletFiles.platform(triplet, folders, machine, Log.SILENT).triplet();
        LockPlatform platform = new LockPlatform(
                scripted.apply(spec.platform().target()),
                scripted.apply(spec.platform().host()));
        return spec.on(platform);
    }

    public Path lockPath() {
        return spec.baseDir().resolve(LockFile.FILE_NAME);
    }

    public Optional<LockFile> lockFile() {
        return machine.isFile(lockPath()) ? Optional.of(LockFile.read(lockPath())) : Optional.empty();
    }

    public boolean namesPorts() {
        return !spec.requests().isEmpty() || manifestFile().isPresent();
    }

    /** The project's ports. Whatever {@code lock} holds is kept. */
    public ProjectPorts ports(LockFile lock) {
        JsonValue file = spec.requests().isEmpty()
                ? manifestFile().orElseThrow(this::noRequests)
                : isPortFolder() ? null : manifestFile().orElse(null);
        return open(ProjectManifest.of(spec, file), file, lock);
    }

    /** A manifest with a portfile beside it is a port's, which the project may use as an overlay. */
    private boolean isPortFolder() {
        return machine.isFile(spec.baseDir().resolve(Portfile.FILE_NAME))
                && manifestFile()
                        .filter(file -> file.find("name").isPresent()
                                && file.find("overrides").isEmpty())
                        .isPresent();
    }

    /** The project's registries as they are now, whatever it asks for and has locked. */
    public ProjectPorts catalog() {
        return open(ProjectManifest.of(spec, null), manifestFile().orElse(null), LockFile.EMPTY);
    }

    private ProjectPorts open(ProjectManifest manifest, @Nullable JsonValue file, LockFile lock) {
        RegistryConfiguration configuration =
                RegistryConfiguration.of(spec.baseDir(), spec.registries(), file, machine, log);
        Registries registries = new Registries(configuration, lock.revisions(), opener);
        Function<ProjectCatalog, ProjectPorts> ports = catalog -> new ProjectPorts(
                spec, manifest, configuration.overlayTriplets(), registries, catalog, pins, machine, log);
        return ports.apply(new ProjectCatalog(
                registries,
                machine,
                spec.requests(),
                manifest.rules(),
                lock,
                onDemand,
                (catalog, requests) -> lock.pin(
                        ports.apply(catalog)
                                .resolver(spec.platform(), Resolver.WhenUnsupported.FAIL)
                                .resolve(requests),
                        spec.locked())));
    }

    private Optional<JsonValue> manifestFile() {
        Path file = spec.baseDir().resolve(Manifest.FILE_NAME);
        return machine.isFile(file) ? Optional.of(Json.tree(file)) : Optional.empty();
    }

    private PortException noRequests() {
        return new PortException(ErrorKind.INVALID_REQUEST, "no ports are requested")
                .evidence(
                        "there is no ",
                        Hint.field("ports"),
                        " in ",
                        Hint.Term.BUILD_FILE,
                        ", and no " + spec.baseDir().resolve(Manifest.FILE_NAME))
                .hint("add ", new Hint.FirstRequest("NAME"), ", or pass ", Hint.option("ports", "NAME"));
    }
}
