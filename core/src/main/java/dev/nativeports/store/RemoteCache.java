package dev.nativeports.store;

import dev.nativeports.api.Message;
import java.io.IOException;
import java.nio.file.Path;

/** Entries that machines share. Trouble with it is a warning, never a failure: the entry can be made here. */
public interface RemoteCache {
    /** No binary cache. */
    RemoteCache NONE = new RemoteCache() {
        @Override
        public boolean restore(Bucket bucket, CacheKey key, Path stage, Scratch scratch) {
            return false;
        }

        @Override
        public void offer(Bucket bucket, CacheKey key, Path entry, Scratch scratch) {}

        @Override
        public void withhold(Bucket bucket, CacheKey key, Message reason) {}
    };

    /** A source of empty folders, which their user deletes. */
    interface Scratch {
        Path folder(String purpose) throws IOException;
    }

    /** Fills the empty folder {@code stage} with a copy that this machine can use, or leaves it empty and says false. */
    boolean restore(Bucket bucket, CacheKey key, Path stage, Scratch scratch) throws IOException;

    /** Uploads an entry, if pushing is on and the remote has no copy that this machine could use. */
    void offer(Bucket bucket, CacheKey key, Path entry, Scratch scratch);

    /** Tells the user, if pushing is on, why an entry is not offered. */
    void withhold(Bucket bucket, CacheKey key, Message reason);
}
