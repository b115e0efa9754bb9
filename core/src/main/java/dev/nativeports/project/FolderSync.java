package dev.nativeports.project;

import dev.nativeports.api.PortException;
import dev.nativeports.process.Machine;
import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Makes a folder hold a payload. It touches only files that differ, so that the compiler and the jar plugin see no
 * change where there is none, and it deletes only files that it wrote itself and their {@link NestedClasses}.
 * {@code ledger} is the file that remembers what was written.
 */
final class FolderSync {

    private final Path folder;
    private final Path ledger;

    FolderSync(Path folder, Path ledger) {
        this.folder = folder;
        this.ledger = ledger;
    }

    /** Returns whether anything changed. */
    boolean apply(FileSet payload) {
        return apply(payload, () -> {});
    }

    /** The same. {@code beforeChange} runs before the first file is touched, and again after a build that was killed. */
    boolean apply(FileSet payload, Runnable beforeChange) {
        try {
            Properties before = readLedger();
            Map<String, String> wanted = new HashMap<>();
            payload.files().forEach((name, source) -> wanted.put(name, source + " " + Machine.state(source)));
            payload.contents().forEach((name, content) -> wanted.put(name, Hashes.quick(content)));
            List<String> surplus = before.stringPropertyNames().stream()
                    .filter(name -> !wanted.containsKey(name))
                    .toList();
            if (surplus.isEmpty() && stale(wanted, before).isEmpty()) {
                return false;
            }
            beforeChange.run();

            // Deleting comes first, since names that differ only in case may be one file.
            for (String name : NestedClasses.besides(before.stringPropertyNames(), folder)) {
                Trees.deleteWithEmptyFolders(folder, name);
            }
            for (String name : surplus) {
                Trees.deleteWithEmptyFolders(folder, name);
            }
            List<String> stale = stale(wanted, before);

            // Claiming the files before writing them lets a later build clear up after one that was killed.
            Properties after = new Properties();
            wanted.keySet().forEach(name -> after.setProperty(name, ""));
            writeLedger(after);
            for (String name : stale) {
                write(name, payload);
            }
            wanted.forEach((name, origin) -> after.setProperty(name, record(origin, name)));
            writeLedger(after);
            return true;
        } catch (IOException e) {
            throw PortException.io("write to " + folder, e);
        }
    }

    private List<String> stale(Map<String, String> wanted, Properties written) {
        return wanted.keySet().stream()
                .filter(name -> !record(wanted.get(name), name).equals(written.getProperty(name)))
                .toList();
    }

    private String record(@Nullable String origin, String name) {
        // Milliseconds only: the jar plugin that Maven 3.8 picks rounds the time of each file that it packs.
        File file = folder.resolve(name).toFile();
        return origin + " > " + file.length() + " " + file.lastModified();
    }

    private void write(String name, FileSet payload) throws IOException {
        Path file = folder.resolve(name);
        Path parent = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        Path source = payload.files().get(name);
        if (source == null) {
            Trees.permitRunning(
                    Files.write(file, Objects.requireNonNull(payload.contents().get(name))));
        } else {
            Files.copy(source, file, StandardCopyOption.REPLACE_EXISTING);
            // A copy keeps the mode of a read-only cache, which would stop a clean build on Windows.
            file.toFile().setWritable(true);
        }
    }

    private Properties readLedger() throws IOException {
        Properties written = new Properties();
        if (Files.isRegularFile(ledger)) {
            try (InputStream in = Files.newInputStream(ledger)) {
                written.load(in);
            } catch (IllegalArgumentException e) {
                written.clear();
            }
        }
        return written;
    }

    private void writeLedger(Properties written) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        written.store(bytes, null);
        Trees.write(ledger, bytes.toByteArray());
    }
}
