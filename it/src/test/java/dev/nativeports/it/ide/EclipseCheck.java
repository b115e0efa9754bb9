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
        Path workspace = folder.resolve("workspace");

        try (Jdtls eclipse = new Jdtls(modules.root(), workspace)) {
            eclipse.build();
            assertThat(modules.runClasses()).as("imported").isEqualTo(TwoModules.says(1, true));

            eclipse.cleanAndBuild();
            assertThat(modules.runClasses()).as("cleaned").isEqualTo(TwoModules.says(1, true));

            modules.installLibraries("v1", 2);
            eclipse.cleanAndBuild();
            assertThat(modules.runClasses()).as("upgraded").isEqualTo(TwoModules.says(2, true));
        }
        assertThat(project.path("library/nativeports.lock.json")).doesNotExist();

        // Maven links the resources to the files that Eclipse copies them onto.
        project.mvn("package").succeeds();
        assertThat(modules.runJars()).isEqualTo(TwoModules.says(2, true));
        try (Jdtls eclipse = new Jdtls(modules.root(), workspace)) {
            eclipse.build();
            assertThat(modules.runClasses()).as("restarted").isEqualTo(TwoModules.says(2, true));

            eclipse.cleanAndBuild();
            assertThat(modules.runClasses()).as("restarted and cleaned").isEqualTo(TwoModules.says(2, true));

            project.edit("app/pom.xml", "demo,extra?", "demo");
            eclipse.changed(project.path("app/pom.xml"));
            eclipse.build();
            assertThat(modules.runClasses()).as("with a port removed").isEqualTo(TwoModules.says(2, false));
            eclipse.cleanAndBuild();
        }

        project.mvn("package").succeeds();
        assertThat(modules.runJars()).isEqualTo(TwoModules.says(2, false));
        Map<String, String> library = Jars.entries(modules.jar("library"));
        Map<String, String> app = Jars.entries(modules.jar("app"));
        project.shell("rm -r library/target app/target; mvn package").succeeds();
        assertThat(library.keySet())
                .isEqualTo(Jars.entries(modules.jar("library")).keySet());
        assertThat(app.keySet()).isEqualTo(Jars.entries(modules.jar("app")).keySet());
    }
}
