package dev.nativeports.maven;

import dev.nativeports.api.PortException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** The folders {@code src/main/java-<port>} and {@code src/test/java-<port>}, which count while their port is available. */
public final class PortSources {
    private final MavenProject project;
    private final Recompilation.Output output;
    private final Path record;

    public PortSources(MavenProject project) {
        this.project = project;
        this.output = ReactorModules.output(project);
        this.record = Recompilation.stateDirectory(output.folder()).resolve("bound-ports");
    }

    public void addRoots(List<String> ports) {
        for (String port : ports) {
            if (Files.isDirectory(root("main", port))) {
                project.addCompileSourceRoot(root("main", port).toString());
            }
            if (Files.isDirectory(root("test", port))) {
                project.addTestCompileSourceRoot(root("test", port).toString());
            }
        }
    }

    /** Whether the build directory has what a {@code bind} wrote. */
    public boolean wasBound() {
        return Files.exists(record);
    }

    /** The ports that were available then. */
    List<String> lastBound() {
        try {
            return wasBound() ? Files.readAllLines(record) : List.of();
        } catch (IOException e) {
            // An import must not fail over it, and the next bind writes it anew.
            return List.of();
        }
    }

    /** Notes the ports that are available now, and deletes the classes of the others' folders. */
    public void bound(List<String> ports) {
        List<String> last = lastBound();
        if (wasBound() && last.equals(ports)) {
            return;
        }
        try {
            for (String port : last) {
                if (!ports.contains(port)) {
                    deleteClasses(root("main", port), output.classes());
                    deleteClasses(root("test", port), output.testClasses());
                }
            }
            Files.createDirectories(record.resolveSibling(""));
            Files.write(record, ports);
        } catch (IOException e) {
            throw PortException.io("write to " + output.folder(), e);
        }
    }

    /** The same for a project that has no port any more. */
    public void unbound() {
        bound(List.of());
        record.toFile().delete();
    }

    /** The compiler's plugin deletes only the classes that it has written itself, and not an IDE's. */
    private static void deleteClasses(Path sources, Path classes) throws IOException {
        for (Path source : files(sources, Integer.MAX_VALUE, ".java")) {
            Path outer = classes.resolve(sources.relativize(source).toString().replaceFirst("[.]java$", ""));
            for (Path file : files(outer.resolveSibling(""), 1, ".class")) {
                String name = file.getFileName().toString();
                if (name.equals(outer.getFileName() + ".class") || name.startsWith(outer.getFileName() + "$")) {
                    Files.delete(file);
                }
            }
        }
    }

    private static List<Path> files(Path folder, int depth, String ending) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, depth)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Path root(String kind, String port) {
        return project.getBasedir().toPath().toAbsolutePath().normalize().resolve("src/" + kind + "/java-" + port);
    }
}
