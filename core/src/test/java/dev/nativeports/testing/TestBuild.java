package dev.nativeports.testing;

import dev.nativeports.goal.Settings;
import dev.nativeports.goal.Wiring;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.lock.LockPlatform;
import dev.nativeports.lock.ProjectSpec;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Request;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.project.BuildFolder;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.registry.RegistrySettings;
import dev.nativeports.select.SourcePolicy;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.signing.SigningSettings;
import dev.nativeports.toolchain.ToolchainChoice;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** The settings of a build without Maven. A test changes the fields that it cares about, and asks for the wiring. */
public class TestBuild {
    public final Path folder;
    public final RecordingLog log;
    public Path cache;
    public Machine machine = Machine.real();
    public Transport transport;
    public List<Request> requests = List.of();
    public VersionRules rules = VersionRules.NONE;
    public List<Path> overlays = List.of();
    public Triplet triplet = Triplet.host();
    public List<Target> targets = List.of();
    public Triplet host = Triplet.host();
    public List<SourceKind> sources = List.of();
    public List<Path> searchPaths = List.of();
    public List<String> without = List.of();
    public List<String> acceptLicenses = List.of();
    public ShipPolicy shipping = new ShipPolicy(List.of(), List.of(), false);
    public JavaSettings java = JavaSettings.PLAIN;
    public ToolchainChoice toolchain = ToolchainChoice.SYSTEM;
    public String binaryCache;
    public List<String> shareBindings = List.of();
    public List<String> shareLibraries = List.of();
    public String mirror;
    public URI condaChannel;
    public boolean locked;

    public TestBuild(Path folder) {
        this(folder, folder.resolve("cache"));
    }

    public TestBuild(Path folder, Path cache) {
        this(folder, cache, new RecordingLog());
    }

    public TestBuild(Path folder, Path cache, RecordingLog log) {
        this.log = log;
        this.folder = folder;
        this.cache = cache;
        this.transport = new FolderRepository(folder.resolve("maven"));
    }

    public Wiring wiring() {
        Settings settings = new Settings(
                new ProjectSpec(
                        folder,
                        requests,
                        false,
                        rules,
                        new LockPlatform(
                                targets.isEmpty() ? triplet : targets.get(0).triplet(), host),
                        targets,
                        new RegistrySettings(overlays, null, List.of()),
                        locked),
                new BuildFolder(folder.resolve("target")),
                new SourcePolicy(sources, searchPaths, without, acceptLicenses, condaChannel),
                shipping,
                java,
                toolchain,
                new Settings.Caches(cache, binaryCache, binaryCache != null, shareBindings, shareLibraries, List.of()),
                SigningSettings.NO_FILES,
                mirror);
        return Wiring.of(settings, machine, transport, log);
    }

    /** Installs what is requested, as a new build that sees the files as they are now, and gives one of the ports. */
    public InstalledPort install(String name) {
        machine = Machine.real();
        return wiring().parts().libraries().install().ports().stream()
                .filter(port -> port.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Commands commands() {
        return new Commands(machine, log);
    }
}
