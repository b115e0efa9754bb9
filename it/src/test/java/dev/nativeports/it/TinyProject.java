package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project whose one port is a tiny C library that is built from source. */
final class TinyProject {
    /** Shows the plugin's debug lines, among them one for each entry that it makes. */
    static final String DEBUG = "-Dorg.slf4j.simpleLogger.log.dev.nativeports=debug";

    private TinyProject() {}

    static Project in(Path folder, Path cache) throws IOException, InterruptedException {
        Project project = Project.copyOf("projects/tiny", folder).cache(cache);
        project.run(List.of("sh", "write-portfile")).succeeds();
        return project;
    }

    /** The same project, with the same archive, on another machine or in another checkout. */
    static Project copy(Project original, Path folder, Path cache) throws IOException {
        return Project.copyOf("projects/tiny", folder)
                .cache(cache)
                .write("ports/tiny/portfile.json", original.read("ports/tiny/portfile.json"));
    }

    /** The folders of the entries that a build made, given its output with {@link #DEBUG}. */
    static List<Path> made(String output) {
        return Pattern.compile("DEBUG] making (/.*)")
                .matcher(output)
                .results()
                .map(line -> Path.of(line.group(1)))
                .toList();
    }

    /** Builds the jar and calls the library. Returns Maven's output. */
    static String buildAndRun(Project project, String... arguments) throws IOException, InterruptedException {
        String output = project.mvn(Stream.concat(Stream.of("package", DEBUG), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeds();
        assertThat(project.java("app.Main").succeeds()).contains("sum 42");
        return output;
    }

    /** The regular files below a folder whose names end so. */
    static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> found = Files.find(
                folder,
                Integer.MAX_VALUE,
                (file, kind) -> kind.isRegularFile() && file.toString().endsWith(ending))) {
            return found.sorted().toList();
        }
    }
}
