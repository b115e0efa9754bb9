package dev.nativeports.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A jar with the ports' native files taken out of it.
 *
 * @param natives those of the platform that is packaged; the other platforms' are dropped
 */
record SplitJar(Path jar, List<Native> natives) {
    private static final Pattern NATIVE = Pattern.compile(
            "(?:.*/)?(?:META-INF/nativeports/([^/]+)|org/bytedeco/javacpp)/([^/]+)/([^/\\\\]+[.](?:so(?:[.][^/\\\\]*)?|dll|dylib))");

    /** A file that a port put into the jar. JavaCPP's own has no port. */
    record Native(String port, String name, Path file) {}

    /** Entries are sorted and get one time, so that the result does not depend on when the jar was made. */
    static SplitJar of(Path source, String platform, DebFile writer) throws IOException {
        Path jar = writer.scratch(String.valueOf(source.getFileName()));
        List<Native> natives = new ArrayList<>();
        // A zip file holds local time, which must read the same in every zone.
        long time = LocalDateTime.ofInstant(writer.settings().timestamp(), ZoneOffset.UTC)
                .atZone(ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli();
        try (ZipFile in = ZipFile.builder().setPath(source).get();
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(jar)) {
            List<ZipArchiveEntry> entries = Collections.list(in.getEntries());
            entries.sort(
                    Comparator.comparing((ZipArchiveEntry entry) -> !JarFile.MANIFEST_NAME.startsWith(entry.getName()))
                            .thenComparing(ZipArchiveEntry::getName));
            for (ZipArchiveEntry entry : entries) {
                Matcher name = NATIVE.matcher(entry.getName());
                try (InputStream content = in.getInputStream(entry)) {
                    if (!name.matches()) {
                        ZipArchiveEntry copy = new ZipArchiveEntry(entry.getName());
                        // Spring Boot needs its nested jars to stay uncompressed.
                        copy.setMethod(entry.getMethod());
                        copy.setTime(time);
                        out.putArchiveEntry(copy);
                        copy(entry.getName(), content, out);
                        out.closeArchiveEntry();
                    } else if (name.group(2).equals(platform)) {
                        Path file = writer.scratch(name.group(3));
                        Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
                        natives.add(new Native(Objects.requireNonNullElse(name.group(1), ""), name.group(3), file));
                    }
                }
            }
        }
        return new SplitJar(jar, natives);
    }

    static boolean hasNatives(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream()
                    .anyMatch(entry -> NATIVE.matcher(entry.getName()).matches());
        }
    }

    static Optional<String> mainClass(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return Optional.ofNullable(file.getManifest())
                    .map(Manifest::getMainAttributes)
                    .map(attributes -> attributes.getValue(Attributes.Name.MAIN_CLASS));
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
