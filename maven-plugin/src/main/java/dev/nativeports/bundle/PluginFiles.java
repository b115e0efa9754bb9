package dev.nativeports.bundle;

import dev.nativeports.model.PortException;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the plugin's own jar, or its class folder. */
final class PluginFiles {
    private PluginFiles() {}

    /** Every file whose name starts with {@code prefix}, which is replaced by {@code renamed}. */
    static Map<String, byte[]> below(String prefix, String renamed) {
        Map<String, byte[]> files = new TreeMap<>();
        Path root = root();
        try {
            if (Files.isDirectory(root)) {
                for (Path file : Trees.files(root.resolve(prefix))) {
                    files.put(
                            renamed + Trees.relative(root, file).substring(prefix.length()), Files.readAllBytes(file));
                }
                return files;
            }
            try (ZipFile jar = new ZipFile(root.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
                        try (InputStream in = jar.getInputStream(entry)) {
                            files.put(renamed + entry.getName().substring(prefix.length()), in.readAllBytes());
                        }
                    }
                }
            }
            return files;
        } catch (IOException e) {
            throw PortException.io("read " + root, e);
        }
    }

    static byte[] read(String name) {
        return Objects.requireNonNull(below(name, name).get(name), name);
    }

    private static Path root() {
        try {
            return Path.of(PluginFiles.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
