package dev.nativeports.ship;

import dev.nativeports.store.Hashes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one port that go into the jar.
 *
 * @param linker absent when no bindings lead to the port, so that it is never loaded
 * @param base JavaCPP's own library, which comes with the bindings' classes
 * @param originals the libraries among them, as the machine has them, by their names
 */
record ShippedPort(
        @Nullable Path linker,
        @Nullable Path jni,
        @Nullable Path base,
        BundledFiles bundled,
        Map<String, Path> originals) {
    /** Every native file, by its path below the port's folder. */
    Map<String, Path> binaries() {
        Map<String, Path> files = new TreeMap<>(bundled.libraries());
        files.putAll(bundled.plugins());
        Stream.of(linker, jni, base)
                .filter(Objects::nonNull)
                .forEach(file -> files.put(LoadedLibraries.name(file), file));
        return files;
    }

    /** Those and the ones in its prefix. */
    List<Path> everyBinary() {
        return Stream.concat(
                        binaries().values().stream(),
                        bundled.prefix().files().files().entrySet().stream()
                                .filter(file -> NeedlessFiles.isLibrary(file.getKey()))
                                .map(Map.Entry::getValue))
                .toList();
    }

    /** The files that a program unpacks from the port's folder. */
    Map<String, Path> unpacked() {
        Map<String, Path> files = binaries();
        files.values().remove(base);
        files.putAll(bundled.data());
        return files;
    }

    /** Names the folder that they are unpacked into. */
    String contentHash() {
        Map<String, Path> files = binaries();
        files.putAll(bundled.data());
        files.putAll(bundled.prefix().files().files());
        StringBuilder hashes = new StringBuilder();
        files.forEach((name, file) -> hashes.append(name + " " + Hashes.sha256(file) + "\n"));
        bundled.prefix()
                .files()
                .contents()
                .forEach((name, text) -> hashes.append(name + " " + Hashes.sha256(text) + "\n"));
        bundled.prefix().keys().forEach((key, value) -> hashes.append(key + " " + value + "\n"));
        return Hashes.sha256(hashes.toString()).substring(0, 20);
    }
}
