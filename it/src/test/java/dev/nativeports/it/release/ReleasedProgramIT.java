package dev.nativeports.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;

/** A program that was written for a release, and the build around it, work unchanged with the current plugin. */
class ReleasedProgramIT {
    @TempDir
    Path folder;

    @EachRelease
    void itPrintsTheSameAndItsBuildKeepsTheReportsFieldsAndTheProperties(Release release) throws Exception {
        Project program = release.open("program", folder);

        program.mvn("package").succeeds();

        assertPrintsTheSame(release, program, program.jar());
        assertKeepsFields(release.recorded("reports/success.json"), program.report());
        Properties current = properties(program.path("target/maven.properties"));
        Properties released = properties(release.recorded("maven.properties"));
        assertThat(released).isNotEmpty();
        for (String name : released.stringPropertyNames()) {
            if (released.getProperty(name).startsWith("/")) {
                assertThat(Path.of(current.getProperty(name)))
                        .as(name)
                        .isAbsolute()
                        .exists();
            } else {
                assertThat(current.getProperty(name)).as(name).isEqualTo(released.getProperty(name));
            }
        }
    }

    @EachRelease
    void aFailureKeepsTheReportsFields(Release release) throws Exception {
        Project program = release.open("program", folder);

        program.mvn("nativeports:install", "-Dnativeports.ports=abacus>=9", "-Dnativeports.sources=build")
                .fails();

        assertKeepsFields(release.recorded("reports/failure.json"), program.report());
        assertThat(program.report().at("/error/kind").asText()).isEqualTo("not-found");
    }

    @EachRelease
    void aJarOfTheReleaseWorksBesideANewOneInEitherOrder(Release release) throws Exception {
        Project program = release.open("program", folder);
        Path released = release.recorded("abacus.jar");

        program.mvn("package", "-Dnativeports.ports=absent?,hiredis,libuv", "-Dnativeports.sources=system")
                .succeeds();

        assertThat(program.path("target/classes/nativeports/abacus")).doesNotExist();
        assertPrintsTheSame(release, program, released, program.jar());
        assertPrintsTheSame(release, program, program.jar(), released);
    }

    @EachRelease
    void aJarOfTheReleaseWorksBesideANewOneThatBindsTheSamePort(Release release) throws Exception {
        Project program = release.open("program", folder);
        Path released = release.recorded("abacus.jar");

        program.mvn("package").succeeds();

        assertPrintsTheSame(release, program, released, program.jar());
        assertPrintsTheSame(release, program, program.jar(), released);
    }

    /** Whichever jar comes first gives these classes to both. */
    @EachRelease
    void aRunTimeClassThatTheReleaseHasOffersTheSameToday(Release release) throws Exception {
        Path today = Checkout.ROOT.resolve("runtime/target/classes");
        List<String> shared = Jars.entries(release.recorded("abacus.jar")).keySet().stream()
                .filter(name -> name.endsWith(".class") && !name.contains("$") && Files.exists(today.resolve(name)))
                .map(name -> name.replace(".class", ""))
                .toList();

        assertThat(shared).contains("nativeports/NativePorts", "nativeports/runtime/Struct");
        assertThat(members(today, shared)).isEqualTo(members(release.recorded("abacus.jar"), shared));
    }

    private String members(Path classPath, List<String> classes) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Checkout.JAVA_HOME.resolve("bin/javap").toString(), "-protected", "-cp", classPath.toString()));
        command.addAll(classes);
        return new Run(folder, Map.of(), command).succeeds();
    }

    private static void assertPrintsTheSame(Release release, Project program, Path... jars) throws Exception {
        assertThat(program.java(List.of(jars), "--enable-native-access=ALL-UNNAMED", "program.Tours")
                        .succeeds())
                .as("the output with %s", List.of(jars))
                .isEqualTo(Files.readString(release.recorded("output.txt")));
    }

    private static void assertKeepsFields(Path released, JsonNode current) throws IOException {
        JsonNode report = new ObjectMapper().readTree(released.toFile());
        assertThat(fields("report", current)).containsAll(fields("report", report));
        assertThat(current.path("formatVersion")).isEqualTo(report.path("formatVersion"));
    }

    /** Each path with its JSON type, such as {@code report.ports[].name: STRING}. */
    private static Set<String> fields(String path, JsonNode node) {
        Set<String> fields = new TreeSet<>(Set.of(path + ": " + node.getNodeType()));
        if (node.isArray()) {
            node.forEach(element -> fields.addAll(fields(path + "[]", element)));
        }
        node.properties().forEach(field -> fields.addAll(fields(path + "." + field.getKey(), field.getValue())));
        return fields;
    }

    private static Properties properties(Path file) throws IOException {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        }
        return properties;
    }
}
