package dev.nativeports.source;

import static dev.nativeports.testing.Workspace.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.lock.LockFile;
import dev.nativeports.net.Download;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.RealClients;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A machine with no client, and a channel on loopback that has the real micromamba. */
@NotQuick("it runs micromamba")
class PinnedMicromambaTest extends OnSourceBench {
    private final Download pinned = RealClients.micromamba().download();
    private LoopbackChannel channel;
    private Path file;

    @BeforeEach
    void serveAChannel() throws IOException {
        channel = new LoopbackChannel(bench);
        channel.add("demo-1-0", "MIT");
        file = Files.copy(
                RealClients.micromambaFile(), channel.folder.resolve("linux-64/" + pinned.name() + ".tar.bz2"));
        bench.condaChannel = channel.address();
        bench.environment.clear();
        bench.environment.putAll(Map.of("HOME", bench.folder.resolve("home").toString(), "PATH", ""));
        bench.environment.put("MAMBA_REMOTE_MAX_RETRIES", "0");
        bench.root = bench.folder.resolve("root");
    }

    private String solve(String name) {
        return bench.solver()
                .solve(CondaQuery.of(name, VersionRange.ANY, Triplet.host()))
                .library()
                .spec();
    }

    @Test
    void itIsFetchedOnceAndOnlyToSolve() throws IOException {
        assertThat(channel.install("demo-1-0")).exists();
        assertThat(bench.server.requests()).noneMatch(request -> request.contains("micromamba"));

        assertThat(solve("demo")).isEqualTo("demo=1=0");
        assertThat(failure(ErrorKind.NOT_FOUND, () -> solve("other")))
                .contains(
                        "has no other",
                        "bin/micromamba search -c " + channel.address().resolve("/conda-forge"));
        assertThat(bench.server.requests()).containsOnlyOnce("/conda-forge/linux-64/" + file.getFileName());

        assertThatAOneLinePortIsLockedAndMirrored();

        channel.refusesClients = true;
        channel.add("later-1-0", "MIT");
        Trees.delete(bench.cache.resolve("conda-index-v1"));
        assertThat(solve("later")).as("with the index that the host fetched").isEqualTo("later=1=0");

        Trees.delete(bench.cache.resolve("conda-index-v1"));
        bench.sh("cd channel/linux-64; zstd -q --rm repodata.json");
        assertThat(solve("later")).as("with a compressed index").isEqualTo("later=1=0");

        Trees.delete(bench.cache.resolve("conda-index-v1"));
        Trees.delete(channel.folder.resolve("noarch"));
        assertThat(failure(ErrorKind.DOWNLOAD_FAILED, () -> solve("later"))).contains("noarch/repodata.json", "404");
    }

    /** It is part of a test that has unpacked micromamba already, which takes seconds. */
    private void assertThatAOneLinePortIsLockedAndMirrored() throws IOException {
        Trees.write(bench.folder.resolve("sum-3-0/include/sum.h"), "int sum(int a, int b);\n");
        bench.sh(
                "mkdir sum-3-0/lib; echo 'int sum(int a, int b) { return a + b; }' | gcc -shared -fPIC -xc - -o sum-3-0/lib/libsum.so");
        channel.add("sum-3-0", "MIT");
        Trees.delete(bench.cache.resolve("conda-index-v1"));
        bench.environment.put("PATH", System.getenv("PATH"));
        bench.hideClients();
        TestBuild project = bench.build(null);
        project.requests = Requests.parseList("conda:sum");

        project.wiring().lock().update(null, List.of(Triplet.host().name()), null, false);
        project.mirror = "gap::file:/gap";
        project.wiring().mirror().run();

        assertThat(bench.folder.resolve(LockFile.FILE_NAME)).content().contains("sum=3=0", channel.hash("sum-3-0"));
        assertThat(bench.server.requests()).contains("deploy " + Mirror.coordinates(pinned));
    }

    @Test
    void aFileThatIsNotThePinnedOneIsNeverRun() throws IOException {
        Files.writeString(file, "another");
        assertThat(failure(ErrorKind.HASH_MISMATCH, () -> solve("demo")))
                .startsWith("no conda client was found, and micromamba")
                .contains(pinned.hash());

        Files.delete(file);
        assertThat(failure(ErrorKind.DOWNLOAD_FAILED, () -> solve("demo")))
                .contains("hint: install micromamba", "with " + pinned.name() + " in one of them");
        assertThat(bench.server.requests()).noneMatch(request -> request.contains("repodata"));
    }

    @Test
    void offlineItComesOnlyFromAFolderAndWithAMirrorOnlyFromThat() throws IOException {
        bench.server.goOffline();
        assertThat(failure(ErrorKind.OFFLINE, () -> solve("demo"))).contains("the cache lacks " + pinned.name());
        assertThat(bench.server.requests()).isEmpty();

        bench.condaChannel = channel.folder.toUri();
        bench.mirror = "gap::file:/gap";
        assertThat(failure(ErrorKind.DOWNLOAD_FAILED, () -> solve("demo")))
                .contains("the mirror lacks " + pinned.name());

        new Mirror(bench.server, bench.mirror).put(Mirror.coordinates(pinned), file);
        Files.delete(file);
        assertThat(solve("demo")).isEqualTo("demo=1=0");
    }

    @Test
    void itDoesNotStandInForAClientThatTheUserNamed() {
        bench.environment.put("NATIVEPORTS_CONDA_CLIENT", "/gone/conda");

        assertThat(failure(ErrorKind.TOOL_MISSING, () -> solve("demo")))
                .contains("NATIVEPORTS_CONDA_CLIENT is /gone/conda, which leads to no program");
        assertThat(bench.server.requests()).isEmpty();
    }
}
