package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An unmodified CMake project, in a path with spaces, takes the libraries that the plugin chose. */
class CmakeIT {
    @TempDir
    Path temporary;

    private Path folder() {
        return temporary.resolve("a consumer é");
    }

    private String buildAndRun(Project project) throws Exception {
        String include = "-DCMAKE_PROJECT_INCLUDE=" + project.path("target/nativeports/cmake/nativeports.cmake");
        Run.of(folder(), "cmake", "-Werror=dev", "-S", ".", "-B", "build", include)
                .succeeds();
        Run.of(folder(), "cmake", "--build", "build", "--parallel", "2").succeeds();
        return Run.of(folder(), project.path("build/consumer").toString()).succeeds();
    }

    private String needed() throws Exception {
        return Run.of(folder(), "readelf", "--dynamic", "build/consumer").succeeds();
    }

    @Test
    @NeedsConda
    void sharedLibrariesFromTheSystemAndFromFallbacksLinkAndRun() throws Exception {
        Project project = Project.copyOf("projects/cmake-consumer", folder());
        project.mvn(
                        "nativeports:install",
                        "-Dnativeports.ports=hiredis>=1.0,libuv,ibverbs,nccl,mpi,opencl,gtest",
                        "-Dnativeports.sources=system,conda,apt",
                        "-Dnativeports.acceptLicenses=nvidia-cuda")
                .succeeds();

        assertThat(buildAndRun(project))
                .contains(
                        "hiredis 1.3 formats 14 bytes",
                        "libuv " + project.report("libuv").path("foundVersion").asText() + " runs 0",
                        "ibverbs rate 4",
                        "cuda says cudaSuccess",
                        "nccl matches its header",
                        "mpi matches its header",
                        "opencl refuses with -34");
        assertThat(needed()).contains("[libhiredis.so.1]", "[libuv.so.1]");
        assertThat(Run.of(folder(), project.path("build/consumer_test").toString())
                        .succeeds())
                .contains("[  PASSED  ] 1 test.");
    }

    @Test
    void staticLibrariesLinkAndRunAndADisabledPortIsSwitchedOff() throws Exception {
        Project project = Project.copyOf("projects/cmake-consumer", folder());
        project.mvn(
                        "nativeports:install",
                        "-Dnativeports.ports=hiredis,libuv,ibverbs>=999?",
                        "-Dnativeports.sources=system,build",
                        "-Dnativeports.triplet=x64-linux")
                .succeeds();

        assertThat(buildAndRun(project)).contains("formats 14 bytes", "runs 0").doesNotContain("ibverbs");
        assertThat(needed()).contains("libc.so").doesNotContain("hiredis", "libuv");
        assertThat(project.read("target/nativeports/usage/ibverbs.md")).contains("is disabled", "999");
    }

    @Test
    void aPortsFlagsReachCmakeAndPkgConfigForTheLanguagesThatTakeThem() throws Exception {
        String check = """
                enum kind { ONE };
                #if defined GONE || FORCED != 1 || (!defined __cplusplus && __STDC_VERSION__ != 199901L)
                #error a flag is missing
                #endif
                typedef char short_enums[sizeof(enum kind) == 1 ? 1 : -1];
                """;
        Project project = Project.empty(folder())
                .write("prefix/include/flagged.h", "")
                .write("prefix/include/a config.h", "#define FORCED 1\n")
                .write("ports/flagged/vcpkg.json", "{\"name\": \"flagged\", \"version\": \"1\"}")
                .write("ports/flagged/portfile.json", """
                        {"formatVersion": 1, "redistributable": true, "probe": {"header": "flagged.h", "definitions": ["GONE"],
                         "compileFlags": ["-include a config.h", "-include flagged.h", "-fshort-enums", "-UGONE", "-std=c99"]}}""")
                .write("one.c", check)
                .write("two.cpp", check)
                .write("CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.16)
                        project(both C CXX)
                        find_package(flagged REQUIRED)
                        add_library(both STATIC one.c two.cpp)
                        target_compile_options(both PRIVATE -Werror)
                        target_link_libraries(both flagged::flagged)
                        """);
        project.mvn(
                        "nativeports:install",
                        "-Dnativeports.ports=flagged",
                        "-Dnativeports.overlayPorts=ports",
                        "-Dnativeports.searchPaths=" + project.path("prefix"))
                .succeeds();

        Run.of(
                        folder(),
                        "cmake",
                        "-S",
                        ".",
                        "-B",
                        "build",
                        "-DCMAKE_PROJECT_INCLUDE=" + project.path("target/nativeports/cmake/nativeports.cmake"))
                .succeeds();
        assertThat(Run.of(folder(), "cmake", "--build", "build").succeeds()).contains("Built target both");
        project.shell(
                        "eval cc -c one.c \"$(PKG_CONFIG_PATH=target/nativeports/pkgconfig pkg-config --cflags flagged)\"")
                .succeeds();
    }
}
