package dev.nativeports.maven;

import dev.nativeports.api.BuildOutput;
import dev.nativeports.api.PortException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has the classes that use a project's bindings compiled again when those change, since constants are inlined in them.
 * A class file is dated before its source, which the compiler plugin heeds with or without incremental compilation. It
 * stays so until it has been compiled, and nothing is deleted that has no source.
 *
 * <p>The bindings get a new stamp before they change, and a module's copy of that stamp is written after its classes
 * were dated. So a build may be killed at any moment.
 */
public final class Recompilation {
    /** Java takes the epoch itself for the time of a missing file. */
    private static final FileTime LONG_AGO = FileTime.fromMillis(1000);

    private final Output own;
    private final Path stamp;

    /** A module's build directory, and where its compilers write. */
    public record Output(Path folder, Path classes, Path testClasses) {}

    /** For the module that has the bindings. */
    public Recompilation(Output own) {
        this.own = own;
        this.stamp = stateDirectory(own.folder()).resolve("bindings-stamp");
    }

    /** Where Maven's plugins keep notes between builds. */
    public static Path stateDirectory(Path buildDirectory) {
        return buildDirectory.resolve("maven-status/nativeports");
    }

    /** Call it before the first file of the bindings changes. */
    void bindingsWillChange() {
        try {
            write(stamp, Instant.now() + " " + System.nanoTime());
        } catch (IOException e) {
            throw PortException.io("write " + stamp, e);
        }
    }

    /** For the project itself, whose classes also use the bindings of its dependencies. */
    public void ofOwnClasses(BuildOutput bound) {
        try {
            Path copy = stateDirectory(own.folder()).resolve("compiled-against");
            String current = read(stamp) + " " + bound.dependencyBindings();
            if (!read(copy).equals(current)) {
                Set<Path> generated =
                        bound.classFiles().stream().map(own.classes()::resolve).collect(Collectors.toSet());
                backdate(own, file -> !generated.contains(file));
                write(copy, current);
            }
        } catch (IOException e) {
            throw PortException.io("date the classes in " + own.folder(), e);
        }
    }

    /**
     * For a module of the reactor that depends on the project, and need not have the plugin.
     *
     * @param project a name for the project, which is safe in a file's name
     * @param inThisBuild false for a module that is left out, and may yet be compiled against an older jar
     */
    public void ofDependent(Output output, String project, boolean inThisBuild) {
        try {
            Path copy = stateDirectory(output.folder()).resolve("compiled-against-" + project);
            String current = read(stamp);
            String known = read(copy);
            if (known.equals(current)
                    || current.isEmpty()
                    || !(Files.isDirectory(output.classes()) || Files.isDirectory(output.testClasses()))) {
                return;
            }
            // A module has no copy after its first build, and none after mvn clean.
            long changed = stamp.toFile().lastModified();
            backdate(output, file -> !known.isEmpty() || file.toFile().lastModified() <= changed);
            write(copy, inThisBuild ? current : "unknown");
        } catch (IOException e) {
            throw PortException.io("date the classes in " + output.folder(), e);
        }
    }

    private static void backdate(Output output, Predicate<Path> stale) throws IOException {
        for (Path top : List.of(output.classes(), output.testClasses())) {
            if (!Files.isDirectory(top)) {
                continue;
            }
            // The folder itself may be a link, which walking would not follow.
            try (Stream<Path> files = Files.walk(top.resolve("."))) {
                for (Path file : files.toList()) {
                    if (file.toString().endsWith(".class")
                            && Files.isRegularFile(file)
                            && stale.test(file.normalize())) {
                        Files.setLastModifiedTime(file, LONG_AGO);
                    }
                }
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
    }

    private static String read(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
    }

    private static void write(Path file, String text) throws IOException {
        Path whole = Files.createDirectories(file.resolveSibling("")).resolve(file.getFileName() + ".new");
        Files.move(Files.writeString(whole, text), file, StandardCopyOption.REPLACE_EXISTING);
    }
}
