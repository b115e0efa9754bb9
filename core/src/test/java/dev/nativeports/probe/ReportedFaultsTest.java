package dev.nativeports.probe;

import static dev.nativeports.probe.ProbeBench.MULTIARCH;
import static dev.nativeports.probe.ProbeBench.atLeast;
import static dev.nativeports.probe.ProbeBench.choice;
import static dev.nativeports.probe.ProbeBench.chosen;
import static dev.nativeports.probe.ProbeBench.macros;
import static dev.nativeports.probe.ProbeBench.ncclSource;
import static dev.nativeports.probe.ProbeBench.need;
import static dev.nativeports.probe.ProbeBench.needOn;
import static dev.nativeports.probe.ProbeBench.rejection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts on which users of other tools reported that the wrong library was found, or none. */
class ReportedFaultsTest extends OnProbeBench {
    @Test
    void aWheelWithNoUnversionedLinkIsLinkedByItsFullPath() throws IOException {
        String wheel = "venv/lib/python3.12/site-packages/nvidia/nccl";
        bench.ncclHeader(wheel + "/include", "2.18.3");
        Path file = NativeFiles.HOST.shared(
                bench.path(wheel + "/lib/libnccl.so.2"), "libnccl.so.2", ncclSource("2.18.3", "12.2"));

        Library library = chosen(bench.envPath("VIRTUAL_ENV", "venv").survey("nccl"));

        assertThat(library.version()).isEqualTo("2.18.3");
        assertThat(library.libraries()).containsExactly(new LibraryFile("nccl", file, file, "libnccl.so.2"));
    }

    @Test
    void condasCudaIsFoundBelowTargets() throws IOException {
        String tree = "env/targets/" + Triplet.host().gnuArchitecture() + "-linux";
        bench.cuda(tree, 12, 4);
        bench.program("env/bin/nvcc", "echo 'Cuda compilation tools, release 12.4, V12.4.131'");

        Library library = chosen(bench.envPath("PATH", "env/bin").survey("cuda"));

        assertThat(library.prefix()).isEqualTo(bench.path("env"));
        assertThat(library.includeDirs()).containsExactly(bench.path(tree + "/include"));
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void onArm64TheServerTreeIsSearched() throws IOException {
        bench.cuda("env/targets/x86_64-linux", 12, 4);
        bench.write("env/targets/sbsa-linux/include/cuda_runtime_api.h", "#define CUDART_VERSION 12060");
        NativeFiles.ARM64.shared(bench.path("env/targets/sbsa-linux/lib/libcudart.so.12"), "libcudart.so.12", "int f;");

        assertThat(chosen(bench.search("env").survey(needOn("arm64-linux-dynamic", "cuda")))
                        .version())
                .isEqualTo("12.6");
    }

    @Test
    void aHeaderAndALibraryOfTwoInstallsAreNeverMixed() throws IOException {
        Path header = bench.ncclHeader("cuda/include", "2.8.4");
        Path library = bench.ncclLibrary("usr/" + MULTIARCH, "2.11.4", "11.4");

        ProbeResult searched = bench.search("cuda").survey("nccl");
        ProbeResult forced = bench.envPath("NCCL_INCLUDE_DIR", "cuda/include")
                .envPath("NCCL_LIB_DIR", "usr/" + MULTIARCH)
                .survey("nccl");

        assertThat(searched.candidates())
                .extracting(candidate -> candidate.rejection() == null
                        ? null
                        : candidate.rejection().text())
                .satisfiesExactly(
                        reason -> assertThat(reason).contains(header + " (version 2.8.4) but no library"),
                        reason -> assertThat(reason).contains("runtime only", library + " (version 2.11.4)"));
        assertThat(rejection(forced)).contains(header + " has version 2.8.4", library + " has 2.11.4");
    }

    @ParameterizedTest
    @CsvSource({"2804,2.8.4", "20906,2.9.6", "21003,2.10.3"})
    void bothSchemesOfTheVersionCodeAreDecoded(int code, String version) throws IOException {
        bench.write("usr/include/nccl.h", "#define NCCL_VERSION_CODE " + code);
        bench.library("usr/lib/libnccl.so.2", "libnccl.so.2", "int f;");

        assertThat(chosen(bench.survey("nccl")).version()).isEqualTo(version);
    }

    @Test
    void aLibraryBuiltForAnotherMajorOfItsDependencyIsPassedOver() throws IOException {
        bench.cuda("usr/local/cuda", 11, 8);
        bench.nccl("wrong");
        bench.nccl("right", "2.15.5", "11.6");

        ProbeResult survey =
                bench.search("wrong", "right").prober().survey(need("nccl"), choice("cuda", bench.survey("cuda")));

        assertThat(survey.candidates().get(0).rejection().text())
                .contains("built for cuda 12.2", "the chosen cuda is 11.8");
        assertThat(chosen(survey).facts()).containsEntry("cuda", "11.6");
    }

    @Test
    void aLibraryWithNoHeaderIsRuntimeOnlyAndTheHintPinsItsPackage() throws IOException {
        bench.ncclLibrary("usr/" + MULTIARCH, "2.13.4", "11.7");
        Map<String, ChosenLibrary> cuda = Map.of("cuda", new ChosenLibrary("cuda", "11.7", null, List.of()));
        bench.write("var/lib/dpkg/status", "Package: libnccl2\nStatus: deinstall ok config-files\nVersion: 2.9.6-1\n");
        ProbeResult unpackaged = bench.prober().survey(need("nccl"), cuda);
        bench.write(
                "var/lib/dpkg/status",
                "Package: a\n\nPackage: libnccl2\nStatus: install ok installed\nVersion: 2.13.4-1+cuda11.7\n");
        ProbeResult packaged = bench.prober().survey(need("nccl"), cuda);

        assertThat(rejection(packaged)).startsWith("runtime only");
        assertThat(packaged.hints())
                .singleElement()
                .asString()
                .endsWith("apt-get install libnccl-dev=2.13.4-1+cuda11.7");
        assertThat(unpackaged.hints()).singleElement().asString().endsWith("'libnccl-dev=2.13.4-*+cuda11.7'");
        assertThat(bench.prober()
                        .survey(ProbeBench.atLeast("nccl", "2.20"), cuda)
                        .hints())
                .as("for a version that is too old")
                .isEmpty();
    }

    @Test
    void theDriverStubServesLinkingOnly() throws IOException {
        bench.cuda("usr/local/cuda", 12, 2);
        bench.write("usr/local/cuda/include/cuda.h", "");
        Path stub = bench.library("usr/local/cuda/lib/stubs/libcuda.so", "libcuda.so.1", "int cuInit;");
        bench.nccl("usr", "2.18.3", "12.2", stub.toString());
        bench.envPath("LD_LIBRARY_PATH", "usr/local/cuda/lib/stubs");

        ProbeResult cuda = bench.survey(need("cuda", "driver"));

        assertThat(chosen(cuda).libraries()).endsWith(new LibraryFile("cuda", stub, null, "libcuda.so.1"));
        assertThat(chosen(bench.survey("cuda")).libraries()).hasSize(1);
        assertThat(chosen(bench.prober().survey(need("nccl"), choice("cuda", cuda)))
                        .runtimeClosure())
                .isEmpty();
        assertThat(rejection(bench.survey("nccl"))).contains("it needs libcuda.so.1, which was not found");
    }

    @Test
    void aLibraryThatLoadsItsDependencysDriverServesAMachineWithNone() throws IOException {
        bench.cuda("usr/local/cuda", 12, 2);
        Path driver = bench.library("elsewhere/libcuda.so", "libcuda.so.1", "int cuInit;");
        bench.nccl("usr", "2.18.3", "12.2", driver.toString());

        ProbeResult nccl = bench.prober().survey(need("nccl"), choice("cuda", bench.survey("cuda")));

        assertThat(chosen(nccl).version()).isEqualTo("2.18.3");
    }

    @Test
    void theHpcSdksSiblingTreesArePairedByVersion() throws IOException {
        String sdk = "sdk/24.5";
        bench.cuda(sdk + "/cuda/11.8", 11, 8);
        bench.cuda(sdk + "/cuda/12.4", 12, 4);
        bench.nccl(sdk + "/comm_libs/11.8/nccl", "2.15.5", "11.6");
        bench.nccl(sdk + "/comm_libs/12.4/nccl");
        bench.link(sdk + "/comm_libs/nccl", "12.4/nccl");
        bench.program(sdk + "/compilers/bin/nvcc", "");

        ProbeResult newest = bench.envPath("PATH", sdk + "/compilers/bin").survey("cuda");
        ProbeResult older = bench.envPath("CUDA_HOME", sdk + "/cuda/11.8").survey("cuda");

        assertThat(chosen(bench.prober().survey(need("nccl"), choice("cuda", newest)))
                        .prefix())
                .isEqualTo(bench.path(sdk + "/comm_libs/12.4/nccl"));
        assertThat(chosen(bench.prober().survey(need("nccl"), choice("cuda", older)))
                        .prefix())
                .isEqualTo(bench.path(sdk + "/comm_libs/11.8/nccl"));
    }

    @Test
    void aCompilerOfOneVersionWithHeadersOfAnotherIsNoInstall() throws IOException {
        bench.cuda("x/cuda/11.8", 11, 8);
        bench.cuda("x/cuda/12.0", 12, 0);
        bench.program("x/cuda/11.8/bin/nvcc", "echo 'Cuda compilation tools, release 11.8, V11.8.89'");
        bench.link("x/cuda/bin", "11.8/bin");
        bench.link("x/cuda/include", "12.0/include");
        bench.link("x/cuda/lib", "12.0/lib");

        assertThat(chosen(bench.envPath("PATH", "x/cuda/bin").survey("cuda")).prefix())
                .isEqualTo(bench.path("x/cuda/11.8"));
        assertThat(rejection(bench.envPath("CUDA_HOME", "x/cuda").survey("cuda")))
                .contains("has version 12.0", "nvcc has 11.8");
    }

    @Test
    void theToolkitsVersionComesFromItsHeaderAlone() throws IOException {
        bench.write("usr/local/cuda/include/cuda_runtime_api.h", "#define CUDART_VERSION  11080\n");
        bench.write("usr/local/cuda/version.txt", "CUDA Version 9.0");
        assertThat(rejection(bench.survey("cuda"))).contains("(version 11.8) but no library");

        bench.library("usr/local/cuda/lib64/libcudart.so.11.0", "libcudart.so.11.0", "int cudaMalloc;");
        assertThat(chosen(bench.survey("cuda")).version()).isEqualTo("11.8");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void anArchiveForAnotherProcessorIsCalledSo() throws IOException {
        bench.ncclHeader("usr/include", "2.18.3");
        NativeFiles.ARM64.archive(bench.path("usr/lib/libnccl_static.a"), "int f;");

        assertThat(rejection(bench.survey("nccl")))
                .contains("libnccl_static.a has the wrong architecture: arm64, not x64");
        assertThat(rejection(bench.env("USE_STATIC_NCCL", "1").survey("nccl"))).contains("wrong architecture");
    }

    @Test
    void aPkgConfigFileIsOnlyAHintAndBothIncludeStylesAreExported() throws IOException {
        bench.hiredisHeader("opt/h/include", "1.2.0");
        bench.library("opt/h/lib64/libhiredis.so.1.1.0", "libhiredis.so.1.1.0", "int f;");
        bench.write(
                "pc/hiredis.pc",
                "prefix=" + bench.path("opt/h")
                        + "\nVersion: 0.9\nLibs: -L${prefix}/lib -lhiredis\nCflags: -I${prefix}/include/hiredis -D_FILE_OFFSET_BITS=64\n");

        Library library = chosen(bench.envPath("PKG_CONFIG_PATH", "pc").survey("hiredis"));

        assertThat(library.version()).isEqualTo("1.2.0");
        assertThat(library.libraries().get(0).link()).isEqualTo(bench.path("opt/h/lib64/libhiredis.so"));
        assertThat(library.includeDirs())
                .containsExactly(bench.path("opt/h/include"), bench.path("opt/h/include/hiredis"));
        assertThat(library.definitions()).containsExactly("_FILE_OFFSET_BITS=64");
    }

    @Test
    void anInstallWithNoPkgConfigFileWorksWithAnUnknownVersion() throws IOException {
        bench.write("usr/include/infiniband/verbs.h", "");
        NativeFiles.HOST.shared(bench.path("usr/lib/libibverbs.so"), "libibverbs.so.1", "int f;");

        assertThat(chosen(bench.survey("ibverbs")).version()).isNull();
        assertThat(rejection(bench.survey(atLeast("ibverbs", "20"))))
                .isEqualTo("its version is unknown, so it cannot meet the minimum 20");
    }

    @Test
    void aLibraryThatLoadsTheSystemsPluginsIsTakenFromTheSystemAndNotBundled() throws IOException {
        bench.write("usr/include/infiniband/verbs.h", "");
        bench.write("etc/libibverbs.d/absent.driver", "driver absent");
        bench.library("usr/lib/libibverbs.so.1.8.28.0", "libibverbs.so.1", "int f;");

        assertThat(chosen(bench.survey("ibverbs")).version()).isEqualTo("28.0");
        assertThat(need("ibverbs").portfile().bundle()).isFalse();
    }

    @Test
    void plausibleButWrongVariablesAreListedWithThePlacesTried() throws IOException {
        bench.nccl("n");

        ProbeResult survey = bench.envPath("NCCL_INCLUDE_DIR", "n")
                .envPath("NCCL_LIBRARY", "n/lib")
                .survey("nccl");

        assertThat(rejection(survey)).isEqualTo("it has no nccl.h");
        assertThat(survey.variables())
                .map(ProbeResult.Variable::toString)
                .contains("NCCL_ROOT", "NCCL_INCLUDE_DIR=" + bench.path("n"), "NCCL_LIBRARY=" + bench.path("n/lib"));
        assertThat(survey.places()).containsExactly(bench.path("n"));
        assertThat(survey.hints()).containsExactly("did you mean NCCL_INCLUDE_DIR=" + bench.path("n/include") + "?");
    }

    @Test
    void aBrokenWrapperIsNeverRunAndHidesNothing() throws IOException {
        bench.program("conda/bin/mpicc", "touch \"$0.ran\"; exit 1");
        bench.write("conda/include/mpi.h", macros("4.0", "MPI_VERSION", "MPI_SUBVERSION"));
        bench.write("usr/include/mpi.h", macros("3.1", "MPI_VERSION", "MPI_SUBVERSION"));
        bench.library("usr/lib/libmpi.so.40", "libmpi.so.40", "int f;");

        ProbeResult survey = bench.envPath("PATH", "conda/bin").survey("mpi");

        assertThat(survey.candidates())
                .extracting(Candidate::via)
                .containsExactly("mpicc on the PATH", "the system's folders");
        assertThat(chosen(survey).version()).isEqualTo("3.1");
        assertThat(bench.path("conda/bin/mpicc.ran")).doesNotExist();
    }

    @Test
    void aFeatureThatTheInstallLacksIsNotDropped() throws IOException {
        bench.cuda("usr/local/cuda", 12, 2);
        assertThat(rejection(bench.survey(need("cuda", "driver"))))
                .isEqualTo("it lacks the feature driver: it has no cuda.h");

        bench.write("usr/local/cuda/include/cuda.h", "");
        assertThat(rejection(bench.survey(need("cuda", "driver")))).contains("no stubs/libcuda.so");

        bench.library("usr/lib/libcuda.so.1", "libcuda.so.1", "int cuInit;");
        assertThat(chosen(bench.survey(need("cuda", "driver")))
                        .libraries()
                        .get(1)
                        .isStub())
                .isTrue();
    }
}
