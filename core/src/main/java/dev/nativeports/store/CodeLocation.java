package dev.nativeports.store;

import dev.nativeports.api.PortException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jar, or in a development build the folder, that some of the plugin's classes came from. */
public record CodeLocation(Path path) {
    public static CodeLocation of(Class<?> type) {
        try {
            return new CodeLocation(Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI()));
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A file that lies beside a class. */
    public static byte[] resource(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw PortException.io("read the plugin's " + name, e);
        }
    }

    /** Every file below a folder, such as {@code nativeports/}, by its name from there. */
    public Map<String, byte[]> files(String folder) {
        return files(folder, name -> true);
    }

    /** Those of them that are wanted, by that name. */
    public Map<String, byte[]> files(String folder, Predicate<String> wanted) {
        return read(folder, wanted, Files::readAllBytes, (jar, entry) -> {
            try (InputStream in = jar.getInputStream(entry)) {
                return in.readAllBytes();
            }
        });
    }

    /** A checksum of each of those files. A jar already has one, so nothing of it is unpacked. */
    public Map<String, String> checksums(String folder) {
        return read(folder, name -> true, Hashes::sha256, (jar, entry) -> String.valueOf(entry.getCrc()));
    }

    /** The paths of the files below a folder. */
    public Set<String> names(String folder) {
        return read(folder, name -> true, Path::toString, (jar, entry) -> entry.getName())
                .keySet();
    }

    public boolean hasClass(String name) {
        String file = name.replace('.', '/') + ".class";
        if (Files.isDirectory(path)) {
            return Files.exists(path.resolve(file));
        }
        try (ZipFile jar = new ZipFile(path.toFile())) {
            return jar.getEntry(file) != null;
        } catch (IOException e) {
            throw PortException.io("read " + path, e);
        }
    }

    private interface OfFile<T> {
        T of(Path file) throws IOException;
    }

    private interface OfEntry<T> {
        T of(ZipFile jar, ZipEntry entry) throws IOException;
    }

    /** A {@code ZipFile} shares the index that the class loader has read, where a file system would make its own. */
    private <T> Map<String, T> read(String folder, Predicate<String> wanted, OfFile<T> ofFile, OfEntry<T> ofEntry) {
        Map<String, T> found = new TreeMap<>();
        try {
            if (Files.isDirectory(path)) {
                for (Path file : Trees.files(path.resolve(folder))) {
                    String name = Trees.relative(path.resolve(folder), file);
                    if (wanted.test(name)) {
                        found.put(name, ofFile.of(file));
                    }
                }
                return found;
            }
            try (ZipFile jar = new ZipFile(path.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (!entry.isDirectory()
                            && entry.getName().startsWith(folder)
                            && wanted.test(entry.getName().substring(folder.length()))) {
                        found.put(entry.getName().substring(folder.length()), ofEntry.of(jar, entry));
                    }
                }
            }
            return found;
        } catch (IOException e) {
            throw PortException.io("read " + path, e);
        }
    }
}
