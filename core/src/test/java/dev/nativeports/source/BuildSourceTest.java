package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TarFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NotQuick("it needs CMake, Meson, Autotools and cross compilers")
class BuildSourceTest extends OnSourceBench {
    private static final SourceKind BUILD = BuildSource.KIND;
    /** It reads a global, so it cannot go into a shared library unless it is position-independent. */
    private static final String SOURCE = "#include \"demo.h\"\nint answer = 41;\nint demo(void) { return answer; }\n";

    private static final String MAKEFILE = """
            CFLAGS = -O1
            all: demo.o
            \t$(CC) -shared demo.o $(EXTRA) -o libdemo.so -Wl,-rpath,$(PREFIX)/lib/plugins
            \t$(AR) rc libdemo.a demo.o
            install:
            \tmkdir -p $(DESTDIR)$(PREFIX)/lib/pkgconfig $(DESTDIR)$(PREFIX)/include
            \tcp libdemo.* $(DESTDIR)$(PREFIX)/lib
            \tcp demo.h $(DESTDIR)$(PREFIX)/include
            \tln -s $(PREFIX)/lib/libdemo.so $(DESTDIR)$(PREFIX)/lib/alias.so
            \techo prefix=$(PREFIX) > $(DESTDIR)$(PREFIX)/lib/pkgconfig/demo.pc
            """;

    private String pinned;

    @BeforeEach
    void pack() throws IOException {
        pinned = bench.pin(
                "demo.tar",
                new TarFile()
                        .file("demo-1.0/demo.c", SOURCE)
                        .file("demo-1.0/demo.h", "int demo(void);\n")
                        .file("demo-1.0/License.txt", "terms")
                        .file("demo-1.0/Makefile", MAKEFILE)
                        .file("demo-1.0/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.5)
                        project(demo C)
                        add_library(demo demo.c)
                        set(CMAKE_INSTALL_LIBDIR lib64 CACHE PATH "A project's own default")
                        install(TARGETS demo LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
                        install(FILES demo.h DESTINATION include)
                        """)
                        .file("demo-1.0/meson.build", """
                        project('demo', 'c')
                        import('pkgconfig').generate(library('demo', 'demo.c', install: true))
                        install_headers('demo.h')
                        """)
                        .file(
                                "demo-1.0/configure.ac",
                                "AC_INIT([demo], [1.0])\nAM_INIT_AUTOMAKE([foreign])\nLT_INIT\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n")
                        .file(
                                "demo-1.0/Makefile.am",
                                "lib_LTLIBRARIES = libdemo.la\nlibdemo_la_SOURCES = demo.c\ninclude_HEADERS = demo.h\n")
                        .bytes());
        patch(42);
    }

    @ParameterizedTest
    @CsvSource({
        "cmake, DYNAMIC",
        "cmake, STATIC",
        "make, DYNAMIC",
        "make, STATIC",
        "autotools, DYNAMIC",
        "meson, DYNAMIC"
    })
    void aPatchedBuildIsPositionIndependentAndCanBeMoved(String system, Linkage linkage) throws IOException {
        bench.cache = bench.folder.resolve("a cache's $place");
        bench.linkage = linkage;
        entry(system, "`patches`: [`answer.patch`]");

        Path moved = Files.move(bench.install(BUILD).prefix(), bench.folder.resolve("moved"));

        assertThat(call(linkage == Linkage.STATIC ? "libdemo.a" : "libdemo.so")).isEqualTo("42");
        assertThat(moved.resolve("share/licenses/demo/License.txt")).hasContent("terms");
        for (Path file : Trees.files(moved)) {
            assertThat(file.toRealPath()).startsWith(moved);
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                    .as("%s", file)
                    .doesNotContain("/tmp/nativeports-build-", bench.folder.toString());
        }
        assertThat(bench.log.lines()).noneMatch(line -> line.startsWith("warn"));
    }

    @ParameterizedTest
    @CsvSource({
        "make, arm64-linux-dynamic, lib/libdemo.so, arm64",
        "meson, arm64-linux-dynamic, lib/libdemo.so, arm64",
        "cmake, x64-mingw-dynamic, bin/libdemo.dll, x64"
    })
    void itCrossBuilds(String system, String triplet, String library, String architecture) throws IOException {
        bench.triplet = Triplet.parse(triplet);
        bench.environment.put("CFLAGS", "-march=native");
        entry(system, "`options`: []");

        assertThat(Binaries.read(bench.install(BUILD).prefix().resolve(library)).architecture())
                .isEqualTo(architecture);
    }

    @Test
    void aLibraryInASubfolderKeepsItsOwnLicenceToo() throws IOException {
        pinned = bench.pin(
                "nested.tar",
                new TarFile()
                        .file("all/COPYING", "of the programs")
                        .file("all/lib/COPYING", "of the library")
                        .file("all/lib/demo.c", SOURCE)
                        .file("all/lib/demo.h", "")
                        .file("all/lib/Makefile", MAKEFILE)
                        .bytes());
        entry("make", "`subfolder`: `lib`");

        Path licences = bench.install(BUILD).prefix().resolve("share/licenses/demo");

        assertThat(licences.resolve("COPYING")).hasContent("of the programs");
        assertThat(licences.resolve("lib/COPYING")).hasContent("of the library");
    }

    @Test
    void whateverShapesTheBuildIsPartOfItsKey() throws IOException {
        String fields =
                "`patches`: [`answer.patch`], `optionsWhen`: {`feature:fast`: [`CFLAGS=-O3`], `windows`: [`CC=false`]}";
        entry("make", fields);
        List<Path> entries = new ArrayList<>(List.of(bench.install(BUILD).entry()));
        assertThat(bench.install(BUILD).entry()).isEqualTo(entries.get(0));

        patch(43);
        entries.add(bench.install(BUILD).entry());
        bench.environment.put("CPPFLAGS", "-DMINE");
        entries.add(bench.install(BUILD).entry());
        entry("make", fields, "fast");
        entries.add(bench.install(BUILD).entry());

        assertThat(entries).doesNotHaveDuplicates();
        assertThat(log()).content().contains("-O3 -DMINE");
        assertThat(bench.server.requests()).hasSize(1);
    }

    @Test
    void aFailureShowsTheLastLinesAndKeepsTheLog() throws IOException {
        entry("make", "`options`: [`EXTRA=-lno-such-library`]");

        assertInstallFails(
                BUILD,
                ErrorKind.TOOL_FAILED,
                "could not build demo",
                "cannot find -lno-such-library",
                log().toString());
        assertThat(log()).content().contains("demo.c");
        assertThat(Trees.files(bench.cache)).noneMatch(file -> file.endsWith("demo.c"));
    }

    @Test
    void faultsInPatchesAndOptionsAreNamed() throws IOException {
        entry("make", "`patches`: [`answer.patch`, `answer.patch`]");
        assertInstallFails(BUILD, ErrorKind.TOOL_FAILED, "could not apply answer.patch to demo");
        entry("make", "`patches`: [`../other.patch`]");
        assertInstallFails(BUILD, ErrorKind.INVALID_MANIFEST, "stays in its folder");
        entry("make", "`options`: [`A=${prefx}`]");
        assertInstallFails(BUILD, ErrorKind.INVALID_MANIFEST, "prefx", "prefix");
        entry("make", "`targets`: [`all`]");
        assertInstallFails(BUILD, ErrorKind.TOOL_FAILED, "installed nothing");
    }

    @Test
    void missingToolsAreNamedBeforeAnythingIsDownloaded() throws IOException {
        entry("meson", "`tools`: [`flex`]");
        bench.environment.keySet().removeAll(List.of("PATH", "CXX"));

        assertThat(bench.obstacle(BUILD)).contains("compiler", "meson, ninja, flex");
        assertInstallFails(BUILD, ErrorKind.TOOL_MISSING, "meson");
        assertThat(bench.server.requests()).isEmpty();
    }

    @Test
    void aFixedPrefixIsTheEntrysOwn() throws IOException {
        entry("make", "`fixedPrefix`: true");

        Path prefix = bench.install(BUILD).prefix();

        assertThat(prefix.resolve("lib/pkgconfig/demo.pc")).hasContent("prefix=" + prefix);
    }

    @Test
    void theChosenDependencyIsFound() throws IOException {
        bench.sh("""
                mkdir -p 'a base/include' 'a base/lib'
                echo 'int base(void);' > 'a base/include/base.h'
                echo 'int base(void) { return 1; }' | gcc -shared -fPIC -xc - -o 'a base/lib/libbase.so'
                """);
        Path base = bench.folder.resolve("a base");
        entry("make", "`options`: [`CFLAGS=-include base.h`, `EXTRA=-Wl,--no-as-needed -lbase`]");
        Library library = new Library(
                base,
                "1",
                base.resolve("include/base.h"),
                List.of(base.resolve("include")),
                Linkage.DYNAMIC,
                List.of(new LibraryFile("base", base.resolve("lib/libbase.so"), null, null)),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of());
        bench.dependencies = List.of(new InstalledPort(bench.need(), SourceKind.SYSTEM, library, null, List.of()));

        Binary built = Binaries.read(bench.install(BUILD).prefix().resolve("lib/libdemo.so"));

        assertThat(built.needed()).contains("libbase.so");
        assertThat(built.runPaths()).containsExactly("$ORIGIN/plugins");
    }

    private void entry(String system, String fields, String... features) throws IOException {
        bench.sources("`build`: [{`system`: `" + system + "`, " + pinned + ", " + fields + "}]", features);
    }

    private void patch(int answer) throws IOException {
        Trees.write(
                bench.folder.resolve("demo/answer.patch"),
                "--- a/demo.c\n+++ b/demo.c\n@@ -2 +2 @@\n-int answer = 41;\n+int answer = " + answer + ";\n");
    }

    private Path log() {
        return bench.folder.resolve("target/nativeports/logs/demo-" + bench.triplet + "-1.log");
    }

    /** Links the library into a shared one, as a JNI library would, and calls it. */
    private String call(String library) {
        return bench.sh("""
                echo 'int outer(void) { return demo(); }' | gcc -shared -fPIC -include moved/include/demo.h -xc - -xnone "$PWD/moved/lib/%s" -o outer.so -Wl,-rpath,"$PWD/moved/lib"
                echo 'int outer(void); int main(void) { return outer(); }' | gcc -xc - -xnone ./outer.so -o main
                ./main || echo $?
                """.formatted(library));
    }
}
