package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import dev.nativeports.it.harness.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Built-in ports of C++ libraries, in projects that have only Java. */
class CppPortsIT {
    @TempDir
    Path folder;

    @Test
    void fourJvmsMeetInRedisAndAddTheirNumbers() throws Exception {
        Project project = Project.copyOf("examples/gloo", folder.resolve("app"));
        project.mvn("package").succeeds();

        try (RedisServer redis = new RedisServer(folder)) {
            String output = project.java("example.Main", redis.port()).succeeds();

            assertThat(output.lines())
                    .containsExactlyInAnyOrder(
                            "rank 0 has [10.0, 100.0, 30.0]",
                            "rank 1 has [10.0, 100.0, 30.0]",
                            "rank 2 has [10.0, 100.0, 30.0]",
                            "rank 3 has [10.0, 100.0, 30.0]");
            assertThat(project.read("README.md")).contains(output.lines().toList());
            assertThat(Run.of(folder, "redis-cli", "-h", "127.0.0.1", "-p", redis.port(), "keys", "*")
                            .succeeds())
                    .as("the addresses that the ranks left")
                    .contains("/0\n", "/1\n", "/2\n", "/3\n");
        }
    }

    @Test
    @NeedsConda
    void aLockedPortableJarRunsWithNoCppLibraryAndIsBuiltOnce() throws Exception {
        Project project = Project.configured(folder.resolve("app"), """
                <ports><port>yaml-cpp</port></ports>
                <sources>conda</sources>
                <portable>true</portable>
                """).write("src/main/java/Main.java", """
                import nativeports.yaml_cpp.cpp.*;

                public class Main {
                    public static void main(String[] args) {
                        try (Node config = Functions.Load("port: 8080\\nhost: quay")) {
                            System.out.println(config.get("port").as_int() + 1);
                            config.get("host").as_int();
                        } catch (nativeports.CppException e) {
                            System.out.println(e.cppType() + ": " + e.getMessage());
                        }
                    }
                }
                """);
        project.mvn("nativeports:lock").succeeds();
        String lock = project.read("nativeports.lock.json");
        JsonNode locked = new ObjectMapper().readTree(lock);
        assertThat(locked.findValuesAsText("name")).anyMatch(name -> name.startsWith("yaml-cpp-0.8.0"));

        project.mvn("package", "-Dnativeports.locked").succeeds();

        assertThat(new BareRoot(folder.resolve("root"))
                        .java(project.jar(), "Main")
                        .succeeds())
                .contains("8081\n", "YAML::BadConversion: yaml-cpp: error at line 2, column 7: bad conversion\n");

        Path node = project.path("target/classes/nativeports/yaml_cpp/cpp/Node.class");
        var written = Files.getLastModifiedTime(node);
        assertThat(project.mvn("package", "-Dnativeports.locked", TinyProject.DEBUG)
                        .succeeds())
                .contains("nothing has changed since the last build");
        assertThat(Files.getLastModifiedTime(node)).isEqualTo(written);
        assertThat(project.read("nativeports.lock.json")).isEqualTo(lock);
    }
}
