package dev.nativeports.store;

import dev.nativeports.api.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Measures, verifies and prunes a cache while builds use it. It touches only what is named as the cache names things. */
public final class CacheUpkeep {
    private static final Pattern BUCKET = Pattern.compile("[a-z][a-z0-9-]*-v[0-9]+");
    /** A file or folder that is no entry, or what an interrupted write or removal left of one. */
    private static final Pattern PLAIN = Pattern.compile("[.]?[0-9a-f]{16,}([.][\\w.]+)?");

    private final Path root;
    private final Log log;

    public CacheUpkeep(Path root, Log log) {
        this.root = root;
        this.log = log;
    }

    /** A child of a bucket. */
    public record Item(String bucket, String name, long bytes, Instant lastUsed) {
        /** Its path in the cache. */
        public String id() {
            return bucket + "/" + name;
        }

        /** Whether it lists its files, and so can be verified. */
        public boolean isEntry() {
            return CacheKey.subjectOf(name).isPresent();
        }
    }

    /** What was removed, and what would have been had no running build been using it. */
    public record Removal(List<Item> removed, List<Item> inUse) {}

    /** Everything in the buckets, least recently used first. */
    public List<Item> items() throws IOException {
        List<Item> items = new ArrayList<>();
        for (Path bucket : Trees.children(root)) {
            String folder = String.valueOf(bucket.getFileName());
            for (Path child : BUCKET.matcher(folder).matches() ? Trees.children(bucket) : List.<Path>of()) {
                String name = String.valueOf(child.getFileName());
                if (isItem(name)) {
                    items.add(new Item(folder, name, size(child), lastUsed(child)));
                }
            }
        }
        items.sort(Comparator.comparing(Item::lastUsed));
        return items;
    }

    /** Hashes an entry's files, and says what is wrong with it. */
    public Optional<String> damage(Item item) {
        Path entry = root.resolve(item.id());
        return item.isEntry()
                ? EntryRecord.damage(entry, true).filter(fault -> Files.exists(entry, LinkOption.NOFOLLOW_LINKS))
                : Optional.empty();
    }

    /** Removes damaged entries. One that is in use only loses its record, so that the next build replaces it. */
    public Removal discard(List<Item> damaged) throws IOException {
        Removal removal = remove(damaged, item -> true, Long.MAX_VALUE);
        for (Item item : removal.inUse()) {
            forget(root.resolve(item.id()));
        }
        return removal;
    }

    /** Removes what was last used before a time, and then the least recently used until the rest fits a size. */
    public Removal prune(Instant usedBefore, long maxBytes) throws IOException {
        return remove(items(), item -> lastUsed(root.resolve(item.id())).isBefore(usedBefore), maxBytes);
    }

    private Removal remove(List<Item> items, Predicate<Item> doomed, long maxBytes) throws IOException {
        Removal removal = new Removal(new ArrayList<>(), new ArrayList<>());
        if (!Files.isDirectory(root)) {
            return removal;
        }
        Lease.sweep(root);
        Locks locks = new Locks(root, log);
        return locks.holding(Store.PRUNE_LOCK, "prune the cache", () -> {
            // From here on, a build that claims something waits for us before it looks.
            Path flag = Files.write(locks.folder().resolve(Store.PRUNING), new byte[0]);
            try {
                Set<String> claimed = Lease.claimed(root);
                long left = items.stream().mapToLong(Item::bytes).sum();
                for (Item item : items) {
                    if (left <= maxBytes && !doomed.test(item)) {
                        continue;
                    }
                    if (claimed.contains(item.id())) {
                        removal.inUse().add(item);
                    } else {
                        delete(item);
                        removal.removed().add(item);
                        left -= item.bytes();
                    }
                }
                deleteIdleLocks(locks, claimed);
                return removal;
            } finally {
                Files.deleteIfExists(flag);
            }
        });
    }

    /** The first step makes it unusable, so that being killed halfway does no harm. No step needs room on the disk. */
    private void delete(Item item) throws IOException {
        Path path = root.resolve(item.id());
        if (item.isEntry()) {
            forget(path);
        } else if (Files.isDirectory(path) && !item.name().startsWith(".")) {
            Path aside = path.resolveSibling("." + item.name());
            Trees.delete(aside);
            path = Trees.rename(path, aside);
        }
        Trees.delete(path);
    }

    private static void forget(Path entry) throws IOException {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            Files.deleteIfExists(entry.resolve(EntryRecord.FILE_NAME));
        }
    }

    /** A build claims an item before it opens the item's lock, so nobody has the others open. */
    private static void deleteIdleLocks(Locks locks, Set<String> claimed) throws IOException {
        Set<String> busy = claimed.stream().map(Locks::nameFor).collect(Collectors.toSet());
        for (Path lock : Trees.children(locks.folder())) {
            String name = String.valueOf(lock.getFileName());
            if (name.contains("+") && isItem(name.substring(name.indexOf('+') + 1)) && !busy.contains(name)) {
                Files.deleteIfExists(lock);
            }
        }
    }

    private static boolean isItem(String name) {
        return CacheKey.subjectOf(name).isPresent() || PLAIN.matcher(name).matches();
    }

    private static Instant lastUsed(Path item) {
        long recorded = item.resolve(EntryRecord.FILE_NAME).toFile().lastModified();
        return Instant.ofEpochMilli(recorded > 0 ? recorded : item.toFile().lastModified());
    }

    /** The bytes below a path. What vanishes meanwhile counts as nothing. */
    public static long size(Path path) throws IOException {
        try {
            BasicFileAttributes found =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!found.isDirectory()) {
                return found.size();
            }
        } catch (NoSuchFileException e) {
            return 0;
        }
        long bytes = 0;
        for (Path child : Trees.children(path)) {
            bytes += size(child);
        }
        return bytes;
    }
}
