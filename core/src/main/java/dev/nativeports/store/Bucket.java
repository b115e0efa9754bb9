package dev.nativeports.store;

/**
 * A kind of cache entry. A change of layout takes a new version, so that releases can share a cache.
 *
 * @param name a folder name, such as {@code packages}
 * @param explained whether the log says why an entry is made again
 */
public record Bucket(String name, int version, boolean explained) {
    public Bucket(String name, int version) {
        this(name, version, true);
    }

    /** For entries that are quick to make, and only follow from others whose misses are explained. */
    public Bucket unexplained() {
        return new Bucket(name, version, false);
    }

    public String folder() {
        return name + "-v" + version;
    }

    /** An entry as messages name it. */
    public String title(CacheKey key) {
        return key.subject() + " (" + name + ")";
    }
}
