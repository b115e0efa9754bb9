package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.DerivedFrom;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Command;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The macros that a library is compiled with, and which of them its users get. */
@NotQuick("it needs CMake, Meson, Autotools and cross compilers")
class BuildMacrosTest {
    private static final String CMAKE = "cmake_minimum_required(VERSION 3.10)\nproject(geo C)\n";

    private static final String HEADER = """
            #if defined geo_EXPORTS || defined GEO_MAKE_SHARED
            #define GEO_API __attribute__((visibility("default")))
            #else
            #define GEO_API
            #endif
            #ifndef SIDES
            #define SIDES 1
            #endif
            struct shape {
            #ifndef NDEBUG
                long guard[4];
            #endif
            #ifdef WIDE
                long long id;
            #endif
            #ifdef TESTING
                long long probes[16];
            #endif
                char sides[SIDES * 8];
            };
            GEO_API int size(void);
            #ifdef GEO_IMPLEMENTATION
            int helper(void);
            #endif
            """;

    private static final String SOURCE = "#include \"geo.h\"\nint size(void) { return sizeof(struct shape); }\n";

    /** Each compiles the library once more for a test, with other macros. */
    private static final Map<String, Map<String, String>> BUILD_FILES = Map.of(
            "cmake", Map.of("CMakeLists.txt", CMAKE + """
                    add_library(geo geo.c)
                    target_compile_definitions(geo PUBLIC WIDE PRIVATE SIDES=3 GEO_MAKE_SHARED GEO_IMPLEMENTATION UNUSED)
                    add_executable(check check.c geo.c)
                    target_compile_definitions(check PRIVATE TESTING)
                    """),
            "meson", Map.of("meson.build", """
                    project('geo', 'c', default_options: ['b_ndebug=if-release'])
                    add_project_arguments('-DWIDE', language: 'c')
                    library('geo', 'geo.c', c_args: ['-DSIDES=3', '-DGEO_MAKE_SHARED', '-DGEO_IMPLEMENTATION', '-DUNUSED'], install: true)
                    executable('check', 'check.c', 'geo.c', c_args: '-DTESTING')
                    """),
            "make", Map.of("Makefile", """
                    all:
                    \t@echo '-DNDEBUG "-DSIDES=3"' >flags
                    \t@$(CC) @flags -D WIDE -DTESTING -UTESTING -DGEO_MAKE_SHARED -DGEO_IMPLEMENTATION -DUNUSED -c geo.c
                    \t@rm flags
                    \t$(CC) -shared geo.o -o libgeo.so
                    \t$(CC) -DTESTING -c geo.c -o tested.o
                    \t$(CC) -DTESTING check.c tested.o -o check
                    """),
            "make that ignores CC", Map.of("Makefile", """
                    all:
                    \tgcc -fPIC -DNDEBUG -DSIDES=3 -DWIDE \\
                    \t    -DGEO_IMPLEMENTATION -shared geo.c -o libgeo.so
                    \tgcc -DTESTING check.c geo.c -o check
                    """),
            "autotools", Map.of("configure.ac", """
                    AC_INIT([geo], [1.0])
                    AM_INIT_AUTOMAKE([foreign])
                    LT_INIT
                    AC_DEFINE([WIDE])
                    AC_CONFIG_FILES([Makefile])
                    AC_OUTPUT
                    """, "Makefile.am", """
                    lib_LTLIBRARIES = libgeo.la
                    libgeo_la_SOURCES = geo.c
                    libgeo_la_CPPFLAGS = -DNDEBUG -DSIDES=3 -DGEO_MAKE_SHARED -DGEO_IMPLEMENTATION
                    include_HEADERS = geo.h
                    noinst_PROGRAMS = tester
                    tester_SOURCES = check.c geo.c
                    tester_CPPFLAGS = -DTESTING
                    """));

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    private TestBuild build;

    @BeforeEach
    void writeCode(@TempDir Path temporary) throws IOException {
        Path folder = temporary.toRealPath();
        build = new TestBuild(folder.resolve("a project"), folder.resolve("cache"));
        build.requests = Requests.parseList("folder:geo");
        write("geo/geo.h", HEADER);
        write("geo/geo.c", SOURCE);
        write("geo/check.c", "#include \"geo.h\"\nint main(void) { return !size(); }\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cmake", "meson", "make", "make that ignores CC", "autotools"})
    void usersGetThoseThatShapeTheHeadersAndNoneOfTheBuildOrItsTests(String system) throws IOException {
        writeBuildFiles(system);

        Library library = build.install("geo").library();

        assertThat(library.definitions())
                .containsExactly("NDEBUG", "SIDES=3", system.equals("autotools") ? "WIDE=1" : "WIDE");
        assertThat(run(library, "size(), (int) sizeof(struct shape)")).isEqualTo("32 32");
    }

    @ParameterizedTest
    @CsvSource({
        "cmake, x64-linux, NDEBUG SIDES=3 WIDE",
        "cmake, arm64-linux-dynamic, NDEBUG SIDES=3 WIDE",
        "cmake, arm64-osx-dynamic, NDEBUG SIDES=3 WIDE",
        "cmake, x64-mingw-dynamic, NDEBUG SIDES=3 WIDE",
        "meson, x64-mingw-static, NDEBUG SIDES=3 WIDE _FILE_OFFSET_BITS=64"
    })
    void staticAndCrossBuildsHaveTheirOwn(String system, String triplet, String expected) throws IOException {
        writeBuildFiles(system);
        write("geo/geo.h", HEADER + "#include <sys/types.h>\nstruct place { off_t at; };\n");
        if (system.equals("meson")) {
            write(
                    "geo/meson.build",
                    BUILD_FILES
                            .get(system)
                            .get("meson.build")
                            .replace("'-DWIDE'", "'-DWIDE', '-D_FILE_OFFSET_BITS=64'"));
        }
        build.triplet = Triplet.parse(triplet);
        if (build.triplet.isMac()) {
            shared.lendTo(build.cache);
            build.toolchain = ToolchainChoice.ZIG;
        }

        assertThat(build.install("geo").library().definitions()).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"cmake, NDEBUG SIDES=3 WIDE", "plain, ''"})
    void zigAddsNoneOfItsOwn(String system, String expected) throws IOException {
        if (system.equals("cmake")) {
            writeBuildFiles(system);
        }
        shared.lendTo(build.cache);
        build.toolchain = ToolchainChoice.ZIG;

        Library library = build.install("geo").library();

        assertThat(String.join(" ", library.definitions())).isEqualTo(expected);
        assertThat(run(library, "size() == sizeof(struct shape), 1")).isEqualTo("1 1");
    }

    @Test
    void theBindingsHaveThemAlsoFromABinaryCache() throws IOException {
        writeBuildFiles("cmake");
        build.binaryCache = "shared::file:/shared";
        build.shareLibraries = List.of("geo");
        build.install("geo");
        build.cache = build.cache.resolveSibling("another cache");
        int before = build.log.lines().size();

        InstalledPort port = build.install("geo");
        Path sources = build.wiring()
                .parts()
                .binder()
                .bind(List.of(port))
                .get(port.id())
                .sources();

        assertThat(build.log.lines().stream().skip(before)).noneMatch(line -> line.contains("building geo"));
        assertThat(sources.resolve("nativeports/geo/Geo.java"))
                .content()
                .contains(" id()")
                .doesNotContain("guard", "probes", "helper");
    }

    @Test
    void usersKeepTheirAssertionsWhereNoDeclarationDependsOnThem() throws IOException {
        write("geo/CMakeLists.txt", CMAKE + "add_library(geo geo.c)\n");
        write("geo/geo.h", """
                #ifdef NDEBUG
                #define GEO_CHECK(x)
                #else
                #define GEO_CHECK(x) (void) (x)
                #endif
                struct shape { int id; };
                int size(void);
                """);
        assertThat(build.install("geo").library().definitions()).isEmpty();

        write("geo/geo.h", """
                #ifdef NDEBUG
                #define GEO_CHECKED(x)
                #else
                #define GEO_CHECKED(x) x
                #endif
                struct shape { GEO_CHECKED(long guard;) int id; };
                int size(void);
                """);
        assertThat(build.install("geo").library().definitions()).containsExactly("NDEBUG");
    }

    @Test
    void neitherASourceThatLacksTheHeaderNorALibraryForTestsDisagrees() throws IOException {
        write("geo/other.c", "int other(void) { return 1; }\n");
        write("geo/helper.c", "#include \"geo.h\"\nint helper(void) { return size(); }\n");
        write("geo/CMakeLists.txt", CMAKE + """
                add_library(geo geo.c other.c)
                set_source_files_properties(geo.c PROPERTIES COMPILE_DEFINITIONS WIDE)
                add_library(helper STATIC helper.c)
                target_compile_definitions(helper PRIVATE TESTING)
                install(TARGETS geo DESTINATION lib)
                """);

        assertThat(build.install("geo").library().definitions()).containsExactly("NDEBUG", "WIDE");
    }

    @Test
    void aLibraryThatUsesOneIsBuiltWithItsMacros() throws IOException {
        writeBuildFiles("cmake");
        writeMap("Makefile", "all:\n\t$(CC) -shared map.c -o libmap.so\n");

        assertThat(run(build.install("map").library(), "seen(), 32")).isEqualTo("32 32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -fshort-enums   | enum e { A }; struct shape { enum e all[3]; };                           | 3
            -fpack-struct=2 | struct shape { char a; long long b; };                                   | 10
            -fshort-wchar   | #include <stddef.h>~struct shape { wchar_t name[3]; };                   | 6
            -funsigned-char | struct shape { char a[(char) -1 > 0 ? 7 : 1]; };                         | 7
            -fms-extensions | struct in { int a; }; struct shape { struct in; int b; };                | 8
            -fopenmp        | struct shape { int a;~#ifdef _OPENMP~int lock[4];~#endif~};              | 20
            """)
    void usersGetTheFlagsThatChangeTheHeadersTypes(String flag, String header, int size) throws IOException {
        write("geo/geo.h", header.replace('~', '\n') + "\nint size(void);\n");
        write(
                "geo/Makefile",
                "all:\n\t$(CC) -fno-common -mlong-double-64 -msse4.2 " + flag + " -shared geo.c -o libgeo.so\n");

        Library library = build.install("geo").library();

        assertThat(library.compileFlags()).containsExactly(flag);
        assertThat(run(library, "size(), (int) sizeof(struct shape)")).isEqualTo(size + " " + size);
    }

    @Test
    void usersGetTheMacrosThatSourcesSetIfTheyChangeALayout() throws IOException {
        write("geo/include/geo.h", HEADER + """
                #ifdef PRECISE
                #define REAL double
                #else
                #define REAL float
                #endif
                REAL area(void);
                #ifdef GEO_EXPERIMENTS
                #define GEO_TRIALS FIRST, SECOND
                enum trial { GEO_TRIALS };
                int experiment(void);
                #endif
                """);
        Trees.delete(build.folder.resolve("geo/geo.h"));
        write("geo/config.h", "#define THREE 3\n#define SIDES (THREE)\n#ifdef _WIN32\n#define TESTING\n#endif\n");
        write("geo/forced.h", "#define PRECISE 1\n");
        write("geo/geo.c", """
                #include "config.h"
                #define WIDE
                #define GEO_EXPERIMENTS
                #undef NDEBUG
                #include "geo.h"
                #define TESTING
                int size(void) { return sizeof(struct shape); }
                """);
        write("geo/Makefile", "all:\n\t$(CC) -DNDEBUG -isystem include -include forced.h -shared geo.c -o libgeo.so\n");

        Library library = build.install("geo").library();

        assertThat(library.definitions()).containsExactly("PRECISE=1", "SIDES=(3)", "WIDE=");
        assertThat(run(library, "size(), (int) sizeof(struct shape)")).isEqualTo("64 64");
    }

    @Test
    void aSourceThatNeverReadsTheHeaderDoesNotDisagree() throws IOException {
        write("geo/geo.c", "#define WIDE\n" + SOURCE);
        write("geo/other.c", "#ifdef _WIN32\n#include \"geo.h\"\n#endif\nint other(void) { return 1; }\n");

        assertThat(build.install("geo").library().definitions()).containsExactly("WIDE=");
    }

    @Test
    void whatOnlyExportsALibraryOrOpensItsHandlesIsNoConflict() throws IOException {
        write("geo/geo.h", """
                #ifdef BUILDING_GEO
                #define GEO_API GEO_VISIBLE
                typedef struct shape handle;
                #else
                #define GEO_API
                typedef void handle;
                #endif
                GEO_API int size(handle *shape);
                """);
        write("geo/geo.c", """
                #define GEO_VISIBLE __attribute__((visibility("default")))
                #define BUILDING_GEO
                #include "geo.h"
                int size(handle *shape) { return 1; }
                """);
        write("geo/Makefile", "all:\n\t$(CC) -DBUILDING_GEO= -shared geo.c -o libgeo.so\n");

        BuildMacros built = BuildMacros.of(build.install("geo").library().prefix(), build.machine::text);

        assertThat(built.definitions()).isEmpty();
        assertThat(built.undecided()).singleElement().matches(macro -> !macro.fatal());
    }

    @Test
    void aLayoutThatNoUserCouldHaveFailsTheBuild() throws IOException {
        write("geo/more.c", SOURCE.replace("size(", "more("));
        write("geo/Makefile", "all:\n\t$(CC) -fpack-struct -c geo.c\n\t$(CC) -shared geo.o more.c -o libgeo.so\n");
        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, () -> build.install("geo")))
                .contains(
                        "-fpack-struct gives the types of geo.h two layouts",
                        "geo.c was compiled with it, and more.c was not");

        write("geo/Makefile", "all:\n\t$(CC) -shared geo.c -o libgeo.so\n");
        write("geo/geo.c", "#pragma pack(push, 1)\n" + SOURCE);
        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, () -> build.install("geo")))
                .contains("geo.c reads it under #pragma pack(push, 1)");

        write("geo/geo.c", "#pragma pack(push, 1)\n#pragma pack(pop)\n" + SOURCE);
        writeMap("Makefile", "all:\n\t$(CC) -fpack-struct -shared map.c -o libmap.so\n");
        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, () -> build.install("map")))
                .contains("build of map", "geo.h, whose library does not have that flag");
    }

    @Test
    void aReleaseBuildTakesItsDependencysFlagsAndAssertionsAndMayNotOverruleThem() throws IOException {
        write("geo/geo.h", HEADER.replace("long guard[4];", "char guard; long more;"));
        write("geo/Makefile", "all:\n\t$(CC) -DSIDES=2 -fpack-struct -shared geo.c -o libgeo.so\n");
        writeMap("CMakeLists.txt", CMAKE + "add_library(map map.c)\n");
        assertThat(run(build.install("map").library(), "seen(), 0")).isEqualTo("25 0");

        write("map/map.c", "#define NDEBUG\n#include \"map.h\"\nint seen(void) { return sizeof(struct shape); }\n");
        assertThat(Workspace.failure(ErrorKind.TOOL_FAILED, () -> build.install("map")))
                .contains("map.c was compiled with NDEBUG=1, and geo without NDEBUG");
    }

    /** A library that uses the other. */
    private void writeMap(String buildFile, String text) throws IOException {
        write("map/map.h", "#include <geo.h>\nint seen(void);\n");
        write("map/map.c", "#include \"map.h\"\nint seen(void) { return sizeof(struct shape); }\n");
        write("map/" + buildFile, text);
        build.requests = Requests.parseList("folder:geo,folder:map");
    }

    @Test
    void whatCannotBeDecidedFailsOrWarnsOnEveryBuildUntilTheUserDecides() throws IOException {
        write("geo/include/geo.h", """
                #ifdef HAVE_CONFIG_H
                #include "config.h"
                #endif
                struct shape {
                #ifdef WIDE
                    long long id;
                #endif
                #ifdef GEO_INTERNAL
                    int secret;
                #endif
                    char sides[SIDES];
                };
                int size(void);
                """);
        Trees.delete(build.folder.resolve("geo/geo.h"));
        write("geo/config.h", "");
        write("geo/more.c", SOURCE.replace("size(", "more("));
        write("geo/CMakeLists.txt", CMAKE + """
                add_library(geo geo.c more.c)
                include_directories(. include)
                add_definitions(-DGEO_INTERNAL -DHAVE_CONFIG_H -DSIDES=3)
                set_source_files_properties(geo.c PROPERTIES COMPILE_DEFINITIONS WIDE)
                """);
        assertThat(build.install("geo").library().definitions()).containsExactly("SIDES=3");

        assertThat(Workspace.failure(ErrorKind.BINDINGS_FAILED, this::warningsOfBinding))
                .contains("include/geo.h of geo depend on GEO_INTERNAL", "changes a type", "put -UGEO_INTERNAL");

        decide("\"-UGEO_INTERNAL\"");
        assertThat(Workspace.failure(ErrorKind.BINDINGS_FAILED, this::warningsOfBinding))
                .contains("geo.c was compiled with WIDE, and more.c was not");

        decide("\"-UGEO_INTERNAL\"", "WIDE", "SIDES=4");
        assertThat(warningsOfBinding())
                .satisfiesExactly(
                        line -> assertThat(line).contains("was built with SIDES=3, but is bound with SIDES=4"),
                        line -> assertThat(line)
                                .contains("without HAVE_CONFIG_H", "config.h, which the build does not"));
    }

    private void decide(String flags, String... definitions) throws IOException {
        write("geo.json", "{\"probe\": {\"compileFlags\": [" + flags + "]}}");
        BindingAdditions decided = new BindingAdditions(
                List.of(), List.of(definitions), List.of(), List.of(), List.of(build.folder.resolve("geo.json")));
        DerivedFrom from = build.requests.get(0).from();
        build.requests = List.of(new Request(
                "geo", List.of(), VersionRange.ANY, false, List.of(), null, null, from, decided, List.of()));
    }

    private List<String> warningsOfBinding() {
        int before = build.log.lines().size();
        build.machine = Machine.real();
        build.wiring().build().bind(build.folder.resolve("target/classes"));
        return build.log.lines().stream()
                .skip(before)
                .filter(line -> line.startsWith("warn") && line.contains("may differ"))
                .toList();
    }

    private void writeBuildFiles(String system) throws IOException {
        for (Map.Entry<String, String> file : BUILD_FILES.get(system).entrySet()) {
            write("geo/" + file.getKey(), file.getValue());
        }
    }

    private void write(String name, String text) throws IOException {
        Trees.write(build.folder.resolve(name), text);
    }

    /** What a C program prints for two numbers, if it has the library's flags. */
    private String run(Library library, String numbers) throws IOException {
        Path file = library.libraries().get(0).link();
        write("main.c", "#include <stdio.h>\nint main(void) { printf(\"%d %d\", " + numbers + "); }");
        Command compile = Command.of(
                        "gcc", "main.c", "-Igeo", "-include", library.header().toString())
                .and(library.flagsBesideFolders().toList())
                .and(List.of(file.toString(), "-Wl,-rpath," + file.getParent()));
        build.commands().check(compile.in(build.folder), "link");
        return build.commands()
                .check(Command.of("./a.out").in(build.folder), "run")
                .out();
    }
}
