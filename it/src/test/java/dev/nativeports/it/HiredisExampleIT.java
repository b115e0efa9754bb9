package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import dev.nativeports.it.harness.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiredisExampleIT {
    private static final String ANSWERS = "SET: OK\nGET: 100% native\n";

    @TempDir
    Path folder;

    private RedisServer redis;

    @BeforeEach
    void startRedis() throws Exception {
        redis = new RedisServer(folder);
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    @Test
    @NeedsConda
    void takesTheSystemsCopyUntilTheMinimumRulesItOut() throws Exception {
        Project project = Project.copyOf("examples/hiredis", folder.resolve("a projèct"));

        assertThat(project.mvn("package").succeeds()).containsPattern("hiredis 0\\.14\\.1 from system: /usr/lib/");
        assertThat(project.java("example.Main", redis.port()).succeeds())
                .isEqualTo("hiredis 0.14.1 from system\n" + ANSWERS);
        assertThat(project.read("target/nativeports/usage/hiredis.md")).contains("0.14.1", "system", "BSD-3-Clause");
        assertThat(project.path("target/generated-sources/nativeports/nativeports/hiredis/Hiredis.java"))
                .exists();

        // With no clean in between, the constants that javac inlined must change too.
        Path cache = folder.resolve("a cäche");
        project.cache(cache)
                .edit(
                        "pom.xml",
                        "<port>hiredis</port></ports>",
                        "<port>hiredis>=1.0</port></ports><sources>system,conda,apt</sources>");
        String log = project.mvn("generate-sources").succeeds();
        project.mvn("package").succeeds();
        Run.of(folder, "rm", "-rf", cache.toString()).succeeds();

        assertThat(log).containsPattern("hiredis 1\\.3\\.0 from conda: .*0\\.14\\.1.*1\\.0");
        assertThat(project.report("hiredis").at("/rejected/0/reason").asText()).contains("0.14.1", "1.0");
        assertThat(project.java("example.Main", redis.port()).succeeds())
                .isEqualTo("hiredis 1.3.0 from conda\n" + ANSWERS);
    }

    @Test
    void runsFromTheDistributionsPackages() throws Exception {
        Project project = Project.copyOf("examples/hiredis", folder.resolve("app"));

        project.mvn("package", "-Dnativeports.sources=apt").succeeds();

        assertThat(project.java("example.Main", redis.port()).succeeds())
                .isEqualTo("hiredis 0.14.1 from apt\n" + ANSWERS);
    }
}
