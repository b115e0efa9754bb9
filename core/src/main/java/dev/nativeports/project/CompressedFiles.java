package dev.nativeports.project;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.archive.DeflatedFile;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compresses each content once for a cache. */
public final class CompressedFiles {
    private static final Bucket BUCKET = new Bucket("compressed", 1).unexplained();
    private static final String FILE = "content.gz";

    private final Store store;
    private final Log log;

    public CompressedFiles(Store store, Log log) {
        this.store = store;
        this.log = log;
    }

    /** The result is below {@code spare} if the cache cannot be written. */
    DeflatedFile of(Path file, Path spare) {
        String hash = Hashes.sha256(file);
        long size = file.toFile().length();
        try {
            Path entry = store.obtain(BUCKET, CacheKey.of("file").with("content", hash), stage -> {
                DeflatedFile.write(file, stage.resolve(FILE));
                if (!Hashes.sha256(file).equals(hash)) {
                    throw new IOException(file + " changed while it was read");
                }
            });
            return new DeflatedFile(entry.resolve(FILE), size);
        } catch (PortException e) {
            log.debug("could not keep " + file + " compressed: " + e);
            return Io.get(
                    "compress " + file,
                    () -> DeflatedFile.write(file, Files.createTempFile(Files.createDirectories(spare), "", FILE)));
        }
    }
}
