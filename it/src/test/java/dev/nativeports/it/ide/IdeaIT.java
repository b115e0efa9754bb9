package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** IntelliJ IDEA's own build, by a stand-in, taking turns with Maven's. */
@Timeout(value = 9, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class IdeaIT {
    private static final String RESOURCES = "/target/generated-resources/nativeports/";

    @TempDir
    Path folder;

    @Test
    void itsRebuildGivesAWorkingProgramAndMavenStillGivesTheRightJars() throws Exception {
        TwoModules modules = TwoModules.in(folder.resolve("project"));
        Project project = modules.project();
        try (Embedder maven = new Embedder(folder)) {
            maven.succeeds(modules.root(), "generate-sources");
            IdeaBuild idea = IdeaBuild.afterImport(modules, maven);
            idea.copyResources("library");
            idea.rebuild();
            assertThat(modules.runClasses()).isEqualTo(TwoModules.says(1, true));

            // Only IDEA has compiled the port's own source folder.
            project.edit("app/pom.xml", "demo,extra?", "demo");
            maven.succeeds(modules.root(), "package");
            assertThat(modules.runJars()).isEqualTo(TwoModules.says(1, false));
            assertThat(Jars.entries(modules.jar("app")).keySet())
                    .noneMatch(name -> name.contains("extra") || name.contains("Twice") || name.contains("/demo/"));
            assertThat(TwoModules.files(project.path("app" + RESOURCES)))
                    .noneMatch(file -> file.toString().contains("/extra/"));
            assertThat(project.read("library/target/classes/about.txt")).contains("version 1");
            assertLinked(modules);

            Map<Path, Object> before = times(modules);
            String unchanged = maven.succeeds(modules.root(), "compile");
            assertThat(unchanged).doesNotContain("Compiling", "generated-resources", "generated-sources/nativeports");
            assertThat(times(modules)).isEqualTo(before);

            Map<String, String> afterIdea = Jars.entries(modules.jar("library"));
            project.shell("rm -r library/target").succeeds();
            maven.succeeds(project.path("library"), "package");
            assertThat(Jars.entries(modules.jar("library")).keySet()).isEqualTo(afterIdea.keySet());

            // This release of the plugin would empty a file that is linked to its own copy.
            String pom = project.read("pom.xml");
            project.edit("pom.xml", "</plugins>", """
                    <plugin>
                      <artifactId>maven-resources-plugin</artifactId><version>2.6</version>
                      <configuration><overwrite>true</overwrite></configuration>
                    </plugin></plugins>""");
            IdeaBuild.afterUpdatingFolders(modules, maven).rebuild();
            assertThat(modules.runClasses()).isEqualTo(TwoModules.says(1, false));

            project.write("pom.xml", pom).edit("app/pom.xml", "<nativeports.ports>demo</nativeports.ports>", "");
            maven.succeeds(modules.root(), "package");
            assertThat(modules.runJars()).isEqualTo(TwoModules.says(1, false));
            assertThat(Jars.entries(modules.jar("app")).keySet()).noneMatch(name -> name.contains("nativeports"));
            assertThat(project.path("app" + RESOURCES)).doesNotExist();
            assertThat(TwoModules.files(project.path("app/target/generated-sources")))
                    .isEmpty();
            assertLinked(modules);
        }
    }

    private static void assertLinked(TwoModules modules) throws IOException {
        Path resources = modules.project().path("library" + RESOURCES);
        assertThat(TwoModules.files(resources))
                .contains(resources.resolve(TwoModules.DATA))
                .allSatisfy(file -> assertThat(Files.isSameFile(
                                file, modules.classes("library").resolve(resources.relativize(file))))
                        .as(file.toString())
                        .isTrue());
    }

    /** When each of the plugin's files last changed in any way. */
    private static Map<Path, Object> times(TwoModules modules) throws IOException {
        Map<Path, Object> times = new TreeMap<>();
        for (Path file : TwoModules.files(modules.project().path("library/target"))) {
            if (file.toString().contains("/nativeports/")) {
                times.put(file, Files.getAttribute(file, "unix:ctime"));
            }
        }
        return times;
    }
}
