package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.net.RemoteEntry.Unreachable;
import dev.nativeports.platform.RuntimeNeed;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.process.Machine;
import dev.nativeports.secret.Urls;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Shares cache entries through a Maven repository. Machines with different C libraries or headers make different binaries for one
 * key, so a key has numbered slots: a reader takes the first that it can load, a writer fills the first that is free,
 * and nothing is ever replaced.
 */
public final class BinaryCache implements RemoteCache {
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
        RemoteEntry remote = new RemoteEntry(bucket, key, repository, transport, signing, work);
        List<String> damaged = new ArrayList<>();
        List<String> untrusted = new ArrayList<>();
        try {
            for (int slot = 1; slot <= SLOTS && remote.read(slot); slot++) {
                Optional<CachedBuild> variant = remote.variant();
                Optional<String> refusal =
                        variant.isEmpty() ? Optional.empty() : remote.signatureFault(slot, variant.get());
                if (refusal.isPresent()) {
                    untrusted.add(remote.slot(slot) + ": " + refusal.get());
                    continue;
                }
                Optional<String> unmet = variant.flatMap(found -> runtime.unmet(found.needs(), symbolCeilings));
                if (variant.isPresent() && unmet.isEmpty()) {
                    unmet = remote.otherInputs(variant.get());
                }
                if (unmet.isPresent()) {
                    log.info("passing over a copy of " + bucket.title(key) + " in " + name + ": " + unmet.get());
                    continue;
                }
                Optional<String> fault = variant.isEmpty()
                        ? Optional.of("its description is damaged")
                        : remote.unpack(variant.get(), stage);
                if (fault.isEmpty()) {
                    // They stay in the repository, and nobody need do anything about them.
                    untrusted.forEach(line -> log.debug("passed over " + line));
                    untrusted.clear();
                    log.info("restored " + bucket.title(key) + " from " + name);
                    settled.add(id(bucket, key));
                    return true;
                }
                variant.ifPresent(refused::add);
                damaged.add(remote.slot(slot) + ": " + fault.get());
            }
            log.debug(name + " has no usable " + remote.slot(1));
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
        return push && settled.add(id(bucket, key));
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
            } else if (!pushing.getAndSet(false)) {
                log.info(notPushed + "an earlier upload failed");
            } else {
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
        RemoteEntry remote = new RemoteEntry(bucket, key, repository, transport, signing, work);
        for (int slot = 1; slot <= SLOTS; slot++) {
            if (!remote.read(slot) && remote.fill(slot, entry, needs)) {
                log.info("pushed " + bucket.title(key) + " to " + name
                        + (signing.secret().isPresent() ? ", signed" : ""));
                return;
            }
            Optional<CachedBuild> there = remote.variant().filter(variant -> !refused.contains(variant));
            Set<RuntimeNeed> theirs = there.map(CachedBuild::needs).orElse(null);
            if (theirs != null
                    && (theirs.equals(needs)
                            || runtime.unmet(theirs, symbolCeilings).isEmpty())
                    && remote.signatureFault(slot, there.orElseThrow()).isEmpty()
                    && remote.otherInputs(there.orElseThrow()).isEmpty()) {
                log.info(bucket.title(key) + " is in " + name + " already");
                return;
            }
        }
        log.warn(bucket.title(key) + " is not pushed: " + name + " has " + SLOTS + " unusable copies of it; delete "
                + remote.slot(1) + " and its siblings");
    }

    private static String id(Bucket bucket, CacheKey key) {
        return bucket.folder() + "/" + key.portableHash();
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
}
