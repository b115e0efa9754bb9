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
import org.junit.jupiter.api.Test;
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
        assertRefusesTheSamePortTwice(release, program);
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
        program.write("src/main/java/Reordered.java", """
                public class Reordered {
                    public static void main(String[] tours) throws Exception {
                        for (String name : tours) {
                            ((Runnable) Class.forName("program." + name + "Tour").getConstructor().newInstance()).run();
                        }
                    }
                }
                """);

        program.mvn("package", "-Dnativeports.ports=absent?,hiredis,libuv", "-Dnativeports.sources=system")
                .succeeds();

        assertThat(program.path("target/classes/nativeports/abacus")).doesNotExist();
        assertPrintsTheSame(release, program, released, program.jar());
        assertPrintsTheSame(release, program, program.jar(), released);
        // The port that loads first decides who stores errno, and NativePorts may be asked before any has loaded.
        for (List<Path> jars : List.of(List.of(released, program.jar()), List.of(program.jar(), released))) {
            for (String order : List.of("Libuv Abacus Hiredis Ports", "Ports Abacus Libuv Hiredis")) {
                assertThat(program.java(jars, ("Reordered " + order).split(" "))
                                .succeeds()
                                .lines())
                        .as("%s with %s", order, jars)
                        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(release.recorded("output.txt")));
            }
        }
    }

    @Test
    void aBuildReusesTheBindingsOfAReleasedJarButBuildsNoPortOnThem() throws Exception {
        Release release = new Release("2");
        Project program = dependingOnItsJar(release);

        assertThat(program.mvn("package").succeeds()).contains("abacus is bound in");
        assertPrintsTheSame(release, program, program.jar(), folder.resolve("recorded/abacus.jar"));

        Files.move(
                folder.resolve("recorded/ports/hiredis"),
                Files.createDirectory(program.path("overlay")).resolve("hiredis"));
        program.edit(
                "overlay/hiredis/vcpkg.json",
                "\"name\": \"hiredis\",",
                "\"name\": \"hiredis\", \"dependencies\": [\"abacus\"],");
        assertThat(program.mvn("package", "-Dnativeports.overlayPorts=overlay").fails())
                .containsPattern("build .*abacus.jar again with this version of the plugin");
    }

    @Test
    void aBuildDoesNotReuseBindingsThatSaveNoErrno() throws Exception {
        assertThat(dependingOnItsJar(new Release("1")).mvn("package").fails())
                .containsPattern("build .*abacus.jar again with this version of the plugin");
    }

    private Project dependingOnItsJar(Release release) throws IOException {
        return release.open("program", folder)
                .edit("pom.xml", "<build>", """
                <dependencies><dependency>
                  <groupId>example</groupId><artifactId>abacus</artifactId><version>1</version>
                  <scope>system</scope><systemPath>%s</systemPath>
                </dependency></dependencies><build>""".formatted(folder.resolve("recorded/abacus.jar")));
    }

    /** Whichever jar comes first gives these classes to both. Only programs use Errno's constants and texts, never bindings. */
    @EachRelease
    void aClassThatKeepsItsNameOffersTheSameToday(Release release) throws Exception {
        Path today = Checkout.ROOT.resolve("runtime/target/published/classes");
        List<String> shared = Jars.entries(release.recorded("abacus.jar")).keySet().stream()
                .filter(name -> name.endsWith(".class") && Files.exists(today.resolve(name)))
                .map(name -> name.replace(".class", ""))
                .toList();

        assertThat(shared).contains("nativeports/NativePorts");
        assertThat(members(today, shared)).isEqualTo(members(release.recorded("abacus.jar"), shared));
    }

    private String members(Path classPath, List<String> classes) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Checkout.JAVA_HOME.resolve("bin/javap").toString(), "-protected", "-cp", classPath.toString()));
        command.addAll(classes);
        return new Run(folder, Map.of(), command)
                .succeeds()
                .replaceAll(".*(final int E\\w+|String (name|text)\\(int\\));\n", "");
    }

    /** The first release has no such check, and its jar then serves its own program. */
    private static void assertRefusesTheSamePortTwice(Release release, Project program) throws Exception {
        Path released = release.recorded("abacus.jar");
        assertThat(tours(program, program.jar(), released).fails())
                .contains("from different versions of the plugin", "second: " + released, "hint: build the older");
        if (release.number().equals("1")) {
            assertPrintsTheSame(release, program, released, program.jar());
        } else {
            assertThat(tours(program, released, program.jar()).fails())
                    .contains("abacus is not available: two jars have", "first: " + released);
        }
    }

    private static Run tours(Project program, Path... jars) throws Exception {
        return program.java(List.of(jars), "--enable-native-access=ALL-UNNAMED", "program.Tours");
    }

    private static void assertPrintsTheSame(Release release, Project program, Path... jars) throws Exception {
        assertThat(tours(program, jars).succeeds())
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
