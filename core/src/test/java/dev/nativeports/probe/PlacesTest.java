package dev.nativeports.probe;

import static dev.nativeports.probe.ProbeBench.MULTIARCH;
import static dev.nativeports.probe.ProbeBench.choice;
import static dev.nativeports.probe.ProbeBench.chosen;
import static dev.nativeports.probe.ProbeBench.need;
import static dev.nativeports.probe.ProbeBench.needOn;
import static dev.nativeports.probe.ProbeBench.rejection;
import static dev.nativeports.probe.ProbeBench.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest extends OnProbeBench {
    @ParameterizedTest
    @CsvSource({
        "CMAKE_PREFIX_PATH,x,x",
        "CONDA_PREFIX,x,x",
        "CONDA_PREFIX,x,x/lib/python3.11/site-packages/nvidia/nccl",
        "PYTHONPATH,x,x/nvidia/nccl",
        "CPATH,x/include,x",
        "LIBRARY_PATH,x/lib,x",
        "LD_LIBRARY_PATH,x/lib,x",
        "HOMEBREW_PREFIX,x,x/opt/nccl",
        "HOME,x,x/.local/lib/python3.10/site-packages/nvidia/nccl",
        "NVHPC_ROOT,x,x/comm_libs/nccl",
        "UNUSED,x,usr/local",
        "UNUSED,x,usr/local/nccl",
        "UNUSED,x,opt/nccl",
        "UNUSED,x,usr/local/lib/python3.12/dist-packages/nvidia/nccl",
        "UNUSED,x,home/linuxbrew/.linuxbrew",
        "UNUSED,x,opt/nvidia/hpc_sdk/Linux_x86_64/24.5/comm_libs/nccl",
        "NCCL_ROOT,x,x",
        "NCCL_ROOT_DIR,x,x",
        "NCCL_HOME,x,x",
        "nccl_ROOT,x,x/usr",
        "NCCL_INCLUDE_DIR,x/include,x",
        "NCCL_LIB_DIR,x/lib,x",
        "NCCL_LIBRARY,x/lib/libnccl.so.2,x"
    })
    void anInstallIsFound(String variable, String value, String prefix) throws IOException {
        bench.nccl(prefix);

        ProbeResult survey = bench.envPath(variable, value).prober().surveyAll(need("nccl"), Map.of());

        assertThat(survey.candidates()).hasSize(1);
        assertThat(chosen(survey).prefix()).isEqualTo(bench.path(prefix));
    }

    @Test
    void theLoadersConfigurationLeadsToAnInstall() throws IOException {
        bench.nccl("srv/n");
        bench.write("etc/ld.so.conf", "include ld.so.conf.d/*.conf\n");
        bench.write("etc/ld.so.conf.d/n.conf", "# comment\ninclude /etc/ld.so.conf\n/srv/n/lib # here\n");

        assertThat(bench.survey("nccl").candidates()).extracting(Candidate::via).containsExactly("ld.so.conf");
    }

    @Test
    void aCompilersOwnSystemRootIsSearched() throws IOException {
        bench.program("tools/bin/g++", "");
        bench.nccl("tools/" + Triplet.host().gnuArchitecture() + "-conda-linux-gnu/sysroot/usr");

        assertThat(bench.envPath("PATH", "tools/bin").survey("nccl").candidates())
                .extracting(Candidate::via)
                .containsExactly("the compiler's folders");
    }

    @Test
    void placesAreTriedInTheDocumentedOrder() throws IOException {
        List<String> order = List.of(
                "first",
                "second",
                "cmake",
                "usr/local/cuda",
                "conda",
                "usr/local",
                "usr",
                "usr/lib/python3/dist-packages/nvidia/nccl");
        for (String prefix : order) {
            bench.nccl(prefix);
        }
        bench.cuda("usr/local/cuda", 12, 2);
        bench.search("missing", "first", "second")
                .envPath("CMAKE_PREFIX_PATH", "cmake")
                .envPath("CONDA_PREFIX", "conda");
        Map<String, ChosenLibrary> cuda = choice("cuda", bench.survey("cuda"));

        assertThat(bench.prober().surveyAll(need("nccl"), cuda).candidates())
                .extracting(Candidate::path)
                .containsExactlyElementsOf(order.stream().map(bench::path).toList());
        assertThat(bench.prober().survey(need("nccl"), cuda).candidates()).hasSize(1);
    }

    @Test
    void theNewestOfSeveralVersionedFoldersComesFirstAndALinkToOneAddsNone() throws IOException {
        bench.cuda("usr/local/cuda-12.2", 12, 2);
        bench.cuda("usr/local/cuda-12.10", 12, 10);
        bench.link("usr/local/cuda-12", "cuda-12.2");

        assertThat(bench.prober().surveyAll(need("cuda"), Map.of()).candidates())
                .extracting(Candidate::path)
                .containsExactly(bench.path("usr/local/cuda-12.10"), bench.path("usr/local/cuda-12.2"));
    }

    @Test
    void aWrongExplicitLocationIsNotMadeUpForElsewhere() throws IOException {
        bench.nccl("usr");

        ProbeResult missing = bench.envPath("NCCL_ROOT", "nowhere").survey("nccl");
        ProbeResult tooDeep = bench.envPath("NCCL_ROOT", "usr/lib").survey("nccl");

        assertThat(missing.explicit()).isEqualTo("NCCL_ROOT=" + bench.path("nowhere"));
        assertThat(rejection(missing)).isEqualTo("it does not exist");
        assertThat(tooDeep.hints()).containsExactly("did you mean NCCL_ROOT=" + bench.path("usr") + "?");
    }

    @Test
    void aRequestsRootBeatsTheVariables() throws IOException {
        bench.nccl("mine");
        bench.envPath("NCCL_ROOT", "nowhere").envPath("NCCL_LIB_DIR", "nowhere");

        ProbeResult survey = bench.survey(with(need("nccl"), null, bench.path("mine")));

        assertThat(survey.explicit()).isEqualTo("root=" + bench.path("mine"));
        assertThat(chosen(survey).prefix()).isEqualTo(bench.path("mine"));
    }

    @Test
    void aCopiedPkgConfigFileDoesNotLeadOutOfARoot() throws IOException {
        bench.nccl("usr");
        bench.write(
                "copy/lib/pkgconfig/nccl.pc",
                "prefix=" + bench.path("usr") + "\nLibs: -L${prefix}/lib\nCflags: -I${prefix}/include");

        assertThat(rejection(bench.envPath("NCCL_ROOT", "copy").survey("nccl"))).isEqualTo("it has no nccl.h");
    }

    @Test
    void withoutTheSystemSourceOnlyThePinAndLinkageAreRead() throws IOException {
        bench.nccl("usr");
        bench.envPath("NCCL_ROOT", "usr").env("NCCL_VERSION", "2.28.3-1").env("USE_STATIC_NCCL", "ON");
        LibraryNeed need = need("nccl");

        ProbeResult survey = bench.survey(
                new LibraryNeed(need.port(), need.portfile(), null, List.of(CondaSource.KIND), null, null));

        assertThat(survey)
                .extracting(ProbeResult::candidates, ProbeResult::explicit, ProbeResult::pin, ProbeResult::linkage)
                .containsExactly(List.of(), null, "2.28.3-1", Linkage.STATIC);
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void aCrossTripletLooksInTheTargetsFolders() throws IOException {
        bench.uvHeader("usr/include");
        bench.library("usr/" + MULTIARCH + "/libuv.so.1", "libuv.so.1", "int f;");
        LibraryNeed arm64 = needOn("arm64-linux-dynamic", "libuv");
        assertThat(rejection(bench.survey(arm64))).contains("no library libuv.so for arm64-linux-dynamic");

        Path file = NativeFiles.ARM64.shared(
                bench.path("usr/lib/aarch64-linux-gnu/libuv.so"), "libuv.so.1", "int f;", "-lc");
        assertThat(chosen(bench.survey(arm64)).libraries().get(0).link()).isEqualTo(file);
    }

    @Test
    void anUnpackedPackageIsJudgedByItsOwnFiles() throws IOException {
        Path systems = bench.library("usr/lib/libuv.so.1.0.0", "libuv.so.1", "int f;");
        bench.library("usr/lib/libhelp.so.1", "libhelp.so.1", "int f;");
        Path helper = bench.library("entry/usr/" + MULTIARCH + "/libhelp.so.1", "libhelp.so.1", "int f;");
        Path own = NativeFiles.HOST.shared(
                bench.path("entry/" + MULTIARCH + "/libuv.so.1"), "libuv.so.1", "int g;", helper.toString());
        bench.uvHeader("entry/usr/include");
        bench.link("entry/usr/" + MULTIARCH + "/libuv.so", systems.toString());

        Library library = bench.prober()
                .inspect(need("libuv"), bench.path("entry"), null, Map.of())
                .usable()
                .orElseThrow();

        assertThat(library.libraries().get(0).runtime()).isEqualTo(own);
        assertThat(library.runtimeClosure()).containsExactly(new Library.Needed("libhelp.so.1", helper));
        assertThat(bench.prober()
                        .inspect(need("hiredis"), bench.path("entry"), null, Map.of())
                        .rejection()
                        .text())
                .isEqualTo("it has no hiredis/hiredis.h");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "usr/include/nccl.h",
                "usr/lib/libnccl.so.2.18.3",
                "usr/local/include/nccl.h",
                "early/include/nccl.h",
                "conda/lib/python3.9/site-packages/nvidia/nccl/include/nccl.h"
            })
    void aChangeThatCouldAlterTheAnswerIsAmongWhatWasWatched(String file) throws IOException {
        bench.nccl("usr");
        bench.write("conda/lib/other", "");
        bench.write("usr/local/include/other.h", "");
        bench.search("early").envPath("CONDA_PREFIX", "conda").survey("nccl");
        Map<Path, String> before = bench.machine().watched();

        bench.write(file, "changed");

        assertThat(before)
                .anySatisfy((path, state) -> assertThat(Machine.state(path)).isNotEqualTo(state));
    }
}
