package dev.nativeports.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One project, and the transcript of what its user runs and reads. */
final class Scene {
    /** Variables that would steer a search or a build. */
    private static final String STEERING = "CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS CMAKE_PREFIX_PATH"
            + " PKG_CONFIG_PATH PKG_CONFIG_LIBDIR CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH"
            + " VCPKG_OVERLAY_PORTS SOURCE_DATE_EPOCH DEBFULLNAME DEBEMAIL";

    private static final String REPORT = "target/nativeports/report.json";

    private final Project project;
    private final String module;
    private final Placeholders placeholders;
    private final StringBuilder transcript = new StringBuilder();

    /** {@code module} is the artifact id by which Maven's output names the project. */
    Scene(Project project, String module, Path cache) {
        this.project = isolated(project, cache);
        this.module = module;
        placeholders = new Placeholders(project.path(""), cache);
    }

    static Scene withNoPom(Path folder, Path cache) throws IOException {
        return new Scene(Project.empty(folder), "standalone-pom", cache);
    }

    static Project isolated(Project project, Path cache) {
        Stream.of(STEERING.split(" ", -1)).forEach(name -> project.env(name, ""));
        return project.cache(cache);
    }

    Project project() {
        return project;
    }

    FixturePort port(String name) throws IOException {
        return new FixturePort(project, name);
    }

    /** Runs Maven in this project alone. Whether it fails is part of the transcript. */
    Scene mvn(String... arguments) throws IOException, InterruptedException {
        forgetReport();
        Run run = project.mvn(arguments);
        int exitCode = run.exitCode();
        assertThat(read(List.of(arguments), run.output())).as(run.output()).isEqualTo(exitCode != 0);
        return this;
    }

    /** So that an earlier run's error is not taken for the next one's. */
    void forgetReport() throws IOException {
        Files.deleteIfExists(project.path(REPORT));
    }

    /** Adds this project's share of a run of Maven, and tells whether the plugin failed in it. */
    boolean read(List<String> arguments, String output) throws IOException {
        String lines = PluginLines.of(module, output);
        assertThat(lines)
                .as("what the plugin said in %s, out of:%n%s", module, output)
                .isNotEmpty();
        transcript.append(transcript.isEmpty() ? "" : "\n");
        transcript
                .append("$ mvn ")
                .append(String.join(" ", arguments))
                .append('\n')
                .append(lines);
        if (Files.exists(project.path(REPORT))) {
            transcript.append("--- report.json\n").append(ReportDigest.of(project.report(), lines));
        }
        return lines.contains("\n[ERROR] ");
    }

    String transcript() {
        return placeholders.apply(transcript.toString());
    }

    /** A file of the project, or all below a folder, each under its name. */
    String files(String relative) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : Snapshots.files(project.path(relative))) {
            text.append("==> ").append(file).append('\n').append(Files.readString(file));
        }
        return placeholders.apply(text.toString());
    }
}
