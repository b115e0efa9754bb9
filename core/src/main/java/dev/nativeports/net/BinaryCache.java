package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.platform.RuntimeNeed;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.signing.SigningKey;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.LateInputs;
import dev.nativeports.store.RemoteCache;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Shares cache entries through a Maven repository. Machines with different C libraries or headers make different binaries for one
 * key, so a key has numbered slots: a reader takes the first that it can load, a writer fills the first that is free,
 * and nothing is ever replaced. A signed copy has {@link EntrySums} beside it, and a signature of those.
 */
public final class BinaryCache implements RemoteCache {
    private static final String GROUP = "dev.nativeports.cache";
    private static final int SLOTS = 32;

    private final String repository;
    private final String name;
    private final CacheSigning signing;
    private final Transport transport;
    private final Machine machine;
    private final Log log;
    private final SystemRuntime runtime;
    private final List<String> symbolCeilings;
    private final AtomicBoolean reading = new AtomicBoolean(true);
    private final boolean push;
    private final AtomicBoolean pushing = new AtomicBoolean(true);
    private final Set<CachedBuild> refused = ConcurrentHashMap.newKeySet();
    private final Set<String> settled = ConcurrentHashMap.newKeySet();

    private BinaryCache(
            String repository,
            boolean push,
            List<String> symbolCeilings,
            CacheSigning signing,
            Transport transport,
            Machine machine,
            Log log) {
        this.repository = repository;
        this.name = "the binary cache " + Urls.redacted(repository).replaceFirst("::.*", "");
        this.push = push;
        this.signing = signing;
        this.runtime = new SystemRuntime(machine);
        this.symbolCeilings = symbolCeilings;
        this.transport = transport;
        this.machine = machine;
        this.log = log;
    }

    /** {@code repository} is given as {@code id::url}. */
    public static BinaryCache open(
            String repository,
            boolean push,
            List<String> symbolCeilings,
            CacheSigning signing,
            Transport transport,
            Machine machine,
            Log log) {
        BinaryCache cache = new BinaryCache(repository, push, symbolCeilings, signing, transport, machine, log);
        if (cache.isOffline()) {
            cache.reading.set(false);
            log.info(log.spell(cache.name + " is not used, because ", Hint.Term.TOOL, " is offline"));
        }
        return cache;
    }

    @Override
    public boolean restore(Bucket bucket, CacheKey key, Path stage, Scratch scratch) throws IOException {
        if (!reading.get()) {
            log.info(log.spell(name + " is not asked for " + bucket.title(key) + ": ", whyNotReading()));
            return false;
        }
        Path work = scratch.folder("restore");
        List<String> damaged = new ArrayList<>();
        List<String> untrusted = new ArrayList<>();
        try {
            for (int slot = 1; slot <= SLOTS && download(slot(bucket, key, slot), work.resolve("slot")); slot++) {
                Optional<CachedBuild> variant = variant(key, work.resolve("slot"));
                Optional<String> refusal =
                        variant.isEmpty() ? Optional.empty() : signatureFault(bucket, key, slot, variant.get(), work);
                if (refusal.isPresent()) {
                    untrusted.add(slot(bucket, key, slot) + ": " + refusal.get());
                    continue;
                }
                Optional<String> unmet = variant.flatMap(found -> runtime.unmet(found.needs(), symbolCeilings));
                if (variant.isPresent() && unmet.isEmpty()) {
                    unmet = otherInputs(bucket, key, variant.get(), work);
                }
                if (unmet.isPresent()) {
                    log.info("passing over a copy of " + bucket.title(key) + " in " + name + ": " + unmet.get());
                    continue;
                }
                Optional<String> fault = variant.isEmpty()
                        ? Optional.of("its description is damaged")
                        : unpack(coordinates(bucket, key, "zip", variant.get().archive()), variant.get(), work, stage);
                if (fault.isEmpty()) {
                    // They stay in the repository, and nobody need do anything about them.
                    untrusted.forEach(line -> log.debug("passed over " + line));
                    untrusted.clear();
                    log.info("restored " + bucket.title(key) + " from " + name);
                    settled.add(slot(bucket, key, 1));
                    return true;
                }
                variant.ifPresent(refused::add);
                damaged.add(slot(bucket, key, slot) + ": " + fault.get());
            }
            log.debug(name + " has no usable " + slot(bucket, key, 1));
        } catch (Unreachable e) {
            stopReading(e);
        } finally {
            if (!untrusted.isEmpty()) {
                log.warn("refused a copy of " + bucket.title(key) + " in " + name + " that has no trusted signature\n  "
                        + String.join("\n  ", untrusted));
            }
            if (!damaged.isEmpty()) {
                log.warn("refused a damaged or changed copy of " + bucket.title(key) + " in " + name + "\n  "
                        + damaged.get(0));
            }
            Trees.delete(work);
        }
        return false;
    }

    /** If a signature is demanded, says why the copy whose description is in {@code work} has none that will do. */
    private Optional<String> signatureFault(Bucket bucket, CacheKey key, int slot, CachedBuild variant, Path work)
            throws IOException, Unreachable {
        if (signing.trusted().isEmpty()) {
            return Optional.empty();
        }
        Path list = work.resolve("sums");
        Path signature = work.resolve("signature");
        if (!download(sumsOf(bucket, key, variant, SigningKey.SUFFIX), signature)
                || !download(sumsOf(bucket, key, variant, ""), list)) {
            return Optional.of("it is not signed");
        }
        Optional<String> refusal = signing.trusted().get().refusal(list, signature);
        if (refusal.isPresent()) {
            return refusal;
        }
        // The description has the archive's hash. The list of inputs is kept, so that it is not downloaded unchecked.
        EntrySums sums = EntrySums.read(list);
        download(inputsOf(bucket, key, variant), work.resolve("read"));
        return sums.difference(slot(bucket, key, slot), work.resolve("slot"))
                .or(() -> sums.difference(inputsOf(bucket, key, variant), work.resolve("read")));
    }

    /** Says what the copy was made from that this machine has otherwise. Its list is an artifact of its own. */
    private Optional<String> otherInputs(Bucket bucket, CacheKey key, CachedBuild variant, Path work)
            throws IOException, Unreachable {
        if (key.late().equals(LateInputs.NONE)) {
            return Optional.empty();
        }
        Path list = work.resolve("read");
        if (signing.trusted().isEmpty()) {
            download(inputsOf(bucket, key, variant), list);
        }
        return key.late().difference(list).map(what -> "it differs in " + what);
    }

    /** Says what is wrong with the archive, if anything. */
    private Optional<String> unpack(String coordinates, CachedBuild variant, Path work, Path stage)
            throws IOException, Unreachable {
        Path zip = work.resolve("entry.zip");
        if (!download(coordinates, zip)) {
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

    @Override
    public void withhold(Bucket bucket, CacheKey key, Message reason) {
        if (isNewToPush(bucket, key)) {
            log.info(log.spell(bucket.title(key) + " is not pushed: ", reason));
        }
    }

    private boolean isNewToPush(Bucket bucket, CacheKey key) {
        if (push) {
            // Whether the remote has the entry cannot be watched, so the next build must ask again.
            machine.unrepeatable();
        }
        return push && settled.add(slot(bucket, key, 1));
    }

    @Override
    public void offer(Bucket bucket, CacheKey key, Path entry, Scratch scratch) {
        if (!isNewToPush(bucket, key)) {
            return;
        }
        String notPushed = bucket.title(key) + " is not pushed: ";
        try {
            Optional<Message> unsigned = signing.pushObstacle();
            if (!reading.get() || !pushing.get()) {
                log.info(log.spell(notPushed, reading.get() ? "an earlier upload failed" : whyNotReading()));
                return;
            } else if (Files.exists(entry.resolve(LateInputs.KEPT_HERE))) {
                log.info(notPushed + Files.readString(entry.resolve(LateInputs.KEPT_HERE)));
                return;
            } else if (unsigned.isPresent()) {
                log.warn(log.spell(notPushed, unsigned.get()));
                return;
            }
            Optional<String> link = EntryZip.linkOutside(entry);
            if (link.isPresent()) {
                log.warn(notPushed + "its link " + link.get() + " leads outside it");
                return;
            }
            Path work = scratch.folder("push");
            try {
                push(bucket, key, entry, work);
            } finally {
                Trees.delete(work);
            }
        } catch (Unreachable e) {
            stopReading(e);
            log.info(log.spell(notPushed, whyNotReading()));
        } catch (IOException | UncheckedIOException | PortException e) {
            if (e instanceof PortException known && known.kind() == ErrorKind.INVALID_REQUEST) {
                throw known;
            } else if (e instanceof PortException known && known.kind() == ErrorKind.BAD_BINARY) {
                log.warn(log.spell(notPushed, known.summary()));
            } else {
                pushing.set(false);
                log.warn(notPushed + "nothing more is pushed to " + name + " in this build: "
                        + Urls.redacted(
                                e instanceof PortException failure
                                        ? log.spell(failure.message())
                                        : String.valueOf(e.getMessage())));
            }
        }
    }

    private void push(Bucket bucket, CacheKey key, Path entry, Path work) throws IOException, Unreachable {
        Set<RuntimeNeed> needs = runtime.needsOf(entry);
        Path file = work.resolve("slot");
        for (int slot = 1; slot <= SLOTS; slot++) {
            if (!download(slot(bucket, key, slot), file) && fill(bucket, key, slot, entry, needs, work)) {
                log.info("pushed " + bucket.title(key) + " to " + name
                        + (signing.secret().isPresent() ? ", signed" : ""));
                return;
            }
            Optional<CachedBuild> there = variant(key, file).filter(variant -> !refused.contains(variant));
            Set<RuntimeNeed> theirs = there.map(CachedBuild::needs).orElse(null);
            if (theirs != null
                    && (theirs.equals(needs)
                            || runtime.unmet(theirs, symbolCeilings).isEmpty())
                    && signatureFault(bucket, key, slot, there.orElseThrow(), work)
                            .isEmpty()
                    && otherInputs(bucket, key, there.orElseThrow(), work).isEmpty()) {
                log.info(bucket.title(key) + " is in " + name + " already");
                return;
            }
        }
        log.warn(bucket.title(key) + " is not pushed: " + name + " has " + SLOTS + " unusable copies of it; delete "
                + slot(bucket, key, 1) + " and its siblings");
    }

    /** False when another build filled the slot first; its description is then in {@code work}. */
    private boolean fill(Bucket bucket, CacheKey key, int slot, Path entry, Set<RuntimeNeed> needs, Path work)
            throws IOException, Unreachable {
        Path zip = work.resolve("entry.zip");
        EntryZip.pack(entry, zip);
        String archive = slot + "-" + UUID.randomUUID().toString().substring(0, 8);
        CachedBuild variant = new CachedBuild(key.portableHash(), archive, Hashes.sha256(zip), needs);
        Map<String, Path> files = new LinkedHashMap<>();
        files.put(coordinates(bucket, key, "zip", variant.archive()), zip);
        if (Files.exists(entry.resolve(LateInputs.FILE))) {
            files.put(inputsOf(bucket, key, variant), entry.resolve(LateInputs.FILE));
        }
        Path description = variant.write(work.resolve("variant.txt"));
        if (signing.secret().isPresent()) {
            Map<String, Path> signed = new LinkedHashMap<>(files);
            signed.put(slot(bucket, key, slot), description);
            Path sums = EntrySums.write(signed, work.resolve("sums.txt"));
            files.put(sumsOf(bucket, key, variant, ""), sums);
            files.put(
                    sumsOf(bucket, key, variant, SigningKey.SUFFIX),
                    signing.secret().get().sign(sums));
        }
        // Last, so that a reader who finds it finds the rest.
        files.put(slot(bucket, key, slot), description);
        try {
            files.forEach((coordinates, file) -> transport.deploy(repository, coordinates, file));
            return true;
        } catch (PortException e) {
            // A repository that forbids redeploying refuses the loser of a race.
            if (download(slot(bucket, key, slot), work.resolve("slot"))) {
                return false;
            }
            throw e;
        }
    }

    private static Optional<CachedBuild> variant(CacheKey key, Path file) throws IOException {
        return CachedBuild.read(file).filter(variant -> variant.key().equals(key.portableHash()));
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

    private void stopReading(Unreachable trouble) {
        if (reading.getAndSet(false)) {
            log.warn("going on without " + name + ": " + Urls.redacted(log.spell(trouble.failure.message())));
        }
    }

    private boolean isOffline() {
        return transport.offline() && !repository.contains("::file:");
    }

    private Message whyNotReading() {
        return isOffline() ? Message.of(Hint.Term.TOOL, " is offline") : Message.of("the repository could not be read");
    }

    private static String sumsOf(Bucket bucket, CacheKey key, CachedBuild variant, String suffix) {
        return coordinates(bucket, key, "txt" + suffix, variant.archive() + "-sums");
    }

    private static String inputsOf(Bucket bucket, CacheKey key, CachedBuild variant) {
        return coordinates(bucket, key, "txt", variant.archive() + "-read");
    }

    private static String slot(Bucket bucket, CacheKey key, int slot) {
        return coordinates(bucket, key, "txt", Integer.toString(slot));
    }

    private static String coordinates(Bucket bucket, CacheKey key, String extension, String classifier) {
        String artifact = (bucket.folder() + "-" + key.subject()).replaceAll("[^A-Za-z0-9_-]", "_");
        return String.join(
                ":", GROUP, artifact, extension, classifier, key.portableHash().substring(0, 32));
    }

    /** The repository could not be read, as opposed to a fault on this machine. */
    private static final class Unreachable extends Exception {
        private static final long serialVersionUID = 1L;

        private final PortException failure;

        Unreachable(PortException failure) {
            super(failure);
            this.failure = failure;
        }
    }
}
