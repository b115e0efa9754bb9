package dev.nativeports.signing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.SecretVariables;
import dev.nativeports.testing.Gpg;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and signatures, against GnuPG in both directions. */
@NotQuick("it needs GnuPG")
class KeysTest {
    private static final String PAST = "--faked-system-time=20200101T000000!";

    @TempDir
    Path folder;

    private Gpg gpg;
    private Path file;

    @BeforeEach
    void start() throws IOException {
        gpg = new Gpg(folder.resolve("gpg"));
        file = Files.writeString(folder.resolve("file"), "content\n");
    }

    @AfterEach
    void stop() {
        gpg.close();
    }

    private TrustedKeys trusting(String... keys) {
        return TrustedKeys.read(
                Stream.of(keys).map(key -> KeySource.of(key, folder::resolve)).toList(), Machine.real());
    }

    private String refusal(String key, Path signature) {
        return trusting(key).refusal(file, signature).orElse("accepted");
    }

    private Machine machine(String key, String passphrase) {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.put(SecretVariables.SIGNING_KEY, key);
        variables.put(SecretVariables.SIGNING_PASSPHRASE, passphrase);
        return new Machine(variables, folder.getRoot());
    }

    private SigningKey unlock(String key, String passphrase) {
        return SigningSettings.NO_FILES.unlock(machine(key, passphrase)).orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "rsa2048", "nistp384"})
    void eachSideAcceptsTheOthersSignatureUntilTheFileChanges(String algorithm) throws IOException {
        gpg.run("--quick-generate-key", "acme", algorithm, "sign", "2y");
        String key = gpg.publicKey("acme");

        assertThat(refusal(key, gpg.sign("acme", file))).isEqualTo("accepted");
        Path ours = unlock(gpg.secretKey("acme"), "").sign(file);
        assertThat(gpg.verify(file)).isEqualTo(gpg.fingerprints("acme"));
        assertThat(refusal(key, ours)).isEqualTo("accepted");

        Files.writeString(file, "content\r\n");
        assertThat(refusal(key, ours)).startsWith("it was changed after the key");
    }

    @Test
    void aSubkeySignsWithNoPrimaryKeyAtHandUntilItIsRevoked() throws IOException {
        gpg.run("--quick-generate-key", "acme", "ed25519", "cert", "never");
        String primary = gpg.fingerprints("acme").get(0);
        gpg.run("--quick-add-key", primary, "ed25519", "sign", "1y");
        gpg.run("--quick-add-key", primary, "cv25519", "encr", "1y");
        String subkey = gpg.fingerprints("acme").get(1);
        String before = gpg.publicKey("acme");

        Path signature = unlock(gpg.run("--export-secret-subkeys", "--armor", "acme"), "")
                .sign(file);
        assertThat(gpg.verify(file)).containsExactly(subkey);
        assertThat(refusal(before, signature)).isEqualTo("accepted");
        assertThat(trusting(before).signers()).containsExactly(subkey);

        gpg.edit("acme", "key 1", "revkey", "y", "2", "", "y", "save");
        assertThat(refusal(gpg.publicKey("acme"), signature)).contains("the subkey " + subkey, "is revoked");
    }

    @Test
    void aRevocationCountsBesideAnOlderCopyOfTheKey() throws IOException {
        String fingerprint = gpg.newKey("acme");
        String before = gpg.publicKey("acme");
        Path signature = gpg.sign("acme", file);
        gpg.revoke(fingerprint);
        String after = gpg.publicKey("acme");

        for (String keys : List.of(after, before + after, after + before)) {
            assertThat(refusal(keys, signature)).endsWith("which is revoked");
            assertThat(trusting(keys).signers()).isEmpty();
        }
        assertThatThrownBy(() -> unlock(gpg.secretKey("acme"), "")).hasMessageContainingAll("cannot sign", "revoked");
    }

    @Test
    void anExpiredKeyVouchesForNothingUntilItIsExtended() {
        gpg.run(PAST, "--quick-generate-key", "acme", "ed25519", "sign", "1y");
        Path signature = gpg.sign("acme", file, PAST);
        String expired = gpg.publicKey("acme");
        assertThat(refusal(expired, signature)).contains("which expired at 2020-12-31");
        assertThatThrownBy(() -> unlock(gpg.secretKey("acme"), "")).hasMessageContaining("expired at");

        gpg.run("--quick-set-expire", gpg.fingerprints("acme").get(0), "1y");
        assertThat(refusal(gpg.publicKey("acme"), signature)).isEqualTo("accepted");
        assertThat(refusal(expired + gpg.publicKey("acme"), signature)).isEqualTo("accepted");
    }

    @Test
    void aResultThatRestsOnAKeyEndsWithIt() {
        gpg.run("--quick-generate-key", "acme", "ed25519", "sign", "1d");
        Machine machine = Machine.real();
        TrustedKeys.read(List.of(KeySource.of(gpg.publicKey("acme"), folder::resolve)), machine);
        assertThat(Duration.between(Instant.now(), Instant.ofEpochMilli(machine.expiry())))
                .isBetween(Duration.ofHours(23), Duration.ofHours(24));
    }

    @Test
    void aSignatureThatIsWeakExpiredTextualForeignOrDamagedIsRefused() throws IOException {
        gpg.run(PAST, "--quick-generate-key", "acme", "rsa2048", "sign", "never");
        gpg.newKey("other");
        String key = gpg.publicKey("acme");
        long now = Instant.now().getEpochSecond();

        assertThat(refusal(key, gpg.sign("acme", file, "--digest-algo=SHA1"))).contains("weak");
        assertThat(refusal(key, gpg.sign("acme", file, "--textmode"))).contains("not byte for byte");
        assertThat(refusal(key, gpg.sign("acme", file, PAST, "--default-sig-expire=1d")))
                .contains("signature has expired");
        assertThat(refusal(key, gpg.sign("acme", file, "--faked-system-time=" + (now + 86400))))
                .contains("in the future");
        assertThat(refusal(key, gpg.sign("acme", file, "--faked-system-time=" + (now + 300))))
                .isEqualTo("accepted");
        assertThat(refusal(key, gpg.sign("other", file))).contains("which is not trusted");

        gpg.run("--local-user=acme", "--detach-sign", file.toString());
        Path binary = Path.of(file + ".sig");
        byte[] bytes = Files.readAllBytes(binary);
        TrustedKeys keys = trusting(key);
        assertThat(keys.refusal(file, binary)).isEmpty();
        for (int length = 0; length < bytes.length; length++) {
            assertThat(keys.refusal(file, Files.write(binary, Arrays.copyOf(bytes, length))))
                    .isPresent();
        }
    }

    @Test
    void severalKeysSignAndAnyOneIsEnough() throws IOException {
        List<String> both = List.of(gpg.newKey("old"), gpg.newKey("new"));
        Path signature = unlock(gpg.secretKey("old") + gpg.secretKey("new"), "").sign(file);
        assertThat(gpg.verify(file)).containsExactlyInAnyOrderElementsOf(both);
        assertThat(refusal(gpg.publicKey("new").indent(8), signature)).isEqualTo("accepted");

        gpg.run("--output", folder.resolve("both.gpg").toString(), "--export");
        assertThat(trusting("both.gpg").signers()).containsExactlyInAnyOrderElementsOf(both);
        Files.writeString(
                folder.resolve("crlf.asc"), "\uFEFF" + gpg.publicKey("old").replace("\n", "\r\n"));
        assertThat(refusal("crlf.asc", signature)).isEqualTo("accepted");
    }

    @Test
    void thePassphraseComesFromAVariableOrAFileAndNoMessageOrChildProcessHasASecret() throws IOException {
        gpg.run("--passphrase=open sésame", "--quick-generate-key", "acme", "ed25519", "sign", "never");
        String secret = gpg.run("--passphrase=open sésame", "--export-secret-keys", "--armor", "acme");
        String line = secret.lines().toList().get(3);
        Path keyFile = Files.writeString(folder.resolve("secret.asc"), secret);
        Path passphrase = Files.writeString(folder.resolve("passphrase"), "open sésame\r\n");

        assertThat(unlock(secret, "open sésame").fingerprints()).isEqualTo(gpg.fingerprints("acme"));
        assertThat(new SigningSettings(keyFile, passphrase).unlock(Machine.real()))
                .isPresent();
        assertThatThrownBy(() -> unlock(secret, ""))
                .hasMessageContainingAll("needs a passphrase", SecretVariables.SIGNING_PASSPHRASE);
        assertThatThrownBy(() -> unlock(secret, "hunter2"))
                .hasMessageContaining("does not unlock")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> unlock(secret.replace("\n", " "), ""))
                .hasMessageContaining("line breaks")
                .hasMessageNotContaining(line);
        assertThatThrownBy(() -> unlock(gpg.publicKey("acme"), "")).hasMessageContaining("holds no OpenPGP secret key");
        assertThatThrownBy(() -> SigningSettings.of(secret, null, folder::resolve))
                .hasMessageContaining("should name a file")
                .hasMessageNotContaining(line);
        assertThatThrownBy(() -> SigningSettings.of("secret.asc", "hunter2", folder::resolve)
                        .unlock(Machine.real()))
                .hasMessageContaining("names no file")
                .hasMessageNotContaining("hunter2");
        for (String trusted : List.of(secret, "secret.asc")) {
            assertThatThrownBy(() -> trusting(trusted))
                    .hasMessageContaining("holds a secret key")
                    .hasMessageNotContaining(line);
        }
        assertThatThrownBy(() -> trusting("passphrase")).hasMessageContaining("is not a set of OpenPGP public keys");
        assertThatThrownBy(() -> trusting("missing.asc")).hasMessageContaining("is not a file");

        assertThat(new Commands(machine(secret, "hunter2"), new RecordingLog())
                        .run(Command.of("env"))
                        .out())
                .contains("PATH=")
                .doesNotContain("hunter2", line);
    }
}
