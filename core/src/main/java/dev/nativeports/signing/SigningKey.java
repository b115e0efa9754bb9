package dev.nativeports.signing;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.api.OpenPGPCertificate.OpenPGPComponentKey;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.OpenPGPKey.OpenPGPSecretKey;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;

/** An unlocked secret key. It may be several, as while a team changes keys, and then each of them signs. */
public final class SigningKey {
    /** What Maven repositories add to the name of a file for that of its signature. */
    public static final String SUFFIX = ".asc";

    private final List<PGPKeyPair> pairs;
    private final TrustedKeys publicKeys;

    private SigningKey(List<PGPKeyPair> pairs, TrustedKeys publicKeys) {
        this.pairs = pairs;
        this.publicKeys = publicKeys;
    }

    /** {@code place} says where the data is from. No error quotes it. */
    static SigningKey unlock(byte[] data, String place, String passphrase) {
        List<PGPSecretKeyRing> keys = Packets.read(data).stream()
                .filter(PGPSecretKeyRing.class::isInstance)
                .map(PGPSecretKeyRing.class::cast)
                .toList();
        if (keys.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_REQUEST, place + " holds no OpenPGP secret key")
                    .hint("give what gpg --export-secret-keys --armor NAME prints, with its line breaks");
        }
        return new SigningKey(
                keys.stream()
                        .map(key -> unlock(newestSigner(new OpenPGPKey(key), place), passphrase))
                        .toList(),
                new TrustedKeys(
                        keys.stream().map(PGPSecretKeyRing::toCertificate).toList()));
    }

    /** As in GnuPG. An export of subkeys has only a stub of the primary key. */
    private static OpenPGPSecretKey newestSigner(OpenPGPKey key, String place) {
        PortException none = new PortException(ErrorKind.INVALID_REQUEST, "the key in " + place + " cannot sign")
                .hint("extend it with gpg --quick-set-expire, or use another key, and export it again");
        List<OpenPGPSecretKey> signers = new ArrayList<>();
        for (OpenPGPComponentKey each : key.getKeys()) {
            OpenPGPSecretKey secret = key.getSecretKey(each);
            Optional<String> defect = secret == null || secret.getPGPSecretKey().isPrivateKeyEmpty()
                    ? Optional.of("has no secret part here")
                    : KeyStatus.defect(each, Instant.now());
            defect.ifPresentOrElse(why -> none.evidence(KeyStatus.name(each) + " " + why), () -> signers.add(secret));
        }
        return signers.stream()
                .max(Comparator.comparing(OpenPGPSecretKey::getCreationTime)
                        .thenComparing(each -> !each.isPrimaryKey()))
                .orElseThrow(() -> none);
    }

    private static PGPKeyPair unlock(OpenPGPSecretKey key, String passphrase) {
        try {
            return key.unlock(passphrase.toCharArray()).getKeyPair();
        } catch (PGPException e) {
            String name = KeyStatus.name(key.getPublicKey());
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            passphrase.isEmpty()
                                    ? name + " needs a passphrase"
                                    : "the passphrase does not unlock " + name)
                    .hint(SigningSettings.HOW_TO_UNLOCK);
        }
    }

    /** Accepts what this key has signed. */
    public TrustedKeys publicKeys() {
        return publicKeys;
    }

    /** Those of the keys and subkeys that sign. */
    public List<String> fingerprints() {
        return pairs.stream()
                .map(pair -> KeyStatus.fingerprint(pair.getPublicKey()))
                .toList();
    }

    /** Writes an armoured signature beside a file, and returns it. */
    public Path sign(Path file) {
        return write(file, List.of());
    }

    /**
     * As {@link #sign}, for a file that has a signature already. What other keys have signed is kept.
     *
     * @return empty if the earlier signature lacks nothing
     */
    public Optional<Path> signAgain(Path file, Path earlier) {
        List<PGPSignature> signatures = Io.get("read " + earlier, () -> TrustedKeys.signaturesIn(earlier));
        boolean complete = pairs.stream()
                        .allMatch(pair -> signatures.stream().anyMatch(each -> each.getKeyID() == pair.getKeyID()))
                && publicKeys.refusal(file, earlier).isEmpty();
        return complete
                ? Optional.empty()
                : Optional.of(write(
                        file,
                        signatures.stream()
                                .filter(each -> pairs.stream().noneMatch(pair -> pair.getKeyID() == each.getKeyID()))
                                .toList()));
    }

    private Path write(Path file, List<PGPSignature> kept) {
        return Io.get("sign " + file, () -> {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            try (ArmoredOutputStream out =
                    ArmoredOutputStream.builder().clearHeaders().build(text)) {
                for (PGPKeyPair pair : pairs) {
                    signature(pair, file).encode(out);
                }
                for (PGPSignature signature : kept) {
                    signature.encode(out);
                }
            }
            return Files.write(file.resolveSibling(file.getFileName() + SUFFIX), text.toByteArray());
        });
    }

    private static PGPSignature signature(PGPKeyPair pair, Path file) throws IOException {
        PGPPublicKey key = pair.getPublicKey();
        PGPSignatureGenerator generator = new PGPSignatureGenerator(
                new BcPGPContentSignerBuilder(key.getAlgorithm(), HashAlgorithmTags.SHA512), key);
        PGPSignatureSubpacketGenerator signed = new PGPSignatureSubpacketGenerator();
        signed.setIssuerFingerprint(false, key);
        try (InputStream in = Files.newInputStream(file)) {
            generator.init(PGPSignature.BINARY_DOCUMENT, pair.getPrivateKey());
            generator.setHashedSubpackets(signed.generate());
            byte[] buffer = new byte[1 << 16];
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                generator.update(buffer, 0, read);
            }
            return generator.generate();
        } catch (PGPException e) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the key " + KeyStatus.fingerprint(key) + " cannot sign")
                    .evidence(String.valueOf(e.getMessage()))
                    .hint("use an Ed25519 or RSA key");
        }
    }
}
