package dev.nativeports.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A folder of {@code it/releases}: projects written for a release, and what that release made of them. */
record Release(String number) {
    private static final Path FOLDER = Checkout.ROOT.resolve("it/releases");

    static List<Release> all() throws IOException {
        List<Release> releases = children(FOLDER).stream()
                .filter(Files::isDirectory)
                .map(folder -> new Release(folder.getFileName().toString()))
                .toList();
        assertThat(releases).isNotEmpty();
        return releases;
    }

    Path recorded(String relative) {
        return FOLDER.resolve(number).resolve("recorded").resolve(relative);
    }

    /** Copies the whole release into {@code scratch}, and returns one of its projects. */
    Project open(String project, Path scratch) throws IOException {
        Project.copyOf("releases/" + number, scratch);
        return Project.empty(scratch.resolve(project))
                .localRepository(Checkout.repositoryWithoutExamples())
                .write(".mvn/maven.config", "-Dit.pluginVersion=" + Checkout.PLUGIN_VERSION + "\n");
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @Override
    public String toString() {
        return "release " + number;
    }
}
