package dev.nativeports.probe;

import static dev.nativeports.probe.ProbeBench.MULTIARCH;
import static dev.nativeports.probe.ProbeBench.atLeast;
import static dev.nativeports.probe.ProbeBench.choice;
import static dev.nativeports.probe.ProbeBench.chosen;
import static dev.nativeports.probe.ProbeBench.macros;
import static dev.nativeports.probe.ProbeBench.need;
import static dev.nativeports.probe.ProbeBench.rejection;
import static dev.nativeports.probe.ProbeBench.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each port's probe section, on the distribution's real package or else on a tree laid out as upstream installs it. */
@NotQuick("it needs the libraries in it/packages.txt")
class PortsTest extends OnProbeBench {
    @ParameterizedTest
    @CsvSource({"hiredis,libhiredis-dev", "libuv,libuv1-dev", "ibverbs,libibverbs-dev", "gtest,libgtest-dev"})
    void theVersionIsThatOfTheInstalledPackage(String port, String debianPackage) {
        Commands commands = Fixtures.commands();
        String version = commands.check(
                        Command.of("dpkg-query", "-W", "-f=${Version}", debianPackage), "find " + debianPackage)
                .out();

        assertThat(version).startsWith(installed(need(port)).version() + "-");
    }

    @Test
    void theStandardsVersionAndTheImplementationsAreKeptApart() {
        Library library = installed(need("mpi", "openmpi"));

        assertThat(library.version()).isEqualTo("3.1");
        assertThat(library.facts()).containsEntry("implementation", "openmpi");
        assertThat(library.facts().get("implementationVersion")).matches("[45][.][0-9]+[.][0-9]+");
    }

    @Test
    void theUserChoosesBetweenImplementationsThatShareAPrefix() throws IOException {
        String lib = "usr/" + MULTIARCH;
        bench.write(
                lib + "/openmpi/include/mpi.h",
                macros(
                        "3.1.4.1.4",
                        "MPI_VERSION",
                        "MPI_SUBVERSION",
                        "OMPI_MAJOR_VERSION",
                        "OMPI_MINOR_VERSION",
                        "OMPI_RELEASE_VERSION"));
        bench.write(
                "usr/include/mpich/mpi.h",
                macros("4.0", "MPI_VERSION", "MPI_SUBVERSION") + "#define MPICH_VERSION \"4.0.2\"\n");
        bench.library(lib + "/libmpi.so.40", "libmpi.so.40", "int ompi_mpi_comm_world;");
        bench.library(lib + "/libmpich.so.12", "libmpich.so.12", "int MPIR_Dup_fn;");
        bench.write(lib + "/pkgconfig/ompi-c.pc", "Cflags: -I/" + lib + "/openmpi/include");
        bench.write(lib + "/pkgconfig/mpich.pc", "Cflags: -I/usr/include/mpich");

        ProbeResult mpich = bench.survey(need("mpi", "mpich"));

        assertThat(mpich.candidates().get(0).rejection().text())
                .isEqualTo("its implementation is openmpi, but the feature mpich needs mpich");
        assertThat(chosen(mpich).libraries().get(0).soname()).isEqualTo("libmpich.so.12");
        assertThat(chosen(mpich).includeDirs()).containsExactly(bench.path("usr/include/mpich"));
        assertThat(chosen(mpich).facts()).containsEntry("implementationVersion", "4.0.2");
        assertThat(chosen(bench.survey("mpi")).facts()).containsEntry("implementation", "openmpi");
        assertThat(chosen(bench.survey(atLeast("mpi", "4.0"))).facts()).containsEntry("implementation", "mpich");
    }

    @Test
    void aHeaderInOneBuildsSubfolderIsPairedWithThatBuildsLibrary() throws IOException {
        String source = "const char *config = \"OpenBLAS %s DYNAMIC_ARCH\";";
        bench.write("usr/include/openblas-pthread/openblas_config.h", "");
        bench.library("usr/lib/libopenblas.so", "libopenblas.so.0", source.formatted("0.3.9"));
        bench.library("usr/lib/openblas-pthread/libopenblas.so", "libopenblas.so.0", source.formatted("0.3.21"));

        assertThat(chosen(bench.survey("openblas")).version()).isEqualTo("0.3.21");
    }

    @ParameterizedTest
    @CsvSource({
        "sdk/24.5/cuda/12.4, sdk/24.5/math_libs/12.4",
        "site/nvidia/cuda_runtime, site/nvidia/cublas",
        "cuda, cuda"
    })
    void cublasIsFoundBesideTheChosenCuda(String toolkit, String prefix) throws IOException {
        bench.cuda(toolkit, 12, 4);
        bench.write(prefix + "/include/cublas_v2.h", "");
        bench.write(
                prefix + "/include/cublas_api.h",
                macros("12.4.5", "CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR", "CUBLAS_VER_PATCH"));
        bench.library(prefix + "/lib/libcublas.so.12", "libcublas.so.12", "int cublasCreate_v2;");
        bench.library(prefix + "/lib/libcublasLt.so.12", "libcublasLt.so.12", "int cublasLtCreate;");
        ProbeResult cuda = bench.envPath("CUDA_HOME", toolkit).survey("cuda");

        Library cublas = chosen(bench.prober().survey(need("cublas"), choice("cuda", cuda)));

        assertThat(cublas.prefix()).isEqualTo(bench.path(prefix));
        assertThat(cublas.version()).isEqualTo("12.4.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cublas | cublas_v2.h | cublas,cublasLt
            cufft  | cufft.h     | cufft
            nvrtc  | nvrtc.h     | nvrtc
            """)
    void aLibraryOfAnotherToolkitIsRejected(String port, String header, String libraries) throws IOException {
        bench.cuda("cuda", 13, 0);
        bench.write("usr/include/" + header, "");
        bench.write(
                "usr/include/cublas_api.h",
                macros("12.9.1", "CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR", "CUBLAS_VER_PATCH"));
        for (String name : libraries.split(",", -1)) {
            String soname = "lib" + name + ".so." + (port.equals("cufft") ? 11 : 12);
            bench.library("usr/lib/" + soname, soname, "const char *helper = \"libnvrtc-builtins.so.12.9\";");
        }
        ProbeResult cuda = bench.envPath("CUDA_HOME", "cuda").survey("cuda");

        assertThat(rejection(bench.prober().survey(need(port), choice("cuda", cuda))))
                .contains("built for cuda 12");
    }

    @Test
    void hipExportsTheDefinitionWithoutWhichItsHeaderDoesNotCompile() throws IOException {
        Library library = installed(need("hip"));
        Commands commands = Fixtures.commands();
        List<String> compile = new ArrayList<>(List.of(
                "g++",
                "-fsyntax-only",
                bench.write("use.cpp", "#include <hip/hip_runtime_api.h>\n").toString()));
        library.includeDirs().forEach(dir -> compile.add("-I" + dir));

        assertThat(commands.run(Command.of(compile)).ok()).isFalse();
        library.definitions().forEach(definition -> compile.add("-D" + definition));
        assertThat(commands.run(Command.of(compile)).ok()).isTrue();
        assertThat(library.definitions()).contains("__HIP_PLATFORM_AMD__");
    }

    @Test
    void openClsVersionIsTheLevelOfItsLoader() throws IOException {
        bench.write("usr/include/CL/cl.h", "#define CL_VERSION_3_0 1");
        bench.library(
                "usr/lib/libOpenCL.so.1", "libOpenCL.so.1", "int clGetPlatformIDs, clCreateSubBuffer, clCreateImage;");

        assertThat(chosen(bench.survey("opencl")).version()).isEqualTo("1.2");
        assertThat(installed(need("opencl")).version()).isEqualTo("3.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"include/rccl", "include"})
    void rcclIsFoundBesideHipWithItsHeaderInEitherPlace(String folder) throws IOException {
        String rocm = "opt/rocm-6.2.0/";
        bench.write(rocm + "include/hip/hip_runtime_api.h", "");
        bench.write(
                rocm + "include/hip/hip_version.h",
                macros("6.2.41133", "HIP_VERSION_MAJOR", "HIP_VERSION_MINOR", "HIP_VERSION_PATCH"));
        bench.write(rocm + ".info/version", "6.2.0-66\n");
        Path runtime = bench.library(rocm + "lib/libamdhip64.so.6.2.60200", "libamdhip64.so.6", "int f;");
        bench.write(rocm + folder + "/rccl.h", macros("2.20.5", "NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"));
        bench.library(rocm + "lib/librccl.so.1.0.60200", "librccl.so.1", "int ncclSend;", runtime.toString());

        ProbeResult hip = bench.survey("hip");
        Library rccl = chosen(bench.prober().survey(need("rccl"), choice("hip", hip)));

        assertThat(chosen(hip).facts()).containsEntry("rocm", "6.2.0");
        assertThat(rccl.version()).isEqualTo("2.20.5");
        assertThat(rccl.includeDirs()).contains(bench.path(rocm + folder), bench.path(rocm + "include"));
        assertThat(rccl.capabilities()).containsEntry("sendRecv", true).containsEntry("commRegister", false);
    }

    @Test
    void clBlasStatesItsVersionInAHeaderThatItDoesNotInclude() throws IOException {
        bench.write("c/include/clBLAS.h", "");
        bench.write(
                "c/include/clBLAS.version.h",
                macros("2.12.0", "clblasVersionMajor", "clblasVersionMinor", "clblasVersionPatch"));
        bench.library("c/lib64/libclBLAS.so.2.12.0", "libclBLAS.so.2", "int f;");

        assertThat(chosen(bench.envPath("CLBLAS_ROOT", "c").survey("clblas")).version())
                .isEqualTo("2.12.0");
    }

    @Test
    void debiansStaticLibuvCannotGoIntoAJniLibrary() {
        assertThat(rejection(real(with(need("libuv"), Linkage.STATIC, Path.of("/usr")))))
                .contains("is not position-independent");
    }

    private Library installed(LibraryNeed need) {
        ProbeResult survey = real(with(need, null, Path.of("/usr")));
        assertThat(survey.candidates())
                .as("install %s", need.portfile().packages().get("apt"))
                .anyMatch(candidate -> candidate.usable().isPresent());
        return chosen(survey);
    }

    private ProbeResult real(LibraryNeed need) {
        return new TestBuild(bench.path("cache").getParent())
                .wiring()
                .parts()
                .prober()
                .survey(need, Map.of());
    }
}
