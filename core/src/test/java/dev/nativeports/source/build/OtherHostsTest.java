package dev.nativeports.source.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import dev.nativeports.toolchain.CompilerRun;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.Toolchain.Flavor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of a source build's commands on Windows and macOS. Here a backslash is a letter like any other. */
class OtherHostsTest {
    private static final Triplet WINDOWS = Triplet.parse("x64-windows");

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    @ParameterizedTest
    @CsvSource({
        "MSVC, make nmake, NMake Makefiles",
        "MSVC, nmake ninja, Ninja",
        "GCC, nmake make, Unix Makefiles",
        "GCC, make mingw32-make, MinGW Makefiles",
        "GCC, mingw32-make ninja, Ninja"
    })
    void cmakeGetsAGeneratorForTheCompilerAndNoBackslash(Flavor flavor, String programs, String generator)
            throws IOException {
        for (String name : programs.split(" ", -1)) {
            program(name);
        }

        assertThat(steps("cmake", WINDOWS, flavor).get(0).arguments())
                .containsSequence("-G", generator)
                .contains("-DCMAKE_INSTALL_PREFIX=" + folder + "/my/prefix")
                .anyMatch(word -> word.startsWith("-DCMAKE_C_COMPILER=" + folder + "/bin/my/cc"))
                .noneMatch(word -> word.contains("\\"));
    }

    @ParameterizedTest
    @CsvSource({"make", "autotools"})
    void aShellGetsNoBackslash(String system) throws IOException {
        assertThat(steps(system, WINDOWS, Flavor.GCC))
                .flatMap(Command::arguments)
                .anyMatch(word -> word.endsWith("prefix=" + folder + "/my/prefix"))
                .noneMatch(word -> word.contains("\\"));
    }

    @Test
    void theUsersFlagsKeepTheirPathsAndALinkNamesItsObjectsBriefly() throws IOException {
        environment.put("CFLAGS", "-IC:\\sdk \"-IC:\\my sdk\" -DA=\\\"b\\\"");

        List<Command> steps = steps("plain", WINDOWS, Flavor.GCC);

        assertThat(steps.get(0).arguments()).containsSequence("-IC:\\sdk", "-IC:\\my sdk", "-DA=\"b\"");
        assertThat(steps.get(1).arguments()).contains("0.o");
    }

    @Test
    void onWindowsZigBuildsOnlyPlainCode() throws IOException {
        assertThat(steps("plain", WINDOWS, Flavor.ZIG)).hasSize(2);
        assertThatThrownBy(() -> steps("cmake", WINDOWS, Flavor.ZIG))
                .hasMessageContainingAll("zig builds only code that has no build file", "MinGW-w64");
    }

    @Test
    void applesCompilerIsToldTheProcessorAndLeavesRoomForNames() throws IOException {
        Triplet mac = Triplet.parse("x64-osx-dynamic");
        environment.put("LDFLAGS", "-lmine");
        BuildJob job = job("cmake", mac, Flavor.CLANG);

        job.compilers().prepare(List.of(), List.of());
        Command configure = job.prepare(job.spec().system().steps(job).get(0));

        assertThat(Path.of(job.compilers().cc().get(0))).content().contains("-arch x86_64");
        assertThat(configure.arguments()).contains("-DCMAKE_OSX_ARCHITECTURES=x86_64");
        assertThat(configure.environment()).containsEntry("LDFLAGS", "-lmine -Wl,-headerpad_max_install_names");
    }

    @Test
    @NotQuick("it needs CMake")
    void withNoShellToNoteTheCompilersRunsCmakesOwnListGivesTheLibrarysMacros() throws IOException {
        BuildJob job = job("cmake", WINDOWS, Flavor.GCC);
        Path code = job.source();
        Trees.write(code.resolve("a.h"), "struct a { char own[SIZE], tested[CASES]; };\n");
        Trees.write(code.resolve("a.c"), "int a;\n");
        Trees.write(code.resolve("main.c"), "int main(void) { return 0; }\n");
        Trees.write(code.resolve("CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.10)
                project(a C)
                add_library(a SHARED a.c)
                target_compile_definitions(a PRIVATE "SIZE=(1 + 2)")
                add_executable(check main.c a.c)
                target_compile_definitions(check PRIVATE SIZE=1 CASES=2)
                """);
        List<String> asksForList = job.spec().system().steps(job).get(0).arguments().stream()
                .filter(word -> word.contains("COMPILE_COMMANDS"))
                .toList();
        String build = job.buildFolder().toString();
        Fixtures.commands()
                .check(Command.of("cmake", "-S", code.toString(), "-B", build).and(asksForList), "configure");
        Fixtures.commands().check(Command.of("cmake", "--build", build), "build");
        BuildProducts.complete(job, job.prefix());

        LibrarySources sources =
                new LibrarySources(CompilerRuns.of(job, List.of(), folder.resolve("log")), job.work(), job.prefix());

        assertThat(MacroChoice.of(job, sources.of(Linkage.DYNAMIC), job.prefix())
                        .definitions())
                .containsExactly("SIZE=(1 + 2)");
    }

    @Test
    void microsoftsOptionsAreRead() {
        CompilerRun run = new CompilerRun(
                folder, List.of("cl", "/DA=1", "/D", "B", "-DC", "/UC", "/DEBUG:FULL", "/Foa.obj", "/c", "a.c"));

        assertThat(run.definitions().values()).containsExactly("A=1", "B");
        assertThat(run.product()).isEqualTo(CompilerRun.Product.OBJECT);
        assertThat(run.outputFor(run.sources().get(0))).isEqualTo(folder.resolve("a.obj"));
    }

    private List<Command> steps(String system, Triplet host, Flavor flavor) throws IOException {
        BuildJob job = job(system, host, flavor);
        return job.spec().system().steps(job);
    }

    private BuildJob job(String system, Triplet host, Flavor flavor) throws IOException {
        environment.put("PATH", folder.resolve("bin").toString());
        Machine machine = new Machine(environment, folder);
        Path source = folder.resolve("work/src");
        Trees.write(source.resolve("a.c"), "int a;\n");
        LibraryNeed need = Fixtures.need(Fixtures.PORTS.resolve("zlib"), host);
        BuildSpec spec = new BuildSpec(
                BuildEntry.ofFolder("src", system, List.of(), List.of()),
                new FolderCode(need.port(), SourceFolder.read(source, List.of(), machine)),
                need,
                Linkage.DYNAMIC,
                Map.of(),
                List.of(),
                0,
                Map.of());
        List<String> compiler = List.of(program("my\\cc").toString());
        return new BuildJob(
                new Commands(machine, new RecordingLog()),
                host,
                spec,
                new Toolchain(flavor, compiler, compiler, "test"),
                folder.resolve("work"),
                source,
                folder.resolve("my\\prefix"),
                null,
                List.of());
    }

    private Path program(String name) throws IOException {
        Path file = folder.resolve("bin").resolve(name);
        Trees.write(file, "#!/bin/sh\n");
        Trees.permitRunning(file);
        return file;
    }
}
