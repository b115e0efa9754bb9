package dev.nativeports.store;

import dev.nativeports.model.Log;
import dev.nativeports.model.PortException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** The cache. An entry is written by: lock, look again, stage, rename. */
public final class Store {
    private static final String KEY_FILE = ".nativeports-key";

    private final Path root;
    private final Log log;

    public Store(Path root, Log log) {
        this.root = root;
        this.log = log;
    }

    /** Makes the content of an entry. */
    @FunctionalInterface
    public interface Producer {
        /** Fills the empty folder {@code stage}, which then becomes {@link Store#location}. */
        void produce(Path stage) throws IOException;
    }

    public Path root() {
        return root;
    }

    /** Where the entry is or will be. */
    public Path location(Bucket bucket, CacheKey key) {
        return root.resolve(bucket.folder()).resolve(key.folder());
    }

    /** The entry, if it is there and whole. */
    public Optional<Path> find(Bucket bucket, CacheKey key) {
        Path entry = location(bucket, key);
        return Files.isRegularFile(entry.resolve(KEY_FILE)) ? Optional.of(entry) : Optional.empty();
    }

    /** The entry, made first if need be. It must not be changed afterwards. */
    public Path obtain(Bucket bucket, CacheKey key, Producer producer) {
        return find(bucket, key).orElseGet(() -> {
            Path entry = location(bucket, key);
            Path lock = root.resolve("locks").resolve(bucket.folder() + "-" + key.folder());
            // An interned string is one monitor for every class loader in the JVM.
            synchronized (lock.toString().intern()) {
                try {
                    Files.createDirectories(root.resolve("locks"));
                    try (FileChannel channel =
                            FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                        channel.lock();
                        if (find(bucket, key).isEmpty()) {
                            produce(bucket, key, producer);
                        }
                    }
                } catch (IOException e) {
                    throw PortException.io("write the cache entry " + entry, e);
                }
            }
            return entry;
        });
    }

    /** A new empty folder on the cache's file system. The caller deletes it. */
    public Path scratch(String purpose) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(root.resolve("tmp")), purpose + "-");
    }

    private void produce(Bucket bucket, CacheKey key, Producer producer) throws IOException {
        Path entry = location(bucket, key);
        log.debug("making " + entry);
        Path stage = scratch(key.subject());
        try {
            producer.produce(stage);
            Files.writeString(stage.resolve(KEY_FILE), key.text());
            Files.createDirectories(root.resolve(bucket.folder()));
            Trees.delete(entry);
            Files.move(stage, entry, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Trees.delete(stage);
        }
    }
}
