package dev.nativeports.it.ide;

import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A copy of {@code it/projects/ide}. Its module {@code library} is a portable jar with a data file. {@code app} reuses those bindings,
 * and has an optional port of its own.
 */
record TwoModules(Project project) {
    static final List<String> MODULES = List.of("library", "app");
    static final String DATA = "META-INF/nativeports/demo/linux-x86_64/share/demo/word.txt";

    static TwoModules in(Path folder) throws IOException, InterruptedException {
        TwoModules modules = new TwoModules(Project.copyOf("projects/ide", folder));
        modules.installLibraries("v1", 1);
        return modules;
    }

    /** What the program prints with this version of {@code demo}, and with or without the optional port. */
    static String says(int version, boolean extra) {
        return version + " " + version + " ${project.version} " + (extra ? "42" : "none") + "\n";
    }

    void installLibraries(String folder, int version) throws IOException, InterruptedException {
        project.run(List.of("sh", "native/install", folder, Integer.toString(version)))
                .succeeds();
    }

    Path root() {
        return project.path("");
    }

    Path classes(String module) {
        return project.path(module + "/target/classes");
    }

    Path jar(String module) {
        return project.path(module + "/target/" + module + "-1.jar");
    }

    String runClasses() throws IOException, InterruptedException {
        return project.java(List.of(classes("app"), classes("library")), "app.Main")
                .succeeds();
    }

    String runJars() throws IOException, InterruptedException {
        return project.java(List.of(jar("app"), jar("library")), "app.Main").succeeds();
    }

    /** The files below a folder, if it is there. */
    static List<Path> files(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
