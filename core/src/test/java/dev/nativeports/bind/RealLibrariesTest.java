package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real libraries are bound whole, agree with the compiler, and give right answers. */
@NotQuick("it needs the libraries in it/packages.txt")
class RealLibrariesTest {
    @TempDir
    Path folder;

    private BindingsBench bench;

    @BeforeEach
    void prepare() {
        bench = new BindingsBench(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"system", "conda"})
    void hiredis(String source) throws IOException {
        Matrix.fullOnlyIf(source.equals("conda"));
        check(port("hiredis", source), 70);

        assertThat(bench.run("HiredisProtocol"))
                .containsExactly(
                        "*4 $3 SET $1 k $2 ab $2 42",
                        "true hello 7",
                        "the format \"SET k 100%s%s%s\" needs more than 0 arguments; write %% for a percent sign");
    }

    @ParameterizedTest
    @ValueSource(strings = {"system", "conda"})
    void libuv(String source) throws IOException {
        Matrix.fullOnlyIf(source.equals("conda"));
        check(port("libuv", source), 290);

        assertThat(bench.run("LibuvEcho"))
                .containsExactly("version true", "size true", "echo hello", "timers 4950 of 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"system", "conda"})
    void ibverbs(String source) throws IOException {
        Matrix.fullOnlyIf(source.equals("conda"));
        check(port("ibverbs", source), 60);

        assertThat(bench.run("VerbsRates")).containsExactly("4 256", "42");
    }

    @Test
    void cudaWithItsDriverApiAndNcclWorkWithNoDriver() throws IOException {
        Matrix.fullOnly();
        InstalledPort cuda = bench.install(Fixtures.PORTS.resolve("cuda"), "driver");
        InstalledPort nccl = bench.install(Fixtures.PORTS.resolve("nccl"));
        check(cuda, 700);
        check(nccl, 80);

        assertThat(Binaries.read(bench.bind().get("cuda").jniLibrary()).needed())
                .doesNotContain("libcudart.so.13", "libcuda.so.1");
        assertThat(bench.run("GpuVersions"))
                .contains("runtime true true", "nccl true", "config true cafebeef", "stream 2 true");
    }

    @Test
    void mpi() throws IOException {
        check(port("mpi", "system"), 800);
        List<String> command = new ArrayList<>(List.of("mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"));
        command.addAll(List.of("--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"));
        command.addAll(bench.command("MpiSum"));

        assertThat(bench.run(Command.of(command)))
                .filteredOn(line -> line.startsWith("sum"))
                .containsExactly("sum 41 42", "sum 41 42");
    }

    /** Debian's links UCX, which takes the JVM's signals when it loads. The user's own settings undo the port's here. */
    @Test
    void mpichLeavesTheJvmItsSignals() throws IOException {
        bench.add(Fixtures.PORTS.resolve("mpi"), null, "mpich");
        Path classes = bench.classesWith("Signals", """
                MPI_Init((IntPointer) null, (PointerPointer<?>) null);
                String[] texts = {"a", null};
                for (int i = 0; i < 200_000; i++) try { texts[i % 1000 / 999].length(); } catch (NullPointerException e) {}
                int[] sum = new int[1];
                MPI_Allreduce(new int[] {42}, sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
                MPI_Finalize();
                say(sum[0] + " " + java.nio.file.Files.readString(java.nio.file.Path.of("/proc/self/maps")).contains("libucs"));""");
        Command program = Command.of(bench.java(List.of(classes), "Signals")).env("UCX_TLS", "self,sm");

        for (CallPath path : CallPath.forEveryProgram()) {
            assertThat(bench.runOnce(path.of(program))).contains("42 true");
        }
        assertThat(bench.runOnce(program.env("UCX_ERROR_SIGNALS", "SIGSEGV,SIGBUS,SIGFPE,SIGILL")))
                .contains("42 true");
    }

    @Test
    void opensslsSourcesAreSmallEnoughForAnIde() throws IOException {
        Matrix.fullOnly();
        String headers =
                "{\"headers\": [\"openssl/evp.h\", \"openssl/x509v3.h\", \"openssl/ssl.h\", \"openssl/cms.h\"]}";
        bench.add(bench.define("crypto", "openssl/evp.h", "crypto", headers), null);
        Path classes = bench.classesWith("Digest", """
                byte[] digest = new byte[32];
                nativeports.crypto.Crypto.EVP_MD kind = EVP_sha256();
                say(EVP_Digest("abc", 3, digest, null, kind, null) + " " + java.util.HexFormat.of().formatHex(digest, 0, 4));""");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Digest"))))
                .containsExactly("1 ba7816bf");
        assertThat(Trees.files(bench.bind().get("crypto").sources()))
                .hasSizeGreaterThan(3)
                .allMatch(file -> file.toFile().length() < 2_500_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"system", "conda"})
    void opencl(String source) throws IOException {
        Matrix.fullOnlyIf(source.equals("system"));
        check(source.equals("conda") ? bench.fallback(Fixtures.PORTS.resolve("opencl")) : port("opencl", source), 100);

        assertThat(bench.run(Command.of(bench.command("OpenclKernel")).env("POCL_CACHE_DIR", folder.toString())))
                .containsExactly("4 9 16");
    }

    @Test
    void hip() throws IOException {
        check(port("hip", "system"), 300);

        assertThat(bench.run("HipNames")).contains("hipErrorInvalidValue 4");
    }

    /** Debian 12 has no RCCL, so this is a stand-in that includes HIP's real headers as RCCL does. */
    @Test
    void rcclSharesHipsTypes() throws IOException {
        port("hip", "system");
        Trees.write(folder.resolve("rocm/include/rccl/rccl.h"), """
                #include <hip/hip_runtime.h>
                #include <hip/hip_fp16.h>
                #define NCCL_MAJOR 2
                #define NCCL_MINOR 11
                #define NCCL_PATCH 4
                typedef enum { ncclSuccess, ncclInvalidArgument = 4 } ncclResult_t;
                typedef enum { ncclSum } ncclRedOp_t;
                const char* ncclGetErrorString(ncclResult_t result);
                ncclResult_t ncclBcast(void* buffer, hipStream_t stream);
                """);
        NativeFiles.HOST.shared(
                folder.resolve("rocm/lib/librccl.so"),
                "librccl.so.1",
                "void ncclBcast(void) {} void ncclGetErrorString(void) {}");
        Files.createSymbolicLink(folder.resolve("rocm/lib/librccl.so.1"), Path.of("librccl.so"));
        bench.add(Fixtures.PORTS.resolve("rccl"), folder.resolve("rocm"));

        Bindings rccl = bench.bind().get("rccl");

        assertThat(rccl.functions()).isEqualTo(2);
        assertThat(rccl.sources().resolve("nativeports/rccl/Rccl.java"))
                .content()
                .contains("nativeports.hip.Hip.ihipStream_t stream");
    }

    @Test
    void zlib() throws IOException {
        Matrix.fullOnly();
        check(port("zlib", "system"), 80);

        assertThat(bench.run("ZlibRoundTrip")).containsExactly("finished true", "same true true", "crc cbf43926");
    }

    @Test
    void sqlite3() throws IOException {
        Matrix.fullOnly();
        check(port("sqlite3", "system"), 260);

        assertThat(bench.run("SqliteQuery")).containsExactly("true 2.5 it's bound");
    }

    @Test
    void expat() throws IOException {
        Matrix.fullOnly();
        check(headersOnly("expat", "expat.h", "expat"), 60);

        assertThat(bench.run("ExpatElements")).containsExactly("a 1", "b 2", "mismatched tag in 2");
    }

    @Test
    void curl() throws IOException {
        Matrix.fullOnly();
        check(headersOnly("curl", "curl/curl.h", "curl"), 70);

        assertThat(bench.run("CurlUrl")).containsExactly("example.invalid 42");
    }

    @Test
    void gmp() throws IOException {
        check(headersOnly("gmp", "gmp.h", "gmp"), 340);

        assertThat(bench.run("GmpPower")).containsExactly(BigInteger.TWO.pow(100) + " 64");
    }

    private InstalledPort port(String name, String source) {
        Path port = Fixtures.PORTS.resolve(name);
        return source.equals("conda") ? bench.install(port) : bench.add(port, null);
    }

    private InstalledPort headersOnly(String name, String header, String library) throws IOException {
        return bench.add(bench.define(name, header, library, "{\"headers\": [\"" + header + "\"]}"), null);
    }

    private void check(InstalledPort port, int functions) throws IOException {
        Oracle oracle = new Oracle(bench, port);
        oracle.checkCoverage(functions);
        oracle.checkLayouts();
        oracle.checkDestructors();
    }
}
