package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Relinking;
import dev.nativeports.format.binary.Stripping;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Copies libraries for a jar that is not portable, in which they keep their names. A file that needs no change is not copied. */
public final class BundledCopies {
    private final Store store;

    public BundledCopies(Store store) {
        this.store = store;
    }

    /**
     * The libraries without those that are {@code aliases}. Their users ask for the other name, since a jar has no links,
     * and two copies of a library would each have their own state.
     */
    Map<String, Path> of(InstalledPort port, Map<String, Path> libraries, Map<String, String> aliases)
            throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Map.Entry<String, Path> library : libraries.entrySet()) {
            if (!aliases.containsKey(library.getKey())) {
                files.put(
                        library.getKey(),
                        copy(port, LoadedLibraries.lastSegment(library.getKey()), library.getValue(), aliases));
            }
        }
        return files;
    }

    /** Plugins, and the libraries that only they need. */
    Map<String, Path> of(InstalledPort port, Map<String, Path> plugins) throws IOException {
        return of(port, plugins, Map.of());
    }

    private Path copy(InstalledPort port, String name, Path file, Map<String, String> aliases) throws IOException {
        boolean relink =
                !aliases.isEmpty() && Binaries.read(file).needed().stream().anyMatch(aliases::containsKey);
        // Its authors will want to debug the project's own code.
        if (!relink && (port.isOwnCode() || !Stripping.canShrink(file))) {
            return file;
        }
        CacheKey key = PrivateCopies.key(port)
                .with("aliases", new TreeMap<>(aliases).toString())
                .withLocal(name, Hashes.sha256(file));
        return store.obtain(PrivateCopies.BUCKET, key, stage -> {
                    if (relink) {
                        Binaries.relink(file, stage.resolve(name), new Relinking(name, aliases, List.of("."), null));
                    } else {
                        Stripping.copy(file, stage.resolve(name));
                    }
                })
                .resolve(name);
    }
}
