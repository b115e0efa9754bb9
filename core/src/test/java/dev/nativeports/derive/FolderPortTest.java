package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.lock.LockFile;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NotQuick("it needs CMake, Meson and Autotools")
class FolderPortTest {
    private static final Map<String, Map<String, String>> BUILD_FILES = Map.of(
            "plain",
                    Map.of(
                            "tests/one.c",
                            "int main(void) { return 0; }",
                            "tests/two.c",
                            "int\nmain(void) { return 0; }"),
            "cmake",
                    Map.of(
                            "CMakeLists.txt",
                            "cmake_minimum_required(VERSION 3.10)\nproject(geo VERSION 1.2 LANGUAGES C)\nadd_library(geo sub/geo.c)\ntarget_include_directories(geo PUBLIC .)\n"),
            "meson", Map.of("meson.build", "project('geo', 'c')\nlibrary('geo', 'sub/geo.c', soversion: 1)\n"),
            "make",
                    Map.of(
                            "Makefile",
                            "libgeo.so: sub/geo.c\n\t$(CC) -I. -shared $< -o $@\ninstall:\n\tfalse\n",
                            "libgeo.so",
                            "left by another machine"),
            "autotools",
                    Map.of(
                            "configure.ac",
                                    "AC_INIT([geo], [1.0])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\nLT_INIT\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
                            "Makefile.am",
                                    "lib_LTLIBRARIES = libgeo.la\nlibgeo_la_SOURCES = sub/geo.c\ninclude_HEADERS = geo.h\n"));

    private TestBuild build;
    private Path code;

    @BeforeEach
    void writeCode(@TempDir Path temporary) throws IOException {
        Path folder = temporary.toRealPath();
        build = new TestBuild(folder.resolve("a project"), folder.resolve("cache"));
        build.requests = Requests.parseList("folder:src/geo");
        code = build.folder.resolve("src/geo");
        Trees.write(code.resolve("geo.h"), "int area(int side);\n");
        body("return side * side;");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "cmake", "meson", "make", "autotools"})
    void itIsBuiltByItsOwnSystemAndAnErrorNamesTheUsersFile(String system) throws IOException {
        write(BUILD_FILES.get(system));
        List<Path> before = Trees.files(code);

        assertThat(areaOf3()).isEqualTo("9");
        assertThat(Trees.files(code)).isEqualTo(before);

        body("return sid;");
        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, this::install))
                .startsWith("folder:src/geo: could not build geo from " + code)
                .contains(code.resolve("sub/geo.c") + ":2:")
                .doesNotContain(build.cache + "/tmp/");
    }

    @Test
    void aThinArchiveGetsItsObjects() throws IOException {
        write(Map.of(
                "meson.build",
                "project('geo', 'c')\nlibrary('geo', 'sub/geo.c', 'other sub/geo.c')\n",
                "other sub/geo.c",
                "int square(int side) { return side * side; }\n"));
        body("int square(int); return square(side);");
        build.triplet = Triplet.parse("x64-linux");

        assertThat(install().library().mainFile()).hasFileName("libgeo.a");
        assertThat(areaOf3()).isEqualTo("9");
    }

    @Test
    void aHeaderThatRefusesIsNamedAsTheUsersFile() throws IOException {
        Trees.write(
                code.resolve("geo.h"), "#ifndef GEO_INSIDE\n#error define GEO_INSIDE\n#endif\nint area(int side);\n");
        Trees.write(code.resolve("sub/geo.c"), "int area(int side) { return side; }\n");

        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, this::install))
                .contains(code.resolve("geo.h") + ":2: #error")
                .doesNotContain(build.cache.toString());
    }

    @Test
    void anEditOrANewFileBuildsAgainAndNothingElseDoes() throws IOException {
        build.wiring().build().install();
        assertThat(builds()).isOne();
        Trees.write(code.resolve(".git/index"), "changed");
        Trees.write(code.resolve("build/CMakeCache.txt"), "");
        Trees.write(code.resolve("build/CMakeCCompilerId.c"), "#error");
        build.machine = Machine.real();
        build.wiring().build().install();
        assertThat(builds()).isOne();

        body("return twice(side);");
        Trees.write(code.resolve("geo.h"), "int area(int side);\nint twice(int value);\n");
        Trees.write(code.resolve("twice.cpp"), "extern \"C\" int twice(int value) { return 2 * value; }");
        build.machine = Machine.real();
        build.wiring().build().install();

        assertThat(builds()).isEqualTo(2);
        assertThat(areaOf3()).isEqualTo("6");
    }

    @Test
    void theMinimumIsHeldAgainstTheVersionOfTheBuildFile() throws IOException {
        write(BUILD_FILES.get("cmake"));
        build.requests = Requests.parseList("folder:src/geo>=1.1");
        assertThat(install().library().version()).isEqualTo("1.2");

        build.requests = Requests.parseList("folder:src/geo>=1.3");
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, this::install)).contains("1.2", "1.3");
    }

    @Test
    void anUndefinedFunctionFailsTheBuildAndNotTheProgram() throws IOException {
        body("extern int missing(void); return missing();");

        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, this::install))
                .contains("undefined reference to `missing'");
    }

    @Test
    void anOptionalFolderThatIsMissingIsDisabledUntilItAppears() throws IOException {
        build.requests = Requests.parseList("folder:src/later?");
        assertThat(build.wiring().build().install().properties()).containsEntry("nativeports.later.available", "false");
        assertThat(build.log.lines())
                .anyMatch(line -> line.contains("later is disabled") && line.contains("is not a folder"));

        Files.move(code, code.resolveSibling("later"));
        build.machine = Machine.real();

        assertThat(build.wiring().build().install().properties()).containsEntry("nativeports.later.available", "true");
    }

    @Test
    void theLockFileHoldsTheRequestAndOutlivesAnEdit() throws IOException {
        build.wiring().lock().update(null, List.of(), null, false);
        assertThat(Files.readString(build.folder.resolve(LockFile.FILE_NAME)))
                .contains("geo from folder:src/geo")
                .doesNotContain(build.folder.toString());

        body("return 4 * side;");
        build.locked = true;
        assertThat(areaOf3()).isEqualTo("12");

        Files.move(code, code.resolveSibling("GEO"));
        build.requests = Requests.parseList("folder:src/GEO");
        assertThat(Workspace.failure(ErrorKind.LOCK_DRIFT, this::install))
                .contains("added request geo from folder:src/GEO");
    }

    @Test
    void twoFormsCannotShareAName() {
        build.requests = Requests.parseList("folder:src/geo,pkgconfig:geo");

        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, this::install))
                .contains("would both be called geo", "name=NAME");
    }

    private long builds() {
        return build.log.lines().stream()
                .filter(line -> line.contains("building geo with plain, step 1 "))
                .count();
    }

    private void write(Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Trees.write(code.resolve(file.getKey()), file.getValue());
        }
    }

    @Test
    void theBindingsSeeTheHeadersThatTheLibrarySaw() throws IOException {
        Trees.write(build.folder.resolve("mine/geo_extra.h"), "");
        Trees.write(code.resolve("geo.h"), """
                #if __has_include(<geo_extra.h>)
                #define GEO_LEVEL 2
                #else
                #define GEO_LEVEL 1
                #endif
                int area(int side);
                """);
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.put("CPATH", build.folder.resolve("mine").toString());
        build.machine = new Machine(variables, Path.of("/"));
        InstalledPort port =
                build.wiring().parts().libraries().install().ports().get(0);

        Path sources = build.wiring()
                .parts()
                .binder()
                .bind(List.of(port))
                .get(port.id())
                .sources();

        assertThat(sources.resolve("nativeports/geo/Geo.java")).content().contains("GEO_LEVEL = 1");
    }

    private void body(String statement) throws IOException {
        Trees.write(code.resolve("sub/geo.c"), "#include \"geo.h\"\nint area(int side) { " + statement + " }\n");
    }

    private InstalledPort install() {
        return build.install("geo");
    }

    private String areaOf3() throws IOException {
        Library library = install().library();
        Path file = library.libraries().get(0).link();
        Trees.write(
                build.folder.resolve("main.c"),
                "#include <stdio.h>\n#include <geo.h>\nint main(void) { printf(\"%d\", area(3)); }");
        Commands commands = build.commands();
        commands.check(
                Command.of(
                                "gcc",
                                "main.c",
                                "-I" + library.includeDirs().get(0),
                                file.toString(),
                                "-Wl,-rpath," + file.getParent())
                        .in(build.folder),
                "link");
        return commands.check(Command.of("./a.out").in(build.folder), "run").out();
    }
}
