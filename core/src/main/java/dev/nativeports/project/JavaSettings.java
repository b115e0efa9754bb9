package dev.nativeports.project;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.port.JavaNames;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import nativeports.runtime.internal.Descriptor;
import org.jspecify.annotations.Nullable;

/**
 * What the project's Java is like, as far as its bindings must know.
 *
 * @param dependencies the jars and folders on its compile class path that have ports or a runtime, in order
 * @param hasRuntime whether this plugin version's {@code nativeports-runtime} is on it
 */
public record JavaSettings(JavaNames names, List<Path> dependencies, boolean hasRuntime) {
    public static final JavaSettings PLAIN = new JavaSettings(JavaNames.DEFAULT, List.of(), false);

    /** {@code runtime} is the entry of the class path that is {@code nativeports-runtime}. */
    public static JavaSettings of(JavaNames names, List<Path> classPath, @Nullable Path runtime) {
        boolean own = runtime != null && isOwnRuntime(runtime);
        return new JavaSettings(
                names,
                classPath.stream()
                        .filter(entry -> entry.equals(runtime) ? !own : hasPorts(entry))
                        .toList(),
                own);
    }

    /** Text that changes when the bindings of a dependency do, whether it is a jar or a folder. */
    public String bindingsOfDependencies() {
        StringBuilder text = new StringBuilder();
        for (Path entry : dependencies) {
            new CodeLocation(entry)
                    .files(Descriptor.FOLDER, name -> name.endsWith("/" + Descriptor.FILE))
                    .values()
                    .forEach(descriptor -> text.append(Hashes.quick(descriptor)));
        }
        return text.toString();
    }

    /** Whether a {@code nativeports-runtime} is this plugin version's. Another serves only the jars that were built with it. */
    public static boolean isOwnRuntime(Path entry) {
        return Files.exists(entry) && ShippedRuntime.isIn(new CodeLocation(entry));
    }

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
