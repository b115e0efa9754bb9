package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Mavens;
import dev.nativeports.it.harness.Project;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large native files reach the jar from the cache, compressed already, whichever jar plugin the Maven picks. */
class LargeJarIT {
    private static final String LARGE = "META-INF/nativeports/more/large";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"3.8.7,false", "3.9.16,true", "3.10.2,true", "4.0.0-rc-6,true"})
    void theJarIsTheOneThatTheJarPluginWouldMake(String maven, boolean fullOnly) throws Exception {
        Matrix.fullOnlyIf(fullOnly);
        Project project = TinyProject.in(folder.resolve("project"), folder.resolve("cache"))
                .maven(Mavens.home(maven))
                .write("src/main/resources/" + LARGE, "0123456789".repeat(1_000_000))
                .write("src/main/resources/app/package.html", "");

        assertThat(TinyProject.made(TinyProject.buildAndRun(project)))
                .anyMatch(entry -> entry.getParent().endsWith("compressed-v1"));
        Map<String, String> aided = contents(project);

        // The jar plugin alone would find the jar up to date, since it does not look at that file.
        Path jar = project.jar();
        Path large = Files.writeString(project.path("target/classes/" + LARGE), "9876543210".repeat(1_000_000));
        project.mvn("nativeports:bind", "jar:jar").succeeds();
        assertThat(Jars.entries(jar).get(LARGE).startsWith("987")).isTrue();

        FileTime written = Files.getLastModifiedTime(jar);
        project.mvn("nativeports:bind", "jar:jar").succeeds();
        assertThat(Files.getLastModifiedTime(jar)).isEqualTo(written);

        // This is what a killed build leaves. With no bind, the jar plugin then packs everything.
        Files.writeString(large, "0123456789".repeat(1_000_000));
        Files.writeString(jar, "unfinished");
        Path mark = Files.createFile(jar.resolveSibling("." + jar.getFileName() + ".unfinished"));
        project.mvn("jar:jar").succeeds();
        assertThat(contents(project)).isEqualTo(aided);
        assertThat(mark).doesNotExist();
    }

    /** A hash for each file but those with the time of the build. */
    private static Map<String, String> contents(Project project) throws IOException {
        Map<String, String> entries = Jars.entries(project.jar());
        entries.keySet().removeIf(name -> name.startsWith("META-INF/maven/"));
        entries.replaceAll((name, content) -> content.length() + " " + content.hashCode());
        return entries;
    }
}
