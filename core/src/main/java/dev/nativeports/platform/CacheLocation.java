package dev.nativeports.platform;

import java.nio.file.Path;
import java.util.Map;

/** The default place of the cache. */
public final class CacheLocation {
    private CacheLocation() {}

    /** {@code nativeports} in the platform's user cache folder. */
    public static Path standard(Triplet host, Map<String, String> environment, Path home) {
        if (host.isMac()) {
            return home.resolve("Library/Caches/nativeports");
        }
        String given = environment.getOrDefault(host.isWindows() ? "LOCALAPPDATA" : "XDG_CACHE_HOME", "");
        // The XDG specification has a relative path ignored.
        Path base = Path.of(given).isAbsolute()
                ? Path.of(given)
                : home.resolve(host.isWindows() ? "AppData/Local" : ".cache");
        return base.resolve("nativeports");
    }
}
