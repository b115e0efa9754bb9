package dev.nativeports.store;

/**
 * A kind of cache entry. A change of layout takes a new version, so that releases can share a cache.
 *
 * @param name a folder name, such as {@code packages}
 */
public record Bucket(String name, int version) {
    public String folder() {
        return name + "-v" + version;
    }

    /** An entry as messages name it. */
    public String title(CacheKey key) {
        return key.subject() + " (" + name + ")";
    }
}
