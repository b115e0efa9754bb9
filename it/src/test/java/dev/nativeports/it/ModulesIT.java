package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Modules of one reactor that depend on each other and name the same port. */
class ModulesIT {
    private static final String SAY = """
            package %1$s;
            public class Main {
                public static String says() { return %2$s; }
                public static void main(String[] a) { System.out.println(says()); }
            }
            """;

    @TempDir
    Path folder;

    private Project reactor;

    @BeforeEach
    void prepare() throws Exception {
        reactor = Project.empty(folder).write("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>
                  <modules><module>library</module><module>app</module></modules>
                </project>
                """);
        for (String name : List.of("demo", "other")) {
            reactor.write("ports/" + name + "/vcpkg.json", "{\"name\": \"" + name + "\", \"version\": \"1\"}")
                    .write("ports/" + name + "/portfile.json", """
                            {"formatVersion": 1, "redistributable": true, "bindings": {},
                             "probe": {"header": "%1$s.h", "libraries": ["%1$s"], "version": [{"macros": ["VERSION"]}]}}""".formatted(name));
            for (int version = 1; version <= 2; version++) {
                reactor.write(
                                "v" + version + "/include/" + name + ".h",
                                "#define VERSION " + version + "\nint " + name + "(void);\n")
                        .write("v" + version + "/lib/source.c", "int " + name + "(void) { return " + version + "; }")
                        .shell("cd v%d/lib; cc -shared -fPIC source.c -Wl,-soname,lib%2$s.so -o lib%2$s.so"
                                .formatted(version, name))
                        .succeeds();
            }
        }
    }

    private Project module(
            String name, String request, String prefix, String configuration, String expression, String... dependencies)
            throws IOException {
        String list = Stream.of(dependencies)
                .map(each -> each.split(":", -1))
                .map(parts ->
                        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                .formatted((Object[]) parts))
                .collect(Collectors.joining("", "<dependencies>", "</dependencies>"));
        return Project.configured(
                        folder.resolve(name),
                        "<ports><port>" + request
                                + "</port></ports><overlayPorts>../ports</overlayPorts><searchPaths>../" + prefix
                                + "</searchPaths>" + configuration)
                .edit("pom.xml", "<artifactId>app<", "<artifactId>" + name + "<")
                .edit("pom.xml", "<properties>", "<properties><maven.compiler.release>17</maven.compiler.release>")
                .edit(
                        "pom.xml",
                        "</plugins>",
                        "<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin></plugins>")
                .edit("pom.xml", "<build>", list + "<build>")
                .write("src/main/java/" + name + "/Main.java", SAY.formatted(name, expression));
    }

    @Test
    void aModuleReusesWhatItsDependencyBindsEvenWithNoLibraryOfItsOwn() throws Exception {
        Project library = module("library", "demo", "v2", "", "\"\" + nativeports.demo.Demo.demo()");
        Project app = module(
                "app",
                "demo>=2",
                "nowhere",
                "",
                "library.Main.says() + nativeports.demo.Demo.demo()",
                "example:library:1");

        assertThat(reactor.mvn("package").succeeds())
                .contains("demo is bound in " + library.path("target"))
                .doesNotContain("is disabled");

        assertThat(Jars.entries(app.jar()).keySet()).noneMatch(name -> name.contains("/demo/"));
        assertThat(app.java(List.of(app.jar(), library.jar()), "app.Main").succeeds())
                .isEqualTo("22\n");

        // The compiler's plugin sees no change in a dependency that an earlier run has built.
        app.edit("pom.xml", "demo>=2", "demo").edit("src/main/java/app/Main.java", "Demo.demo()", "Demo.VERSION");
        reactor.mvn("package").succeeds();
        library.edit("pom.xml", "../v2", "../v1");
        reactor.mvn("package", "-pl", "library").succeeds();
        reactor.mvn("package").succeeds();
        assertThat(app.java(List.of(app.jar(), library.jar()), "app.Main").succeeds())
                .isEqualTo("11\n");
    }

    @Test
    void aConstantReachesTestsAndAModuleWithoutThePluginWithNoIncrementalCompilation() throws Exception {
        String constant = "\"\" + nativeports.demo.Demo.VERSION";
        Project library = module("library", "demo", "v1", "", constant)
                .write("src/test/java/check/Main.java", SAY.formatted("check", constant));
        Project app = module("app", "demo", "v1", "", "library.Main.says() + " + constant, "example:library:1");
        app.write("pom.xml", app.read("pom.xml").replaceFirst("(?s)<plugin>.*?</plugin>", ""));
        for (Project module : List.of(library, app)) {
            module.edit(
                    "pom.xml",
                    "<version>3.13.0</version>",
                    "<version>3.13.0</version><configuration><useIncrementalCompilation>false</useIncrementalCompilation></configuration>");
        }
        reactor.mvn("test-compile").succeeds();

        library.edit("pom.xml", "../v1", "../v2").mvn("generate-sources").succeeds();
        reactor.mvn("test-compile").succeeds();

        List<Path> classes = List.of(
                app.path("target/classes"), library.path("target/classes"), library.path("target/test-classes"));
        assertThat(app.java(classes, "app.Main").succeeds()).isEqualTo("22\n");
        assertThat(app.java(classes, "check.Main").succeeds()).isEqualTo("2\n");
        assertThat(reactor.mvn("test-compile").succeeds()).doesNotContain("Compiling");
    }

    @Test
    void theBuildRefusesAClashAndAPrefixMendsIt() throws Exception {
        Project library = module("library", "demo", "v1", "", "\"\" + nativeports.demo.Demo.demo()");
        Project app = module(
                "app", "demo>=2", "v2", "", "library.Main.says() + nativeports.demo.Demo.demo()", "example:library:1");

        assertThat(reactor.mvn("package").fails())
                .contains(
                        "two jars would have different bindings of demo",
                        "second: " + library.path("target"),
                        "version 2 and the second for 1",
                        "packagePrefix");
        String pom = app.read("pom.xml");
        app.edit("pom.xml", "</version></dependency>", "</version><scope>runtime</scope></dependency>");
        assertThat(reactor.mvn("package").fails()).contains("two jars would have different bindings of demo");
        app.write("pom.xml", pom);

        module(
                "library",
                "demo",
                "v1",
                "<packagePrefix>library.natives</packagePrefix>",
                "library.natives.demo.Demo.demo() + library.natives.NativePorts.version(\"demo\").get()");
        reactor.mvn("package").succeeds();
        assertThat(app.java(List.of(app.jar(), library.jar()), "app.Main").succeeds())
                .isEqualTo("112\n");
        assertThat(library.read("target/nativeports/usage/demo.md")).contains("library.natives.demo.Demo");
    }

    @Test
    void withTheRuntimeAsADependencyTheyShareAModulePath() throws Exception {
        String runtime = "dev.nativeports:nativeports-runtime:" + Checkout.PLUGIN_VERSION;
        Project library = module("library", "demo", "v1", "", "\"\" + nativeports.demo.Demo.demo()", runtime)
                .write(
                        "src/main/java/module-info.java",
                        "module library { requires transitive nativeports; exports library; exports nativeports.demo; }");
        Project app = module(
                        "app",
                        "other",
                        "v2",
                        "",
                        "library.Main.says() + nativeports.other.Other.other() + nativeports.NativePorts.isAvailable(\"demo\")",
                        "example:library:1",
                        runtime)
                .write("src/main/java/module-info.java", "module app { requires library; }");

        reactor.mvn("package").succeeds();

        Path runtimeJar =
                Checkout.ROOT.resolve("runtime/target/nativeports-runtime-" + Checkout.PLUGIN_VERSION + ".jar");
        String modules = Stream.of(app.jar(), library.jar(), runtimeJar, Checkout.javacppJar())
                .map(Path::toString)
                .collect(Collectors.joining(":"));
        String java = Checkout.JAVA_HOME.resolve("bin/java").toString();
        assertThat(Run.of(
                                folder,
                                java,
                                "-Dorg.bytedeco.javacpp.cachedir=extracted",
                                "-p",
                                modules,
                                "-m",
                                "app/app.Main")
                        .succeeds())
                .isEqualTo("12true\n");
    }

    @Test
    void whatBuildsOnAReusedPortFollowsItsJarOrRefusesIt() throws Exception {
        reactor.edit("ports/other/vcpkg.json", "}", ", \"dependencies\": [\"demo\"]}");
        Project library = module("library", "demo", "v1", "", "\"\"");
        Project app = module(
                "app",
                "other",
                "v1",
                "",
                "nativeports.demo.Demo.VERSION + \" \" + nativeports.other.Other.other()",
                "example:library:1");
        reactor.mvn("package").succeeds();
        Path old = Files.copy(app.jar(), folder.resolve("old.jar"));

        library.edit("pom.xml", "../v1", "../v2");
        app.edit("pom.xml", "../v1", "../v2");
        reactor.mvn("package").succeeds();

        assertThat(app.java(List.of(app.jar(), library.jar()), "app.Main").succeeds())
                .isEqualTo("2 2\n");
        Run stale = app.java(List.of(old, library.jar()), "app.Main");
        assertThat(stale.fails())
                .contains("it was built against another demo", library.jar().toString(), old.toString());
    }
}
