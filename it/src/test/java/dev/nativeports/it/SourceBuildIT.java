package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceBuildIT {
    @TempDir
    Path folder;

    @Test
    void hiredisAndLibuvAreBuiltFromTheDistributionsSourcesAndCalled() throws Exception {
        Project project = Project.copyOf("examples/hiredis", folder.resolve("app"))
                .edit("pom.xml", "<port>hiredis</port>", "<port>hiredis</port><port>libuv</port>")
                .write("src/main/java/Version.java", """
                        public class Version {
                            public static void main(String[] arguments) {
                                System.out.print(nativeports.libuv.Libuv.uv_version_string().getString());
                            }
                        }
                        """);

        for (String port : List.of("hiredis", "libuv")) {
            copyWithoutUrls(port, project);
        }

        project.mvn("package", "-Dnativeports.sources=build", "-Dnativeports.overlayPorts=overlay")
                .succeeds();

        assertThat(project.report("libuv").path("origin").asText()).isEqualTo("build");
        assertThat(project.java("Version").succeeds())
                .isEqualTo(project.report("libuv").path("foundVersion").asText());
        try (RedisServer redis = new RedisServer(folder)) {
            assertThat(project.java("example.Main", redis.port()).succeeds())
                    .contains("from build", "GET: 100% native");
        }
    }

    /** A failed build goes on to the port's next entry, and no test may reach an upstream site. */
    private static void copyWithoutUrls(String port, Project project) throws Exception {
        Project.copyOf("../ports/" + port, project.path("overlay/" + port));
        String file = "overlay/" + port + "/portfile.json";
        JsonNode portfile = new ObjectMapper().readTree(project.read(file));
        ((ArrayNode) portfile.at("/sources/build")).removeIf(entry -> entry.has("urls"));
        project.write(file, portfile.toString());
    }
}
