package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** conda's nvcc, on a machine with no GPU. */
@NeedsConda
class CudaCompilerIT {
    private static final String CONDA = "-Dnativeports.sources=conda";
    private static final String ACCEPT = "-Dnativeports.acceptLicenses=nvidia-cuda";
    private static final String CMAKE = """
            cmake_minimum_required(VERSION 3.18)
            project(kernels CXX CUDA)
            find_package(nccl REQUIRED)
            add_library(kernels SHARED kernels.cu)
            target_link_libraries(kernels nccl::nccl)
            """;

    @TempDir
    Path temporary;

    private Project example() throws IOException {
        return Project.copyOf("examples/kernel", temporary.resolve("my app")).env("CUDA_VISIBLE_DEVICES", "-1");
    }

    private static void buildsAndLoads(Project project) throws Exception {
        project.mvn("package", CONDA, ACCEPT).succeeds();
        assertThat(project.java("example.Main").succeeds())
                .containsPattern("No GPU, so the kernel answers cudaError(NoDevice|InsufficientDriver)");
    }

    @Test
    void aFolderOfKernelsIsBuiltWithNoBuildFileAndWithCmake() throws Exception {
        Project project = example();

        buildsAndLoads(project);
        assertThat(project.report("kernels").path("dependencies").toString()).contains("cuda", "nccl");

        buildsAndLoads(project.write("src/main/kernels/CMakeLists.txt", CMAKE));
    }

    @Test
    void cmakeCompilesWithTheChosenToolkitOrRefuses() throws Exception {
        Project project = example()
                .write("src/main/kernels/CMakeLists.txt", CMAKE)
                .write("src/main/kernels/CMakePresets.json", """
                        {"version": 4, "include": ["../../../target/nativeports/CMakePresets.json"]}""");
        project.mvn("nativeports:install", "-Dnativeports.ports=cuda[nvcc]=13", CONDA, ACCEPT)
                .succeeds();
        String other = project.shell(". target/nativeports/env.sh; printf %s \"$CUDACXX\"")
                .succeeds();
        project.mvn("nativeports:install", "-Dnativeports.ports=cuda[nvcc]=12", CONDA, ACCEPT)
                .succeeds();
        project.edit("src/main/kernels/CMakeLists.txt", "nccl::nccl", "CUDA::cudart")
                .edit("src/main/kernels/CMakeLists.txt", "(nccl ", "(CUDAToolkit ")
                .write(
                        "src/main/kernels/kernels.cu",
                        "__global__ void nothing() {}\nvoid launch() { nothing<<<1, 1>>>(); }\n")
                .env("CUDACXX", other);

        assertThat(project.shell(
                                "cmake -S src/main/kernels -B wrong \"-DCMAKE_PROJECT_INCLUDE=$PWD/target/nativeports/cmake/nativeports.cmake\"")
                        .fails())
                .containsIgnoringWhitespaces(
                        "is of version 13.0.88, but nativeports chose cuda 12.9", "the preset nativeports");
        assertThat(project.shell(
                                "cd src/main/kernels; cmake --preset nativeports; cmake --build build; readelf -d build/libkernels.so")
                        .succeeds())
                .contains("The CUDA compiler identification is NVIDIA 12.9", "[libcudart.so.12]")
                .doesNotContain("CMake Warning");
    }

    @Test
    void kernelsWithNoCompilerAmongThePortsAreRefused() throws Exception {
        Project project = example();

        assertThat(project.mvn("package", "-Dnativeports.ports=folder:src/main/kernels")
                        .fails())
                .contains("no port of the project can compile some of its files", "add <port>cuda[nvcc]</port>");
    }
}
