package dev.nativeports.format.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Copies part of a jar. Entries are sorted and get one time, so the result does not depend on when the jar was made. */
public final class JarCopy {
    private JarCopy() {}

    public static void write(Path source, Path jar, Instant timestamp, Predicate<String> wanted) throws IOException {
        write(source, jar, timestamp, wanted, null);
    }

    /** The same, with a new manifest, for a copy that leaves the original's out. */
    public static void write(
            Path source, Path jar, Instant timestamp, Predicate<String> wanted, @Nullable Manifest manifest)
            throws IOException {
        // A zip file holds local time, which must read the same in every zone.
        long time = LocalDateTime.ofInstant(timestamp, ZoneOffset.UTC)
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli();
        try (ZipFile in = ZipFile.builder().setPath(source).get();
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(jar)) {
            List<ZipArchiveEntry> entries = Collections.list(in.getEntries());
            entries.removeIf(entry -> !wanted.test(entry.getName()));
            entries.sort(
                    Comparator.comparing((ZipArchiveEntry entry) -> !JarFile.MANIFEST_NAME.startsWith(entry.getName()))
                            .thenComparing(ZipArchiveEntry::getName));
            if (manifest != null) {
                ZipArchiveEntry first = new ZipArchiveEntry(JarFile.MANIFEST_NAME);
                first.setTime(time);
                out.putArchiveEntry(first);
                manifest.write(out);
                out.closeArchiveEntry();
            }
            for (ZipArchiveEntry entry : entries) {
                ZipArchiveEntry copy = new ZipArchiveEntry(entry.getName());
                // Spring Boot needs its nested jars to stay uncompressed.
                copy.setMethod(entry.getMethod());
                copy.setTime(time);
                out.putArchiveEntry(copy);
                try (InputStream content = in.getInputStream(entry)) {
                    copy(entry.getName(), content, out);
                }
                out.closeArchiveEntry();
            }
        }
    }

    public static List<String> names(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream().map(JarEntry::getName).sorted().toList();
        }
    }

    /** A resource may be named like a jar and be none. */
    public static boolean isJar(Path file) throws IOException {
        try {
            new JarFile(file.toFile(), false).close();
            return true;
        } catch (ZipException e) {
            return false;
        }
    }

    private static void copy(String name, InputStream content, OutputStream out) throws IOException {
        if (name.matches("META-INF/maven/.*/pom[.]properties")) {
            // Older jar plugins write the date in a comment.
            String text = new String(content.readAllBytes(), StandardCharsets.ISO_8859_1);
            out.write(text.replaceAll("(?m)^#.*\\R", "").getBytes(StandardCharsets.ISO_8859_1));
        } else {
            content.transferTo(out);
        }
    }
}
