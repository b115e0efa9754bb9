package dev.nativeports.it;

import static dev.nativeports.it.TinyProject.buildAndRun;
import static dev.nativeports.it.TinyProject.files;
import static dev.nativeports.it.TinyProject.made;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Machines, each a project with an empty cache, share binaries through nginx with TLS and a password. */
class BinaryCacheIT {
    private static final String PUSH = "-Dnativeports.binaryCachePush";

    @TempDir
    Path folder;

    private Nginx nginx;
    private Project first;

    @BeforeEach
    void start() throws Exception {
        nginx = new Nginx(folder.resolve("nginx"));
        first = TinyProject.in(folder.resolve("first"), folder.resolve("unused"));
    }

    @AfterEach
    void stop() {
        nginx.close();
    }

    private Project machine(String name, String password) throws IOException {
        Project project = TinyProject.copy(first, folder.resolve(name + "/project"), folder.resolve(name + "/cache"));
        return project.write(
                        "settings.xml",
                        "<settings><servers>" + Nginx.server("team", password) + "</servers></settings>")
                .write(".mvn/jvm.config", nginx.trustOptions())
                .write(
                        ".mvn/maven.config",
                        "--settings=settings.xml\n-Dnativeports.binaryCache=team::" + nginx.tlsUrl() + "/binaries\n");
    }

    /** A PATH with what Maven's launcher needs, and no compiler, Make or linker. */
    private String bareTools() throws Exception {
        Path bin = Files.createDirectories(folder.resolve("bin"));
        Run.of(
                        bin,
                        "sh",
                        "-ec",
                        "for tool in uname dirname basename ls expr tr cat sed; do ln -s \"$(command -v $tool)\" .; done")
                .succeeds();
        return bin.toString();
    }

    private long uploads() throws IOException {
        return nginx.requests().stream().filter(line -> line.contains("\"PUT ")).count();
    }

    @Test
    void aMachineWithNoCompilerRestoresWhatAnotherPushedAndRefusesWhatWasChanged() throws Exception {
        Project builder = machine("builder", Nginx.PASSWORD);
        assertThat(builder.mvn("generate-sources").succeeds()).doesNotContain("binary cache");
        assertThat(uploads()).isZero();
        assertThat(builder.mvn("generate-sources", PUSH).succeeds())
                .contains("pushed tiny (packages) to the binary cache team");
        long uploads = uploads();

        Project bare = machine("bare", Nginx.PASSWORD).env("PATH", bareTools());
        String restoring = buildAndRun(bare, PUSH);
        assertThat(restoring)
                .contains("restored tiny (packages) from the binary cache team")
                .doesNotContain(Nginx.PASSWORD);
        assertThat(made(restoring))
                .as("a stripped copy and the load check, which need no compiler")
                .map(entry -> entry.getParent().getFileName().toString())
                .containsExactly("portable-v1", "load-checks-v1");
        assertThat(uploads()).isEqualTo(uploads);
        assertThat(folder.resolve("bare/cache/downloads-v1")).doesNotExist();

        Path archive = files(nginx.root(), ".zip").stream()
                .filter(file -> file.toString().contains("packages-v1-tiny"))
                .findFirst()
                .orElseThrow();
        Files.writeString(archive, "changed", StandardOpenOption.APPEND);
        Run.of(
                        archive.getParent(),
                        "sh",
                        "-ec",
                        "for sum in sha1 md5; do ${sum}sum < $0 | cut -d' ' -f1 > $0.$sum; done",
                        archive.getFileName().toString())
                .succeeds();
        String refusing = buildAndRun(machine("wary", Nginx.PASSWORD), PUSH);
        assertThat(refusing).contains("refused a damaged or changed copy of tiny (packages)", "pushed tiny (packages)");
        assertThat(made(refusing)).anyMatch(entry -> entry.getParent().endsWith("packages-v1"));
    }

    @Test
    void aWrongPasswordOrASilentServerIsOneWarningAndOfflineMakesNoRequest() throws Exception {
        assertThat(machine("offline", Nginx.PASSWORD)
                        .mvn("-o", "nativeports:install", PUSH)
                        .succeeds())
                .contains(
                        "is not asked for tiny (packages): Maven is offline",
                        "tiny (packages) is not pushed: Maven is offline")
                .doesNotContain("[WARNING]");
        assertThat(nginx.requests()).isEmpty();
        Project restricted = machine("restricted", Nginx.PASSWORD)
                .edit("ports/tiny/portfile.json", "\"redistributable\": true", "\"redistributable\": false");
        assertThat(restricted.mvn("nativeports:install", PUSH).succeeds())
                .contains(
                        "tiny (packages) is not pushed: tiny is not redistributable",
                        "-Dnativeports.shareLibraries=tiny");
        assertThat(uploads()).isZero();

        Project stranger = machine("stranger", "wrong-secret");
        String refused =
                stranger.mvn("nativeports:install", PUSH, TinyProject.DEBUG).succeeds();
        assertThat(refused)
                .containsOnlyOnce("[WARNING]")
                .contains("going on without the binary cache team", "<server> whose id is team");
        assertThat(refused + stranger.report()).doesNotContain("wrong-secret");

        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Project patient = TinyProject.copy(first, folder.resolve("patient"), folder.resolve("patient-cache"));
            assertThat(patient.mvn(
                                    "nativeports:install",
                                    PUSH,
                                    "-Daether.connector.requestTimeout=2000",
                                    "-Dnativeports.binaryCache=team::http://127.0.0.1:" + silent.getLocalPort())
                            .succeeds())
                    .containsOnlyOnce("[WARNING]")
                    .contains("going on without the binary cache team");
        }
    }
}
