package dev.nativeports.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.BuildSession;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.signing.KeySource;
import dev.nativeports.signing.SigningSettings;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FolderNetwork;
import dev.nativeports.testing.Gpg;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each build makes an entry that holds its own name, so the content says whose entry was used. */
@NotQuick("it needs GnuPG")
class SignedCacheTest {
    private static final Bucket BUCKET = new Bucket("things", 1);
    private static final CacheKey KEY =
            CacheKey.of("thing").with("version", "1").shared(true).checking(list -> Optional.empty());

    @TempDir
    Path folder;

    private Gpg gpg;
    private FolderNetwork network;
    private RecordingLog log;
    private String ci;

    @BeforeEach
    void start() throws IOException {
        gpg = new Gpg(folder.resolve("gpg"));
        network = new FolderNetwork(folder);
        ci = gpg.newKey("ci");
    }

    @AfterEach
    void stop() {
        gpg.close();
    }

    private final class Build {
        Path cache = folder.resolve(UUID.randomUUID().toString());
        List<KeySource> trusted = List.of();
        SigningSettings signing;
        Bucket bucket = BUCKET;
        CacheKey key = KEY;

        Build trusting(String... names) {
            trusted = Stream.of(names)
                    .map(name -> new KeySource(null, gpg.publicKey(name)))
                    .toList();
            return this;
        }

        Build pushing() {
            signing = SigningSettings.NO_FILES;
            return this;
        }

        Build signing(String name) throws IOException {
            signing = new SigningSettings(Files.writeString(folder.resolve("secret"), gpg.secretKey(name)), null);
            return this;
        }

        String obtain(String content) throws IOException {
            log = new RecordingLog();
            Machine machine = Machine.real();
            CacheSigning keys = new CacheSigning(trusted, signing, machine);
            BinaryCache remote = BinaryCache.open(
                    FolderNetwork.address("team"),
                    signing != null,
                    List.of(),
                    keys,
                    new HostTransport(network, log),
                    machine,
                    log);
            Path entry = new Store(cache, log, remote, keys::signers, BuildSession.NONE).obtain(bucket, key, stage -> {
                Files.writeString(stage.resolve("file"), content);
                Files.writeString(stage.resolve(LateInputs.FILE), "headers");
            });
            return Files.readString(entry.resolve("file"));
        }
    }

    private List<Path> uploads() throws IOException {
        return Trees.files(network.server("team")).stream()
                .filter(file -> !file.toString().contains("-probe-"))
                .toList();
    }

    private String logged() {
        return String.join("\n", log.lines());
    }

    @Test
    void gpgChecksAnEntryAndNoFileOfItMayChangeOrGo() throws IOException {
        new Build().signing("ci").obtain("ci's");
        Path sums = uploads().stream()
                .filter(file -> file.toString().endsWith("-sums.txt"))
                .findFirst()
                .orElseThrow();
        assertThat(gpg.verify(sums)).containsExactly(ci);
        assertThat(new Commands(Machine.real(), log)
                        .check(
                                Command.of("sha256sum", "--check", sums.toString())
                                        .in(sums.getParent()),
                                "check")
                        .out()
                        .lines())
                .hasSize(3);
        assertThat(new Build().obtain("own")).as("with no demand").isEqualTo("ci's");
        assertThat(new Build().trusting("ci").obtain("own")).isEqualTo("ci's");

        assertThat(uploads()).hasSize(5);
        for (Path file : uploads()) {
            byte[] original = Files.readAllBytes(file);
            byte[] changed = original.clone();
            changed[changed.length / 2] ^= 1;
            Files.write(file, changed);
            assertThat(new Build().trusting("ci").obtain("own"))
                    .as("changed %s", file)
                    .isEqualTo("own");
            assertThat(logged()).contains("warn: refused a");
            Files.delete(file);
            assertThat(new Build().trusting("ci").obtain("own"))
                    .as("without %s", file)
                    .isEqualTo("own");
            Files.write(file, original, StandardOpenOption.CREATE_NEW);
        }
    }

    @Test
    void aSignedEntryServesUnderNoOtherKeyOrBucket() throws IOException {
        new Build().signing("ci").obtain("ci's");
        CacheKey next = KEY.with("version", "2");
        for (Path file : uploads()) {
            String name = file.toString();
            Trees.write(Path.of(name.replace("things-v1", "others-v1")), Files.readAllBytes(file));
            Trees.write(
                    Path.of(name.replace(
                            KEY.portableHash().substring(0, 32),
                            next.portableHash().substring(0, 32))),
                    Files.readAllBytes(file));
        }
        Build build = new Build().trusting("ci");
        build.key = next;
        assertThat(build.obtain("own")).isEqualTo("own");
        build.key = KEY;
        build.bucket = new Bucket("others", 1);
        assertThat(build.obtain("own")).isEqualTo("own");
        assertThat(logged()).contains("is not the file that was signed");
    }

    @Test
    void anUnsignedEntryIsNeitherKeptLocallyNorSignedNorInTheWay() throws IOException {
        new Build().pushing().obtain("a stranger's");
        Build developer = new Build();
        Build server = new Build();
        assertThat(developer.obtain("own")).isEqualTo("a stranger's");
        assertThat(server.obtain("ci's")).isEqualTo("a stranger's");

        assertThat(developer.trusting("ci").obtain("own")).isEqualTo("own");
        assertThat(logged()).contains("that has no trusted signature", "it is not signed");
        assertThat(server.signing("ci").obtain("ci's")).isEqualTo("ci's");
        assertThat(logged()).contains("pushed thing (things) to the binary cache team, signed");
        assertThat(new Build().trusting("ci").obtain("own")).isEqualTo("ci's");
        assertThat(logged()).doesNotContain("warn");

        List<Path> before = uploads();
        server.obtain("ci's");
        assertThat(logged()).contains("thing (things) is in the binary cache team already");
        assertThat(uploads()).isEqualTo(before);
    }

    @Test
    void aKeyIsReplacedAndWhatItSignedGoesWithIt() throws IOException {
        new Build().signing("ci").obtain("old");
        gpg.newKey("next");
        Build developer = new Build().trusting("ci", "next");
        assertThat(developer.obtain("own")).isEqualTo("old");

        gpg.revoke(ci);
        new Build().trusting("ci", "next").signing("next").obtain("new");
        assertThat(logged()).contains("which is revoked", "pushed thing");
        assertThat(developer.trusting("ci", "next").obtain("own")).isEqualTo("new");
    }

    @Test
    void nothingIsPushedThatTheProjectWouldRefuseOrWhileOffline() throws IOException {
        gpg.newKey("laptop");
        new Build().trusting("ci").pushing().obtain("own");
        assertThat(logged()).contains("warn: thing (things) is not pushed:", "this build has no key");
        new Build().trusting("ci").signing("laptop").obtain("own");
        assertThat(logged()).contains("warn: thing (things) is not pushed:", "is not a valid key of");

        network.offline = true;
        new Build().signing("ci").obtain("own");
        assertThat(logged())
                .containsPattern("the binary cache team is not asked for thing [(]things[)]: .* is offline")
                .containsPattern("thing [(]things[)] is not pushed: .* is offline");
        assertThat(network.server("team")).doesNotExist();
    }
}
