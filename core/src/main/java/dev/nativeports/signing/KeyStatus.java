package dev.nativeports.signing;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPDefaultPolicy;

/**
 * Whether a key or subkey may sign today. The date in a signature proves nothing, because whoever has the key chooses
 * it, so a key that has expired or was revoked vouches for nothing that it signed before.
 */
final class KeyStatus {
    private KeyStatus() {}

    /** Why the key may not sign, as the end of a sentence about it. */
    static Optional<String> defect(OpenPGPComponentKey key, Instant now) {
        Date date = Date.from(now);
        if (withPrimary(key).anyMatch(each -> each.getPGPPublicKey().hasRevocation())) {
            return Optional.of("is revoked");
        }
        Optional<Instant> end = expiry(key).filter(time -> !time.isAfter(now));
        if (end.isPresent()) {
            return Optional.of("expired at " + end.get().truncatedTo(ChronoUnit.SECONDS));
        }
        if (!withPrimary(key)
                .allMatch(each -> new OpenPGPDefaultPolicy().isAcceptablePublicKey(each.getPGPPublicKey()))) {
            return Optional.of("is too weak");
        }
        return withPrimary(key).allMatch(each -> each.isBoundAt(date)) && key.isSigningKey(date)
                ? Optional.empty()
                : Optional.of("is not certified for signing");
    }

    /** A subkey ends with its primary key, if not before. */
    static Optional<Instant> expiry(OpenPGPComponentKey key) {
        return withPrimary(key)
                .map(OpenPGPComponentKey::getPGPPublicKey)
                .filter(each -> each.getValidSeconds() > 0)
                .map(each -> each.getCreationTime().toInstant().plusSeconds(each.getValidSeconds()))
                .min(Instant::compareTo);
    }

    /** As {@code gpg --list-keys} prints it. */
    static String fingerprint(PGPPublicKey key) {
        return HexFormat.of().withUpperCase().formatHex(key.getFingerprint());
    }

    static String name(OpenPGPComponentKey key) {
        String primary =
                "the key " + fingerprint(key.getCertificate().getPrimaryKey().getPGPPublicKey());
        return key.isPrimaryKey() ? primary : "the subkey " + fingerprint(key.getPGPPublicKey()) + " of " + primary;
    }

    private static Stream<OpenPGPComponentKey> withPrimary(OpenPGPComponentKey key) {
        return Stream.of(key, key.getCertificate().getPrimaryKey());
    }
}
