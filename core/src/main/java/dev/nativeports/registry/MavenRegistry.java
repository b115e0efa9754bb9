package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.process.Machine;
import dev.nativeports.signing.TrustedKeys;
import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A registry that {@code publish} deployed: one zip file, read in place in Maven's local repository. */
final class MavenRegistry extends FolderRegistry {
    private final RegistryArtifact artifact;
    private final RegistryDownloads downloads;
    private final Path pom;
    private final Path zip;
    private final String hash;

    private MavenRegistry(
            RegistryArtifact artifact, RegistryDownloads downloads, String baseline, Path pom, Path zip, String hash) {
        super(ZipFolders.open(zip), baseline, "the registry " + artifact, file -> {});
        this.artifact = artifact;
        this.downloads = downloads;
        this.pom = pom;
        this.zip = zip;
        this.hash = hash;
    }

    /** Fetches the registry, and checks it against the trusted keys, its POM and the hash that is {@code locked}. */
    static MavenRegistry open(
            RegistrySpec spec, @Nullable String locked, Transport transport, @Nullable Mirror mirror, Machine machine) {
        RegistryArtifact artifact = RegistryArtifact.parse(spec.coordinates());
        RegistryDownloads downloads = new RegistryDownloads(spec, artifact, transport, mirror);
        if (!spec.trustedKeys().isEmpty()) {
            new RegistrySignatures(artifact, downloads, TrustedKeys.read(spec.trustedKeys(), machine)).require();
        }
        Path pom = downloads.file("pom");
        String published = "sha256:" + artifact.sha256In(pom);
        Path zip = machine.watch(downloads.file("zip"));
        String hash = "sha256:" + Hashes.sha256(zip);
        String label = "the registry " + artifact;
        if (!hash.equals(published)) {
            // Maven's own checksums only warn, and it would go on serving the bad copy after the server is mended.
            boolean dropped = zip.toFile().delete() && pom.toFile().delete();
            throw new PortException(ErrorKind.HASH_MISMATCH, label + " was damaged or changed after it was published")
                    .evidence("its POM states " + published + ", but " + zip + " had " + hash)
                    .hint((dropped ? "the local copy is deleted, so try again" : "delete that file and try again")
                            + "; if this repeats, tell the registry's owner");
        }
        if (locked != null && !locked.equals(hash)) {
            throw new PortException(ErrorKind.HASH_MISMATCH, label + " is not the one that the lock file records")
                    .evidence("expected " + locked + ", but " + zip + " has " + hash)
                    .hint("if it was published again on purpose, run ", Hint.goal("lock"));
        }
        if (artifact.isSnapshot()) {
            machine.unrepeatable();
        }
        return new MavenRegistry(artifact, downloads, spec.baseline(), pom, zip, hash);
    }

    /** A snapshot is meant to change. It keeps its old versions, and the lock file holds the hash of each. */
    @Override
    public Optional<String> revision() {
        return artifact.isSnapshot() ? Optional.empty() : Optional.of(hash);
    }

    @Override
    public void copyTo(Mirror mirror) {
        for (String type : RegistrySignatures.SIGNED) {
            downloads.signatureIfAny(type).ifPresent(signature -> mirror.put(artifact.signature(type), signature));
        }
        mirror.put(artifact.file("zip"), zip);
        mirror.put(artifact.file("pom"), pom);
    }
}
