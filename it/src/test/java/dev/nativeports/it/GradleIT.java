package dev.nativeports.it;

import static dev.nativeports.it.harness.Gradles.NEWEST;
import static dev.nativeports.it.harness.Gradles.OLDEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Gradles;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.testing.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Gradle, with one warm daemon for each release. {@code -Dit.matrix=full} runs every test on both. */
@NeedsConda
class GradleIT {
    private static final String CACHED = "--configuration-cache";

    @TempDir
    Path folder;

    @AfterAll
    static void stopDaemons() throws Exception {
        Gradles.stop();
    }

    static List<String> releases() {
        return Matrix.isFull() ? List.of(OLDEST, NEWEST) : List.of(NEWEST);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theExampleRunsAndHasWhatMavenGivesIt(String gradle) throws Exception {
        Project project =
                Project.copyOf("examples/libuv", folder.resolve("example")).cache(folder.resolve("maven-cache"));
        project.mvn("nativeports:lock", "package", "-Dmaven.test.skip").succeeds();
        String lockFile = project.read("nativeports.lock.json");
        Files.delete(project.path("nativeports.lock.json"));
        // With a cache each, neither has a copy of the other's classes, nor those that another JDK compiled.
        project.cache(folder.resolve("cache"));

        assertThat(project.gradle(gradle, CACHED, "run", "jar", "nativeportsLock")
                        .succeeds())
                .contains("echo: hello from Java");

        assertThat(project.read("nativeports.lock.json")).isEqualTo(lockFile);
        Map<String, String> fromGradle = bindings(project.path("build/libs/libuv-example.jar"));
        Map<String, String> fromMaven = bindings(project.jar());
        assertThat(fromGradle.keySet()).anyMatch(name -> name.endsWith(".so")).isEqualTo(fromMaven.keySet());
        assertThat(fromGradle.keySet().stream()
                        .filter(name -> !fromGradle.get(name).equals(fromMaven.get(name))))
                .isEmpty();

        project.gradle(gradle, CACHED, "--offline", "jar").succeeds();
        assertThat(project.gradle(gradle, CACHED, "--offline", "jar").succeeds())
                .contains(
                        "Configuration cache entry reused",
                        ":nativeportsBind UP-TO-DATE",
                        ":compileJava UP-TO-DATE",
                        ":jar UP-TO-DATE");
        // The daemon must see the variables of each build.
        assertThat(project.env("LIBUV_ROOT", folder.toString())
                        .gradle(gradle, CACHED, "--offline", "jar")
                        .fails())
                .contains("LIBUV_ROOT");
    }

    private static Map<String, String> bindings(Path jar) throws IOException {
        Map<String, String> entries = new TreeMap<>(Jars.entries(jar));
        entries.keySet().removeIf(name -> name.matches("example/.*|META-INF/(maven/.*|MANIFEST.MF)"));
        return entries;
    }

    @ParameterizedTest
    @ValueSource(strings = {OLDEST, NEWEST})
    void severalProjectsShareBindingsNoticeAChangedLibraryAndPublishAJarForEachPlatform(String gradle)
            throws Exception {
        Matrix.fullOnlyIf(gradle.equals(OLDEST));
        Project project = Project.copyOf("projects/gradle-modules", folder)
                .write(
                        "gradle.properties",
                        "org.gradle.configuration-cache=true\norg.gradle.java.installations.paths=" + Checkout.jdk(25)
                                + "\n");

        assertThat(project.gradle(gradle, "run").succeeds()).contains("sum 42, offset 40, Java 25");
        assertThat(project.read("app/build/nativeports/reused.txt")).contains("libuv");
        project.edit("sums/src/main/c/sums.h", "40", "50");
        assertThat(project.gradle(gradle, "run").succeeds())
                .contains("Configuration cache entry reused", "sum 52, offset 50");

        assertThat(project.gradle(
                                gradle,
                                "publish",
                                "showVersion",
                                "nativeportsTree",
                                ":app:nativeportsDeb",
                                ":app:nativeportsSbom")
                        .succeeds())
                .contains("found libuv 1.", "+- sums")
                .doesNotContain("pom metadata warnings");
        String published = "sums/build/repository/example/shop/sums/1/sums-1";
        assertThat(Jars.entries(project.path(published + ".jar")).keySet())
                .contains("nativeports/sums/Sums.class", "shop/Loop.class")
                .noneMatch(name -> name.endsWith(".so"));
        assertThat(Jars.entries(project.path(published + "-x64-linux.jar")).keySet())
                .anyMatch(name -> name.endsWith(".so"));
        assertThat(Jars.entries(project.path(published + "-sources.jar"))).containsKey("nativeports/sums/Sums.java");
        assertThat(project.read(published + "-nativeports-sbom.cdx.json")).contains("\"name\": \"libuv\"");
        assertThat(project.read(published + ".pom")).containsPattern("(?s)javacpp</artifactId>.*<scope>compile");
        assertThat(project.read("app/build/nativeports-sbom.cdx.json")).contains("\"name\": \"sums\"");
        assertThat(project.shell("dpkg-deb --contents app/build/app_1-1_*.deb").succeeds())
                .contains("usr/bin/app", "sums");

        project.gradle(gradle, ":sums:jar", "-Pnativeports.without=libuv", "-Pnativeports.classifiers=false")
                .succeeds();
        assertThat(Jars.entries(project.path("sums/build/libs/sums-1.jar")).keySet())
                .anyMatch(name -> name.endsWith(".so"))
                .doesNotContain("shop/Loop.class", "nativeports/libuv/Libuv.class");
        assertThat(project.path("sums/build/libs/sums-1-x64-linux.jar")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void kotlinCallsTheBindings(String gradle) throws Exception {
        assertThat(Project.copyOf("projects/gradle-kotlin", folder)
                        .gradle(gradle, CACHED, "run", "compileTestKotlin")
                        .succeeds())
                .contains("Kotlin sees EOF");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void hintsAreInGradlesSyntaxAndPortsThatAreRemovedLeaveTheJar(String gradle) throws Exception {
        Project project = groovy("nativeports { ports 'libuv'; compileSources = true }");
        project.gradle(gradle, "jar").succeeds();
        assertThat(Jars.entries(project.path("build/libs/app.jar"))).containsKey("nativeports/libuv/Libuv.class");

        assertThat(project.gradle(gradle, "jar", "-Pnativeports.ports=no-such-port", "-Pnativeports.portabel")
                        .fails())
                .contains(
                        "hint: nativeportsSearch lists the ports",
                        "ports(\"conda:no-such-port\")",
                        "did you mean -Pnativeports.portable?")
                .doesNotContain("mvn", "<port>");
        assertThat(project.gradle(gradle, "jar", "-Dnativeports.portable=yes").fails())
                .contains("nativeports.portable is 'yes'");
        assertThat(project.read("build/nativeports/report.json")).contains("invalid-request");

        assertThat(groovy("").gradle(gradle, "jar").succeeds()).contains("add nativeports { ports(\"NAME\") }");
        assertThat(Jars.entries(project.path("build/libs/app.jar"))).containsOnlyKeys("META-INF/MANIFEST.MF");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aRegistryIsPublishedAndReadWithGradlesCredentials(String gradle) throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            Project project = groovy("""
                            repositories.maven {
                                url = '%s/maven'
                                allowInsecureProtocol = true
                                credentials { username = '%s'; password = '%s' }
                            }
                            nativeports.registry { kind = 'maven'; coordinates = 'example.gradle:ports:%d'; packages 'sheep' }
                            """.formatted(nginx.url(), Nginx.USER, Nginx.PASSWORD, System.nanoTime()))
                    .edit("build.gradle", "repositories.mavenCentral()", "")
                    .write(
                            "ports/sheep/vcpkg.json",
                            "{\"name\": \"sheep\", \"version\": \"1\", \"description\": \"Counts sheep\"}");
            String coordinates = project.read("build.gradle").replaceFirst("(?s).*coordinates = '(.*?)'.*", "$1");
            List<String> publish = List.of(
                    "nativeportsPublish",
                    "nativeportsAddVersion",
                    CACHED,
                    "-Pnativeports.format",
                    "-Pnativeports.coordinates=" + coordinates,
                    "-Pnativeports.repository=team::" + nginx.url() + "/maven");

            assertThat(project.gradle(gradle, publish.toArray(String[]::new)).fails())
                    .contains("gradle.properties", "<id>Username", "team");
            project.write(
                    "gradle.properties", "teamUsername=" + Nginx.USER + "\nteamPassword=" + Nginx.PASSWORD + "\n");
            project.gradle(gradle, publish.toArray(String[]::new)).succeeds();

            assertThat(project.gradle(gradle, "-q", CACHED, "nativeportsSearch", "-Pnativeports.query=sheep")
                            .succeeds())
                    .contains("Counts sheep")
                    .doesNotContain(Nginx.PASSWORD);
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void anApplicationWithPlatformJarsRunsAndFoundValuesAreThisBuilds(String gradle) throws Exception {
        Project project = groovy("""
                        apply plugin: 'application'
                        application.mainClass = 'Main'
                        nativeports { ports 'libuv'; classifiers = true }
                        def version = nativeports.found('libuv.version').orElse('none')
                        tasks.register('show') { inputs.property('version', version); doLast { println "found ${version.get()}" } }
                        tasks.register('early') { doLast { println version.get() } }
                        """).write("src/main/java/Main.java", """
                        public class Main {
                            public static void main(String[] args) { System.out.println(nativeports.libuv.LibuvApi.uv_err_name(-4095)); }
                        }
                        """);

        assertThat(project.gradle(gradle, CACHED, "show", "installDist").succeeds())
                .contains("found 1.");

        assertThat(project.shell("build/install/app/bin/app").succeeds()).contains("EOF");
        assertThat(project.gradle(gradle, CACHED, "early").fails())
                .contains("read before the libraries were looked for");
        assertThat(project.gradle(
                                gradle,
                                "-q",
                                "nativeportsInspect",
                                "-Pnativeports.jar=build/libs",
                                "-Pnativeports.json")
                        .succeeds())
                .contains("\"libuv\"");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void onlyBindingsThatAProgramWillHaveAreReusedAndAllThatItHasAreChecked(String gradle) throws Exception {
        String applied = "plugins { id 'java'; id 'dev.nativeports' }\nrepositories.mavenCentral()\n";
        Project project = groovy("")
                .write("settings.gradle", "pluginManagement { repositories { mavenLocal() } }\ninclude 'low', 'high'\n")
                .write("low/build.gradle", applied + "nativeports.ports 'libuv'")
                .write(
                        "high/build.gradle",
                        applied + "nativeports.ports 'libuv'\ndependencies { compileOnly project(':low') }");

        project.gradle(gradle, CACHED, ":high:jar").succeeds();

        assertThat(Jars.entries(project.path("high/build/libs/high.jar"))).containsKey("nativeports/libuv/Libuv.class");
        // Each of the two now needs the other.
        project.write(
                "low/build.gradle",
                applied
                        + "nativeports.port('libuv') { skip 'uv_version' }\ndependencies { runtimeOnly project(':high') }");
        project.write(
                "high/build.gradle",
                applied
                        + "nativeports.ports 'libuv'; nativeports.constraints 'libuv>=1'\ndependencies { compileOnly project(':low') }");
        assertThat(project.gradle(gradle, CACHED, ":low:jar").fails())
                .contains("two jars would have different bindings of libuv", "uv_version");
    }

    private Project groovy(String script) throws IOException {
        return Project.empty(folder.resolve("app"))
                .write("settings.gradle", "pluginManagement { repositories { mavenLocal() } }\n")
                .write(
                        "build.gradle",
                        "plugins { id 'java'; id 'dev.nativeports' version '" + Checkout.PLUGIN_VERSION
                                + "' }\nrepositories.mavenCentral()\n" + script);
    }
}
