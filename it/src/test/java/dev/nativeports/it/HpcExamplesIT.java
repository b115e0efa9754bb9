package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.testing.Matrix;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HpcExamplesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"system, 44.0", "conda, 65.0"})
    void ibverbsRuns(String source, String version) throws Exception {
        Matrix.fullOnlyIf(source.equals("conda"));
        Checkout.assumeSource(source);
        Project project = Project.copyOf("examples/ibverbs", folder);

        project.mvn("package", "-Dnativeports.sources=" + source).succeeds();

        assertThat(project.java("example.Main").succeeds())
                .contains("rdma-core " + version, "has 4 times the base rate", " RDMA devices");
    }

    @Test
    @NeedsConda
    void cublasNvrtcAndNcclTakeOneStreamAndAKernelCompilesWithNoGpu() throws Exception {
        Matrix.fullOnly();
        Project project = Project.copyOf("examples/matrices", folder).env("CUDA_VISIBLE_DEVICES", "-1");

        project.mvn("package", "-Dnativeports.sources=conda", "-Dnativeports.acceptLicenses=nvidia-cuda")
                .succeeds();

        assertThat(project.java("example.Main").succeeds())
                .containsPattern("cublas 13[.].*libcublasLt")
                .containsPattern("NVRTC made [1-9][0-9]+ bytes")
                .contains("No GPU, so nothing was computed");
    }

    @Test
    @NeedsConda
    void cudaIsInstalledOnlyOnceItsLicenceIsAcceptedAndNcclLoadsBesideIt() throws Exception {
        Project project = Project.copyOf("examples/gpu", folder).env("CUDA_VISIBLE_DEVICES", "-1");

        String refusal = project.mvn("package", "-Dnativeports.sources=conda").fails();

        assertThat(refusal).contains("-Dnativeports.acceptLicenses=nvidia-cuda");
        assertThat(project.report().at("/error/kind").asText()).isEqualTo("license-not-accepted");

        project.mvn("package", "-Dnativeports.sources=conda", "-Dnativeports.acceptLicenses=nvidia-cuda")
                .succeeds();

        assertThat(project.java("example.Main").succeeds())
                .contains("cudaRuntimeGetVersion 13000", "ncclGetVersion 22903", "No GPU, so nothing was computed");
        try (java.util.jar.JarFile jar = new java.util.jar.JarFile(project.jar().toFile())) {
            assertThat(jar.stream().map(entry -> entry.getName()))
                    .contains("example/NcclCollective.class")
                    .noneMatch(name -> name.contains("libcudart") || name.contains("libnccl.so"));
        }

        String log = project.mvn(
                        "package",
                        "-Dnativeports.sources=conda",
                        "-Dnativeports.acceptLicenses=nvidia-cuda",
                        "-Dnativeports.without=nccl")
                .succeeds();

        assertThat(log).contains("nccl: disabled").doesNotContain("[WARNING] nccl");
        assertThat(project.java("example.Main").succeeds())
                .contains("cudaRuntimeGetVersion 13000", "NCCL is not available");
    }
}
