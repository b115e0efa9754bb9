package dev.nativeports.mojo;

import dev.nativeports.api.CacheOptions;
import dev.nativeports.api.Engine;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows the cache's size, and verifies or prunes it. What a running build uses is left alone. */
@Mojo(name = "cache", requiresProject = false, aggregator = true, threadSafe = true)
public final class CacheMojo extends PortsMojo {
    /** Hashes every file, and removes damaged entries so that the next build makes them again. */
    @Parameter(property = "nativeports.verify", defaultValue = "false")
    private boolean verify;

    /** Prunes what has not been used for 30 days, unless <code>maxAge</code> or <code>maxSize</code> is given. */
    @Parameter(property = "nativeports.prune", defaultValue = "false")
    private boolean prune;

    /** Prunes what has not been used for this long, such as <code>12h</code>, <code>30d</code> or <code>8w</code>. */
    @Parameter(property = "nativeports.maxAge")
    private @Nullable String maxAge;

    /** Prunes the least recently used entries until the rest fits this size, such as <code>5G</code>. */
    @Parameter(property = "nativeports.maxSize")
    private @Nullable String maxSize;

    @Override
    protected void run(Engine engine) {
        engine.cache(new CacheOptions(verify, prune, maxAge, maxSize));
    }
}
