package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.PrivateNames;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools for generated C++, on this machine. {@link CppTargetsCheck} has the other targets. */
@NotQuick("it fetches libclang and zig, and compiles C++")
class CppToolsTest {
    private static final String CXX = "libstdc++.so.6";
    private static final String NAME = "#include <string>\nstd::string %s() { return \"x\"; }";

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    private CppToolsBench bench;

    @BeforeEach
    void makeBench() {
        bench = new CppToolsBench(folder, Triplet.host());
    }

    /** As with conda's packages, the library has a renamed libstdc++, and so no unique symbols. */
    @Test
    void theLayerAndTheLibraryAreOneProgramWithTheLibrarysRuntime() throws IOException {
        bench.compile("demo", CppToolsBench.source("demo.cpp"), bench.toolchain());
        Files.copy(
                Path.of(NativeFiles.run("g++", "-print-file-name=" + CXX).strip()),
                bench.lib("demo").resolve(CXX));
        PrivateSonames.rename(bench.lib("demo").getParent(), List.of(CXX), "demo");
        InstalledPort port = bench.add("demo");

        Path layer = bench.layer(port);

        assertThat(bench.run(port, layer)).isEqualTo(CppToolsBench.REPORT);
        assertThat(Binaries.exportedSymbols(layer)).containsExactly("Java_Demo_report");
        assertThat(Binaries.read(layer).needed()).doesNotContain(CXX).anyMatch(name -> name.startsWith("libstd"));
    }

    @Test
    void zigAdoptsLibstdcxxAndItsOldStrings() throws IOException {
        InstalledPort port = bench.with(shared, ToolchainChoice.ZIG).demo("g++", "-D_GLIBCXX_USE_CXX11_ABI=0");

        Path layer = bench.layer(port);

        assertThat(bench.run(port, layer)).isEqualTo(CppToolsBench.REPORT);
        assertThat(Binaries.read(layer).neededVersions().get("libc.so.6"))
                .allMatch(version -> version.matches("GLIBC_2[.](\\d([.].*)?|1[0-7])"));
        assertThat(bench.diagnose(bench.workspace(port), port, """
                #include <demo.h>
                #include <cmath>
                static_assert(sizeof(std::string) == 8 && __GLIBC_MINOR__ == 17);
                #error read
                """)).containsExactly("read.cpp:4: error: read");
    }

    @Test
    void clangSeesWhatTheCompilerDoes() throws IOException {
        bench.with(shared, ToolchainChoice.SYSTEM).compile("demo", "void f() {}", bench.toolchain());
        InstalledPort port = bench.add("demo");
        CompilerWorkspace workspace = bench.workspace(
                port, "-std=c++20", "-std=gnu++11", "-funsigned-char", "-fno-exceptions", "-fno-gnu-unique");
        String source = """
                #include <demo.h>
                #include <climits>
                static_assert(__cplusplus == 202002 && CHAR_MIN == 0 && _GLIBCXX_RELEASE == %s && __cpp_exceptions);
                #error read
                """.formatted(NativeFiles.run("g++", "-dumpversion").strip());
        workspace.write("a.cpp", source);

        Commands.Result compiled =
                workspace.run(bench.tools().compiler(workspace, port).compile("a.cpp", "c++17"));

        assertThat(compiled.err().lines()).containsExactly("a.cpp:4:2: error: #error read");
        assertThat(bench.diagnose(workspace, port, source)).containsExactly("read.cpp:4: error: read");
    }

    @Test
    void aMissingSymbolIsNamedAndWhatWasReadIsNoted() throws IOException {
        bench.compile("demo", "void f() {}", bench.toolchain());
        InstalledPort port = bench.add("demo");
        CompilerWorkspace workspace = bench.workspace(port);
        CppCompiler compiler = bench.tools().compiler(workspace, port);
        workspace.write("a.cpp", "#include <demo.h>\nextern \"C\" void Java_a() { demo::absent(); }");
        workspace.check(compiler.compile("a.cpp", "c++17"), "compile");

        compiler.noteInputs("a.cpp");

        assertThat(compiler.tryLink(List.of("a.cpp"), false).orElseThrow()).contains("demo::absent()");
        assertThat(workspace
                        .notes()
                        .reads(List.of(workspace.folder()), List.of())
                        .files())
                .containsExactly(port.library().header());
    }

    /** With an archive, only the JNI library names libstdc++. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPortableJarGivesTheLayerItsPrivateLibstdcxx(boolean archive) throws IOException {
        bench = new CppToolsBench(folder, Triplet.parse(archive ? "x64-linux-static" : "x64-linux-dynamic"));
        bench.ports.build().shipping = new ShipPolicy(List.of(), List.of(), true);
        InstalledPort port = archive ? bench.archive("g++") : bench.buildDemo();
        Path layer = bench.layer(port);
        Bindings bindings =
                new Bindings("id", "build", "Demo", folder, folder, layer, 1, Map.of(), List.of(), List.of());

        Map<String, Path> files = bench.services()
                .bundler()
                .payload(List.of(port), Map.of("demo", bindings), List.of(), Map.of())
                .files()
                .files();

        Path unpacked = Files.createDirectory(folder.resolve("unpacked"));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            if (file.getKey().contains(".so")) {
                Files.copy(
                        file.getValue(), unpacked.resolve(Path.of(file.getKey()).getFileName()));
            }
        }
        Path copy = unpacked.resolve(layer.getFileName());
        List<String> needed = Binaries.read(copy).needed();
        assertThat(needed)
                .doesNotContain(CXX)
                .anyMatch(name -> PrivateNames.original(name).equals(CXX));
        Stream<Path> first = needed.stream().map(unpacked::resolve).filter(Files::exists);
        assertThat(bench.load(port, Stream.concat(first, Stream.of(copy)).toList()))
                .isEqualTo(CppToolsBench.REPORT);
    }

    @Test
    void aDllOfMicrosoftsCompilerMustBeBuiltFromSource() throws IOException {
        CppToolsBench windows = new CppToolsBench(folder, Target.X64_WINDOWS.triplet());
        windows.write("demo", "namespace demo { __declspec(dllexport) int count() { return 1; } }");
        windows.make(List.of("clang"), "--target=x86_64-pc-windows-msvc -c code.cpp -o code.obj");
        windows.make(List.of("lld-link"), "/dll /noentry /nodefaultlib code.obj /out:demo.dll");
        InstalledPort port = windows.add("demo");

        assertThatThrownBy(() -> windows.layer(port))
                .hasMessageContainingAll(
                        "for Windows, demo must be built from source to bind C++",
                        "?count@demo@@YAHXZ",
                        "a folder: request for its source code");
    }

    @Test
    void portsThatDisagreeAreRefused() throws IOException {
        bench.compile(
                "base",
                "#define _GLIBCXX_USE_CXX11_ABI 0\n#include <string>\nvoid f(std::string) {}",
                bench.toolchain());
        bench.add("base");
        bench.compile("demo", NAME.formatted("useSsl"), bench.toolchain());
        InstalledPort port = bench.add("demo");

        assertThatThrownBy(() -> bench.layer(port))
                .hasMessageContainingAll(
                        "the libraries of demo mix two C++ runtimes",
                        "demo uses libstdc++ with its new string ABI",
                        "base uses libstdc++ with its old string ABI",
                        "_Z1fSs");
    }
}
