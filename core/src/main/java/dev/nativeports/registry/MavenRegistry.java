package dev.nativeports.registry;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.net.Mirror;
import dev.nativeports.net.Transport;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A registry that {@code publish} deployed: one zip file, read in place in Maven's local repository. */
final class MavenRegistry implements Registry {
    private final RegistryArtifact artifact;

    private final Path pom;
    private final Path zip;
    private final String hash;
    private final FolderRegistry content;

    MavenRegistry(
            RegistrySpec spec, @Nullable String locked, @Nullable Mirror mirror, Machine machine, Transport transport) {
        this.artifact = RegistryArtifact.parse(spec.coordinates());

        this.pom = fetch(artifact.file("pom"), spec, mirror, transport);
        String published = "sha256:" + artifact.sha256In(pom);
        this.zip = machine.watch(fetch(artifact.file("zip"), spec, mirror, transport));
        this.hash = "sha256:" + Hashes.sha256(zip);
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
                    .hint("if it was published again on purpose, run nativeports:lock");
        }
        if (artifact.isSnapshot()) {
            machine.unrepeatable();
        }
        this.content = new FolderRegistry(ZipFolders.open(zip), spec.baseline(), label, file -> {});
    }

    private static Path fetch(String coordinates, RegistrySpec spec, @Nullable Mirror mirror, Transport transport) {
        if (mirror != null) {
            return mirror.get(coordinates, "the registry " + spec.coordinates());
        }
        if (spec.location().isEmpty()) {
            return transport.artifact(coordinates);
        }
        return transport
                .find(spec.location(), coordinates)
                .orElseThrow(() -> new PortException(
                                ErrorKind.NO_REGISTRY, spec.publicLocation() + " has no " + spec.coordinates())
                        .hint("check the registry's coordinates and repository"));
    }

    @Override
    public String label() {
        return content.label();
    }

    @Override
    public Set<String> ports() {
        return content.ports();
    }

    @Override
    public Optional<Version> baseline(String port) {
        return content.baseline(port);
    }

    @Override
    public List<VersionEntry> entries(String port) {
        return content.entries(port);
    }

    @Override
    public List<VersionEntry> newest(String port) {
        return content.newest(port);
    }

    @Override
    public PortRevision recipe(String port, VersionEntry entry) {
        return content.recipe(port, entry);
    }

    /** A snapshot is meant to change. It keeps its old versions, and the lock file holds the hash of each. */
    @Override
    public Optional<String> revision() {
        return artifact.isSnapshot() ? Optional.empty() : Optional.of(hash);
    }

    @Override
    public void copyTo(Mirror mirror) {
        mirror.put(artifact.file("zip"), zip);
        mirror.put(artifact.file("pom"), pom);
    }
}
