package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Mavens;
import dev.nativeports.it.harness.Project;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library with bindings is deployed to a folder, and used by a project that has no plugin. */
class PublishingIT {
    private static final String CLASSIFIERS = "-Dnativeports.classifiers";
    private static final String JAR = "library/target/library-1.2.jar";
    private static final String NATIVES = "library/target/library-1.2-x64-linux.jar";

    @TempDir
    Path folder;

    @Test
    void aReleaseHasItsDependencyItsSourcesAndItsJavadoc() throws Exception {
        Project library = library();
        String pom = library.read("library/pom.xml");

        library.mvn("deploy", "-Prelease", repository()).succeeds();

        assertThat(library.read("library/pom.xml")).isEqualTo(pom);
        assertThat(entries(deployed("-sources.jar"))).contains("nativeports/hiredis/Hiredis.java");
        assertThat(entries(deployed("-javadoc.jar"))).contains("nativeports/hiredis/Hiredis.html");
        assertThat(run(consumer())).isEqualTo("error 0\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.9.16", "4.0.0-rc-6"})
    void aConsumerAddsTheJarOfItsPlatform(String maven) throws Exception {
        Matrix.fullOnlyIf(maven.startsWith("3."));
        library()
                .maven(Mavens.home(maven))
                .mvn("deploy", CLASSIFIERS, repository())
                .succeeds();

        assertThat(entries(deployed(".jar")))
                .contains("nativeports/hiredis/Hiredis.class")
                .noneMatch(name -> name.contains("linux-x86_64"));
        assertThat(entries(deployed("-x64-linux.jar")))
                .allMatch(name -> name.contains("/linux-x86_64/") || name.equals("META-INF/MANIFEST.MF"));
        assertThat(ModuleFinder.of(deployed("-x64-linux.jar")).findAll())
                .map(module -> module.descriptor().name())
                .containsExactly("natives_library_x64_linux");
        Project consumer = consumer().edit("pom.xml", "</dependencies>", """
                <dependency>
                  <groupId>example</groupId><artifactId>library</artifactId><version>1.2</version>
                  <classifier>x64-linux</classifier>
                </dependency></dependencies>""");
        assertThat(run(consumer)).isEqualTo("error 0\n");
    }

    /** The jar plugin makes no new jar in the second and third builds, since no class has changed. */
    @Test
    void classifiersSurviveAnotherBuildAndCanBeSwitchedOff() throws Exception {
        Project library = library();
        library.mvn("package", CLASSIFIERS).succeeds();
        List<String> natives = entries(library.path(NATIVES));

        assertThat(library.mvn("package", CLASSIFIERS).succeeds()).contains("attached library-1.2-x64-linux.jar");
        assertThat(entries(library.path(NATIVES))).isEqualTo(natives);
        assertThat(entries(library.path(JAR))).filteredOn(natives::contains).containsExactly(JarFile.MANIFEST_NAME);
        assertThat(natives)
                .filteredOn(name -> !name.equals(JarFile.MANIFEST_NAME))
                .isNotEmpty()
                .allMatch(name -> Files.exists(library.path("library/target/classes/" + name)));

        library.mvn("nativeports:deb", "-pl", "library").succeeds();
        assertThat(library.shell("dpkg-deb --contents library/target/library_*_amd64.deb")
                        .succeeds())
                .contains("libjninativeports_hiredis.so");

        library.mvn("package").succeeds();
        assertThat(entries(library.path(JAR))).containsAll(natives);
        assertThat(library.path(NATIVES)).doesNotExist();
    }

    @Test
    void aParentManagesJavaCppAndTheCommandLineAsksForSources() throws Exception {
        Project library = library().edit("pom.xml", "<build>", """
                <dependencyManagement><dependencies><dependency>
                  <groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>1.5.13</version>
                </dependency></dependencies></dependencyManagement><build>""");

        String log = library.mvn("org.apache.maven.plugins:maven-source-plugin:3.3.1:jar", "deploy", repository())
                .succeeds();

        assertThat(log).contains("the project has JavaCPP 1.5.13");
        assertThat(deployed(".pom")).content().containsPattern("javacpp</artifactId>\\s*<version>1.5.13");
        assertThat(entries(deployed("-sources.jar"))).contains("nativeports/hiredis/Hiredis.java");
    }

    private Project library() throws IOException {
        return Project.copyOf("projects/published", folder.resolve("published"))
                .localRepository(Checkout.repositoryWithoutExamples());
    }

    private Project consumer() throws IOException {
        return Project.copyOf("projects/consumer", folder.resolve("consumer"))
                .localRepository(Checkout.repositoryWithoutExamples());
    }

    /** Its class path is what Maven resolves, and no more. */
    private String run(Project consumer) throws Exception {
        consumer.mvn(
                        "compile",
                        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                        "-Dmdep.outputFile=path",
                        repository())
                .succeeds();
        return consumer.shell(
                        "java -Dorg.bytedeco.javacpp.cachedir=extracted -cp \"target/classes:$(cat path)\" app.Main")
                .succeeds();
    }

    private String repository() {
        return "-Dfolder=" + folder.resolve("repository").toUri();
    }

    private Path deployed(String ending) {
        return folder.resolve("repository/example/library/1.2/library-1.2" + ending);
    }

    private static List<String> entries(Path jar) throws IOException {
        return List.copyOf(Jars.entries(jar).keySet());
    }
}
