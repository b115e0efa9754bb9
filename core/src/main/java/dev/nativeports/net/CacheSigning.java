package dev.nativeports.net;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.process.Machine;
import dev.nativeports.signing.KeySource;
import dev.nativeports.signing.SigningKey;
import dev.nativeports.signing.SigningSettings;
import dev.nativeports.signing.TrustedKeys;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a binary cache, read when they are first needed. A build that signs and names no trusted keys accepts
 * only its own signature, or it would sign whatever an earlier build had restored.
 */
public final class CacheSigning {
    private final List<KeySource> demanded;
    private final @Nullable SigningSettings signing;
    private final Machine machine;
    private @Nullable Keys keys;

    private record Keys(Optional<SigningKey> secret, Optional<TrustedKeys> trusted, Optional<String> signers) {}

    /** @param signing absent for a build that pushes nothing */
    public CacheSigning(List<KeySource> demanded, @Nullable SigningSettings signing, Machine machine) {
        this.demanded = demanded;
        this.signing = signing;
        this.machine = machine;
    }

    /** Names the keys whose entries are accepted; empty if an entry needs no signature. */
    public Optional<String> signers() {
        return keys().signers();
    }

    Optional<TrustedKeys> trusted() {
        return keys().trusted();
    }

    Optional<SigningKey> secret() {
        return keys().secret();
    }

    /** Why the project itself would refuse what this build pushes. */
    Optional<Message> pushObstacle() {
        if (trusted().isEmpty()) {
            return Optional.empty();
        } else if (secret().isEmpty()) {
            return Optional.of(Message.of(
                    Hint.parameter("binaryCacheTrustedKeys"),
                    " demands a signature, and this build has no key; ",
                    SigningSettings.HOW_TO_SIGN));
        }
        List<String> ours = secret().get().fingerprints();
        return Collections.disjoint(ours, trusted().get().signers())
                ? Optional.of(Message.of(
                        "the signing key " + String.join(", ", ours) + " is not a valid key of ",
                        Hint.parameter("binaryCacheTrustedKeys")))
                : Optional.empty();
    }

    private synchronized Keys keys() {
        if (keys == null) {
            Optional<SigningKey> secret = signing == null ? Optional.empty() : signing.unlock(machine);
            Optional<TrustedKeys> trusted = Optional.empty();
            // No method references, which would load the library in a build that has no key.
            if (!demanded.isEmpty()) {
                trusted = Optional.of(TrustedKeys.read(demanded, machine));
            } else if (secret.isPresent()) {
                trusted = Optional.of(secret.get().publicKeys());
            }
            keys = new Keys(
                    secret,
                    trusted,
                    trusted.isEmpty()
                            ? Optional.empty()
                            : Optional.of(trusted.get().signers().toString()));
        }
        return keys;
    }
}
