package dev.nativeports.source;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Mirror;
import dev.nativeports.platform.Triplet;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Installs a program that the plugin itself runs, as a port's fallback is installed. */
public final class ToolInstaller {
    private static final Bucket BUCKET = new Bucket("tools", 1);
    private static final String FILES = "files";

    private final ObstacleFinder obstacles;
    private final Downloads downloads;
    private final Store store;
    private final boolean cachedOnly;
    private final Log log;

    /**
     * It opens the cache for itself, so that a result that the tool made stays good without the tool's many files.
     *
     * @param cachedOnly whether {@link #install} throws {@link NotInstalledException} where it would fetch
     */
    public ToolInstaller(ObstacleFinder obstacles, @Nullable Mirror mirror, Path cache, boolean cachedOnly, Log log) {
        this.store = new Store(cache, log);
        this.downloads = new Downloads(store, mirror, log);
        this.obstacles = obstacles.forTools(downloads);
        this.cachedOnly = cachedOnly;
        this.log = log;
    }

    /** Why a tool that needs this {@code glibc} cannot be had. It downloads and runs nothing. */
    public Optional<InstallObstacle> obstacle(String name, Recipe recipe, @Nullable String glibc) {
        return obstacles
                .tooNew(glibc)
                .or(() -> obstacles
                        .unobtainable(recipe)
                        .filter(why -> store.find(BUCKET, key(name, recipe)).isEmpty()));
    }

    /** The error for a tool that has an {@link #obstacle}. */
    public static PortException unobtainable(String tool, Reason why) {
        ErrorKind kind = why instanceof InstallObstacle.Offline ? ErrorKind.OFFLINE : ErrorKind.TOOL_MISSING;
        PortException failure = new PortException(kind, "could not get " + tool).evidence(why.text());
        why.hints().forEach(failure::hint);
        return failure;
    }

    /** The tool's prefix in the cache. */
    public Path install(String name, Recipe recipe) {
        CacheKey key = key(name, recipe);
        if (cachedOnly && store.find(BUCKET, key).isEmpty()) {
            throw new NotInstalledException(name);
        }
        Path entry = store.obtain(BUCKET, key, stage -> {
            log.info("getting " + name + " " + recipe.version().orElse("") + ", once for this cache");
            List<Path> files = downloads.obtain(recipe.fetcher().downloads(), recipe.fetcher());
            log.progress("unpacking " + name);
            recipe.produce(
                    files, stage.resolve(FILES), store.location(BUCKET, key).resolve(FILES));
        });
        return recipe.prefix(entry.resolve(FILES));
    }

    /** Copies the tool's files into a mirror, and returns them. */
    public List<Download> copy(Recipe recipe, Mirror target) {
        return recipe.fetcher().copyTo(target, downloads);
    }

    /** A tool finds its files from where it lies, so unlike a port's fallback it outlasts a move of the cache. */
    private static CacheKey key(String name, Recipe recipe) {
        CacheKey key = Installer.withFiles(CacheKey.of(name), recipe);
        return Triplet.host().isMac() ? key.with("signatures", "renewed") : key;
    }
}
