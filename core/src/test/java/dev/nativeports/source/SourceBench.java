package dev.nativeports.source;

import dev.nativeports.goal.Wiring;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaSolver;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.RecordingLog;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A port named {@code demo}, a cache, an environment and a loopback server, all below one folder. */
final class SourceBench implements AutoCloseable {
    final Path folder;
    final FileServer server;
    final RecordingLog log = new RecordingLog();
    final Map<String, String> environment = new HashMap<>(System.getenv());
    final List<String> accepted = new ArrayList<>();
    Path cache;
    Path root = Path.of("/");
    Triplet triplet = Triplet.host();
    ToolchainChoice toolchain = ToolchainChoice.SYSTEM;
    Linkage linkage = Linkage.DYNAMIC;
    String terms = "\"redistributable\": true";
    List<InstalledPort> dependencies = List.of();

    @Nullable
    String mirror;

    @Nullable
    String binaryCache;

    @Nullable
    URI condaChannel;

    private String[] features = {};

    SourceBench(Path folder) throws IOException {
        this.folder = folder.toRealPath();
        this.server = new FileServer(folder);
        this.cache = this.folder.resolve("cache");
    }

    /** Writes the portfile. Backquotes in the section stand for double ones. */
    void sources(String section, String... on) throws IOException {
        features = on;
        Trees.write(folder.resolve("demo/portfile.json"), """
                {"formatVersion": 1, %s, "probe": {"header": "demo.h", "libraries": ["demo"]}, "sources": {%s}}
                """.formatted(terms, section)
                .replace('`', '"'));
    }

    /** The fields that pin a file, which the server then has. */
    String pin(String name, byte[] content) {
        return "`urls`: [`" + server.serve("/" + name, content) + "`], `sha256`: `" + Hashes.sha256(content) + "`";
    }

    LibraryNeed need() {
        return Fixtures.need(folder.resolve("demo"), triplet, features);
    }

    Installer installer() {
        return wiring(mirror).parts().installer();
    }

    CondaSolver solver() {
        return wiring(mirror).parts().condaSolver();
    }

    /** Hides the machine's conda clients, those in their usual places too. */
    void hideClients() {
        environment.put("NATIVEPORTS_CONDA_CLIENT", "none");
    }

    private Wiring wiring(String from) {
        return build(from).wiring();
    }

    /** A project in the bench's folder, with that mirror. */
    TestBuild build(String from) {
        TestBuild build = new TestBuild(folder, cache, log);
        build.machine = new Machine(environment, root);
        build.transport = server;
        build.triplet = triplet;
        build.toolchain = toolchain;
        build.acceptLicenses = accepted;
        build.mirror = from;
        build.binaryCache = binaryCache;
        build.condaChannel = condaChannel;
        return build;
    }

    List<Download> pinned() {
        return Fixtures.sources().pinned(need().port(), need().portfile());
    }

    /** Why the source's first offer cannot be installed; null if it can. */
    String obstacle(SourceKind source) {
        InstallObstacle obstacle = offer(source).obstacle();
        return obstacle == null ? null : obstacle.text();
    }

    FallbackOffer offer(SourceKind source) {
        return installer().offers(need(), source, linkage, Map.of()).get(0);
    }

    Installation install(SourceKind source) {
        return installer().install(need(), offer(source), linkage, dependencies);
    }

    /** Copies the source's first offer into a mirror, and then becomes a machine that has only that. */
    void crossAirGap(SourceKind source) {
        mirror = "gap::file:/gap";
        wiring(null).parts().installer().copy(need(), offer(source), new Mirror(server, mirror));
        cache = folder.resolve("far cache");
        environment.put("PATH", "");
        hideClients();
        server.goOffline();
    }

    /** Runs a shell script in the folder, and returns its output. */
    String sh(String script) {
        return Fixtures.commands()
                .check(Command.of("sh", "-ec", script).in(folder), "run a script of the test")
                .out()
                .strip();
    }

    @Override
    public void close() {
        server.close();
    }
}
