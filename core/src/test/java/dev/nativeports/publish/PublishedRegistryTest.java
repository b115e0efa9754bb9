package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.AddVersionOptions;
import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.LockOptions;
import dev.nativeports.api.PublishOptions;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.secret.SecretVariables;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.EngineProject;
import dev.nativeports.testing.FolderNetwork;
import dev.nativeports.testing.Gpg;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project follows a registry in a Maven repository, and demands its owner's key. */
@NotQuick("it needs GnuPG")
class PublishedRegistryTest {
    private static final String ACME = FolderNetwork.address("acme");
    private static final List<String> FILES = List.of("pom", "zip", "pom.asc", "zip.asc");

    @TempDir
    Path folder;

    private Gpg gpg;
    private FolderNetwork network;
    private EngineProject owner;
    private EngineProject project;
    private String fingerprint;

    @BeforeEach
    void start() throws IOException {
        gpg = new Gpg(folder.resolve("gpg"));
        fingerprint = gpg.newKey("acme");
        network = new FolderNetwork(folder);
        owner = new EngineProject(folder.resolve("owner"), network);
        release("a", "1");
        project = new EngineProject(folder.resolve("project"), network).ports("a");
        project.write("acme.asc", gpg.publicKey("acme"));
        use("1", "acme.asc");
    }

    @AfterEach
    void stop() {
        gpg.close();
    }

    private void release(String name, String version) throws IOException {
        owner.write(
                "ports/" + name + "/vcpkg.json", "{\"name\": \"%s\", \"version\": \"%s\"}".formatted(name, version));
        owner.write(
                "ports/" + name + "/portfile.json",
                "{\"formatVersion\": 1, \"probe\": {\"header\": \"zlib.h\", \"libraries\": [\"z\"]}}");
        owner.record();
    }

    private String publish(String version, String signer) {
        owner.variables.put(SecretVariables.SIGNING_KEY, signer == null ? "" : gpg.secretKey(signer));
        return owner.run(engine -> engine.publish(
                new PublishOptions(owner.folder, "com.acme:ports:" + version, ACME, null, false, false, "1")));
    }

    private void use(String version, String... keys) {
        project.options.registries(List.of(new RegistrySetting(
                "maven", null, ACME, null, null, "com.acme:ports:" + version, List.of("a", "b"), List.of(keys))));
    }

    private Path published(String type, String version) {
        return network.server("acme").resolve(FolderNetwork.path("com.acme:ports:" + type + ":" + version));
    }

    private String refusal() {
        return project.fails(ErrorKind.BAD_SIGNATURE, Engine::resolve);
    }

    @Test
    void anUnsignedReleaseIsRefusedUntilItsOwnerSignsIt() throws IOException {
        assertThat(publish("1", null)).endsWith(", unsigned");
        use("1");
        project.run(Engine::install);
        use("1", "acme.asc");
        assertThat(project.fails(ErrorKind.BAD_SIGNATURE, Engine::install)).contains("com.acme:ports:1 is not signed");

        assertThat(publish("1", "acme")).contains("signed with " + fingerprint);
        for (String type : List.of("pom", "zip", "html:catalogue")) {
            assertThat(gpg.verify(published(type, "1"))).containsExactly(fingerprint);
        }
        project.run(Engine::install);
        network.offline = true;
        project.run(Engine::install);

        // Nothing but the key has changed since the last build.
        gpg.revoke(fingerprint);
        project.write("acme.asc", gpg.publicKey("acme"));
        assertThat(project.fails(ErrorKind.BAD_SIGNATURE, Engine::install))
                .contains("is revoked", "none of the trusted keys is valid");
    }

    @Test
    void aReleaseThatWasSignedWithGpgServes() {
        publish("1", null);
        List.of("pom", "zip").forEach(type -> gpg.sign("acme", published(type, "1")));
        assertThat(project.run(Engine::tree)).contains("a");
    }

    @Test
    void anAlteredFileIsRefusedOnTheServerAndReplacedInTheLocalRepository() throws IOException {
        publish("1", "acme");
        for (String type : List.of("pom", "zip")) {
            byte[] original = Files.readAllBytes(published(type, "1"));
            Files.writeString(published(type, "1"), " ", StandardOpenOption.APPEND);
            Trees.delete(network.local);
            assertThat(refusal()).contains("ports-1." + type + ": it was changed after the key " + fingerprint);

            Files.write(published(type, "1"), original);
            network.offline = true;
            assertThat(refusal()).contains("it was changed");
            network.offline = false;
            project.run(Engine::resolve);
        }
    }

    @Test
    void aSignedReleaseServesUnderNoOtherCoordinates() throws IOException {
        publish("1", "acme");
        release("a", "2");
        publish("2", "acme");
        use("2", "acme.asc");
        for (String type : List.of("zip", "zip.asc")) {
            Files.write(published(type, "2"), Files.readAllBytes(published(type, "1")));
        }
        project.fails(ErrorKind.HASH_MISMATCH, Engine::resolve);
        for (String type : FILES) {
            Files.write(published(type, "2"), Files.readAllBytes(published(type, "1")));
        }
        assertThat(refusal()).contains("was published under other coordinates");
    }

    @Test
    void publishingAgainAddsANewKeysSignatureAndOtherwiseChangesNothing() throws IOException {
        publish("1", "acme");
        project.run(Engine::resolve);
        gpg.sign("acme", published("zip", "1"), "--comment=the first");
        publish("1", "acme");
        assertThat(published("zip.asc", "1")).content().contains("the first");

        String next = gpg.newKey("next");
        use("1", gpg.publicKey("next"));
        assertThat(refusal()).contains("which is not trusted", "trusted: " + next);
        publish("1", "next");
        project.run(Engine::resolve);
        assertThat(gpg.verify(published("pom", "1"))).containsExactly(next, fingerprint);
    }

    @Test
    void aMirrorGetsTheSignaturesBeforeAKeyIsDemanded() throws IOException {
        publish("1", "acme");
        use("1");
        project.run(engine -> engine.lock(new LockOptions(null, false, List.of(), null, false)));
        project.options.mirror(FolderNetwork.address("gap"));
        project.run(Engine::mirror);
        Trees.delete(network.server("acme"));
        Trees.delete(network.local);

        use("1", "acme.asc");
        project.options.locked(true);
        project.run(Engine::resolve);
        Trees.delete(network.local);
        Files.delete(network.server("gap").resolve(FolderNetwork.path("com.acme:ports:zip.asc:1")));
        assertThat(refusal()).contains("is not signed", "mirror");
    }

    @Test
    void onlyAMavenRegistryTakesKeys() throws IOException {
        project.options.registries(List.of());
        for (String kind : List.of(
                "'kind': 'builtin'",
                "'kind': 'filesystem', 'path': '../owner'",
                "'kind': 'git', 'repository': '../owner', 'baseline': '" + "1".repeat(40) + "'")) {
            project.write(
                    "vcpkg-configuration.json",
                    ("{'default-registry': {" + kind + ", 'trustedKeys': ['acme.asc']}}").replace('\'', '"'));
            assertThat(project.fails(ErrorKind.INVALID_MANIFEST, Engine::resolve))
                    .contains("registry cannot be signed");
        }
    }

    @Test
    void outdatedShowsTheNewestReleaseThatABuildWouldAccept() throws IOException {
        release("b", "1");
        publish("1", "acme");
        project.ports("a", "b").run(engine -> engine.lock(new LockOptions(null, false, List.of(), null, false)));
        assertThat(project.run(Engine::outdated)).doesNotContain("newer", "warn");

        publish("2", "acme");
        assertThat(project.run(Engine::outdated)).contains("a newer version, com.acme:ports:2, with the same versions");

        release("a", "1.1");
        Trees.delete(owner.folder.resolve("ports/b"));
        owner.record();
        owner.run(engine -> engine.addVersion(
                new AddVersionOptions(owner.folder, null, false, true, false, false, "a@1", "it leaks")));
        publish("10", "acme");
        release("a", "2");
        publish("11", null);
        publish("12-SNAPSHOT", "acme");
        assertThat(project.run(Engine::outdated))
                .containsPattern("a +port +1 +1 +1[.]1 +newer")
                .contains(
                        "warn: com.acme:ports:11 is published, but cannot be used: the registry com.acme:ports:11 is not signed",
                        "The registry com.acme:ports:1 has a newer version, com.acme:ports:10, which has:",
                        "  a 1.1 in place of 1",
                        "  a 1 withdrawn: it leaks",
                        "  no usable b: there is no port 'b' in the registry com.acme:ports:10",
                        "set its coordinates to com.acme:ports:10");

        project.options.overrides(List.of("a=1"));
        assertThat(project.run(Engine::outdated)).contains("  a 1.1 in place of 1");

        network.offline = true;
        assertThat(project.run(Engine::outdated))
                .containsPattern("a +port +1 +1 +1\n")
                .contains("warn: there may be a newer registry than com.acme:ports:1");
    }
}
