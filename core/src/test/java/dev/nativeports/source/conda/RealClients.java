package dev.nativeports.source.conda;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.net.Downloads;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Store;
import dev.nativeports.testing.TestBuild;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Clients from conda-forge, which the machine's micromamba fetches once for all tests. Without it, a test is left out. */
public final class RealClients {
    private static final Path KEPT = Path.of(System.getProperty("user.home"), ".cache", "nativeports-tests");

    private RealClients() {}

    public static Path pixi(String version) {
        Path prefix = KEPT.resolve("pixi-" + version);
        Path program = prefix.resolve("bin/pixi");
        TestBuild build = build();
        if (!Files.isExecutable(program)) {
            Command create = Command.of("sh", "../it/conda-prefix", prefix.toString(), "pixi=" + version);
            build.commands().check(create.within(Duration.ofMinutes(10)), "install pixi");
        }
        return program;
    }

    /** The pinned micromamba's package for this machine. */
    public static CondaPackage micromamba() {
        return entry().packages().get(0);
    }

    public static Path micromambaFile() {
        TestBuild build = build();
        Store store = new Store(KEPT, build.log);
        CondaClient client = new CondaClient(build.commands(), store, build.transport, build.host, null);
        CondaFetcher fetcher = CondaFetcher.of(client, entry().platform(), List.of(micromamba()));
        return new Downloads(store, null, build.log)
                .obtain(fetcher.downloads(), fetcher)
                .get(0);
    }

    private static CondaEntry entry() {
        return PinnedMicromamba.Pins.ALL.hosts().stream()
                .filter(entry -> Triplet.host().fits(entry.platform()))
                .findFirst()
                .orElseThrow();
    }

    private static TestBuild build() {
        assumeTrue(Machine.real().which("micromamba").isPresent(), "micromamba is not on the PATH");
        return new TestBuild(KEPT, KEPT);
    }
}
