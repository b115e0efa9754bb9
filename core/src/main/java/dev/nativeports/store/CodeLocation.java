package dev.nativeports.store;

import dev.nativeports.diagnostic.PortException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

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
        return read(folder, Files::readAllBytes);
    }

    /** A checksum of each of those files. A jar already has one, so nothing of it is unpacked. */
    public Map<String, String> checksums(String folder) {
        return read(
                folder,
                Files.isDirectory(path) ? Hashes::sha256 : file -> String.valueOf(Files.getAttribute(file, "zip:crc")));
    }

    /** The paths of the files below a folder. */
    public Set<String> names(String folder) {
        return read(folder, file -> file).keySet();
    }

    private interface Reading<T> {
        T of(Path file) throws IOException;
    }

    private <T> Map<String, T> read(String folder, Reading<T> reading) {
        try (FileSystem jar = Files.isDirectory(path) ? null : FileSystems.newFileSystem(path)) {
            Path top = jar == null ? path.resolve(folder) : jar.getPath(folder);
            Map<String, T> found = new TreeMap<>();
            for (Path file : Trees.files(top)) {
                found.put(Trees.relative(top, file), reading.of(file));
            }
            return found;
        } catch (IOException e) {
            throw PortException.io("read " + path, e);
        }
    }
}
