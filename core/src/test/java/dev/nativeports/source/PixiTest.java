package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaClosure;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.RealClients;
import dev.nativeports.source.conda.SolvedPackage;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real pixi in its usual place, with a user's settings that send it to a channel on loopback. */
@NotQuick("it runs pixi")
class PixiTest extends OnSourceBench {
    private static final String NEWEST = "0.69.0";
    private static final String OLDEST = "0.41.4";

    private LoopbackChannel channel;
    private Path home;
    private String upstream;

    @BeforeEach
    void installPixi() throws IOException {
        channel = new LoopbackChannel(bench);
        home = bench.folder.resolve("home");
        use(NEWEST);
        bench.root = bench.folder.resolve("root");
        bench.environment.clear();
        bench.environment.putAll(Map.of("HOME", home.toString(), "PATH", "", "PIXI_FROZEN", "true"));
        upstream = bench.sh("""
                printf '[workspace]\\nchannels = ["conda-forge"]\\nplatforms = ["linux-64"]\\n' > pixi.toml
                HOME=$PWD/other home/.pixi/bin/pixi lock; sed -n 's/.*- url: //p' pixi.lock
                """);
        mirrors(upstream, channel.address().toString());
    }

    private void use(String version) throws IOException {
        Path link = Files.createDirectories(home.resolve(".pixi/bin")).resolve("pixi");
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, RealClients.pixi(version));
    }

    private void mirrors(String of, String... addresses) throws IOException {
        Trees.write(
                home.resolve(".pixi/config.toml"),
                "[mirrors]\n'%s' = ['%s']\n".formatted(of, String.join("', '", addresses)));
    }

    private CondaClosure solve(String triplet, String glibc, String... specs) {
        return bench.solver().solve(new CondaQuery(List.of(specs), List.of(), Triplet.parse(triplet), glibc));
    }

    private List<String> specs(String... specs) {
        return solve("x64-linux", null, specs).packages().stream()
                .map(SolvedPackage::spec)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {NEWEST, OLDEST})
    void itSolvesAndThePinnedFileComesFromItsMirror(String version) throws IOException {
        use(version);
        channel.add("base-1!2.0+local-0", "Public Domain: it's free");
        channel.add("demo-1.0-0", "MIT", "base >=1", "__glibc >=2.17");
        channel.add("demo-2.0-0", "MIT", "base >=1", "__glibc >=2.80");

        CondaClosure closure = solve("x64-linux", "2.28", "demo>=1");

        assertThat(closure.packages()).map(SolvedPackage::spec).containsExactly("demo=1.0=0", "base=1!2.0+local=0");
        assertThat(closure.packages()).map(SolvedPackage::license).containsExactly("MIT", "Public Domain: it's free");
        assertThat(closure.library().sha256()).isEqualTo(channel.hash("demo-1.0-0"));
        assertThat(closure.library().size()).isPositive();
        assertThat(closure.glibc()).contains("2.17");
        assertThat(specs("demo")).startsWith("demo=2.0=0");
        assertThat(channel.install("demo-1.0-0")).hasContent("demo-1.0-0");
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, () -> specs("demo>=3")))
                .contains("conda-forge has no demo>=3 for x64-linux", "pixi search -c conda-forge demo")
                .doesNotContain("×");
        assertThat(home.resolve(".cache")).doesNotExist();
    }

    @Test
    void specsMeanWhatTheyDoToMamba() throws IOException {
        for (String id : List.of("demo-1.2-plain", "demo-1.2.5-mpi_0", "demo-1.2.7-plain", "demo-1.20-plain")) {
            channel.add(id, "MIT");
        }

        Map.of(
                        "demo=1.2", "demo=1.2.7=plain",
                        "demo==1.2", "demo=1.2=plain",
                        "demo 1.2", "demo=1.2=plain",
                        "demo 1.2.*", "demo=1.2.7=plain",
                        "demo >= 1.2, <1.2.6a0", "demo=1.2.5=mpi_0",
                        "demo=1.2=mpi*", "demo=1.2.5=mpi_0",
                        "demo=1.2.*=mpi*", "demo=1.2.5=mpi_0",
                        "demo >=1 mpi*", "demo=1.2.5=mpi_0")
                .forEach((spec, chosen) -> assertThat(specs(spec)).as(spec).containsExactly(chosen));
        assertThat(specs("demo>=1.2.1", "demo=*=mpi*")).containsExactly("demo=1.2.5=mpi_0");
    }

    @Test
    void itPrefersThePlainAndTheFreeAsOtherClientsDo() throws IOException {
        channel.add("demo-1-a", "MIT", "part");
        channel.add("part-2-0", "MIT", "__cuda >=12");
        channel.add("part-1-0", "MIT");
        channel.add("closed-1-0", "LicenseRef-Proprietary");
        channel.add("math-1-0", "MIT", "backend");
        channel.add("backend-1.0-z", "MIT", "closed");
        channel.add("backend-1.0-open", "MIT", "open");
        channel.add("open-1-0", "MIT");
        Path index = channel.folder.resolve("linux-64/repodata.json");
        Files.writeString(
                index, Files.readString(index).replaceFirst("(\"build\": \"z\",\\s*\"build_number\": )0", "$19"));
        assertThat(specs("math", "closed")).contains("backend=1.0=z");
        assertThat(specs("math")).containsExactly("math=1=0", "backend=1.0=open", "open=1=0");
        assertThat(specs("demo")).containsExactly("demo=1=a", "part=1=0");
        assertThat(specs("part=2")).containsExactly("part=2=0");

        channel.subdir = "osx-arm64";
        channel.add("demo-1-m", "MIT", "part");
        channel.add("part-2-m", "MIT", "__osx >=14.0");
        channel.add("part-1-m", "MIT", "__osx >=11.0");
        assertThat(solve("arm64-osx", null, "demo").find("part"))
                .map(SolvedPackage::version)
                .contains("1");
        assertThat(solve("arm64-osx", null, "part=2").library().version()).isEqualTo("2");
    }

    @Test
    void eachMirrorIsTriedAndOneThatCannotBeReadIsExplained() throws IOException {
        channel.add("demo-1-0", "MIT");
        String server = channel.address().resolve("/").toString();

        mirrors(upstream, server.replace("http:", "oci:"));
        assertThat(Workspace.failure(ErrorKind.DOWNLOAD_FAILED, () -> channel.install("demo-1-0")))
                .contains("pixi has no http, https or file address", "oci://127.0.0.1", "condaChannel");
        mirrors(upstream, server + "gone");
        assertThat(Workspace.failure(ErrorKind.DOWNLOAD_FAILED, () -> channel.install("demo-1-0")))
                .contains("/gone/linux-64/demo-1-0.conda", "pixi only names the address");
        assertThat(Workspace.failure(ErrorKind.DOWNLOAD_FAILED, () -> specs("demo")))
                .contains("could not solve demo", "pixi exited with 1");

        mirrors(upstream.replaceFirst("conda-forge/$", ""), server + "gone", server);
        assertThat(channel.install("demo-1-0")).hasContent("demo-1-0");
    }

    @Test
    void itComesBeforeThePinnedMicromambaAndSolvesFromTheUsersChannel() throws IOException {
        channel.add("demo-1-0", "MIT");
        mirrors(upstream, channel.address().resolve("/gone").toString());

        bench.condaChannel = channel.address();
        assertThat(specs("demo")).containsExactly("demo=1=0");
        bench.condaChannel =
                Files.move(channel.folder, bench.folder.resolve("a copy")).toUri();
        assertThat(specs("demo")).containsExactly("demo=1=0");
        assertThat(bench.server.requests()).noneMatch(request -> request.contains("micromamba"));

        Path index = bench.folder.resolve("a copy/linux-64/repodata.json");
        Files.writeString(index, Files.readString(index).replace("\"sha256\"", "\"other\""));
        assertThatThrownBy(() -> specs("demo")).hasMessageContaining("pixi did not describe");
    }
}
