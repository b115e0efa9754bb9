package dev.nativeports.source.apt;

import dev.nativeports.format.json.Json;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.Optional;

/** Caches apt's selection for one request. A provisional selection is stored separately, for offline builds. */
final class SelectionCache {
    static final String FILE = "selection.json";
    private static final Bucket BUCKET = new Bucket("apt-selections", 2);

    private final Store store;
    private final CacheKey key;

    SelectionCache(Store store, CacheKey key) {
        this.store = store;
        this.key = key;
    }

    /**
     * A selection that may be older than what the distribution has.
     *
     * @param reason completes "may be out of date, because …"
     */
    record Provisional(AptSelection selection, String reason) {}

    Optional<AptSelection> find() {
        return store.find(BUCKET, key).map(entry -> Json.read(entry.resolve(FILE), AptSelection.class));
    }

    /** The file of the final selection, which {@code producer} writes as {@link #FILE} if there is none. */
    Path obtain(Store.Producer producer) {
        return store.obtain(BUCKET, key, producer).resolve(FILE);
    }

    Path keep(AptSelection selection) {
        return obtain(stage -> Trees.write(stage.resolve(FILE), Json.text(selection)));
    }

    void drop() {
        store.drop(store.location(BUCKET, key));
    }

    Optional<Provisional> findProvisional() {
        return store.find(BUCKET, provisionalKey()).map(entry -> Json.read(entry.resolve(FILE), Provisional.class));
    }

    void keep(Provisional provisional) {
        if (findProvisional()
                .filter(earlier -> !earlier.selection().equals(provisional.selection()))
                .isPresent()) {
            store.drop(store.location(BUCKET, provisionalKey()));
        }
        store.obtain(BUCKET, provisionalKey(), stage -> Trees.write(stage.resolve(FILE), Json.text(provisional)));
    }

    private CacheKey provisionalKey() {
        return CacheKey.of(key.subject() + "-provisional").with("request", key.portableHash());
    }
}
