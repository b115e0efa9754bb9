package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.BareRoot;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a machine has in its own way: compilers, triplets and static libraries. */
class MachineSettingsIT {
    @TempDir
    Path folder;

    private static String main(String body, String... classes) {
        return Stream.of(classes)
                        .map(name -> "import static nativeports." + name + ".*;\n")
                        .collect(Collectors.joining())
                + "public class Main { public static void main(String[] a) { " + body + " } }";
    }

    private static void port(Project project, String name, String dependencies, String probe) throws IOException {
        project.write(
                        "ports/" + name + "/vcpkg.json",
                        "{'name': '%s', 'version': '1', 'dependencies': [%s]}"
                                .formatted(name, dependencies)
                                .replace('\'', '"'))
                .write(
                        "ports/" + name + "/portfile.json",
                        "{'formatVersion': 1, 'probe': {%s}, 'bindings': {}}"
                                .formatted(probe)
                                .replace('\'', '"'));
    }

    @Test
    void aSlowStepIsNamedEvenInBatchMode() throws Exception {
        Project project = Project.withPorts(folder.resolve("app"), "zlib")
                .cache(folder.resolve("cache"))
                .write("slow-cc", "#!/bin/sh\ncase \"$*\" in *glue.c) sleep 7 ;; esac\nexec gcc \"$@\"\n");
        assertThat(project.path("slow-cc").toFile().setExecutable(true)).isTrue();

        Run build = project.env("CC", project.path("slow-cc").toString()).mvn("generate-sources");

        build.succeeds();
        assertThat(build.timedOutput()).containsPattern("still working after \\d+ s: making the bindings of zlib");
    }

    @Test
    void twoPortsShareOneCopyOfAStaticLibraryThatWasCompiledForPrograms() throws Exception {
        Project project = Project.configured(
                        folder.resolve("app"),
                        "<ports>left,right,zlib</ports><triplet>x64-linux</triplet><overlayPorts>ports</overlayPorts><searchPaths>prefix</searchPaths><sources>system</sources>")
                .write("prefix/include/base.h", "int base_next(void);")
                .write(
                        "base.c",
                        "#include <stdio.h>\nint count;\nint base_next(void) { fputs(\"counting \", stdout); fflush(stdout); return ++count; }")
                .write(
                        "src/main/java/Main.java",
                        main(
                                "System.out.println(left_next() + \" \" + right_next() + \" \" + base_next() + \" \" + compressBound(1000));",
                                "left.Left",
                                "right.Right",
                                "base.Base",
                                "zlib.Zlib"));
        port(project, "base", "", "'header': 'base.h', 'libraries': ['base']");
        for (String name : List.of("left", "right")) {
            project.write("prefix/include/" + name + ".h", "int " + name + "_next(void);")
                    .write(
                            name + ".c",
                            "#include <stdio.h>\n#include <base.h>\nint " + name
                                    + "_next(void) { fflush(stderr); return base_next(); }");
            port(project, name, "'base'", "'header': '%1$s.h', 'libraries': ['%1$s']".formatted(name));
        }
        project.shell(
                        "mkdir prefix/lib; for n in base left right; do gcc -c -O2 -fPIE -fvisibility=hidden -Iprefix/include $n.c; ar rcs prefix/lib/lib$n.a $n.o; done")
                .succeeds();

        assertThat(project.mvn("package").succeeds()).contains("from system: /usr/lib/x86_64-linux-gnu/libz.a");

        assertThat(new BareRoot(folder.resolve("root"))
                        .java(project.jar(), "Main")
                        .succeeds())
                .contains("counting counting counting 1 2 3 1013");
    }

    @Test
    void clangAloneCompilesForATripletWhoseScriptSaysOtherThanItsName() throws Exception {
        Project project = Project.configured(folder, "<ports>zlib</ports><triplet>x64-linux-acme</triplet>")
                .env("CXX", "clang++")
                .write("vcpkg-configuration.json", "{\"overlay-triplets\": [\"triplets\"]}")
                .write(
                        "triplets/x64-linux-acme.cmake",
                        "set(VCPKG_TARGET_ARCHITECTURE x64)\nset(VCPKG_CMAKE_SYSTEM_NAME Linux)\nset(VCPKG_LIBRARY_LINKAGE dynamic)\n")
                .write("src/main/java/Main.java", main("System.out.println(compressBound(1000));", "zlib.Zlib"));

        assertThat(project.mvn("package", "nativeports:doctor").succeeds())
                .contains("libz.so")
                .containsPattern(" C +.*clang version");

        assertThat(project.java("Main").succeeds()).contains("1013");
    }

    @Test
    void aptWritesNothingOutsideTheCache() throws Exception {
        Project project = Project.withPorts(folder, "libuv").cache(folder.resolve("cache"));
        String theirs = Stream.of("Log", "Cache")
                .map(name -> "Dir::" + name + " \"" + folder.resolve("theirs") + "\";\n")
                .collect(Collectors.joining());
        project.write("apt.conf", theirs)
                .write("theirs/.keep", "")
                .env("APT_CONFIG", project.path("apt.conf").toString());

        project.mvn("nativeports:sbom", "-Dnativeports.sources=apt").succeeds();

        assertThat(project.path("theirs").toFile().list()).containsExactly(".keep");
        assertThat(project.read("target/nativeports-sbom.cdx.json"))
                .containsPattern("pkg:deb/debian/libuv1-dev@[^\"]*upstream=libuv1\"");
    }
}
