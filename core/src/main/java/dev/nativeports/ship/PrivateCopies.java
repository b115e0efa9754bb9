package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Relinking;
import dev.nativeports.format.binary.UniqueSymbols;
import dev.nativeports.format.json.Json;
import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.source.BuiltPrefix;
import dev.nativeports.store.Bucket;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies libraries under sonames that include a hash of their content, and relinks them to each other. The system's loader
 * then never confuses them, or their C++ variables, with other copies. The copies name no folder of this machine.
 */
public final class PrivateCopies {
    static final Bucket BUCKET = new Bucket("portable", 1).unexplained();
    private static final String NAMES = "names.json";
    private static final String FILES = "files";

    private final Store store;

    public PrivateCopies(Store store) {
        this.store = store;
    }

    /**
     * A library that a port below carries.
     *
     * @param folder the folder that it is unpacked into, from the one that holds every port's
     */
    record Provided(String name, String folder) {}

    /** What an entry says of itself: the private name of each library, those that are provided too. */
    record Names(Map<String, String> names) {}

    /** The copies lie in {@code folder}, each under its private name or its path. */
    record Copies(Path folder, Map<String, String> names) {}

    /** {@code home} is the folder that the libraries will be unpacked into, from the port's own. */
    Copies of(
            InstalledPort port, PortableFiles files, @Nullable Path jni, Map<String, Provided> provided, String home) {
        Map<String, Path> unrenamed = new TreeMap<>(files.plugins());
        if (jni != null
                && !files.needs().getOrDefault(PortableFiles.JNI, List.of()).isEmpty()) {
            unrenamed.put(LoadedLibraries.name(jni), jni);
        }
        CacheKey key =
                key(port).with("provided", new TreeMap<>(provided).toString()).with("home", home);
        for (Map<String, Path> group : List.of(files.libraries(), unrenamed)) {
            for (Map.Entry<String, Path> file : group.entrySet()) {
                key = key.withLocal(file.getKey(), file.getValue() + " " + Hashes.sha256(file.getValue()));
            }
        }
        Path entry = store.obtain(BUCKET, key, stage -> {
            Path folder = Files.createDirectories(stage.resolve(FILES).resolve(home));
            UniqueSymbols symbols = files.uniqueSymbols();
            Map<String, String> names = names(port, files, symbols, provided, stage.resolve("neutral"));
            List<Path> folders = Stream.concat(
                            Stream.of(folder),
                            names.keySet().stream()
                                    .flatMap(name -> Stream.ofNullable(provided.get(name)))
                                    .map(other -> stage.resolve(other.folder())))
                    .distinct()
                    .toList();
            Map<String, Path> copies = new TreeMap<>(unrenamed);
            files.libraries().forEach((name, file) -> {
                if (!provided.containsKey(name)) {
                    copies.put(names.get(name), file);
                }
            });
            for (Map.Entry<String, Path> copy : copies.entrySet()) {
                Path file = folder.resolve(copy.getKey()).normalize();
                Path place = Files.createDirectories(file.resolveSibling(""));
                // In a prefix, a plugin may link to another beside it.
                List<String> seenFromThere = Stream.concat(folders.stream(), Stream.of(home.isEmpty() ? folder : place))
                        .distinct()
                        .map(each -> each.equals(place) ? "." : Trees.relative(place, each))
                        .toList();
                copy(
                        copy.getValue(),
                        file,
                        new Relinking(LoadedLibraries.name(file), names, seenFromThere, prefix(port)));
                symbols.of(copy.getValue()).apply(file);
            }
            Files.writeString(stage.resolve(NAMES), Json.text(new Names(names)));
        });
        return new Copies(
                entry.resolve(FILES).resolve(home),
                Json.read(entry.resolve(NAMES), Names.class).names());
    }

    /** A copy is made again when the code that edits it has changed. */
    static CacheKey key(InstalledPort port) {
        CodeLocation core = CodeLocation.of(PrivateCopies.class);
        return CacheKey.of(port.name())
                .with(
                        "editor",
                        Hashes.sha256(core.checksums("dev/nativeports/format/binary/") + " "
                                + core.checksums("dev/nativeports/ship/")));
    }

    /** Microsoft's licence and signature allow its DLLs a new file name, and no other change. */
    private static void copy(Path library, Path copy, Relinking how) throws IOException {
        if (RuntimeLibraries.MICROSOFT_CXX.has(LoadedLibraries.name(library))) {
            Files.copy(library, copy);
        } else {
            Binaries.relink(library, copy, how);
        }
    }

    /** The hash is of a copy, since the file itself may name the cache that it lies in. It covers what the library needs. A file that is asked for by several names gets one. */
    private static Map<String, String> names(
            InstalledPort port,
            PortableFiles files,
            UniqueSymbols symbols,
            Map<String, Provided> provided,
            Path neutral)
            throws IOException {
        Map<String, String> names = new TreeMap<>();
        Map<Path, String> byFile = new HashMap<>();
        for (Map.Entry<String, Path> library : files.libraries().entrySet()) {
            String name = library.getKey();
            Provided other = provided.get(name);
            Path real = library.getValue().toRealPath();
            if (other == null && byFile.containsKey(real)) {
                names.put(name, byFile.get(real));
            } else if (other == null) {
                copy(library.getValue(), neutral, new Relinking(name, Map.of(), List.of(), prefix(port)));
                symbols.of(library.getValue()).apply(neutral);
                List<String> needs = files.needs().getOrDefault(name, List.of()).stream()
                        .map(each -> names.getOrDefault(each, each))
                        .toList();
                names.put(name, PrivateNames.of(name, Hashes.sha256(Hashes.sha256(neutral) + needs)));
                byFile.put(real, names.get(name));
                Files.delete(neutral);
            } else {
                names.put(name, other.name());
            }
        }
        return names;
    }

    /** The place of a machine's own install in its files is its maker's choice, and the same wherever it is built. */
    private static @Nullable Path prefix(InstalledPort port) {
        Installation installation = port.installation();
        return installation == null ? null : BuiltPrefix.of(installation);
    }
}
