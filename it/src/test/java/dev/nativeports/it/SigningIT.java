package dev.nativeports.it;

import static dev.nativeports.it.TinyProject.files;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team signs with a key from GnuPG, and publishes to nginx, which takes no release's file twice. */
class SigningIT {
    private static final String PASSPHRASE = "the passphrase of the test";
    private static final String GPG =
            "gpg --homedir gnupg --batch --pinentry-mode=loopback --passphrase='" + PASSPHRASE + "' ";

    /** The local Maven repository outlives the test. */
    private final String registry = "example.signing:ports-" + UUID.randomUUID();

    @TempDir
    Path folder;

    private Nginx nginx;
    private Project owner;
    private String releases;

    @BeforeEach
    void start() throws Exception {
        nginx = new Nginx(folder.resolve("nginx"));
        releases = "team::" + nginx.url() + "/releases";
        owner = withSettings(TinyProject.in(folder.resolve("owner"), folder.resolve("owner-cache")));
        owner.shell("mkdir -m 700 gnupg; "
                        + GPG + "--quick-generate-key acme ed25519 sign 1y; "
                        + GPG + "--armor --export > public.asc; "
                        + GPG + "--armor --export-secret-keys > secret.asc")
                .succeeds();
        owner.env("NATIVEPORTS_SIGNING_KEY", owner.read("secret.asc"))
                .env("NATIVEPORTS_SIGNING_PASSPHRASE", PASSPHRASE);
    }

    @AfterEach
    void stop() throws Exception {
        nginx.close();
        owner.shell("gpgconf --homedir gnupg --kill gpg-agent").succeeds();
    }

    private static Project withSettings(Project project) throws IOException {
        return project.write(
                        "settings.xml",
                        "<settings><servers>" + Nginx.serverWithToken("team")
                                + Nginx.server("snapshots", Nginx.PASSWORD) + "</servers></settings>")
                .write(".mvn/maven.config", "--settings=settings.xml\n");
    }

    private Project user(String name, String version, String repository) throws IOException {
        return withSettings(Project.configured(folder.resolve(name), """
                        <ports>tiny</ports>
                        <registries><registry>
                          <coordinates>%s:%s</coordinates>
                          <repository>%s</repository>
                          <packages>tiny</packages>
                          <trustedKeys>
                        %s
                          </trustedKeys>
                        </registry></registries>
                        <binaryCache>%s</binaryCache>
                        <binaryCacheTrustedKeys>../owner/public.asc</binaryCacheTrustedKeys>
                        """.formatted(
                        registry, version, repository, owner.read("public.asc").indent(4), releases)))
                .cache(folder.resolve(name + "-cache"));
    }

    private String publish(String version, String repository, String... before) throws Exception {
        String[] arguments = Stream.concat(
                        Stream.of(before),
                        Stream.of(
                                "nativeports:publish",
                                "-Dnativeports.coordinates=" + registry + ":" + version,
                                "-Dnativeports.repository=" + repository))
                .toArray(String[]::new);
        return owner.mvn(arguments).succeeds();
    }

    @Test
    void aProjectTakesASignedRegistryAndCacheAndSeesTheNextRelease() throws Exception {
        String published = publish(
                "1",
                releases,
                "nativeports:add-version",
                "nativeports:install",
                "-Dnativeports.format",
                "-Dnativeports.binaryCache=" + releases,
                "-Dnativeports.binaryCachePush",
                TinyProject.DEBUG);
        assertThat(published)
                .contains("pushed tiny (packages) to the binary cache team, signed", "signed with")
                .doesNotContain(PASSPHRASE, "PRIVATE KEY");
        assertThat(files(nginx.root(), ".asc"))
                .hasSize(4)
                .allSatisfy(signature -> owner.shell(GPG + "--verify '" + signature + "' '"
                                + signature.toString().replaceFirst("[.]asc$", "'"))
                        .succeeds());
        publish("1", releases);

        owner.edit("ports/tiny/vcpkg.json", "\"name\"", "\"port-version\": 1, \"name\"");
        publish("2", releases, "nativeports:add-version", "-Dnativeports.format");
        Project user = user("user", "1", releases);
        assertThat(user.mvn("nativeports:install", "nativeports:outdated").succeeds())
                .contains("restored tiny (packages)", "has a newer version, " + registry + ":2")
                .containsPattern("tiny \\S+#1 in place of")
                .doesNotContain("[WARNING]");

        assertThat(user("unset", "1", releases)
                        .edit("pom.xml", "../owner/public.asc<", "${env.NO_SUCH_KEY}<")
                        .mvn("nativeports:install")
                        .fails())
                .contains("binaryCacheTrustedKeys is set, and is empty");

        // With nothing changed, or with no key, the library is not loaded.
        user.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xlog:class+load:file=classes.log");
        user.mvn("nativeports:install").succeeds();
        assertThat(user.read("classes.log")).contains("BuildMemo").doesNotContain("bouncycastle");
        assertThat(user.mvn("-o", "nativeports:install").succeeds())
                .contains("the binary cache team is not used, because Maven is offline");
        assertThat(user.read("classes.log")).contains("bouncycastle");
        user.write("pom.xml", user.read("pom.xml").replaceAll("(?s)<(\\w*[tT]rustedKeys)>.*?</\\1>", ""));
        assertThat(user.mvn("nativeports:install", "-Dnativeports.binaryCachePush")
                        .succeeds())
                .contains("restored tiny (packages)");
        assertThat(user.read("classes.log")).contains("BinaryCache").doesNotContain("bouncycastle");
    }

    @Test
    void aSnapshotIsRefusedOnceItIsPublishedAgainWithNoKey() throws Exception {
        String snapshots = "snapshots::" + nginx.url() + "/snapshots";
        publish("1-SNAPSHOT", snapshots, "nativeports:add-version", "-Dnativeports.format");
        Project user = user("user", "1-SNAPSHOT", snapshots);
        user.mvn("nativeports:resolve").succeeds();

        owner.env("NATIVEPORTS_SIGNING_KEY", "")
                .edit("ports/tiny/vcpkg.json", "\"name\"", "\"port-version\": 1, \"name\"");
        assertThat(publish("1-SNAPSHOT", snapshots, "nativeports:add-version", "-Dnativeports.format"))
                .contains(", unsigned");
        assertThat(user.mvn("nativeports:resolve").fails()).contains("has no trusted signature");

        Files.writeString(owner.path("passphrase"), PASSPHRASE + "\n");
        owner.env("NATIVEPORTS_SIGNING_PASSPHRASE", "");
        publish(
                "1-SNAPSHOT",
                snapshots,
                "-Dnativeports.signingKeyFile=secret.asc",
                "-Dnativeports.signingPassphraseFile=passphrase");
        assertThat(user.mvn("nativeports:tree").succeeds()).contains("#1");
    }
}
