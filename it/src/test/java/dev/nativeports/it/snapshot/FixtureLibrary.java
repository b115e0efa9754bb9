package dev.nativeports.it.snapshot;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The library of {@code projects/tiny} under another name, at version {@code major}.0. */
record FixtureLibrary(Project project, String name, int major) {
    /** Writes its source into a folder of the project. */
    void source(String folder) throws IOException {
        for (Path file : Snapshots.files(Checkout.ROOT.resolve("it/projects/tiny/library"))) {
            project.write(
                    folder + "/" + renamed(file.getFileName().toString()),
                    renamed(Files.readString(file).replace("TINY_MAJOR 1", "TINY_MAJOR " + major)));
        }
    }

    /** Builds it, with a folder of the project as its prefix. */
    void install(String folder) throws IOException, InterruptedException {
        String source = "work/" + name + "-" + major;
        source(source);
        project.run(List.of("make", "-C", source, "install", "PREFIX=" + project.path(folder)))
                .succeeds();
    }

    private String renamed(String text) {
        return text.replace("tiny", name).replace("TINY", name.toUpperCase(Locale.ROOT));
    }
}
