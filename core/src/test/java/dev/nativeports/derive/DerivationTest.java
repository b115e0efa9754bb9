package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Message;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

@NotQuick("each test compiles libraries")
class DerivationTest extends WithFixturePackage {
    @Test
    void ofRivalBuildsTheFullestIsTakenWithTheLibrariesThatGoWithIt() throws IOException {
        acme.library("acme", "draw move")
                .library("acmew", "draw move wide")
                .library("menu", "menu", acme.needing("acme"))
                .library("menuw", "menu", acme.needing("acmew"))
                .library("tools", "undeclared")
                .header("acme.h", "int draw(void), move(void), wide(void), menu(void);");

        assertThat(acme.portfile()).contains("libraries:[acmew,menuw]");
    }

    @Test
    void thePartsThatSistersLoadAreTakenInPlaceOfTheirBundle() throws IOException {
        acme.library("acme", "loop run http")
                .library("acme_core", "loop run")
                .library("acme_extra", "http", acme.needing("acme_core"))
                .header("acme.h", "int loop(void), run(void), http(void);");

        assertThat(acme.portfile()).contains("libraries:[acme_core,acme_extra]");
    }

    @Test
    void theNamesOfVersionsAreNoExportsAndALinkerScriptIsFollowed() throws IOException {
        Path versions = Files.writeString(acme.build.folder.resolve("versions"), "V1 {}; V2 {}; V3 {};");
        acme.library("acme", "draw", "-Wl,--version-script=" + versions)
                .library("panel", "panel", "-Wl,--version-script=" + versions)
                .header("acme.h", "int draw(void), panel(void);");
        Files.move(acme.prefix.resolve("lib/libpanel.so"), acme.prefix.resolve("lib/libpanel.so.6"));
        acme.file("lib/libpanel.so", "INPUT(libpanel.so.6 -lacme)");

        assertThat(acme.portfile()).contains("libraries:[acme,panel]");
        assertThat(acme.derive().warnings()).isEmpty();
    }

    @Test
    void eachModuleOfAPackageAddsItsFlags() throws IOException {
        acme.library("acme", "base")
                .library("acme-gl", "paint")
                .header("acme.h", "int base(void);")
                .header("gl-1/paint.h", "#ifndef WITH_GL\n#error flags\n#endif\nint paint(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme")
                .file(
                        "lib/pkgconfig/acme-gl.pc",
                        "Version: 1\nRequires: acme\nLibs: -lacme-gl\nCflags: -DWITH_GL -I${pcfiledir}/../../include/gl-1");

        assertThat(acme.portfile())
                .contains(
                        "libraries:[acme,acme-gl],pkgConfig:[acme],morePkgConfig:[acme-gl]",
                        "headers:[acme.h,paint.h]");
    }

    @Test
    void anArchiveThatAModuleNamesBesideItsSharedLibraryIsLeftOut() throws IOException {
        NativeFiles.HOST.archive(acme.prefix.resolve("lib/libacmestub.a"), "int stub(void) { return 1; }");
        acme.library("acme", "base")
                .header("acme.h", "int base(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme -lacmestub");
        acme.given = acme.given.withPkgConfig("acme");

        assertThat(acme.portfile()).contains("libraries:[acme]");
    }

    @Test
    void aModuleThatReplacesTheCLibrarysHeadersIsLeftOut() throws IOException {
        acme.library("acme", "shuffle")
                .header("acme/stdlib.h", "#include <stdlib.h>\nint shuffle(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme")
                .file(
                        "lib/pkgconfig/acme-overlay.pc",
                        "Version: 1\nLibs: -lacme\nCflags: -isystem ${pcfiledir}/../../include/acme");

        assertThat(acme.portfile()).contains("header:acme/stdlib.h").doesNotContain("overlay");
    }

    @Test
    void theProbeIsToldOfAHeaderThatOnlyAFurtherModuleLeadsTo() throws IOException {
        acme.library("acme", "base")
                .header("acme-1/acme.h", "int base(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme")
                .file(
                        "lib/pkgconfig/acme-all.pc",
                        "Version: 1\nLibs: -lacme\nCflags: -I${pcfiledir}/../../include/acme-1");

        assertThat(acme.portfile()).contains("header:acme.h", "includeDirs:[acme-1]");
    }

    @Test
    void pkgConfigLeadsToALibraryThatIsInAnotherPackage() throws IOException {
        NativeFiles.HOST.shared(acme.prefix.resolve("lib/libacme3.so"), "libacme3.so", "int base(void) { return 1; }");
        acme.header("acme.h", "int base(void);").file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme3");

        assertThat(acme.portfile()).contains("libraries:[acme3]");
    }

    @Test
    void withNoPackageToAskTheHeadersAreFoundByWhatTheyDeclare() throws IOException {
        acme.library("ac", "ac_open")
                .header("unlike/api.h", "int ac_open(void);")
                .header("other.h", "int other(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lac");
        acme.build.searchPaths = List.of(acme.prefix);

        DerivedPort port = acme.build
                .wiring()
                .parts()
                .derivation()
                .derive(DerivationInput.of("acme", acme.build.triplet, acme.given), null);

        assertThat(port.summary()).map(Message::toString).contains("  headers: unlike/api.h");
    }

    @Test
    void aWordThatEndsInVersionStatesNone() throws IOException {
        acme.library("acme", "draw")
                .header(
                        "acme.h",
                        "#define ACME_CONVERSION_FACTOR 0.25\n#define ACME_LIBVERSION \"2.5\"\nint draw(void);");

        assertThat(acme.portfile()).contains("macros:[ACME_LIBVERSION]");
    }

    @Test
    void theVersionIsCheckedAtRunTimeOnlyByAFunctionThatAgrees() throws IOException {
        acme.header(
                "acme.h",
                "#define ACME_VERSION \"2.5.1\"\nconst char *acme_get_version(void), *acme_api_version(void);");
        String code =
                "const char *acme_get_version(void) { return \"acme %s\"; } const char *acme_api_version(void) { return \"9.0\"; }";

        assertThat(acme.code("acme", code.formatted("2.5.1")).portfile())
                .contains("runtime:{version:{function:acme_get_version}}");
        assertThat(acme.code("acme", code.formatted("7.0")).portfile()).doesNotContain("runtime");
        assertThat(acme.code("acme", "const char *acme_api_version(void) { return \"2.5.1\"; }")
                        .portfile())
                .doesNotContain("runtime");
    }

    @Test
    void itDependsOnTheLowestPortWhoseStructsItsFunctionsTake() throws IOException {
        String portfile = "{'formatVersion': 1, 'probe': {'header': '%1$s.h', 'libraries': ['%1$s']}, 'bindings': {}}";
        new Workspace(acme.build.folder)
                .write("ports/gpu/vcpkg.json", "{'name': 'gpu', 'version': '1'}")
                .write("ports/gpu/portfile.json", portfile.formatted("gpu"))
                .write("ports/any/vcpkg.json", "{'name': 'any', 'version': '1'}")
                .write("ports/any/portfile.json", portfile.formatted("any/any"))
                .write("ports/fft/vcpkg.json", "{'name': 'fft', 'version': '1', 'dependencies': ['gpu']}")
                .write("ports/fft/portfile.json", portfile.formatted("fft"));
        acme.build.overlays = List.of(acme.build.folder.resolve("ports"));
        acme.shared = true;
        acme.library("acme", "multiply")
                .foreign("gpu_types.h", "typedef struct stream *stream_t;\ntypedef int count_t;")
                .foreign("gpu.h", "#include \"gpu_types.h\"\nint gpu_start(stream_t *);")
                .foreign("any/any.h", "#ifdef ON_GPU\n#include <gpu.h>\n#endif")
                .foreign("fft.h", "#include \"gpu_types.h\"\nint fft(stream_t);");

        assertThat(acme.header("acme.h", "#include \"gpu_types.h\"\nint multiply(stream_t);")
                        .compact("vcpkg.json"))
                .contains("dependencies:[gpu]");
        assertThat(acme.header("acme.h", "#include \"gpu_types.h\"\nint multiply(count_t);")
                        .compact("vcpkg.json"))
                .doesNotContain("dependencies");
    }

    @Test
    void aHeaderThatOnlyAnotherPortsCopyHasMakesThatPortADependency() throws IOException {
        Path toolkit = acme.build.folder.resolve("toolkit");
        Trees.write(toolkit.resolve("include/gpu.h"), "");
        Trees.write(toolkit.resolve("include/gpu_types.h"), "typedef int count_t;\n");
        new Workspace(acme.build.folder)
                .write("ports/gpu/vcpkg.json", "{'name': 'gpu', 'version': '1'}")
                .write(
                        "ports/gpu/portfile.json",
                        "{'formatVersion': 1, 'probe': {'header': 'gpu.h', 'places': ['" + toolkit
                                + "']}, 'bindings': {}}");
        acme.build.overlays = List.of(acme.build.folder.resolve("ports"));
        acme.library("acme", "multiply").header("acme.h", "#include <gpu_types.h>\nint multiply(count_t);");

        assertThat(acme.compact("vcpkg.json")).contains("dependencies:[gpu]");
    }
}
