package dev.nativeports.signing;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.SecretVariables;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where the secret key and its passphrase are. A variable stands in for a file that is not named. */
public record SigningSettings(
        @Nullable Path keyFile, @Nullable Path passphraseFile) {
    public static final SigningSettings NO_FILES = new SigningSettings(null, null);

    public static final Message HOW_TO_SIGN = Message.of(
            "put the secret key in the variable " + SecretVariables.SIGNING_KEY + ", or pass ",
            Hint.option("signingKeyFile", "FILE"));

    static final Message HOW_TO_UNLOCK = Message.of(
            "put the passphrase in the variable " + SecretVariables.SIGNING_PASSPHRASE + ", or pass ",
            Hint.option("signingPassphraseFile", "FILE"));

    public static SigningSettings of(
            @Nullable String keyFile, @Nullable String passphraseFile, Function<String, Path> path) {
        if (keyFile != null && KeySource.isKeyText(keyFile)) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Hint.parameter("signingKeyFile"), " holds a key, and should name a file"))
                    .hint(HOW_TO_SIGN);
        }
        return new SigningSettings(
                keyFile == null ? null : path.apply(keyFile),
                passphraseFile == null ? null : path.apply(passphraseFile));
    }

    public boolean hasKey(Machine machine) {
        return keyFile != null || machine.env(SecretVariables.SIGNING_KEY).isPresent();
    }

    /** Reads and unlocks the key, if there is one. */
    public Optional<SigningKey> unlock(Machine machine) {
        if (!hasKey(machine)) {
            return Optional.empty();
        }
        String passphrase = passphraseFile == null
                ? machine.env(SecretVariables.SIGNING_PASSPHRASE).orElse("")
                : new String(read(passphraseFile, "signingPassphraseFile", machine), StandardCharsets.UTF_8)
                        .lines()
                        .findFirst()
                        .orElse("");
        return Optional.of(
                keyFile == null
                        ? SigningKey.unlock(
                                machine.env(SecretVariables.SIGNING_KEY)
                                        .orElseThrow()
                                        .getBytes(StandardCharsets.UTF_8),
                                "the variable " + SecretVariables.SIGNING_KEY,
                                passphrase)
                        : SigningKey.unlock(read(keyFile, "signingKeyFile", machine), keyFile.toString(), passphrase));
    }

    /** The error leaves the name out, since the secret itself may have been given in its place. */
    private static byte[] read(Path file, String parameter, Machine machine) {
        if (!Files.isReadable(machine.watch(file)) || Files.isDirectory(file)) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of(Hint.parameter(parameter), " names no file that can be read"))
                    .hint("check the path; a relative one starts at the project");
        }
        return Io.get("read " + file, () -> Files.readAllBytes(file));
    }
}
