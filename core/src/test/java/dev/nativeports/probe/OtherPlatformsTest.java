package dev.nativeports.probe;

import static dev.nativeports.probe.ProbeBench.chosen;
import static dev.nativeports.probe.ProbeBench.needOn;
import static dev.nativeports.probe.ProbeBench.rejection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.testing.MachOFiles;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherPlatformsTest extends OnProbeBench {
    private static final String SOURCE = "int uv_random(void) { return 4; }";

    @ParameterizedTest
    @CsvSource({
        "x64-mingw-dynamic,lib/libuv.dll.a,bin/libuv-1.dll",
        "x64-windows,lib/uv.lib,bin/uv.dll",
        "x64-windows,lib/release/uv.lib,lib/release/uv.dll",
        "x64-windows,lib/debug/uv.lib,bin/debug/uv.dll"
    })
    @NotQuick("it needs a cross compiler")
    void anImportLibraryIsPairedWithItsDll(String triplet, String link, String dll) throws IOException {
        bench.uvHeader("w/include");
        NativeFiles.MINGW.dll(bench.path("w/" + dll), bench.path("w/" + link), SOURCE);
        String name = bench.path(dll).getFileName().toString();
        LibraryNeed need = needOn(triplet, "libuv");

        Library library = chosen(bench.envPath("libuv_ROOT", "w").survey(need));

        assertThat(library.libraries())
                .containsExactly(new LibraryFile("uv", bench.path("w/" + link), bench.path("w/" + dll), name));
        assertThat(library.capabilities()).containsEntry("random", true).containsEntry("threadAffinity", false);
        Files.delete(bench.path("w/" + dll));
        assertThat(rejection(bench.survey(need))).contains("stands for " + name + ", which is in none of");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void theReleaseBuildBeatsTheDebugBuildAndItsDllsMustBeThere() throws IOException {
        bench.uvHeader("w/include");
        Path helper = bench.path("w/bin/HELP.dll");
        NativeFiles.MINGW.dll(helper.resolveSibling("help.dll"), bench.path("help.a"), "int help(void) { return 1; }");
        Files.move(helper.resolveSibling("help.dll"), helper);
        NativeFiles.MINGW.dll(
                bench.path("w/bin/uv.dll"),
                bench.path("w/lib/release/uv.lib"),
                "int help(void); int f(void) { return help(); }",
                bench.path("help.a").toString());
        NativeFiles.MINGW.dll(bench.path("w/lib/debug/uv.dll"), bench.path("w/lib/debug/uv.lib"), SOURCE);
        LibraryNeed need = needOn("x64-windows", "libuv");

        Library library = chosen(bench.search("w").survey(need));

        assertThat(library.libraries().get(0).runtime()).isEqualTo(bench.path("w/bin/uv.dll"));
        assertThat(library.runtimeClosure()).containsExactly(new Library.Needed("help.dll", helper));
        Files.delete(helper);
        assertThat(rejection(bench.survey(need))).contains("it needs help.dll");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void aWindowsArchiveBringsTheSystemsLibraries() throws IOException {
        bench.uvHeader("usr/x86_64-w64-mingw32/include");
        NativeFiles.MINGW.archive(bench.path("usr/x86_64-w64-mingw32/lib/libuv.a"), SOURCE);

        assertThat(chosen(bench.survey(needOn("x64-mingw-static", "libuv"))).linkFlags())
                .contains("-lws2_32")
                .doesNotContain("-ldl");
        assertThat(rejection(bench.survey(needOn("x64-mingw-dynamic", "libuv"))))
                .contains("only the static library");
    }

    @Test
    void aLinuxTreeIsNoInstallForWindows() throws IOException {
        bench.uvHeader("w/include");
        NativeFiles.HOST.archive(bench.path("w/lib/libuv.a"), SOURCE);

        assertThat(rejection(bench.search("w").survey(needOn("x64-mingw-static", "libuv"))))
                .contains("is for another system: it is ELF");
    }

    @Test
    void aHomebrewKegIsFoundAndItsInstallNamesAreFollowed() throws IOException {
        String keg = "opt/homebrew/Cellar/libuv/1.48.0";
        bench.uvHeader(keg + "/include");
        bench.write(
                keg + "/lib/libuv.1.dylib",
                MachOFiles.dylib(
                        MachOFiles.ARM64,
                        "/opt/homebrew/opt/libuv/lib/libuv.1.dylib",
                        "uv_random",
                        "/usr/lib/libSystem.B.dylib",
                        "@rpath/libhelp.dylib"));
        bench.link(keg + "/lib/libuv.dylib", "libuv.1.dylib");
        bench.link("opt/homebrew/opt/libuv", "../Cellar/libuv/1.48.0");
        LibraryNeed need = needOn("arm64-osx-dynamic", "libuv");
        assertThat(rejection(bench.survey(need))).contains("it needs @rpath/libhelp.dylib");

        bench.write(
                keg + "/lib/libhelp.dylib",
                MachOFiles.universal(
                        MachOFiles.dylib(MachOFiles.X64, "libhelp.dylib", "help"),
                        MachOFiles.dylib(MachOFiles.ARM64, "libhelp.dylib", "help")));
        Library library = chosen(bench.survey(need));

        assertThat(library.libraries().get(0).runtime())
                .isEqualTo(bench.path("opt/homebrew/opt/libuv/lib/libuv.1.dylib"));
        assertThat(library.runtimeClosure()).extracting(Library.Needed::soname).containsExactly("@rpath/libhelp.dylib");
        assertThat(library.capabilities()).containsEntry("random", true);
        assertThat(rejection(bench.survey(needOn("x64-osx-dynamic", "libuv"))))
                .contains("wrong architecture: arm64, not x64");
    }
}
