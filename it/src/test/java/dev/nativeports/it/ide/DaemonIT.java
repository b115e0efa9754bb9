package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the Maven daemon does differently: one JVM and one class realm of the plugin serve builds of different clients. */
@Timeout(value = 9, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DaemonIT {
    @TempDir
    Path folder;

    @Test
    void eachBuildSeesItsOwnLibraryVariablesAndFolder() throws Exception {
        TwoModules modules = TwoModules.in(folder.resolve("project"));
        Project project = modules.project().edit("app/pom.xml", "demo,extra?", "demo");
        try (Embedder daemon = new Embedder(folder)) {
            String first = daemon.succeeds(modules.root(), "package");
            assertThat(modules.runJars()).isEqualTo(TwoModules.says(1, false));

            modules.installLibraries("v1", 2);
            daemon.succeeds(modules.root(), "package");
            assertThat(modules.runJars()).isEqualTo(TwoModules.says(2, false));

            assertThat(daemon.fails(modules.root(), "package", "DEMO_ROOT=" + project.path("nowhere")))
                    .contains("DEMO_ROOT");

            // The same text names another folder for each client.
            modules.installLibraries("../copy", 3);
            modules.installLibraries("../library/copy", 4);
            String install = Checkout.PLUGIN + ":install";
            daemon.succeeds(modules.root(), install, "DEMO_ROOT=copy");
            assertThat(foundVersion(project)).isEqualTo("3");
            daemon.succeeds(project.path("library"), install, "DEMO_ROOT=copy");
            assertThat(foundVersion(project)).isEqualTo("4");

            String last = daemon.succeeds(modules.root(), "package");
            assertThat(foundVersion(project)).isEqualTo("2");
            assertThat(last).doesNotContain("Compiling");

            List<String> realms = Embedder.said(first, "realm of nativeports");
            assertThat(Embedder.said(last, "realm of nativeports")).isNotEmpty().isEqualTo(realms);
            assertThat(daemon.process().descendants()).isEmpty();
            assertThat(Run.of(folder, "ls", "-l", "/proc/" + daemon.process().pid() + "/fd")
                            .succeeds())
                    .as("files that are still open")
                    .contains("nativeports-maven-plugin")
                    .doesNotContain(Checkout.CACHE.toString(), modules.root().toString());
        }
    }

    private static String foundVersion(Project reactor) throws IOException {
        return Project.empty(reactor.path("library"))
                .report("demo")
                .path("foundVersion")
                .asText();
    }
}
