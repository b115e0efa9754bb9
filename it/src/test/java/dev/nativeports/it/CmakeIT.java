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
}
