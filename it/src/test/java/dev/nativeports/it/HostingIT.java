package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Mavens;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A team's repositories, on a machine whose settings send every request to the company's mirror. */
class HostingIT {
    private static final String GROUP = "example.hosting-it";
    private static final String FOLDER = "example/hosting-it/ports";

    @TempDir
    Path folder;

    private Nginx nginx;

    @BeforeEach
    void startServer() throws Exception {
        nginx = new Nginx(folder.resolve("nginx"));
    }

    @AfterEach
    void stopServer() throws Exception {
        nginx.close();
        Run.of(folder, "rm", "-rf", Checkout.LOCAL_REPOSITORY.resolve(FOLDER).toString())
                .succeeds();
    }

    /** The mirror has nothing, and the local repository all that Maven itself needs, so it takes the usual repository's id. */
    private Project behindTheMirror(Project project, String servers) throws IOException {
        return project.mavenOptions(nginx.trustOptions())
                .write(
                        "settings.xml",
                        "<settings><mirrors><mirror><id>central</id><mirrorOf>*</mirrorOf><url>" + nginx.url()
                                + "/company</url></mirror></mirrors><servers>" + Nginx.server("central", Nginx.PASSWORD)
                                + servers + "</servers></settings>")
                .write(".mvn/maven.config", "--settings=settings.xml\n--no-snapshot-updates\n");
    }

    private Project owner(String maven, String servers) throws Exception {
        Project owner =
                behindTheMirror(Project.empty(folder.resolve("owner")), servers).maven(Mavens.home(maven));
        return describe(owner, "Counts sheep");
    }

    private static Project describe(Project owner, String description) throws Exception {
        owner.write(
                "ports/a/vcpkg.json",
                "{\"name\": \"a\", \"version\": \"1\", \"description\": \"" + description + "\"}");
        owner.mvn("nativeports:add-version", "-Dnativeports.format", "-Dnativeports.overwrite")
                .succeeds();
        return owner;
    }

    private static Run publish(Project owner, String version, String url) throws IOException {
        return owner.mvn(
                "nativeports:publish",
                "-Dnativeports.coordinates=" + GROUP + ":ports:" + version,
                "-Dnativeports.repository=team::" + url);
    }

    @ParameterizedTest
    @CsvSource({"3.8.7, false", "3.9.16, true"})
    void aReleaseIsCompletedAfterAnInterruptionAndThenNeverReplaced(String maven, boolean tls) throws Exception {
        Matrix.fullOnlyIf(!tls);
        Project owner = owner(maven, Nginx.serverWithToken("team"));
        String url = (tls ? nginx.tlsUrl() : nginx.url()) + "/releases";
        Path release = nginx.root().resolve("releases/" + FOLDER + "/1");
        Path refusal = Files.createFile(nginx.root().resolve("refuse-ports-1.pom"));
        assertThat(publish(owner, "1", url).fails()).contains("409").doesNotContain(Nginx.PASSWORD);
        Files.delete(refusal);
        Files.delete(release.resolve("ports-1.zip.sha1"));

        publish(owner, "1", url).succeeds();

        assertThat(release.toFile().list())
                .contains("ports-1.zip", "ports-1.zip.sha1", "ports-1.pom", "ports-1-catalogue.html");
        assertThat(publish(describe(owner, "Counts goats"), "1", url).fails())
                .contains("is already published, with other content");
    }

    @ParameterizedTest
    @CsvSource({"3.8.7, 403", "3.9.16, 404"})
    void credentialsThatCannotReadUploadOnlyAProbeAndAPathsTokenIsNotLogged(String maven, int status) throws Exception {
        Matrix.fullOnlyIf(status == 404);
        Project owner = owner(maven, Nginx.server("team", Nginx.PASSWORD));
        String url = nginx.url() + "/drop/t/plaintoken/maven";
        assertThat(publish(owner, "1", url).succeeds())
                .contains("/drop/t/***/maven")
                .doesNotContain("plaintoken");
        Files.delete(nginx.root().resolve("drop/t/plaintoken/maven/" + FOLDER + "/maven-metadata.xml.sha1"));
        Files.delete(nginx.root().resolve("drop/t/plaintoken/maven/" + FOLDER + "/maven-metadata.xml.md5"));
        assertThat(publish(owner, "2", url).succeeds()).doesNotContain("plaintoken");
        String hashes = "find . -type f ! -name '*-probe-*' -exec sha256sum {} + | sort";
        String before = Run.of(nginx.root().resolve("drop"), "sh", "-c", hashes).succeeds();
        Files.createFile(nginx.root().resolve("hide-" + status));

        assertThat(publish(describe(owner, "Counts goats"), "1", url).fails())
                .contains("and then answered " + status, "the right to read")
                .doesNotContain("plaintoken");

        assertThat(Run.of(nginx.root().resolve("drop"), "sh", "-c", hashes).succeeds())
                .contains("ports-1.zip", "maven-metadata.xml")
                .isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"3.8.7, true", "3.9.16, false"})
    void aSnapshotsFilesHaveOneTimestampInABucketThatAnswers403ForWhatItLacks(String maven, boolean tls)
            throws Exception {
        Matrix.fullOnlyIf(!tls);
        Project owner = owner(maven, Nginx.server("team", Nginx.PASSWORD));

        publish(owner, "1-SNAPSHOT", (tls ? nginx.tlsUrl() : nginx.url()) + "/bucket")
                .succeeds();

        List<String> files = Stream.of(nginx.root()
                        .resolve("bucket/" + FOLDER + "/1-SNAPSHOT")
                        .toFile()
                        .list())
                .filter(name -> name.matches("ports-.*[.](zip|pom|html)"))
                .toList();
        assertThat(files).hasSize(3).allMatch(name -> name.matches("ports-1-[0-9.]+-1[.-].*"));
        assertThat(files.stream().map(name -> name.split("-", -1)[2]).distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void theAirGapMirrorAndTheBinaryCacheAreReadAtTheirOwnAddresses(boolean tls) throws Exception {
        Matrix.fullOnlyIf(!tls);
        String url = (tls ? nginx.tlsUrl() : nginx.url()) + "/bucket";
        String servers = Nginx.server("team", Nginx.PASSWORD);
        Project near = behindTheMirror(TinyProject.in(folder.resolve("near"), folder.resolve("near cache")), servers);
        String commit = near.shell("""
                mkdir -p registry/ports/extra; cd registry; echo '{"name": "extra", "version": "1"}' > ports/extra/vcpkg.json
                mvn -q -s ../settings.xml %s:add-version -Dnativeports.format >/dev/null 2>&1
                git init -q; git add ports registry-index; git -c user.name=test -c user.email=test@example.invalid commit -qm ports; git rev-parse HEAD
                """.formatted(Checkout.PLUGIN)).succeeds().strip();
        near.write("vcpkg-configuration.json", """
                {"overlay-ports": ["ports"],
                 "registries": [{"kind": "git", "repository": "registry", "baseline": "%s", "packages": ["extra"]}]}""".formatted(commit));
        List<String> options = List.of(
                "-Dnativeports.ports=tiny,extra?",
                "-Dnativeports.mirror=team::" + url,
                "-Dnativeports.binaryCache=team::" + url,
                "-Dnativeports.binaryCachePush");

        assertThat(mvn(near, options, "nativeports:lock", "nativeports:mirror", "nativeports:install")
                        .succeeds())
                .contains("pushed tiny (packages)");

        assertThat(TinyProject.files(nginx.root().resolve("bucket/dev/nativeports/mirror/git-registry"), ".zip"))
                .singleElement()
                .satisfies(bundle -> assertThat(Files.readAllBytes(bundle)).startsWith('P', 'K'));
        near.shell("rm -rf registry target *.tar*").succeeds();
        assertThat(mvn(near.cache(folder.resolve("far cache")), options, "nativeports:install", "-Dnativeports.locked")
                        .succeeds())
                .contains("restored tiny (packages)");
        assertThat(nginx.requests())
                .noneMatch(line -> line.contains("/company/dev/nativeports/mirror")
                        || line.contains("/company/dev/nativeports/cache"));
    }

    @Test
    void whatIsForHttpsIsNeverSentInTheClear() throws Exception {
        Project project = behindTheMirror(
                        Project.withPorts(folder.resolve("app"), "a"),
                        Nginx.serverWithToken("127.0.0.1")
                                .replace(
                                        "<configuration>",
                                        "<username>" + Nginx.USER + "</username><password>" + Nginx.PASSWORD
                                                + "</password><configuration>"))
                .write("ports/a/vcpkg.json", "{\"name\": \"a\", \"version\": \"1\"}")
                .write("ports/a/portfile.json", """
                        {"formatVersion": 1, "probe": {"header": "a.h"}, "sources": {"archive": [{"platform": "linux", "sha256": "%s",
                         "urls": ["%s/releases/a.tar", "%s/clear/a.tar", "%s/direct.tar"]}]}}""".formatted(
                                "1".repeat(64), nginx.tlsUrl(), nginx.tlsUrl(), nginx.url()));

        assertThat(project.mvn("nativeports:install", "-Dnativeports.overlayPorts=ports")
                        .fails())
                .doesNotContain(Nginx.PASSWORD);

        assertThat(nginx.secrets())
                .anyMatch(line -> line.endsWith("/releases/a.tar HTTP/1.1\" 404 https token=" + Nginx.PASSWORD))
                .contains(
                        "- \"GET /arrived HTTP/1.1\" 401 http token=-",
                        "- \"GET /direct.tar HTTP/1.1\" 401 http token=-");
    }

    private static Run mvn(Project project, List<String> options, String... goals) throws IOException {
        return project.mvn(Stream.concat(Stream.of(goals), options.stream()).toArray(String[]::new));
    }
}
