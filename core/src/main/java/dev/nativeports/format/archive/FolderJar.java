package dev.nativeports.format.archive;

import dev.nativeports.store.Trees;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a folder into a jar, which is the same whenever the files are. */
public final class FolderJar {
    /** The time of the entries in the jars that we write. */
    public static final Instant TIME = Instant.parse("2000-01-01T00:00:00Z");

    private FolderJar() {}

    /** A failure leaves the file that was there. */
    public static void write(Path folder, Path jar) throws IOException {
        Path partial = jar.resolveSibling(
                "." + jar.getFileName() + "." + ProcessHandle.current().pid());
        Files.createDirectories(jar.resolveSibling(""));
        try {
            try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
                Set<String> names = new HashSet<>();
                begin(out, JarFile.MANIFEST_NAME, names);
                out.write("Manifest-Version: 1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
                for (Path file : Trees.files(folder)) {
                    begin(out, Trees.relative(folder, file), names);
                    Files.copy(file, out);
                }
            }
            Trees.rename(partial, jar);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void begin(ZipOutputStream out, String file, Set<String> names) throws IOException {
        for (String name : newEntries(file, names)) {
            ZipEntry entry = new ZipEntry(name);
            entry.setTimeLocal(LocalDateTime.ofInstant(TIME, ZoneOffset.UTC));
            out.putNextEntry(entry);
        }
    }

    /** A file's folders and then itself, where {@code names} lacked them. Class loaders find only folders that have an entry. */
    static List<String> newEntries(String file, Set<String> names) {
        List<String> added = new ArrayList<>();
        for (int end = 1; end <= file.length(); end++) {
            if ((end == file.length() || file.charAt(end - 1) == '/') && names.add(file.substring(0, end))) {
                added.add(file.substring(0, end));
            }
        }
        return added;
    }
}
