package dev.nativeports.store;

import dev.nativeports.api.BuildSession;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.c.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The cache. An entry is written by: lock, look again, stage, list and hash, rename. It is checked at every use. */
public final class Store {
    /** The file in each entry that is the cache's own. */
    public static final String RECORD_FILE = EntryRecord.FILE_NAME;

    static final String PRUNE_LOCK = "prune";
    /** A file beside the locks that is there while entries are being removed. */
    static final String PRUNING = "pruning";

    private final Path root;
    private final BuildSession session;
    private final Log log;
    private final RemoteCache remote;
    private final Supplier<Optional<String>> signers;
    private final Locks locks;
    private final Set<String> used = ConcurrentHashMap.newKeySet();

    public Store(Path root, Log log) {
        this(root, log, RemoteCache.NONE);
    }

    /** For work that belongs to no build. Its claims last as long as the process. */
    public Store(Path root, Log log, RemoteCache remote) {
        this(root, log, remote, BuildSession.NONE);
    }

    public Store(Path root, Log log, RemoteCache remote, BuildSession session) {
        this(root, log, remote, Optional::empty, session);
    }

    /** {@code signers} names the keys of which one must have signed whatever is restored, if any must. */
    public Store(Path root, Log log, RemoteCache remote, Supplier<Optional<String>> signers, BuildSession session) {
        this.signers = signers;
        this.session = session;
        this.root = root;
        this.log = log;
        this.remote = remote;
        this.locks = new Locks(root, log);
    }

    private enum Origin {
        FOUND,
        RESTORED,
        MADE
    }

    /** Makes the content of an entry. */
    @FunctionalInterface
    public interface Producer {
        /** Fills the empty folder {@code stage}, which then becomes {@link Store#location}. */
        void produce(Path stage) throws IOException;
    }

    /** Whether a binary cache will be asked for the entry before it is made. */
    public boolean mayRestore(CacheKey key) {
        return key.shareable() && !remote.equals(RemoteCache.NONE);
    }

    public Path root() {
        return root;
    }

    /** Where the entry is or will be. */
    public Path location(Bucket bucket, CacheKey asked) {
        CacheKey key = withSigners(asked);
        Path folder = root.resolve(bucket.folder());
        Path exact = folder.resolve(key.folder());
        if (Files.exists(exact)
                ? key.difference(exact).isEmpty()
                : key.open().isEmpty() && key.late().equals(LateInputs.NONE)) {
            return exact;
        }
        return ofTheKey(folder, key)
                .filter(entry -> key.difference(entry).isEmpty()
                        && EntryRecord.damage(entry, false).isEmpty())
                .findFirst()
                .orElseGet(() -> Stream.iterate(0, variant -> variant + 1)
                        .map(variant -> folder.resolve(key.folder(variant)))
                        .filter(entry -> EntryRecord.damage(entry, false).isPresent())
                        .findFirst()
                        .orElseThrow());
    }

    /** An entry that is here already may have been restored with no signature, or with one that is no longer trusted. */
    private CacheKey withSigners(CacheKey key) {
        return key.shareable()
                ? signers.get().map(keys -> key.withLocal("trusted keys", keys)).orElse(key)
                : key;
    }

    /** The entries that were made from the key's inputs, whatever their late ones. */
    private static Stream<Path> ofTheKey(Path bucket, CacheKey key) {
        String start = key.folder().substring(0, key.folder().lastIndexOf('-'));
        return Io.get("list " + bucket, () -> Trees.children(bucket)).stream()
                .filter(entry -> String.valueOf(entry.getFileName()).startsWith(start))
                .filter(entry -> EntryRecord.read(entry)
                        .filter(made -> key.accepts(made.inputs()))
                        .isPresent());
    }

    /** The entry, if it is on this machine and whole. */
    public Optional<Path> find(Bucket bucket, CacheKey key) {
        Path entry = location(bucket, key);
        return Files.isDirectory(entry) && use(entry) ? Optional.of(entry) : Optional.empty();
    }

    /** The entry, restored from the binary cache or made first if need be. It must not be changed afterwards. */
    public Path obtain(Bucket bucket, CacheKey asked, Producer producer) {
        CacheKey key = withSigners(asked);
        Path entry = location(bucket, key);
        String title = bucket.title(key);
        Origin origin = Origin.FOUND;
        if (!use(entry)) {
            try {
                if (bucket.explained() && !Files.exists(entry)) {
                    explainMiss(bucket, key)
                            .ifPresent(why ->
                                    log.info(title + " is not in the cache; the nearest entry differs in " + why));
                }
                origin = locks.holding(
                        lockName(entry),
                        "make " + title,
                        () -> use(entry) ? Origin.FOUND : make(entry, bucket, key, producer));
            } catch (IOException e) {
                throw WriteFailures.explain(root, title, e);
            }
        }
        // This also watches the late inputs. A build with others may have taken the folder in the meantime.
        if (key.difference(entry).isPresent() && origin == Origin.FOUND) {
            return obtain(bucket, key, producer);
        }
        if (origin == Origin.RESTORED) {
            return entry;
        } else if (key.withheld() != null) {
            remote.withhold(bucket, key, key.withheld());
        } else if (key.shareable()) {
            remote.offer(bucket, key, entry, this::scratch);
        }
        return entry;
    }

    private Optional<String> explainMiss(Bucket bucket, CacheKey key) throws IOException {
        Path folder = root.resolve(bucket.folder());
        Optional<String> late = key.late().equals(LateInputs.NONE)
                ? Optional.empty()
                : ofTheKey(folder, key)
                        .flatMap(entry -> key.difference(entry).stream())
                        .findFirst();
        return late.isPresent() ? late : MissExplainer.explain(folder, key, other -> used.contains(id(other)));
    }

    /**
     * A new empty folder, on the cache's file system if that can be written. The caller deletes it; a later build does
     * if this one is killed.
     */
    public Path scratch(String purpose) throws IOException {
        return Files.exists(root) && !Files.isWritable(root)
                ? Files.createTempDirectory("nativeports-" + purpose)
                : stage(purpose);
    }

    /** The entries that this store has handed out, for {@link #reuse}. */
    public List<String> entriesUsed() {
        return List.copyOf(new TreeSet<>(used));
    }

    /** Whether the entries of an earlier build are all still whole. They count as used. */
    public boolean reuse(List<String> entries) {
        for (String entry : entries) {
            if (!use(root.resolve(entry))) {
                return false;
            }
        }
        return true;
    }

    /**
     * Keeps pruning away from a child of a bucket that is no entry, such as a git clone, and notes the time. Call it
     * before looking at the item, which has a hash for a name.
     */
    public void markUsed(Path item) {
        claim(item);
        touch(item);
    }

    /** Works on a child of a bucket that is no entry, while no other thread or build does. {@code purpose} completes "to …". */
    public <T> T working(Path item, String purpose, Io.Query<T> work) {
        markUsed(item);
        try {
            return locks.holding(lockName(item), purpose, work);
        } catch (IOException e) {
            throw WriteFailures.explain(root, id(item), e);
        }
    }

    /** Removes an entry whose content turned out to be of no use, while no other thread or build works on it. */
    public void drop(Path entry) {
        markUsed(entry);
        try {
            locks.holding(lockName(entry), "replace " + entry.getFileName(), () -> {
                Io.run("delete " + entry, () -> Trees.delete(entry));
                return entry;
            });
        } catch (IOException e) {
            throw WriteFailures.explain(root, id(entry), e);
        }
    }

    private boolean use(Path entry) {
        claim(entry);
        if (EntryRecord.damage(entry, false).isPresent()) {
            return false;
        }
        touch(entry.resolve(RECORD_FILE));
        used.add(id(entry));
        return true;
    }

    /** A pruner raises its flag and then reads the claims; we do the reverse, so one of us sees the other. */
    private void claim(Path item) {
        try {
            Lease.on(root, session).claim(id(item));
            Path flag = locks.folder().resolve(PRUNING);
            if (Files.exists(flag)) {
                locks.holding(PRUNE_LOCK, "prune the cache", () -> Files.deleteIfExists(flag));
            }
        } catch (IOException e) {
            // A cache that is read-only or full still serves hits.
            log.debug("could not claim " + item + ": " + e);
        }
    }

    private static void touch(Path path) {
        path.toFile().setLastModified(System.currentTimeMillis());
    }

    /** A bucket's child as {@code bucket/name}. */
    private String id(Path item) {
        return Trees.relative(root, item);
    }

    private String lockName(Path item) {
        return Locks.nameFor(id(item));
    }

    private Origin make(Path entry, Bucket bucket, CacheKey key, Producer producer) throws IOException {
        Files.createDirectories(root.resolve(bucket.folder()));
        String title = bucket.title(key);
        if (Files.exists(entry, LinkOption.NOFOLLOW_LINKS)) {
            log.info(title + " is damaged in the cache and is replaced: "
                    + EntryRecord.damage(entry, false).orElse("it was being changed"));
        }
        // The build that held the lock before us may have been killed.
        Lease.sweep(root);
        Path stage = stage(key.subject());
        try {
            boolean restored = key.shareable() && remote.restore(bucket, key, stage, this::scratch);
            if (!restored) {
                log.debug("making " + entry);
                producer.produce(stage);
            }
            EntryRecord.of(stage, key).write(stage);
            replace(entry, stage);
            used.add(id(entry));
            return restored ? Origin.RESTORED : Origin.MADE;
        } catch (IOException | UncheckedIOException | PortException e) {
            throw WriteFailures.explain(root, title, e);
        } finally {
            discard(stage);
        }
    }

    private void replace(Path entry, Path stage) throws IOException {
        Path old = stage.resolveSibling(stage.getFileName() + ".old");
        try {
            if (Files.exists(entry, LinkOption.NOFOLLOW_LINKS)) {
                Trees.rename(entry, old);
            }
            Trees.rename(stage, entry);
        } catch (IOException e) {
            // Where the file system's locks do not work, another build may have won the race.
            if (EntryRecord.damage(entry, false).isPresent()) {
                throw e;
            }
        } finally {
            discard(old);
        }
    }

    /** Not a JDK temporary folder, which only its owner could read. */
    private Path stage(String purpose) throws IOException {
        String name = Lease.on(root, session).id() + "-" + purpose + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        return Files.createDirectory(
                Files.createDirectories(root.resolve("tmp")).resolve(name));
    }

    private void discard(Path folder) {
        try {
            Trees.delete(folder);
        } catch (IOException e) {
            log.debug("left " + folder + " for a later build to delete: " + e);
        }
    }
}
