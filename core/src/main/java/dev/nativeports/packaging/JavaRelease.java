package dev.nativeports.packaging;

import dev.nativeports.format.archive.JarCopy;
import dev.nativeports.prefix.StagingFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the oldest Java that can load the classes of some jars. */
final class JavaRelease {
    /** That of the run-time classes, and the oldest that distributions offer. */
    private static final int OLDEST = 8;

    private static final int MAGIC = 0xCAFEBABE;
    private static final int HEADER_BYTES = 8;
    private static final int MAJOR_VERSION_OF_RELEASE_0 = 44;

    /** An older Java reads neither a module's descriptor nor a multi-release jar's classes for later ones. */
    private static final Pattern OPTIONAL = Pattern.compile("(.*/)?(module-info[.]class|META-INF/versions/.*)");

    private JavaRelease() {}

    static int neededBy(Collection<Path> jars, StagingFolder staging) throws IOException {
        int release = OLDEST;
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().matches(".*[.](class|jar)")
                            && !OPTIONAL.matcher(entry.getName()).matches()) {
                        try (InputStream content = zip.getInputStream(entry)) {
                            release = Math.max(
                                    release,
                                    entry.getName().endsWith(".jar")
                                            ? ofNestedJar(content, staging)
                                            : ofClass(content));
                        }
                    }
                }
            }
        }
        return release;
    }

    private static int ofClass(InputStream content) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(content.readNBytes(HEADER_BYTES));
        return header.limit() == HEADER_BYTES && header.getInt(0) == MAGIC
                ? header.getChar(6) - MAJOR_VERSION_OF_RELEASE_0
                : OLDEST;
    }

    /** An executable jar may hold its dependencies whole. */
    private static int ofNestedJar(InputStream content, StagingFolder staging) throws IOException {
        Path jar = staging.file("nested.jar");
        Files.copy(content, jar, StandardCopyOption.REPLACE_EXISTING);
        return JarCopy.isJar(jar) ? neededBy(List.of(jar), staging) : OLDEST;
    }
}
