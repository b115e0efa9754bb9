package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The compilers that a build gets on Windows, where no script can stand in for them. */
class BuildCompilersTest {
    private static final Triplet WINDOWS = Triplet.parse("x64-windows");

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    @Test
    void aCompilerThatLacksTheFileMapGetsTheOlderOne() throws IOException {
        Path old = folder.resolve("old");
        Trees.write(old, "#!/bin/sh\necho \"error: unrecognized command line option '$1'\" >&2; exit 1\n");
        Trees.permitRunning(old);

        assertThat(compilers(gcc("gcc"), WINDOWS).cc()).containsExactly("gcc", "-ffile-prefix-map=" + folder + "=.");
        assertThat(compilers(gcc(old.toString()), WINDOWS).cc()).endsWith("-fdebug-prefix-map=" + folder + "=.");
    }

    @Test
    @NotQuick("it needs zig")
    void zigCompilesAndArchivesWithNoScript() throws IOException {
        TestBuild build = new TestBuild(folder);
        shared.lendTo(build.cache);
        build.toolchain = ToolchainChoice.ZIG;
        Toolchain zig = build.wiring().parts().toolchains().require(Triplet.host(), "test");
        BuildCompilers compilers = compilers(zig, Triplet.host());
        Trees.write(folder.resolve("a.c"), "int a;\n");

        compilers.prepare(List.of(), List.of());
        build.commands()
                .check(
                        Command.of(compilers.cc())
                                .and(List.of("-c", "a.c", "-o", "a.o"))
                                .in(folder),
                        "compile");
        build.commands()
                .check(
                        Command.of(compilers.binutil("ar"))
                                .and(List.of("rcs", "a.a", "a.o"))
                                .in(folder),
                        "archive");

        assertThat(folder.resolve("a.a")).isNotEmptyFile();
        assertThat(List.of(folder.resolve("tools"), folder.resolve("reporting")))
                .allSatisfy(scripts -> assertThat(scripts).doesNotExist());
        assertThat(BuildCompilers.serveBuildSystems(zig, WINDOWS)).isFalse();
    }

    private BuildCompilers compilers(Toolchain toolchain, Triplet target) {
        return new BuildCompilers(
                Fixtures.commands(), toolchain, target, WINDOWS, folder, List.of(), CompileFlags.NONE);
    }

    private static Toolchain gcc(String program) {
        return new Toolchain(Toolchain.Flavor.GCC, List.of(program), List.of(program), program);
    }
}
