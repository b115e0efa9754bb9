package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The tools for generated C++ on every target. It runs only when named, since zig takes minutes to build libc++ for
 * each. It needs qemu, Wine, musl, and GCC for arm64 and for MinGW.
 */
class CppTargetsCheck {
    private static final String GCCS_DLL = "libstdc++-6.dll";

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Target.class)
    void aLibraryThatZigBuiltHasItsOwnLibcxxAndStillWorksWithTheLayer(Target target) throws IOException {
        CppToolsBench bench = bench(target, ToolchainChoice.ZIG);

        assertWorks(bench, bench.buildDemo(), target);
    }

    @ParameterizedTest
    @CsvSource({
        "x64-linux-dynamic, ZIG",
        "x64-linux-static, ZIG",
        "x64-mingw-dynamic, ZIG",
        "x64-mingw-static, ZIG",
        "x64-mingw-dynamic, SYSTEM",
        "x64-mingw-static, SYSTEM",
        "arm64-osx-dynamic, ZIG"
    })
    void soDoesOneThatCmakeBuilt(String name, ToolchainChoice choice) throws IOException {
        Triplet triplet = Triplet.parse(name);
        CppToolsBench bench = new CppToolsBench(folder, triplet).with(shared, choice);

        assertWorks(bench, bench.buildDemoWithCmake(), Target.of(Triplet.parse(name.replace("static", "dynamic"))));
    }

    @Test
    void gccRefusesSuchALibrary() throws IOException {
        CppToolsBench bench = bench(Target.X64_LINUX, ToolchainChoice.ZIG);
        InstalledPort port = bench.buildDemo();
        bench.ports.build().toolchain = ToolchainChoice.SYSTEM;

        assertThatThrownBy(() -> bench.layer(port))
                .hasMessageContainingAll("the compiler lacks the C++ runtime of demo", "demo uses libc++", "St3__1");
    }

    @ParameterizedTest
    @EnumSource(names = {"ZIG", "SYSTEM"})
    void gccsLibraryForArm64Works(ToolchainChoice choice) throws IOException {
        CppToolsBench bench = bench(Target.ARM64_LINUX, choice);

        assertWorks(bench, bench.demo("aarch64-linux-gnu-g++"), Target.ARM64_LINUX);
    }

    @Test
    void mingwsLibraryWorksWithMingwAndIsRefusedByZig() throws IOException {
        CppToolsBench bench = bench(Target.X64_WINDOWS, ToolchainChoice.SYSTEM);
        InstalledPort port = bench.buildDemo();

        assertWorks(bench, port, Target.X64_WINDOWS);

        bench.ports.build().toolchain = ToolchainChoice.ZIG;
        assertThatThrownBy(() -> bench.layer(port)).hasMessageContainingAll("demo uses libstdc++", "zig 0.15.2");
    }

    @Test
    void zigLinksGccsArchiveToThePinnedLibstdcxx() throws IOException {
        CppToolsBench bench =
                new CppToolsBench(folder, Triplet.parse("arm64-linux-static")).with(shared, ToolchainChoice.ZIG);
        InstalledPort port = bench.archive("aarch64-linux-gnu-g++");

        assertThat(Binaries.read(assertWorks(bench, port, Target.ARM64_LINUX)).needed())
                .contains("libstdc++.so.6", "libgcc_s.so.1");
    }

    @Test
    void zigLinksToTheLibcxxOfMacOs() throws IOException {
        CppToolsBench bench = bench(Target.ARM64_OSX, ToolchainChoice.ZIG);
        bench.write("demo", CppToolsBench.source("demo.cpp"));
        bench.make(bench.toolchain().cxx(), "-O1 -c -I../include code.cpp -o code.o");
        Files.writeString(bench.lib("demo").resolve("system.tbd"), """
                --- !tapi-tbd
                tbd-version: 4
                targets: [ arm64-macos ]
                install-name: '/usr/lib/libc++.1.dylib'
                exports:
                  - targets: [ arm64-macos ]
                    symbols: [ ___cxa_throw ]
                ...
                """);
        bench.make(
                bench.toolchain().cc(),
                "-shared code.o system.tbd -undefined dynamic_lookup -install_name @rpath/libdemo.dylib -o libdemo.dylib");

        Path layer = assertWorks(bench, bench.add("demo"), Target.ARM64_OSX);

        assertThat(Binaries.imports(layer, "arm64"))
                .anyMatch(
                        each -> each.symbol().equals("__cxa_throw") && "/usr/lib/libc++.1.dylib".equals(each.library()))
                .as("what came after macOS 11")
                .noneMatch(each -> each.symbol()
                        .matches(".*(verbose_abort|init_primary_exception|ZT[TV]NSt3__119basic_ostringstream).*"));
    }

    private CppToolsBench bench(Target target, ToolchainChoice choice) throws IOException {
        return new CppToolsBench(folder, target.triplet()).with(shared, choice);
    }

    private static Path assertWorks(CppToolsBench bench, InstalledPort port, Target target) throws IOException {
        CompilerWorkspace workspace = bench.workspace(port);
        assertThat(bench.diagnose(workspace, port, CppToolsBench.source(CppToolsBench.LAYER) + "#error read\n"))
                .singleElement()
                .asString()
                .endsWith("error: read");
        CppCompiler compiler = bench.tools().compiler(workspace, port);
        workspace.write("a.cpp", "#include <demo.h>\n" + CppToolsBench.EXPORT + " void Java_a() { demo::absent(); }");
        workspace.check(compiler.compile("a.cpp", "c++17"), "compile");
        assertThat(compiler.tryLink(List.of("a.cpp"), false).orElseThrow()).contains("absent");

        Path layer = bench.layer(port);

        if (target.triplet().isMac()) {
            // dyld merges these with the library's.
            assertThat(Binaries.exportedSymbols(layer))
                    .contains("Java_Demo_report", "_ZZN4demo7counterEvE5value")
                    .noneMatch(symbol -> symbol.contains("Filled") || symbol.contains("nused"));
            return layer;
        }
        assertThat(Binaries.exportedSymbols(layer)).containsExactly("Java_Demo_report");
        // A C++ library that is a DLL serves both.
        assertThat(Binaries.read(layer).needed().contains(GCCS_DLL))
                .isEqualTo(port.library().runtimeClosure().stream()
                        .anyMatch(each -> each.soname().equals(GCCS_DLL)));
        List<String> expected = new ArrayList<>(CppToolsBench.REPORT);
        if (target.triplet().isWindows() && port.library().linkage() == Linkage.DYNAMIC) {
            // Each DLL has its own inline variables.
            expected.set(expected.size() - 1, "counted 11");
        }
        assertThat(bench.run(port, layer, emulator(target, bench.lib("demo")))).isEqualTo(expected);
        return layer;
    }

    private static String[] emulator(Target target, Path lib) {
        if (target.triplet().isWindows()) {
            return new String[] {
                "env",
                "WINEDEBUG=-all",
                "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
                "WINEPREFIX=" + Path.of("target/wine").toAbsolutePath(),
                "wine"
            };
        }
        if (target.triplet().isMusl()) {
            // musl does not know a library by its soname once it is opened by path.
            return new String[] {"env", "LD_LIBRARY_PATH=" + lib};
        }
        return target == Target.ARM64_LINUX
                ? new String[] {"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"}
                : new String[0];
    }
}
