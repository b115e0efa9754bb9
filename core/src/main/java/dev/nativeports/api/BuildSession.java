package dev.nativeports.api;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One build, from its start to its end, however many goals it runs. The front end closes it once nothing of the build
 * runs any more, tests included. Until then the cache entries that it used are safe from pruning.
 */
public final class BuildSession implements AutoCloseable {
    /** For work that belongs to no build. It is never closed. */
    public static final BuildSession NONE = new BuildSession(Instant.EPOCH);

    private final Instant start;
    private final Map<Class<?>, Resource> resources = new LinkedHashMap<>();
    private boolean closed;

    /** Something that the goals of a build share, and that ends with it. */
    public interface Resource {
        void close();
    }

    public BuildSession(Instant start) {
        this.start = start;
    }

    public Instant start() {
        return start;
    }

    /** The build's one resource of a type, which is made on first use. It fails once the build has ended. */
    public synchronized <T extends Resource> T resource(Class<T> type, Supplier<T> factory) {
        if (closed) {
            throw new IllegalStateException("the build has ended");
        }
        Resource known = resources.get(type);
        if (known == null) {
            known = factory.get();
            resources.put(type, known);
        }
        return type.cast(known);
    }

    /** Ends the child processes that are left, and gives up the claims on the cache. */
    @Override
    public synchronized void close() {
        for (Resource resource : resources.values()) {
            resource.close();
        }
        resources.clear();
        closed = true;
    }
}
