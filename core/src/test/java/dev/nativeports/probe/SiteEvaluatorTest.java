package dev.nativeports.probe;

import static dev.nativeports.probe.ProbeBench.atLeast;
import static dev.nativeports.probe.ProbeBench.choice;
import static dev.nativeports.probe.ProbeBench.chosen;
import static dev.nativeports.probe.ProbeBench.ncclSource;
import static dev.nativeports.probe.ProbeBench.need;
import static dev.nativeports.probe.ProbeBench.rejection;
import static dev.nativeports.probe.ProbeBench.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteEvaluatorTest extends OnProbeBench {
    @Test
    void anOldCopyIsRejectedAndTheSearchGoesOn() throws IOException {
        bench.nccl("old", "2.3.7", "12.2");
        bench.nccl("usr", "2.4.6", "12.2");

        ProbeResult survey = bench.search("old").survey(atLeast("nccl", "2.4.6.1"));

        assertThat(survey.candidates().get(0).rejection().text())
                .isEqualTo("version 2.3.7 is older than the minimum 2.4.6.1");
        assertThat(chosen(survey).version()).isEqualTo("2.4.6");
    }

    @Test
    void aPinIsEnforcedWithoutItsPackageRevision() throws IOException {
        bench.nccl("usr");

        assertThat(chosen(bench.env("NCCL_VERSION", "2.18.3-1").survey("nccl")).version())
                .isEqualTo("2.18.3");
        assertThat(rejection(bench.env("NCCL_VERSION", "2.17").survey("nccl")))
                .isEqualTo("its version is 2.18.3, but NCCL_VERSION=2.17 pins it");
        assertThatThrownBy(() -> bench.env("NCCL_VERSION", "latest").survey("nccl"))
                .hasMessageContaining("NCCL_VERSION=latest is not a version");
    }

    @Test
    void aFileNameGivesAVersionButASonameDoesNot() throws IOException {
        bench.write("old/include/nccl.h", "/* #define NCCL_MAJOR 9 */");
        bench.library("old/lib/libnccl.so.1.3.4", "libnccl.so.1", "int f;");
        bench.write("usr/include/nccl.h", "");
        bench.library("usr/lib/libnccl.so.2", "libnccl.so.2", "int f;");

        assertThat(bench.search("old").survey("nccl").candidates())
                .extracting(candidate -> candidate.rejection() == null
                        ? null
                        : candidate.rejection().text())
                .containsExactly(
                        "version 1.3.4 is older than the minimum 2.4.6",
                        "its version is unknown, so it cannot meet the minimum 2.4.6");
    }

    @Test
    void aHeaderOfOneAbiDoesNotGoWithALibraryOfAnother() throws IOException {
        bench.hiredisHeader("usr/include", "1.2.0");
        bench.library("usr/lib/libhiredis.so.0.14", "libhiredis.so.0.14", "int f;");

        assertThat(rejection(bench.survey("hiredis"))).contains("do not belong together", "abi 1.1.0", "has 0.14");
    }

    @Test
    void aDamagedLibraryRejectsOnlyItsOwnInstall() throws IOException {
        List<String> prefixes = List.of("empty", "dangling", "short", "program");
        for (String prefix : prefixes) {
            bench.uvHeader(prefix + "/include");
            bench.search(prefix);
        }
        bench.uvHeader("usr/include");
        Path good = bench.library("usr/lib/libuv.so.1", "libuv.so.1", "int f;");
        bench.write("empty/lib/libuv.so", "");
        bench.link("dangling/lib/libuv.so", "libuv.so.1");
        bench.write("short/lib/libuv.so", Arrays.copyOf(Files.readAllBytes(good), 2000));
        bench.write("program/lib/libuv.so", Files.readAllBytes(Path.of("/bin/sh")));

        assertThat(bench.survey("libuv").candidates())
                .extracting(candidate -> candidate.rejection() == null
                        ? null
                        : candidate.rejection().text())
                .satisfiesExactly(
                        reason -> assertThat(reason).endsWith("it is empty"),
                        reason -> assertThat(reason).endsWith("is a link to a file that is missing"),
                        reason -> assertThat(reason).contains("cut short"),
                        reason -> assertThat(reason).endsWith("is not a library"),
                        reason -> assertThat(reason).isNull());
    }

    @Test
    void aWheelWithOnlyPartOfTheHeadersIsPassedOverUntilItsSiblingIsThere() throws IOException {
        bench.cuda("py/nvidia/cuda_runtime", 12, 4);
        bench.write("py/nvidia/cuda_runtime/include/cuda_runtime_api.h", """
                #if !defined(__CUDA_RUNTIME_API_H__)
                #define __CUDA_RUNTIME_API_H__
                #define CUDART_VERSION 12040
                #ifdef _WIN32
                #include "win/only.h"
                #endif
                #include "crt/host_defines.h"
                #endif
                """);
        bench.envPath("PYTHONPATH", "py");
        assertThat(rejection(bench.survey("cuda"))).endsWith("includes crt/host_defines.h, which is missing");

        bench.write("py/nvidia/cuda_nvcc/include/crt/host_defines.h", "");
        assertThat(chosen(bench.survey("cuda")).includeDirs()).contains(bench.path("py/nvidia/cuda_nvcc/include"));
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void aLinkerScriptIsFollowedAndAnotherProcessorsFileIsPassedOver() throws IOException {
        bench.uvHeader("usr/include");
        NativeFiles.ARM64.shared(bench.path("usr/lib64/libuv.so"), "libuv.so.1", "int f;");
        Path file = NativeFiles.HOST.shared(bench.path("usr/lib/libuv.so.1"), "libuv.so.1", "int f;");
        bench.write("usr/lib/libuv.so", "/* GNU ld script */\nINPUT(libuv.so.1 -lrt)\n");

        assertThat(chosen(bench.survey("libuv")).libraries().get(0).runtime()).isEqualTo(file);
    }

    @Test
    void whatALibraryNeedsIsListedInLoadingOrderAndMustAllBeThere() throws IOException {
        Path deep = bench.library("n/private/libdeep.so.1", "libdeep.so.1", "int f;");
        Path near = bench.library(
                "n/lib/libnear.so.1", "libnear.so.1", "int f;", deep.toString(), "-Wl,-rpath,$ORIGIN/../private");
        bench.nccl("n", "2.18.3", "12.2", near.toString());
        bench.search("n");

        assertThat(chosen(bench.survey("nccl")).runtimeClosure())
                .extracting(Library.Needed::path)
                .containsExactly(deep, near);
        Files.delete(deep);
        assertThat(rejection(bench.survey("nccl"))).contains(near + " cannot be loaded: it needs libdeep.so.1");
    }

    @Test
    void aLibraryThatNeedsMoreThanTheJvmsOwnCopyOffersIsRejected() throws IOException {
        // Every JVM on Linux has loaded libc, and Debian's has also loaded libstdc++.
        List<String> loaded = Binaries.read(Path.of(System.getProperty("java.home"), "lib/server/libjvm.so"))
                .needed();
        String soname = loaded.contains("libstdc++.so.6") ? "libstdc++.so.6" : "libc.so.6";
        Path older = bench.write("older.map", "ABI_1 { global: f; };");
        Path newer = bench.write("newer.map", "ABI_1 { }; ABI_2 { global: f; };");
        Path systems = bench.library("usr/lib/" + soname, soname, "int f;", "-Wl,--version-script=" + older);
        Path condas = bench.library("conda/lib/" + soname, soname, "int f;", "-Wl,--version-script=" + newer);
        bench.ncclHeader("conda/include", "2.18.3");
        bench.library(
                "conda/lib/libnccl.so.2",
                "libnccl.so.2",
                "extern int f; int *use = &f;",
                condas.toString(),
                "-Wl,-rpath,$ORIGIN");
        bench.envPath("CONDA_PREFIX", "conda");

        assertThat(rejection(bench.survey("nccl"))).contains("it needs ABI_2, which " + systems + " lacks");
        assertThat(chosen(bench.envPath("LD_LIBRARY_PATH", "conda/lib").survey("nccl"))
                        .runtimeClosure())
                .containsExactly(new Library.Needed(soname, condas));
    }

    @Test
    void aLibraryLinkedWithAnotherAbiOfItsDependencyIsRejected() throws IOException {
        bench.cuda("usr/local/cuda", 12, 2);
        bench.cuda("old", 11, 8);
        bench.ncclHeader("old/include", "2.18.3");
        bench.library(
                "old/lib/libnccl.so.2",
                "libnccl.so.2",
                "int f;",
                bench.path("old/lib/libcudart.so").toString());
        Map<String, ChosenLibrary> cuda = choice("cuda", bench.survey("cuda"));

        assertThat(rejection(bench.search("old").prober().survey(need("nccl"), cuda)))
                .endsWith("it needs libcudart.so.11.0, but the chosen cuda has libcudart.so.12");
    }

    @ParameterizedTest
    @CsvSource({"13.0,13.1,true", "12.9,13.0,false", "13,13.0.96,true", "13.0,,true"})
    void aFallbackAgreesWithItsDependencyByMajorVersion(String builtFor, @Nullable String chosen, boolean agrees) {
        Optional<Mismatch> reason = Prober.foresee(
                need("nccl"),
                null,
                null,
                Map.of("cuda", builtFor),
                Map.of("cuda", new ChosenLibrary("cuda", chosen, null, List.of())));

        assertThat(reason.isEmpty()).isEqualTo(agrees);
    }

    @Test
    void staticLinkageTakesTheArchiveAndBringsItsOwnDependencies() throws IOException {
        bench.nccl("usr");
        bench.env("USE_STATIC_NCCL", "1");
        assertThat(rejection(bench.survey("nccl")))
                .startsWith("static linkage is wanted, but it has only the shared library");

        Path archive =
                NativeFiles.HOST.archive(bench.path("usr/lib/libnccl_static.a"), ncclSource("2.18.3", "12.2"), "-fPIC");
        Library library = chosen(bench.survey("nccl"));

        assertThat(library.libraries()).containsExactly(new LibraryFile("nccl", archive, null, null));
        assertThat(library.linkFlags()).contains("-lpthread", "-lrt", "-ldl", "-lstdc++");
        assertThat(library.facts()).containsEntry("cuda", "12.2");
        assertThat(chosen(bench.survey(with(need("nccl"), Linkage.DYNAMIC, null)))
                        .linkage())
                .isEqualTo(Linkage.DYNAMIC);
        assertThat(chosen(bench.env("USE_STATIC_NCCL", "OFF").survey("nccl")).linkFlags())
                .isEmpty();
    }

    @Test
    void aPortWithOnlyAPkgConfigNameAndAHeaderTakesTheRestFromThatFile() throws IOException {
        bench.write("port/my-demo/portfile.json", """
                {"formatVersion": 1, "redistributable": true, "probe": {"header": "demo.h", "pkgConfig": ["demo"]}}""");
        bench.write("moved/include/demo-2/demo.h", "");
        bench.write("moved/include/base/base.h", "");
        bench.library("moved/lib/libdemo2.so.0", "libdemo2.so.0", "int f;");
        NativeFiles.HOST.archive(bench.path("moved/lib/libdemo2.a"), "int f;");
        bench.write("moved/lib/pkgconfig/demo.pc", """
                prefix=/build
                Version: 2.5
                Requires.private: base >= 1
                Libs: -L${prefix}/lib -ldemo2 -lm
                Cflags: -I${prefix}/include/demo-2
                """);
        bench.write("moved/lib/pkgconfig/base.pc", "Libs: -lbase\nLibs.private: -lz\nCflags: -I/build/include/base\n");
        LibraryNeed need = Fixtures.need(bench.path("port/my-demo"), Triplet.host());

        Library library = chosen(bench.envPath("MY_DEMO_ROOT", "moved").survey(need));

        assertThat(library.version()).isEqualTo("2.5");
        assertThat(library.libraries()).extracting(LibraryFile::name).containsExactly("demo2");
        assertThat(library.includeDirs())
                .containsExactly(bench.path("moved/include/demo-2"), bench.path("moved/include/base"));
        assertThat(chosen(bench.survey(with(need, Linkage.STATIC, null))).linkFlags())
                .containsSubsequence("-lm", "-lbase", "-lz");
    }

    @Test
    void theScanOfALargeLibraryIsKeptUntilTheFileChanges() throws IOException {
        bench.ncclHeader("usr/include", "2.18.3");
        Path scans = bench.path("../cache/scans-v1");
        for (String cuda : List.of("12.2", "11.8")) {
            Files.deleteIfExists(bench.path("usr/lib/libnccl.so.2.18.3"));
            try (RandomAccessFile file = new RandomAccessFile(
                    bench.ncclLibrary("usr/lib", "2.18.3", cuda).toFile(), "rw")) {
                file.setLength(400 << 20);
            }
            assertThat(chosen(bench.survey("nccl")).facts()).containsEntry("cuda", cuda);
            assertThat(chosen(bench.survey("nccl")).facts()).containsEntry("cuda", cuda);
        }

        assertThat(bench.machine().list(scans)).hasSize(2);
    }
}
