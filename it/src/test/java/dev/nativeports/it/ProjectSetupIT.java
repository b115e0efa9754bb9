package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways to put the plugin in a POM. */
class ProjectSetupIT {
    private static final String MAIN = """
            public class Main {
                public static void main(String[] args) {
                    System.out.println(nativeports.hiredis.Hiredis.redisReaderCreate().err());
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void thePluginBlockAloneIsEnough() throws Exception {
        Project project = Project.withPorts(folder, "hiredis").write("src/main/java/Main.java", MAIN);

        project.mvn("package").succeeds();

        assertThat(project.java("Main").succeeds()).isEqualTo("0\n");
    }

    @Test
    void theExplicitFormWorksOnceItHasTheDependencyThatTheErrorShows() throws Exception {
        Project project = Project.withPorts(folder, "hiredis")
                .write("src/main/java/Main.java", MAIN)
                .edit(
                        "pom.xml",
                        "<extensions>true</extensions>",
                        "<executions><execution><goals><goal>bind</goal></goals></execution></executions>");

        Matcher xml = Pattern.compile("(?s)<dependency>.*?</dependency>")
                .matcher(project.mvn("package").fails().replace("[ERROR]", ""));

        assertThat(xml.find()).isTrue();
        project.edit("pom.xml", "<build>", "<dependencies>" + xml.group() + "</dependencies><build>");
        project.mvn(
                        "package",
                        "-Dmaven.compiler.source=17",
                        "-Dmaven.compiler.target=17",
                        "-Dnativeports.compileSources")
                .succeeds();
        assertThat(project.java("Main").succeeds()).isEqualTo("0\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        <ports><port minimum='9'>hiredis</port></ports>                        | has the attribute minimum
        <ports><port>hiredis</port></ports><ports><port>libuv</port></ports>   | has <ports> twice
        """)
    void whatMavenWouldDropIsRefused(String configuration, String error) throws Exception {
        Project project = Project.configured(folder, configuration);

        assertThat(project.mvn("package").fails()).contains(error);
        assertThat(project.report().at("/error/kind").asText()).isEqualTo("invalid-request");
    }

    @Test
    void aManifestBesideThePomReplacesThePorts() throws Exception {
        Project project = Project.configured(folder, "")
                .write("vcpkg.json", "{\"dependencies\": [\"hiredis\"]}")
                .write("src/main/java/Main.java", MAIN);

        project.mvn("package").succeeds();

        assertThat(project.java("Main").succeeds()).isEqualTo("0\n");
    }

    @Test
    void anOptionalPortThatCannotBeHadIsDisabledWithOneWarningInEveryBuild() throws Exception {
        Project project = Project.configured(folder, """
                        <ports>
                          <port>hiredis?</port>
                          <port><name>nccl</name><minimum>99</minimum><optional>true</optional><sources>system</sources></port>
                        </ports>
                        <sources>system</sources>
                        """)
                .edit(
                        "pom.xml",
                        "<plugins>",
                        "<resources><resource><directory>filtered</directory><filtering>true</filtering></resource></resources><plugins>")
                .write(
                        "filtered/ports.txt",
                        "${nativeports.hiredis.available} ${nativeports.hiredis.version} ${nativeports.nccl.available}")
                .write("src/main/java-nccl/Broken.java", "not Java")
                .write("src/test/java-nccl/Broken.java", "not Java")
                .write("src/test/java-hiredis/Helper.java", "class Helper {}")
                .write("src/main/java-hiredis/Main.java", """
                        import nativeports.NativePorts;
                        public class Main {
                            public static void main(String[] args) {
                                System.out.println(NativePorts.isAvailable("hiredis") + " " + NativePorts.isAvailable("nccl"));
                            }
                        }
                        """);

        for (int build = 0; build < 2; build++) {
            assertThat(project.mvn("package").succeeds().lines().filter(line -> line.contains("is disabled")))
                    .singleElement()
                    .asString()
                    .contains("[WARNING] nccl is disabled: ", "-Dnativeports.without=nccl");
        }

        assertThat(project.report("nccl").path("origin").asText()).isEqualTo("disabled");
        assertThat(project.read("target/classes/ports.txt")).isEqualTo("true 0.14.1 false");
        assertThat(project.path("target/test-classes/Helper.class")).exists();
        assertThat(project.java("Main").succeeds()).isEqualTo("true false\n");
    }
}
