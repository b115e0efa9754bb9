package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibuvExampleIT {
    private static final String ANSWERS = "\ntimer fired 3 times\necho: hello from Java\n";

    @TempDir
    Path folder;

    @Test
    void passesItsTestsAndRunsFromTheSystemsLibrary() throws Exception {
        Project project = Project.copyOf("examples/libuv", folder);

        String log = project.mvn("verify").succeeds();

        assertThat(log)
                .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*TickerTest")
                .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*EchoServerIT");
        JsonNode port = project.report("libuv");
        assertThat(port.path("origin").asText()).isEqualTo("system");
        assertThat(port.at("/bindings/className").asText()).isEqualTo("nativeports.libuv.Libuv");
        assertThat(port.at("/bindings/functions").asInt()).isGreaterThan(280);
        assertThat(project.java("example.Main").succeeds())
                .isEqualTo("libuv " + port.path("foundVersion").asText() + ANSWERS);

        FileTime jar = Files.getLastModifiedTime(project.jar());
        String again = project.mvn("-X", "-o", "package", "-DskipTests").succeeds();
        String third = project.mvn("-X", "-o", "package", "-DskipTests").succeeds();

        assertThat(again).doesNotContain("g++ ", "Compiling");
        assertThat(third)
                .contains("nothing has changed since the last build", "from system")
                .doesNotContain("[DEBUG] running ");
        assertThat(Files.getLastModifiedTime(project.jar())).isEqualTo(jar);
    }

    @Test
    @NeedsConda
    void runsFromAFallback() throws Exception {
        Project project = Project.copyOf("examples/libuv", folder);

        project.mvn("package", "-DskipTests", "-Dnativeports.sources=conda").succeeds();

        assertThat(project.report("libuv").path("origin").asText()).isEqualTo("conda");
        assertThat(project.java("example.Main").succeeds()).isEqualTo("libuv 1.52.1" + ANSWERS);
    }
}
