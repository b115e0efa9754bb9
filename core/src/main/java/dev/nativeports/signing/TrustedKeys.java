package dev.nativeports.signing;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPDetachedSignatureProcessor;
import org.bouncycastle.openpgp.api.OpenPGPSignature.OpenPGPDocumentSignature;

/** The public keys that a project accepts. One good signature by any of them is enough. */
public final class TrustedKeys {
    private static final long MAX_SIGNATURE_BYTES = 1 << 20;

    /** How far the signer's clock may be ahead of ours. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private static final String HOW_TO_EXPORT = "write the public key with: gpg --export --armor NAME > FILE";

    private final List<OpenPGPCertificate> certificates;
    private final Instant now = Instant.now();

    TrustedKeys(Collection<PGPPublicKeyRing> keys) {
        certificates = keys.stream().map(OpenPGPCertificate::new).toList();
    }

    /** Reads the keys. A result that rests on them lasts only until one of their files changes or one of them expires. */
    public static TrustedKeys read(List<KeySource> sources, Machine machine) {
        Map<String, PGPPublicKeyRing> keys = new TreeMap<>();
        for (KeySource source : sources) {
            for (PGPPublicKeyRing key : keysIn(source, machine)) {
                keys.merge(KeyStatus.fingerprint(key.getPublicKey()), key, TrustedKeys::joined);
            }
        }
        TrustedKeys trusted = new TrustedKeys(keys.values());
        trusted.usable().flatMap(key -> KeyStatus.expiry(key).stream()).forEach(machine::repeatableUntil);
        return trusted;
    }

    private static List<PGPPublicKeyRing> keysIn(KeySource source, Machine machine) {
        Path file = source.file();
        if (file != null && !machine.isFile(file)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the trusted key " + file + " is not a file")
                    .hint("name a file, relative to the project, or give the key's armoured text")
                    .hint(HOW_TO_EXPORT);
        }
        List<Object> found = Packets.read(
                file == null
                        ? source.text().getBytes(StandardCharsets.UTF_8)
                        : Io.get("read " + file, () -> Files.readAllBytes(file)));
        if (found.stream().anyMatch(PGPSecretKeyRing.class::isInstance)) {
            throw KeySource.secretKeyIn(source.label());
        }
        if (found.isEmpty() || !found.stream().allMatch(PGPPublicKeyRing.class::isInstance)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, source.label() + " is not a set of OpenPGP public keys")
                    .hint(HOW_TO_EXPORT)
                    .hint("a revocation certificate must be imported first, with gpg --import");
        }
        return found.stream().map(PGPPublicKeyRing.class::cast).toList();
    }

    /** An older copy of a key must not hide the revocation in a newer one. */
    private static PGPPublicKeyRing joined(PGPPublicKeyRing first, PGPPublicKeyRing second) {
        try {
            return PGPPublicKeyRing.join(first, second);
        } catch (PGPException e) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "two copies of the key " + KeyStatus.fingerprint(first.getPublicKey()) + " disagree",
                            e)
                    .hint("keep the newer one");
        }
    }

    /** The fingerprints of the keys and subkeys that may sign today. */
    public Set<String> signers() {
        return usable().map(key -> KeyStatus.fingerprint(key.getPGPPublicKey()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<OpenPGPComponentKey> usable() {
        return certificates.stream()
                .flatMap(certificate -> certificate.getKeys().stream())
                .filter(key -> KeyStatus.defect(key, now).isEmpty());
    }

    /** Why a detached signature does not vouch for a file; empty if it does. */
    public synchronized Optional<String> refusal(Path file, Path signatureFile) {
        return Io.get("check the signature of " + file, () -> {
            List<String> reasons = new ArrayList<>();
            for (PGPSignature signature : signaturesIn(signatureFile)) {
                Optional<String> reason = refusal(file, signature);
                if (reason.isEmpty()) {
                    return Optional.empty();
                }
                reasons.add(reason.get());
            }
            return Optional.of(reasons.isEmpty() ? "its signature cannot be read" : String.join("; ", reasons));
        });
    }

    static List<PGPSignature> signaturesIn(Path file) throws IOException {
        return Files.size(file) > MAX_SIGNATURE_BYTES ? List.of() : Packets.signatures(Files.readAllBytes(file));
    }

    /** The key that a signature claims to be by, if it is one of these. */
    Optional<OpenPGPComponentKey> issuer(PGPSignature signature) {
        return certificates.stream()
                .map(certificate -> certificate.getSigningKeyFor(signature))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private Optional<String> refusal(Path file, PGPSignature signature) throws IOException {
        OpenPGPComponentKey key = issuer(signature).orElse(null);
        if (key == null) {
            return Optional.of("it is signed by the key ID "
                    + HexFormat.of().withUpperCase().toHexDigits(signature.getKeyID()) + ", which is not trusted");
        }
        String signed = "it is signed by " + KeyStatus.name(key);
        Optional<String> defect = KeyStatus.defect(key, now);
        if (defect.isPresent()) {
            return Optional.of(signed + ", which " + defect.get());
        }
        if (signature.getSignatureType() != PGPSignature.BINARY_DOCUMENT) {
            return Optional.of(signed + ", but not byte for byte");
        }
        Instant made = signature.getCreationTime().toInstant();
        if (made.isAfter(Instant.now().plus(CLOCK_SKEW))) {
            return Optional.of(signed + ", but at " + made + ", which is in the future");
        }
        List<String> faults = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file)) {
            List<OpenPGPDocumentSignature> checked = new OpenPGPDetachedSignatureProcessor()
                    .addVerificationCertificate(key.getCertificate())
                    .addSignature(signature)
                    .verifyNotAfter(Date.from(made))
                    .setExceptionCallback(fault -> faults.add(String.valueOf(fault.getMessage())))
                    .process(in);
            if (checked.isEmpty()) {
                return Optional.of(signed + ", but the signature is weak or malformed: " + String.join(" ", faults));
            } else if (!checked.get(0).isTestedCorrect()) {
                return Optional.of("it was changed after " + KeyStatus.name(key) + " signed it");
            }
            return checked.get(0).isEffectiveAt(Date.from(made.isAfter(now) ? made : now))
                    ? Optional.empty()
                    : Optional.of(signed + ", but the signature has expired");
        } catch (RuntimeException e) {
            return Optional.of(signed + ", but the signature is malformed");
        }
    }
}
