package dev.nativeports.registry;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.signing.TrustedKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Checks that a trusted key signed a published registry, under these coordinates. */
final class RegistrySignatures {
    /** The types of the files that a build reads. */
    static final List<String> SIGNED = List.of("pom", "zip");

    private final RegistryArtifact artifact;
    private final RegistryDownloads downloads;
    private final TrustedKeys keys;

    RegistrySignatures(RegistryArtifact artifact, RegistryDownloads downloads, TrustedKeys keys) {
        this.artifact = artifact;
        this.downloads = downloads;
        this.keys = keys;
    }

    void require() {
        // This fails for a POM that publish did not write. That may be a project's own, and must not be deleted.
        artifact.sha256In(downloads.file("pom"));
        Optional<String> fault = fault();
        // Maven keeps a release for ever, although the server's may have been mended or signed with a new key since.
        if (fault.isPresent() && downloads.dropLocalCopies()) {
            fault = fault();
        }
        if (fault.isPresent()) {
            throw new PortException(ErrorKind.BAD_SIGNATURE, "the registry " + artifact + " has no trusted signature")
                    .evidence(fault.get())
                    .evidence(trusted())
                    .hint(
                            "do not use it; if its owner has changed or extended the key, put the new export in ",
                            Hint.field("trustedKeys"));
        }
    }

    private Optional<String> fault() {
        // All are fetched first, so that a stale copy of any is among those that are dropped.
        for (String type : SIGNED) {
            signature(type);
            downloads.file(type);
        }
        for (String type : SIGNED) {
            Path file = downloads.file(type);
            Optional<String> refusal = keys.refusal(file, signature(type));
            if (refusal.isPresent()) {
                return Optional.of(file + ": " + refusal.get());
            }
        }
        Path pom = downloads.file("pom");
        return artifact.isNamedIn(pom)
                ? Optional.empty()
                : Optional.of(pom + ": it is signed, but was published under other coordinates");
    }

    private Path signature(String type) {
        return downloads.signature(type).orElseThrow(() -> unsigned(type));
    }

    private String trusted() {
        return keys.signers().isEmpty()
                ? "none of the trusted keys is valid today"
                : "trusted: " + String.join(", ", keys.signers());
    }

    private PortException unsigned(String type) {
        PortException failure = new PortException(
                        ErrorKind.BAD_SIGNATURE, "the registry " + artifact + " is not signed")
                .evidence("there is no " + artifact.signature(type))
                .hint("its owner signs it by running ", Hint.goal("publish"), " again with a signing key");
        return downloads.isMirrored() ? failure.hint("if that was done, run ", Hint.goal("mirror"), " again") : failure;
    }
}
