package dev.nativeports.project;

import dev.nativeports.port.JavaNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import nativeports.runtime.v2.Descriptor;

/**
 * What the project's Java is like, as far as its bindings must know.
 *
 * @param dependencies the jars and folders on its compile class path that have ports, in order
 * @param hasRuntime whether {@code nativeports-runtime} is on it
 */
public record JavaSide(JavaNames names, List<Path> dependencies, boolean hasRuntime) {
    public static final JavaSide PLAIN = new JavaSide(JavaNames.DEFAULT, List.of(), false);

    /** It looks at little, since every build asks it of every dependency. */
    public static boolean hasPorts(Path entry) {
        if (Files.isDirectory(entry)) {
            return Files.isDirectory(entry.resolve(Descriptor.FOLDER));
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return jar.getEntry(Descriptor.FOLDER) != null;
        } catch (IOException e) {
            // What is no jar is the compiler's to complain of.
            return false;
        }
    }
}
