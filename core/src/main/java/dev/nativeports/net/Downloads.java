package dev.nativeports.net;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The cache of downloaded files. A file is checked against its hash before it enters, and again at every use.
 */
public final class Downloads {
    private static final Bucket BUCKET = new Bucket("downloads", 1);
    private static final String CONTENT = "content";

    private final Store store;
    private final @Nullable Mirror mirror;
    private final Log log;

    /**
     * @param mirror when present, the only place that files come from
     */
    public Downloads(Store store, @Nullable Mirror mirror, Log log) {
        this.store = store;
        this.mirror = mirror;
        this.log = log;
    }

    /** Where files come from when they are not cached. */
    @FunctionalInterface
    public interface Origin {
        /** Gets the files, best into the empty folder {@code scratch}, and returns them in the same order. */
        List<Path> fetch(List<Download> wanted, Path scratch) throws IOException;
    }

    public boolean isMirrored() {
        return mirror != null;
    }

    /** Those that are not cached. It does not read the others. */
    public List<Download> missing(List<Download> downloads) {
        return downloads.stream()
                .filter(download -> store.find(BUCKET, key(download)).isEmpty())
                .toList();
    }

    /** The verified files, in the same order. They must not be changed. */
    public List<Path> obtain(List<Download> downloads, Origin origin) {
        List<Download> wanted = downloads.stream()
                .distinct()
                .filter(download -> !isSound(download))
                .toList();
        if (!wanted.isEmpty()) {
            Io.run("store " + wanted.get(0).name() + " in " + store.root(), () -> fetch(wanted, origin));
        }
        return downloads.stream()
                .map(download -> store.location(BUCKET, key(download)).resolve(CONTENT))
                .toList();
    }

    /** Puts the verified files into a mirror. */
    public void copy(List<Download> downloads, Origin origin, Mirror target) {
        List<Path> files = obtain(downloads, origin);
        for (int i = 0; i < files.size(); i++) {
            target.put(Mirror.coordinates(downloads.get(i)), files.get(i));
        }
    }

    /** Fails with both hashes unless the file is the one that was pinned. */
    public static void verify(Download download, Path file, String from) {
        String actual = hash(download, file);
        if (!actual.equals(download.hash())) {
            throw new PortException(ErrorKind.HASH_MISMATCH, from + " does not have the expected hash")
                    .evidence("expected " + download.hash())
                    .evidence("received " + actual)
                    .hint(
                            "the file was replaced, regenerated or damaged on the way; change the port's hash only once you know why");
        }
    }

    private void fetch(List<Download> wanted, Origin origin) throws IOException {
        Path scratch = store.scratch("download");
        try {
            List<Path> files = mirror == null ? origin.fetch(wanted, scratch) : fromMirror(mirror, wanted, scratch);
            for (int i = 0; i < wanted.size(); i++) {
                Download download = wanted.get(i);
                Path file = files.get(i);
                verify(download, file, download.name() + (mirror == null ? "" : " in the mirror"));
                store.obtain(BUCKET, key(download), stage -> {
                    if (file.startsWith(scratch)) {
                        Files.move(file, stage.resolve(CONTENT));
                    } else {
                        Files.copy(file, stage.resolve(CONTENT));
                    }
                });
            }
        } finally {
            Trees.delete(scratch);
        }
    }

    private static List<Path> fromMirror(Mirror mirror, List<Download> wanted, Path scratch) {
        return wanted.stream()
                .map(file -> mirror.copy(
                        Mirror.coordinates(file),
                        file.name(),
                        scratch.resolve(key(file).folder())))
                .toList();
    }

    private boolean isSound(Download download) {
        Optional<Path> entry = store.find(BUCKET, key(download));
        if (entry.isEmpty()) {
            return false;
        }
        Path file = entry.get().resolve(CONTENT);
        if (Files.isRegularFile(file) && hash(download, file).equals(download.hash())) {
            return true;
        }
        log.warn("the cached " + download.name() + " is damaged, and is fetched again");
        store.drop(entry.get());
        return false;
    }

    private static String hash(Download download, Path file) {
        return download.hash().startsWith("sha512:")
                ? "sha512:" + Hashes.sha512(file)
                : "sha256:" + Hashes.sha256(file);
    }

    private static CacheKey key(Download download) {
        String name = download.name().replaceAll("[^A-Za-z0-9_.+-]|^[.]", "_");
        return CacheKey.of(name.substring(0, Math.min(60, name.length()))).with("hash", download.hash());
    }
}
