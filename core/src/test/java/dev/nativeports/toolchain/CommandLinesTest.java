package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The command lines of compilers that the tests cannot run. */
class CommandLinesTest {
    private static CommandLines lines(Toolchain.Flavor flavor, String compiler, String triplet) {
        Toolchain toolchain = new Toolchain(flavor, List.of(compiler), List.of(compiler), compiler);
        return new CommandLines(toolchain, Triplet.parse(triplet), List.of(Path.of("my headers")), List.of("A=1"));
    }

    @Test
    void microsoftsCompilerGetsOnlyItsOwnOptions() {
        CommandLines lines = lines(Toolchain.Flavor.MSVC, "cl", "x64-windows");
        List<String> link = lines.link(
                CommandLines.libraryFileName(lines.triplet(), "jni"),
                List.of(lines.object("a.c"), "uv.lib", "-lws2_32"));

        assertThat(lines.preprocess("a.c"))
                .contains("/TC", "/E", "/d1PP", "/Imy headers", "/DA=1")
                .endsWith("a.c");
        assertThat(lines.compileC("a.c", true)).contains("/c", "/O2", "/MD", "/Foa.c.obj");
        assertThat(lines.compileCxx("a.cpp", "c++17")).contains("/EHsc", "/std:c++17");
        assertThat(link).containsSubsequence("/LD", "/Fejni.dll", "a.c.obj", "uv.lib", "ws2_32.lib", "/link");
        assertThat(Stream.of(
                        lines.preprocess("a.c"),
                        lines.compileC("a.c", false),
                        lines.compileCxx("a.cpp", "c++11"),
                        link))
                .allSatisfy(line -> assertThat(line).noneMatch(argument -> argument.startsWith("-")));
    }

    @Test
    void microsoftsCompilerMakesProgramsAndResourcesItsOwnWay() {
        CommandLines lines = lines(Toolchain.Flavor.MSVC, "cl", "x64-windows");

        assertThat(lines.program(Path.of("a.cpp"), Path.of("a.exe"), List.of("-lz"), List.of("bin")))
                .containsExactly(
                        "cl", "/std:c++17", "/Imy headers", "/DA=1", "a.cpp", "/EHsc", "/MD", "/Fea.exe", "z.lib");
        assertThat(lines.checkSyntax(Path.of("a.c"), false)).endsWith("a.c", "/Zs");
        assertThat(lines.standaloneLibrary("a.c", "a.dll")).contains("/MT", "/LD", "/Fea.dll");
    }

    @Test
    void onlyALenientLinkLeavesSymbolsUndefined() {
        CommandLines lines = lines(Toolchain.Flavor.GCC, "g++", "x64-linux");

        assertThat(lines.link("liba.so", List.of("a.o"))).contains("-Wl,-z,defs");
        assertThat(lines.linkLeniently("liba.so", List.of("a.o"))).doesNotContain("-Wl,-z,defs");
    }

    @Test
    void applesLinkerGetsNoGnuOptions() {
        CommandLines lines = lines(Toolchain.Flavor.CLANG, "clang", "x64-osx-dynamic");

        assertThat(lines.compileC("a.c", false))
                .containsSequence("-arch", "x86_64")
                .contains("-ferror-limit=0", "-Imy headers");
        assertThat(lines.link(CommandLines.libraryFileName(lines.triplet(), "jni"), List.of("a.c.o")))
                .contains("-dynamiclib", "-Wl,-undefined,error", "@rpath/libjni.dylib")
                .noneMatch(argument -> argument.matches("-Wl,(-z|--|-rpath|-soname).*|-ldl|-s"));
    }
}
