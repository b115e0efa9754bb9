package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.platform.RuntimeNeed;
import dev.nativeports.signing.SigningKey;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The files that one cache key has in the binary cache's repository. A signed copy has {@link EntrySums} too. */
final class RemoteEntry {
    private static final String GROUP = "dev.nativeports.cache";

    private final Bucket bucket;
    private final CacheKey key;
    private final String repository;
    private final Transport transport;
    private final CacheSigning signing;
    private final Path work;

    /** {@code work} is an empty folder for the transfers. */
    RemoteEntry(Bucket bucket, CacheKey key, String repository, Transport transport, CacheSigning signing, Path work) {
        this.bucket = bucket;
        this.key = key;
        this.repository = repository;
        this.transport = transport;
        this.signing = signing;
        this.work = work;
    }

    /** Fetches the description in a slot; false if the slot is free. */
    boolean read(int slot) throws IOException, Unreachable {
        return download(slot(slot), work.resolve("slot"));
    }

    /** If a signature is demanded, says why the copy that was last read has none that will do. */
    Optional<String> signatureFault(int slot, CachedBuild variant) throws IOException, Unreachable {
        if (signing.trusted().isEmpty()) {
            return Optional.empty();
        }
        Path list = work.resolve("sums");
        Path signature = work.resolve("signature");
        if (!download(sumsOf(variant, SigningKey.SUFFIX), signature) || !download(sumsOf(variant, ""), list)) {
            return Optional.of("it is not signed");
        }
        Optional<String> refusal = signing.trusted().get().refusal(list, signature);
        if (refusal.isPresent()) {
            return refusal;
        }
        // The description has the archive's hash. The list of inputs is kept, so that it is not downloaded unchecked.
        EntrySums sums = EntrySums.read(list);
        download(inputsOf(variant), work.resolve("read"));
        return sums.difference(slot(slot), work.resolve("slot"))
                .or(() -> sums.difference(inputsOf(variant), work.resolve("read")));
    }

    /** Says what the copy was made from that this machine has otherwise. Its list is an artifact of its own. */
    Optional<String> otherInputs(CachedBuild variant) throws IOException, Unreachable {
        if (key.late().equals(LateInputs.NONE)) {
            return Optional.empty();
        }
        Path list = work.resolve("read");
        if (signing.trusted().isEmpty()) {
            download(inputsOf(variant), list);
        }
        return key.late().difference(list).map(what -> "it differs in " + what);
    }

    /** Says what is wrong with the archive, if anything. */
    Optional<String> unpack(CachedBuild variant, Path stage) throws IOException, Unreachable {
        Path zip = work.resolve("entry.zip");
        if (!download(coordinates("zip", variant.archive()), zip)) {
            return Optional.of("its archive is missing");
        }
        String actual = Hashes.sha256(zip);
        if (!actual.equals(variant.sha256())) {
            return Optional.of("its archive has the SHA-256 hash " + actual + ", and should have " + variant.sha256());
        }
        try {
            Archives.unpack(zip, stage);
            return Optional.empty();
        } catch (PortException e) {
            if (e.kind() != ErrorKind.BAD_ARCHIVE) {
                throw e;
            }
            for (Path child : Trees.children(stage)) {
                Trees.delete(child);
            }
            return Optional.of(String.join("; ", e.evidenceLines()));
        }
    }

    /** False when another build filled the slot first; {@link #variant} is then its description. */
    boolean fill(int slot, Path entry, Set<RuntimeNeed> needs) throws IOException, Unreachable {
        Path zip = work.resolve("entry.zip");
        EntryZip.pack(entry, zip);
        String archive = slot + "-" + UUID.randomUUID().toString().substring(0, 8);
        CachedBuild variant = new CachedBuild(key.portableHash(), archive, Hashes.sha256(zip), needs);
        Map<String, Path> files = new LinkedHashMap<>();
        files.put(coordinates("zip", variant.archive()), zip);
        if (Files.exists(entry.resolve(LateInputs.FILE))) {
            files.put(inputsOf(variant), entry.resolve(LateInputs.FILE));
        }
        Path description = variant.write(work.resolve("variant.txt"));
        if (signing.secret().isPresent()) {
            Map<String, Path> signed = new LinkedHashMap<>(files);
            signed.put(slot(slot), description);
            Path sums = EntrySums.write(signed, work.resolve("sums.txt"));
            files.put(sumsOf(variant, ""), sums);
            files.put(sumsOf(variant, SigningKey.SUFFIX), signing.secret().get().sign(sums));
        }
        // Last, so that a reader who finds it finds the rest.
        files.put(slot(slot), description);
        try {
            files.forEach((coordinates, file) -> transport.deploy(repository, coordinates, file));
            return true;
        } catch (PortException e) {
            // A repository that forbids redeploying refuses the loser of a race.
            if (read(slot)) {
                return false;
            }
            throw e;
        }
    }

    /** The description that {@link #read} has fetched, unless it is damaged. */
    Optional<CachedBuild> variant() throws IOException {
        return CachedBuild.read(work.resolve("slot"))
                .filter(variant -> variant.key().equals(key.portableHash()));
    }

    private boolean download(String coordinates, Path file) throws IOException, Unreachable {
        Files.deleteIfExists(file);
        try {
            boolean found = transport.copy(repository, coordinates, file);
            if (found && !Files.exists(file)) {
                // Some transports write nothing for an empty answer.
                Files.createFile(file);
            }
            return found;
        } catch (PortException e) {
            if (e.kind() == ErrorKind.INVALID_REQUEST) {
                throw e;
            }
            throw new Unreachable(e);
        }
    }

    private String sumsOf(CachedBuild variant, String suffix) {
        return coordinates("txt" + suffix, variant.archive() + "-sums");
    }

    private String inputsOf(CachedBuild variant) {
        return coordinates("txt", variant.archive() + "-read");
    }

    String slot(int slot) {
        return coordinates("txt", Integer.toString(slot));
    }

    private String coordinates(String extension, String classifier) {
        String artifact = (bucket.folder() + "-" + key.subject()).replaceAll("[^A-Za-z0-9_-]", "_");
        return String.join(
                ":", GROUP, artifact, extension, classifier, key.portableHash().substring(0, 32));
    }

    /** The repository could not be read, as opposed to a fault on this machine. */
    static final class Unreachable extends Exception {
        private static final long serialVersionUID = 1L;

        final PortException failure;

        Unreachable(PortException failure) {
            super(failure);
            this.failure = failure;
        }
    }
}
