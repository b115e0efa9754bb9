package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Registries through real Maven: recorded, published to nginx, locked and consumed. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RegistryIT {
    private static final String GROUP = "example.registry-it";
    private static final String COORDINATES = GROUP + ":ports:1";

    private Path scratch;
    private Nginx nginx;

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        scratch = folder;
        nginx = new Nginx(folder.resolve("nginx"));
    }

    @AfterAll
    void stopServer() throws Exception {
        nginx.close();
        forgetDownloads();
    }

    @Test
    void theIndexOfTheBuiltinRegistryAgreesWithItsPorts() throws Exception {
        // With no .git beside it, no version can come from git's history, just as in the plugin's jar.
        Project copy = Project.empty(scratch.resolve("builtin"));
        copy.run(List.of("cp", "-R", Checkout.ROOT + "/ports", Checkout.ROOT + "/registry-index", "."))
                .succeeds();
        assertThat(copy.mvn("nativeports:add-version", "-Dnativeports.check").succeeds())
                .contains("the index agrees");
    }

    @Test
    void aRegistryIsPublishedAndConsumedOverTlsWithAPassword() throws Exception {
        String repository = "team::" + nginx.tlsUrl();
        Project owner = withSettings(Project.empty(scratch.resolve("owner")));
        for (String version : List.of("1.0", "2.0")) {
            owner.write(
                    "ports/acme-a/vcpkg.json",
                    "{\"name\": \"acme-a\", \"version\": \"" + version + "\", \"description\": \"Counts sheep\"}");
            assertThat(owner.mvn("nativeports:add-version", "-Dnativeports.format")
                            .succeeds())
                    .contains("added acme-a " + version);
        }
        String[] publish = {
            "nativeports:publish", "-Dnativeports.coordinates=" + COORDINATES, "-Dnativeports.repository=" + repository
        };
        assertThat(mvn(owner, "wrong", publish).fails())
                .contains("<server> whose id is team")
                .doesNotContain("not-the-password");
        String log = mvn(owner, "right", publish).succeeds();
        Path published = nginx.root().resolve(GROUP.replace('.', '/') + "/ports/1/ports-1.zip");
        assertThat(published.resolveSibling("ports-1-catalogue.html")).content().contains("Counts sheep", "2.0, 1.0");
        assertThat(published.getParent().resolveSibling("maven-metadata.xml")).exists();

        Project user = withSettings(Project.configured(
                        scratch.resolve("user"),
                        "<registries><registry><kind>maven</kind><coordinates>" + COORDINATES
                                + "</coordinates><repository>" + repository
                                + "</repository><packages>acme-*</packages></registry></registries>"))
                .write(
                        "vcpkg.json",
                        "{\"dependencies\": [\"acme-a\", \"libuv\"], \"overrides\": [{\"name\": \"acme-a\", \"version\": \"1.0\"}]}");
        forgetDownloads();
        log += mvn(user, "right", "-o", "nativeports:resolve").fails();
        assertThat(user.report().at("/error/kind").asText()).isEqualTo("offline");

        assertThat(mvn(user, "wrong", "nativeports:resolve").fails())
                .contains("401")
                .doesNotContain("not-the-password");
        log += mvn(
                        user,
                        "right",
                        "nativeports:lock",
                        "nativeports:tree",
                        "nativeports:search",
                        "-Dnativeports.query=sheep")
                .succeeds();
        assertThat(log)
                .contains(
                        "added acme-a 1.0",
                        "+- acme-a 1.0 (no portfile; port from the registry " + COORDINATES,
                        "\\- libuv",
                        "Counts sheep");
        int requests = nginx.requests().size();
        log += mvn(user, "right", "-o", "nativeports:resolve", "-Dnativeports.locked")
                .succeeds();
        assertThat(user.report("acme-a").path("version").asText()).isEqualTo("1.0");
        assertThat(nginx.requests()).hasSize(requests);
        assertThat(log + user.report() + user.read("nativeports.lock.json")).doesNotContain(Nginx.PASSWORD);

        // Maven's own checksums only warn here, where the repository comes from the POM and a mirror stands in for it.
        byte[] original = Files.readAllBytes(published);
        Files.write(published, new byte[1], StandardOpenOption.APPEND);
        forgetDownloads();
        Project mirrored = withSettings(Project.configured(
                        scratch.resolve("mirrored"),
                        "<ports>acme-a</ports><defaultRegistry><coordinates>" + COORDINATES
                                + "</coordinates></defaultRegistry>"))
                .edit(
                        "pom.xml",
                        "<build>",
                        "<repositories><repository><id>elsewhere</id><url>" + nginx.url()
                                + "/nothing</url></repository></repositories><build>")
                .edit(
                        "right.xml",
                        "</settings>",
                        "<mirrors><mirror><id>team</id><mirrorOf>elsewhere</mirrorOf><url>" + nginx.tlsUrl()
                                + "</url></mirror></mirrors></settings>");
        assertThat(mvn(mirrored, "right", "nativeports:resolve").exitCode()).isNotZero();
        assertThat(mirrored.report().at("/error/kind").asText()).isEqualTo("hash-mismatch");
        Files.write(published, original);
        mvn(mirrored, "right", "nativeports:resolve").succeeds();
        assertThat(mirrored.report("acme-a").path("version").asText()).isEqualTo("2.0");
    }

    @Test
    void aGitRegistryUsesGitsOwnCredentialsAndWorksOfflineOnceFetched() throws Exception {
        Project owner = Project.empty(scratch.resolve("git"))
                .write("ports/b/vcpkg.json", "{\"name\": \"b\", \"version\": \"3\"}");
        owner.mvn("nativeports:add-version", "-Dnativeports.format").succeeds();
        String commit = owner.run(List.of(
                        "sh",
                        "-ec",
                        "git init -q; git add ports registry-index; git -c user.name=test -c user.email=test@example.invalid commit -qm ports;"
                                + " git clone -q --bare . \"$0\"; git -C \"$0\" update-server-info; git rev-parse HEAD",
                        nginx.root().resolve("ports.git").toString()))
                .succeeds()
                .strip();
        String url = nginx.tlsUrl() + "/ports.git";
        Project user = Project.empty(scratch.resolve("git user"))
                .cache(scratch.resolve("git cache"))
                .write("vcpkg.json", "{\"dependencies\": [\"b\"]}")
                .write(
                        "vcpkg-configuration.json",
                        "{\"default-registry\": {\"kind\": \"git\", \"baseline\": \"" + commit
                                + "\", \"repository\": \""
                                + url.replace("://", "://" + Nginx.USER + ":not-the-password@") + "\"}}")
                .write(
                        "gitconfig",
                        "[credential]\nusername = " + Nginx.USER + "\nhelper = \"!f() { echo password=" + Nginx.PASSWORD
                                + "; }; f\"\n")
                .env("GIT_SSL_CAINFO", nginx.certificate().toString());
        user.env("GIT_CONFIG_GLOBAL", user.path("gitconfig").toString());

        Run refused = user.mvn("-X", "nativeports:resolve");
        assertThat(refused.exitCode()).isNotZero();
        assertThat(refused.output() + user.report())
                .contains("git could not fetch HEAD from " + url)
                .doesNotContain("not-the-password");
        user.edit("vcpkg-configuration.json", Nginx.USER + ":not-the-password@", "");
        user.mvn("nativeports:lock").succeeds();
        assertThat(user.read("nativeports.lock.json"))
                .contains(url, "\"revision\": \"" + commit)
                .doesNotContain(Nginx.PASSWORD);
        int requests = nginx.requests().size();
        user.mvn("-o", "nativeports:resolve", "-Dnativeports.locked").succeeds();
        assertThat(user.report("b").path("version").asText()).isEqualTo("3");
        assertThat(nginx.requests()).hasSize(requests);
    }

    private Project withSettings(Project project) throws IOException {
        return project.cache(scratch.resolve("cache"))
                .mavenOptions(nginx.trustOptions())
                .write(
                        "right.xml",
                        "<settings><servers>" + Nginx.server("team", Nginx.PASSWORD) + "</servers></settings>")
                .write(
                        "wrong.xml",
                        "<settings><servers>" + Nginx.server("team", "not-the-password") + "</servers></settings>");
    }

    private static Run mvn(Project project, String settings, String... arguments) throws IOException {
        return project.mvn(Stream.concat(Stream.of("-s", settings + ".xml"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Takes this test's artifacts out of the local repository, as on a machine that never had them. */
    private void forgetDownloads() throws Exception {
        Run.of(
                        scratch,
                        "rm",
                        "-rf",
                        Checkout.LOCAL_REPOSITORY
                                .resolve(GROUP.replace('.', '/'))
                                .toString())
                .succeeds();
    }
}
