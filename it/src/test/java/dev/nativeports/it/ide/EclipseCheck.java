package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Eclipse's own build, in its language server. Its name keeps it out of the ordinary run; {@code -Dit.test=EclipseCheck} starts it. */
@Timeout(value = 9, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EclipseCheck {
    /** After a failure, {@code workspace/data/.metadata/.log} has the server's log. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void itBuildsAProjectThatMavenHasNeverBuilt() throws Exception {
        TwoModules modules = TwoModules.in(folder.resolve("project"));
        Project project = modules.project();
        // Eclipse must neither run a goal such as this nor complain of it.
        project.edit("pom.xml", "<extensions>true</extensions>", """
                <extensions>true</extensions>
                <executions><execution><phase>validate</phase><goals><goal>lock</goal></goals></execution></executions>""");
        // A module with no port of its own needs JavaCPP too.
        project.edit("pom.xml", "</modules>", "<module>plain</module></modules>")
                .write("plain/pom.xml", project.read("app/pom.xml"))
                .edit("plain/pom.xml", "<artifactId>app<", "<artifactId>plain<")
                .edit("plain/pom.xml", "<nativeports.ports>demo,extra?</nativeports.ports>", "")
                .write("plain/src/main/java/app/Main.java", project.read("app/src/main/java/app/Main.java"));
        Path app = project.path("app");
        Path workspace = folder.resolve("workspace");

        try (Jdtls eclipse = new Jdtls(modules.root(), workspace)) {
            eclipse.build();
            assertThat(eclipse.run(app, "app.Main")).as("imported").isEqualTo(TwoModules.says(1, true));
            assertThat(eclipse.run(project.path("plain"), "app.Main")).isEqualTo(TwoModules.says(1, false));

            eclipse.cleanAndBuild();
            assertThat(eclipse.run(app, "app.Main")).as("cleaned").isEqualTo(TwoModules.says(1, true));

            modules.installLibraries("v1", 2);
            eclipse.cleanAndBuild();
            assertThat(eclipse.run(app, "app.Main")).as("upgraded").isEqualTo(TwoModules.says(2, true));
        }
        assertThat(project.path("library/nativeports.lock.json")).doesNotExist();

        // Maven links the resources to the files that Eclipse copies them onto.
        project.mvn("package").succeeds();
        assertThat(modules.runJars()).isEqualTo(TwoModules.says(2, true));
        try (Jdtls eclipse = new Jdtls(modules.root(), workspace)) {
            eclipse.build();
            assertThat(eclipse.run(app, "app.Main")).as("restarted").isEqualTo(TwoModules.says(2, true));

            modules.installLibraries("v1", 3);
            eclipse.cleanAndBuild();
            assertThat(eclipse.run(app, "app.Main")).as("restarted and cleaned").isEqualTo(TwoModules.says(3, true));

            assertThat(eclipse.run(project.path("plain"), "app.Main")).isEqualTo(TwoModules.says(3, false));

            project.edit("app/pom.xml", "demo,extra?", "demo");
            eclipse.changed(project.path("app/pom.xml"));
            eclipse.build();
            assertThat(eclipse.run(app, "app.Main")).as("with a port removed").isEqualTo(TwoModules.says(3, false));
            eclipse.cleanAndBuild();
        }

        project.mvn("package").succeeds();
        assertThat(modules.runJars()).isEqualTo(TwoModules.says(3, false));
        Map<String, String> library = Jars.entries(modules.jar("library"));
        Map<String, String> program = Jars.entries(modules.jar("app"));
        project.shell("rm -r library/target app/target; mvn package").succeeds();
        assertThat(library.keySet())
                .isEqualTo(Jars.entries(modules.jar("library")).keySet());
        assertThat(program.keySet()).isEqualTo(Jars.entries(modules.jar("app")).keySet());
    }
}
