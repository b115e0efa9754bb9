package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build skips its work while nothing has changed, so each kind of change must end that. */
class ChangesIT {
    @TempDir
    Path folder;

    private Project project;

    @Test
    void theNextBuildNoticesAHeaderALibraryAVariableANewCopyAndTheCompiler() throws Exception {
        project = Project.configured(
                        folder,
                        "<ports>demo</ports><overlayPorts>ports</overlayPorts><searchPaths>first,second</searchPaths>")
                .write("ports/demo/vcpkg.json", "{\"name\": \"demo\", \"version\": \"1\", \"license\": \"MIT\"}")
                .write("ports/demo/portfile.json", """
                        {"formatVersion": 1, "probe": {"header": "demo.h", "libraries": ["demo"]}, "bindings": {}}
                        """)
                .write("src/main/java/Main.java", """
                        import static nativeports.demo.Demo.*;
                        public class Main {
                            public static void main(String[] args) {
                                System.out.print(DEMO_LIMIT + " " + demo_value());
                            }
                        }
                        """);
        install("second", 1, "int demo_value(void) { return 2; }");
        assertThat(buildAndRun()).isEqualTo("1 2");
        assertThat(project.mvn("generate-sources", TinyProject.DEBUG).succeeds())
                .contains("nothing has changed");

        project.edit("second/include/demo_limit.h", "1", "3");
        assertThat(buildAndRun()).isEqualTo("3 2");

        assertThat(functions()).isEqualTo(1);
        compile("second", "int demo_value(void) { return 4; } void demo_later(void) {}");
        project.mvn("generate-sources").succeeds();
        assertThat(functions()).isEqualTo(2);

        install("first", 5, "int demo_value(void) { return 6; }");
        assertThat(buildAndRun()).isEqualTo("5 6");

        project.env("DEMO_ROOT", project.path("second").toString());
        assertThat(buildAndRun()).isEqualTo("3 4");

        assertThat(project.write("c++", "#!/bin/sh\necho another compiler >&2\nexit 1\n")
                        .path("c++")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        assertThat(project.env("CXX", project.path("c++").toString())
                        .mvn("generate-sources")
                        .fails())
                .contains("another compiler");
    }

    private void install(String prefix, int limit, String code) throws Exception {
        project.write(
                        prefix + "/include/demo.h",
                        "#include \"demo_limit.h\"\nint demo_value(void);\nvoid demo_later(void);\n")
                .write(prefix + "/include/demo_limit.h", "#define DEMO_LIMIT " + limit + "\n");
        compile(prefix, code);
    }

    private void compile(String prefix, String code) throws Exception {
        project.write(prefix + "/lib/demo.c", code);
        Run.of(
                        project.path(prefix + "/lib"),
                        "gcc",
                        "-shared",
                        "-fPIC",
                        "-Wl,-soname,libdemo.so",
                        "-o",
                        "libdemo.so",
                        "demo.c")
                .succeeds();
    }

    private String buildAndRun() throws Exception {
        project.mvn("package").succeeds();
        return project.java("Main").succeeds();
    }

    private int functions() throws IOException {
        return project.report("demo").at("/bindings/functions").asInt();
    }
}
