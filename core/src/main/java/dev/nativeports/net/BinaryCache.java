package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.platform.RuntimeNeed;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Shares cache entries through a Maven repository. Machines with different C libraries or headers make different binaries for one
 * key, so a key has numbered slots: a reader takes the first that it can load, a writer fills the first that is free,
 * and nothing is ever replaced.
 */
public final class BinaryCache implements RemoteCache {
    private static final String GROUP = "dev.nativeports.cache";
    private static final int SLOTS = 32;

    private final String repository;
    private final String name;
    private final Transport transport;
    private final Machine machine;
    private final Log log;
    private final SystemRuntime runtime;
    private final List<String> symbolCeilings;
    private final AtomicBoolean reading = new AtomicBoolean(true);
    private final AtomicBoolean pushing;
    private final Set<CachedBuild> refused = ConcurrentHashMap.newKeySet();
    private final Set<String> settled = ConcurrentHashMap.newKeySet();

    /** @param repository as {@code id::url} */
    public BinaryCache(
            String repository,
            boolean push,
            List<String> symbolCeilings,
            Transport transport,
            Machine machine,
            Log log) {
        this.repository = repository;
        this.name = "the binary cache " + Urls.redacted(repository).replaceFirst("::.*", "");
        this.pushing = new AtomicBoolean(push);
        this.runtime = new SystemRuntime(machine);
        this.symbolCeilings = symbolCeilings;
        this.transport = transport;
        this.machine = machine;
        this.log = log;
    }

    @Override
    public boolean restore(Bucket bucket, CacheKey key, Path stage, Scratch scratch) throws IOException {
        if (!reading.get()) {
            return false;
        }
        Path work = scratch.folder("restore");
        List<String> damaged = new ArrayList<>();
        try {
            for (int slot = 1; slot <= SLOTS && download(slot(bucket, key, slot), work.resolve("slot")); slot++) {
                Optional<CachedBuild> variant = variant(key, work.resolve("slot"));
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
            if (!damaged.isEmpty()) {
                log.warn("refused a damaged or changed copy of " + bucket.title(key) + " in " + name + "\n  "
                        + damaged.get(0));
            }
            Trees.delete(work);
        }
        return false;
    }

    /** Says what the copy was made from that this machine has otherwise. Its list is an artifact of its own. */
    private Optional<String> otherInputs(Bucket bucket, CacheKey key, CachedBuild variant, Path work)
            throws IOException, Unreachable {
        if (key.late().equals(LateInputs.NONE)) {
            return Optional.empty();
        }
        Path list = work.resolve("read");
        download(inputsOf(bucket, key, variant), list);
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
    public void offer(Bucket bucket, CacheKey key, Path entry, Scratch scratch) {
        if (!pushing.get()) {
            return;
        }
        // Whether the remote has the entry cannot be watched, so the next build must ask again.
        machine.unrepeatable();
        if (!reading.get() || !settled.add(slot(bucket, key, 1))) {
            return;
        }
        try {
            if (Files.exists(entry.resolve(LateInputs.KEPT_HERE))) {
                log.info(
                        bucket.title(key) + " is not pushed: " + Files.readString(entry.resolve(LateInputs.KEPT_HERE)));
                return;
            }
            Optional<String> link = EntryZip.linkOutside(entry);
            if (link.isPresent()) {
                log.warn(bucket.title(key) + " is not pushed: its link " + link.get() + " leads outside it");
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
        } catch (IOException | UncheckedIOException | PortException e) {
            if (e instanceof PortException known && known.kind() == ErrorKind.INVALID_REQUEST) {
                throw known;
            } else if (e instanceof PortException known && known.kind() == ErrorKind.BAD_BINARY) {
                log.warn(log.spell(bucket.title(key) + " is not pushed: ", known.summary()));
            } else if (pushing.getAndSet(false)) {
                log.warn("nothing more is pushed to " + name + " in this build: "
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
                log.info("pushed " + bucket.title(key) + " to " + name);
                return;
            }
            Optional<CachedBuild> there = variant(key, file).filter(variant -> !refused.contains(variant));
            Set<RuntimeNeed> theirs = there.map(CachedBuild::needs).orElse(null);
            if (theirs != null
                    && (theirs.equals(needs)
                            || runtime.unmet(theirs, symbolCeilings).isEmpty())
                    && otherInputs(bucket, key, there.orElseThrow(), work).isEmpty()) {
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
        try {
            transport.deploy(repository, coordinates(bucket, key, "zip", variant.archive()), zip);
            if (Files.exists(entry.resolve(LateInputs.FILE))) {
                transport.deploy(repository, inputsOf(bucket, key, variant), entry.resolve(LateInputs.FILE));
            }
            transport.deploy(repository, slot(bucket, key, slot), variant.write(work.resolve("variant.txt")));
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
        if (!reading.getAndSet(false)) {
            return;
        }
        if (trouble.failure.kind() == ErrorKind.OFFLINE) {
            log.info(log.spell(name + " is not used, because ", Hint.Term.TOOL, " is offline"));
        } else {
            log.warn("going on without " + name + ": " + Urls.redacted(log.spell(trouble.failure.message())));
        }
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
