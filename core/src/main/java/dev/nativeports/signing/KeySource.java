package dev.nativeports.signing;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Public keys as a setting names them: a file, or the armoured text itself, which a parent build file can hand down.
 *
 * @param text empty for a file
 */
public record KeySource(@Nullable Path file, String text) {

    public static KeySource of(String written, Function<String, Path> path) {
        if (written.contains("PRIVATE KEY")) {
            throw secretKeyIn("a list of trusted keys");
        }
        return isKeyText(written) ? new KeySource(null, written) : new KeySource(path.apply(written), "");
    }

    static boolean isKeyText(String written) {
        return written.contains("-----BEGIN ");
    }

    static PortException secretKeyIn(String place) {
        return new PortException(ErrorKind.INVALID_REQUEST, place + " holds a secret key")
                .hint("give projects only the public key: gpg --export --armor NAME")
                .hint("if others could read the secret key, revoke it");
    }

    String label() {
        return file == null ? "the key text in the settings" : file.toString();
    }
}
