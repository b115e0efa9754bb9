package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real client, with a user's settings that send it to a channel on loopback. */
@NotQuick("it runs micromamba")
class CondaClientTest extends OnSourceBench {
    private LoopbackChannel channel;

    @BeforeEach
    void serveAChannel() throws IOException {
        assumeTrue(Machine.real().which("micromamba").isPresent(), "micromamba is not on the PATH");
        channel = new LoopbackChannel(bench);
        channel.add("first-1-0", "MIT", "__cuda >=12");
        channel.add("second-1-0", "MIT", "__cuda >=12");
        Trees.write(
                bench.folder.resolve("condarc"),
                "channel_alias: %s\npkgs_dirs: ['%s']\n"
                        .formatted(channel.address().resolve("/"), bench.folder.resolve("own")));
        bench.environment.put("CONDARC", bench.folder.resolve("condarc").toString());
        bench.cache = bench.folder.resolve("Doe, J");
    }

    @Test
    void packagesForAGpuComeWithNoneAndTheIndexIsFetchedOnce() throws IOException {
        assertThat(channel.install("first-1-0")).hasContent("first-1-0");
        assertThat(channel.install("second-1-0")).hasContent("second-1-0");

        assertThat(bench.server.requests()).containsOnlyOnce("/conda-forge/linux-64/repodata.json");
    }

    @Test
    void whatTheUsersOwnFolderHasServesWhetherOrNotItsFileWasKept() throws IOException {
        bench.sh("""
                CONDARC=$PWD/condarc CONDA_OVERRIDE_CUDA=13 micromamba create -qy -p $PWD/env --override-channels -c conda-forge --download-only first second
                find own -name second-1-0.tar.bz2 -delete
                """);

        assertThat(channel.install("first-1-0")).hasContent("first-1-0");
        assertThat(channel.install("second-1-0")).hasContent("second-1-0");
        assertThat(bench.server.requests()).containsOnlyOnce("/conda-forge/linux-64/first-1-0.tar.bz2");
    }
}
