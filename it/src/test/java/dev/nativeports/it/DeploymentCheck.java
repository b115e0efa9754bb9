package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The plugin as a team would release it: built from a copy of the sources and deployed to a repository. Its name keeps it out
 * of the ordinary run; {@code -Dit.test=DeploymentCheck} starts it.
 */
class DeploymentCheck {
    @TempDir
    Path folder;

    @Test
    void aReproducibleDeploymentServesAProjectWithAnEmptyLocalRepository() throws Exception {
        Path repository = folder.resolve("repository");
        Project first = release("first", "deploy", "-DaltDeploymentRepository=team::" + repository.toUri());
        Project second = release("a second", "package");

        for (String module : List.of("runtime", "core", "maven-plugin")) {
            for (String suffix : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
                String jar = module + "/target/nativeports-" + module + "-" + System.getProperty("it.pluginVersion")
                        + suffix;
                assertThat(Files.mismatch(first.path(jar), second.path(jar)))
                        .as(jar)
                        .isEqualTo(-1);
            }
        }
        assertThat(Run.of(repository, "find", ".", "-name", "*.jar").succeeds())
                .contains("-sources.jar", "-javadoc.jar");

        Path empty = folder.resolve("empty");
        Project project = Project.withPorts(folder.resolve("app"), "libuv")
                .localRepository(empty)
                .edit(
                        "pom.xml",
                        "<build>",
                        "<pluginRepositories><pluginRepository><id>team</id><url>" + repository.toUri()
                                + "</url></pluginRepository></pluginRepositories><build>")
                .write("src/main/java/Main.java", """
                        public class Main {
                            public static void main(String[] args) {
                                System.out.println(nativeports.libuv.Libuv.uv_err_name(nativeports.libuv.Libuv.UV_EOF).getString());
                            }
                        }
                        """);

        assertThat(project.mvn("package").succeeds())
                .containsPattern("Downloaded from team: .*nativeports-maven-plugin.*\\.jar");
        assertThat(project.java("Main").succeeds()).isEqualTo("EOF\n");
    }

    private Project release(String name, String... arguments) throws Exception {
        Project copy = Project.empty(folder.resolve(name));
        Path sources = folder.resolve("sources.tar");
        Run.of(
                        Checkout.ROOT,
                        "tar",
                        "cf",
                        sources.toString(),
                        "--exclude=target",
                        "pom.xml",
                        "LICENSE",
                        ".mvn/jvm.config",
                        "runtime",
                        "core",
                        "resolver",
                        "maven-plugin",
                        "standalone/pom.xml",
                        "cli/pom.xml",
                        "gradle-plugin/pom.xml",
                        "gradle-plugin/marker/pom.xml",
                        "ports",
                        "registry-index",
                        "it/pom.xml")
                .succeeds();
        copy.run(List.of("tar", "xmf", sources.toString())).succeeds();
        List<String> command = new ArrayList<>(
                List.of("-Prelease", "-pl", "maven-plugin", "-am", "-Dmaven.test.skip", "-Dmaven.install.skip"));
        command.addAll(List.of(arguments));
        copy.mvn(command.toArray(String[]::new)).succeeds();
        return copy;
    }
}
