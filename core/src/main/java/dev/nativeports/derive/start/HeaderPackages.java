package dev.nativeports.derive.start;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Remembers the conda packages that another one's headers turned out to need, although it does not depend on them. An
 * entry never changes, so each holds the one package that follows those before it.
 */
final class HeaderPackages {
    private static final Bucket BUCKET = new Bucket("conda-header-packages", 1).unexplained();
    private static final String FILE = "next";

    private final Store store;
    private final String channel;

    HeaderPackages(Store store, String channel) {
        this.store = store;
        this.channel = channel;
    }

    List<String> of(String name) {
        List<String> found = new ArrayList<>();
        for (Optional<Path> entry = next(name, found); entry.isPresent(); entry = next(name, found)) {
            Path file = entry.get().resolve(FILE);
            found.add(Io.get("read " + file, () -> Files.readString(file)));
        }
        return found;
    }

    /** Says whether it is a new one. */
    boolean add(String name, String needed) {
        List<String> known = of(name);
        if (known.contains(needed)) {
            return false;
        }
        store.obtain(BUCKET, key(name, known), stage -> Trees.write(stage.resolve(FILE), needed));
        return true;
    }

    private Optional<Path> next(String name, List<String> known) {
        return store.find(BUCKET, key(name, known));
    }

    private CacheKey key(String name, List<String> known) {
        return CacheKey.of(name).with("after", String.join(" ", known)).withLocal("channel", channel);
    }
}
