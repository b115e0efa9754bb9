package dev.nativeports.it.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Scenes as the modules of one build, so that one start of Maven serves them all. They share a cache, so their ports
 * need distinct names.
 */
final class SceneReactor {
    private final Project root;
    private final Path cache;
    private final List<String> options = new ArrayList<>();
    private final Map<String, Scene> scenes = new LinkedHashMap<>();

    SceneReactor(Path folder) throws IOException {
        cache = folder.resolve("cache");
        root = Scene.isolated(Project.empty(folder.resolve("scenes")), cache);
    }

    /** The project that Maven starts in, whose variables and {@code .mvn} folder hold for all scenes. */
    Project root() {
        return root;
    }

    /** A scene with these requests, which finds ports in {@code ports} and copies in {@code old} and {@code new}. */
    Scene scene(String name, String requests) throws IOException {
        return scene(name, requests, "");
    }

    Scene scene(String name, String requests, String configuration) throws IOException {
        Project project = Project.configured(
                        root.path(name),
                        (requests.isEmpty() ? "" : "<ports>" + requests + "</ports>")
                                + "<overlayPorts>ports</overlayPorts><searchPaths>old,new</searchPaths>"
                                + configuration)
                .edit("pom.xml", "<artifactId>app<", "<artifactId>" + name + "<")
                .edit(
                        "pom.xml",
                        "</plugin>",
                        "<executions><execution><phase>validate</phase><goals></goals></execution></executions></plugin>")
                .write("ports/.keep", "");
        Scene scene = new Scene(project, name, cache);
        scenes.put(name, scene);
        return scene;
    }

    /** Makes every later run an offline one. */
    SceneReactor offline() {
        options.add("-o");
        return this;
    }

    /**
     * Runs goals in every scene, whichever of them fail. They are bound to a phase, because on the command line the
     * first module that fails ends a goal that needs no POM.
     */
    void run(String... goals) throws IOException, InterruptedException {
        root.write("pom.xml", """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId>
                  <artifactId>scenes</artifactId>
                  <version>1</version>
                  <packaging>pom</packaging>
                  <modules><module>%s</module></modules>
                </project>
                """.formatted(String.join("</module><module>", scenes.keySet())));
        String bound = "<goals><goal>" + String.join("</goal><goal>", goals) + "</goal></goals>";
        for (Scene scene : scenes.values()) {
            scene.project().write("pom.xml", scene.project().read("pom.xml").replaceFirst("<goals>.*</goals>", bound));
            scene.forgetReport();
        }
        Run run = root.mvn(Stream.concat(options.stream(), Stream.of("--fail-at-end", "validate"))
                .toArray(String[]::new));
        List<String> shown = Stream.concat(options.stream(), Stream.of(goals).map(goal -> "nativeports:" + goal))
                .toList();
        int exitCode = run.exitCode();
        boolean failed = false;
        for (Scene scene : scenes.values()) {
            failed |= scene.read(shown, run.output());
        }
        assertThat(failed).as(run.output()).isEqualTo(exitCode != 0);
    }

    /** Runs each goal that chooses among copies. test-port takes a scene's {@code <port>}, or else all its ports. */
    void runSelectingGoals() throws IOException, InterruptedException {
        run("doctor", "tree", "plan");
        run("install");
        run("test-port");
    }

    Map<String, String> transcripts() {
        return scenes.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, scene -> scene.getValue().transcript()));
    }
}
