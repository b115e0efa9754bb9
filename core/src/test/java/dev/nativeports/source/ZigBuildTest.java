package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.build.BuildSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.TarFile;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each build system with zig, for each format of binary. */
@NotQuick("it needs zig, CMake, Meson, Autotools and musl")
class ZigBuildTest extends OnSourceBench {
    private static final String SOURCE = """
            #include <string.h>
            const char *demo_file(void) { return __FILE__; }
            int demo(const char *text) { return (int)strlen(text); }
            """;

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @ParameterizedTest
    @CsvSource({
        "cmake, x64-linux-musl",
        "cmake, x64-windows",
        "cmake, arm64-osx",
        "make, arm64-linux",
        "make, x64-osx",
        "autotools, x64-linux",
        "autotools, x64-windows",
        "autotools, arm64-osx",
        "meson, x64-linux",
        "meson, x64-windows",
        "meson, x64-osx"
    })
    void aLibraryFindsItsSiblingsAndNamesNoFolder(String system, String target) throws IOException {
        Matrix.fullOnlyIf(system.equals("autotools") && !target.equals("x64-windows"));
        Triplet triplet = Target.parse(target).triplet();
        Path library = build(system, triplet, "cache");

        Binary binary = Binaries.read(library);
        assertThat(binary.architecture()).isEqualTo(triplet.architecture());
        assertThat(Binaries.exportedSymbols(library)).contains("demo");
        if (triplet.isMac()) {
            assertThat(binary.soname()).startsWith("@rpath/libdemo.");
            assertThat(binary.runPaths()).containsExactly("@loader_path");
        } else if (triplet.isLinux()) {
            assertThat(binary.runPaths()).containsExactly("$ORIGIN");
            assertThat(binary.needed()).contains(triplet.isMusl() ? "libc.so" : "libc.so.6");
        } else {
            assertThat(Files.readString(library, StandardCharsets.ISO_8859_1)).contains(".rsrc");
        }
        assertThat(Files.readString(library, StandardCharsets.ISO_8859_1)).doesNotContain(bench.folder.toString());
        assertThat(bench.log.lines()).noneMatch(line -> line.startsWith("warn"));
    }

    @ParameterizedTest
    @CsvSource({"cmake, x64-linux", "cmake, x64-windows", "make, arm64-osx"})
    void itIsTheSameFromAnyFolder(String system, String target) throws IOException {
        Triplet triplet = Target.parse(target).triplet();

        assertThat(build(system, triplet, "another cache's $place"))
                .hasSameBinaryContentAs(build(system, triplet, "cache"));
    }

    @Test
    void aLibraryForMuslLoadsWithMuslsLoaderAndIsCachedApart() throws IOException {
        Path library = build("make", Target.X64_LINUX_MUSL.triplet(), "cache");

        assertThat(bench.sh("/lib/ld-musl-x86_64.so.1 --list " + library)).contains("libc.so");
        assertThat(Binaries.read(build("make", Target.X64_LINUX.triplet(), "cache"))
                        .needed())
                .contains("libc.so.6");
    }

    private Path build(String system, Triplet triplet, String cache) throws IOException {
        bench.triplet = triplet;
        bench.toolchain = ToolchainChoice.ZIG;
        bench.cache = bench.folder.resolve(cache);
        shared.lendTo(bench.cache);
        String link = triplet.isMac()
                ? "-dynamiclib -Wl,-install_name,$(PREFIX)/lib/libdemo.dylib -o libdemo.dylib"
                : "-shared -o libdemo.so";
        String archive = bench.pin("demo.tar", sources(link, triplet.isWindows()));
        bench.sources("`build`: [{%s, `system`: `%s`}]".formatted(archive, system));
        return Trees.files(bench.install(BuildSource.KIND).prefix()).stream()
                .filter(file -> !Files.isSymbolicLink(file) && file.toString().matches(".*[.](so[.0-9]*|dylib|dll)"))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no shared library was installed"));
    }

    private static byte[] sources(String link, boolean windows) throws IOException {
        return new TarFile()
                .file("demo/demo.c", SOURCE)
                .file("demo/notes.rc", "#include <winver.h>\nVS_VERSION_INFO VERSIONINFO\nBEGIN\nEND\n")
                .file("demo/Makefile", """
                        all: demo.o
                        \t$(AR) rc libdemo.a demo.o
                        \t$(RANLIB) libdemo.a
                        \t$(CC) -g demo.o %s
                        install:
                        \tmkdir -p $(PREFIX)/lib
                        \tcp libdemo.* $(PREFIX)/lib
                        """.formatted(link))
                .file("demo/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.5)
                        project(demo C)
                        add_library(demo demo.c %s)
                        install(TARGETS demo)
                        """.formatted(windows ? "notes.rc" : ""))
                .file("demo/meson.build", """
                        project('demo', 'c')
                        library('demo', 'demo.c', %s install: true)
                        """.formatted(
                                windows ? "import('windows').compile_resources('notes.rc')," : ""))
                .file("demo/configure.ac", """
                        AC_INIT([demo], [1.0])
                        AM_INIT_AUTOMAKE([foreign])
                        LT_INIT([win32-dll])
                        LT_LANG([Windows Resource])
                        AC_CONFIG_FILES([Makefile])
                        AC_OUTPUT
                        """)
                .file("demo/Makefile.am", """
                        lib_LTLIBRARIES = libdemo.la
                        libdemo_la_SOURCES = demo.c %s
                        libdemo_la_LDFLAGS = -no-undefined
                        .rc.lo:
                        \t$(LIBTOOL) --tag=RC --mode=compile $(RC) -i $< -o $@
                        """.formatted(windows ? "notes.rc" : ""))
                .bytes();
    }
}
