package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.testing.Workspace;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NotQuick("each test runs the compiler several times")
class HeaderChoiceTest extends WithFixturePackage {
    @RegisterExtension
    final SharedZig zig = new SharedZig();

    @Test
    void anUmbrellaStandsForItsPartsAndCostsTwoRuns() throws IOException {
        String guard = "#ifndef INSIDE\n#error Only <kit/all.h> can be included\n#endif\n";
        acme.library("acme", "one two")
                .header("kit/all.h", "#define INSIDE\n#include <kit/one.h>\n#include <kit/two.h>\n#undef INSIDE")
                .header("kit/one.h", guard + "int one(void);")
                .header("kit/two.h", guard + "int two(void);");

        assertThat(acme.portfile()).contains("bindings:{headers:[kit/all.h]}");
        assertThat(acme.compilerRuns()).isEqualTo(2);
    }

    @Test
    void privateHeadersAndNamesAreLeftOutAndAnExtensionFollowsItsBase() throws IOException {
        acme.library("acme", "open_it close_it use_it on_event hidden _raw")
                .header("front.h", "#pragma once\nint open_it(void), close_it(void), use_it(void);")
                .header("events.h", "#include \"front.h\"\nint on_event(void);")
                .header("guts.h", "#include \"front.h\"\nint _raw(void);")
                .header("internal/c.h", "#include <events.h>\nint hidden(void);");

        assertThat(acme.portfile()).contains("header:front.h", "bindings:{headers:[front.h,events.h]}");
    }

    @Test
    void renamedFunctionsAreFoundBesideCxxHeadersAndThoseOfASisterLibrary() throws IOException {
        acme.library("acme", "u_len_72 u_case_72 _ZN1a1bEv _ZN1a1cEv _ZN1a1dEv")
                .header("u/rename.h", "#define R(x) x##_72\n#define u_len R(u_len)\n#define u_case R(u_case)")
                .header("u/text.h", "#include \"u/rename.h\"\nint u_len(void);")
                .header("u/case.h", "#include \"u/rename.h\"\nint u_case(void);")
                .header(
                        "u/search.h",
                        "#include \"u/text.h\"\n#include \"u/case.h\"\nint s1(void); int s2(void); int s3(void);")
                .header("u/string.h", "#if U_SHOW_CPLUSPLUS_API\n#include \"u/text.h\"\n#include \"u/case.h\"\n#endif")
                .header("u/locale.h", "#include \"u/text.h\"\nnamespace a { int b = u_len() + u_case(); }");

        assertThat(acme.portfile()).contains("bindings:{headers:[u/case.h,u/text.h]}");
        assertThat(acme.derive().warnings())
                .as("no setting would bind the C++ names")
                .isEmpty();
    }

    @Test
    void aCHeaderIsFoundBehindManyThatIncludeItAndDoNotCompile() throws IOException {
        acme.library("acme", "first srs_a srs_b more")
                .header("acme.h", "int first(void);")
                .header("srs.h", "int srs_a(void); int srs_b(void);");
        for (int i = 0; i < 8; i++) {
            acme.header("user" + i + ".h", "#include \"srs.h\"\n#ifdef __GNUC__\nclass U { int more(); };\n#endif");
        }

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,srs.h]}");
    }

    @Test
    void headersOfStructsAndConstantsFollowUnlessTheyWouldChangeOthers() throws IOException {
        acme.library("acme", "load")
                .header("acme.h", "struct scene; struct scene *load(int flags);")
                .header("scene.h", "#pragma once\nstruct scene { int meshes; };")
                .header(
                        "flags.h",
                        "#ifndef _flags_h_\n#define _flags_h_\n#define FLAG_A 1\n#define FLAG_B (2)\n#define FLAG_C 0x4\n#endif")
                .header("broken.h", "struct broken { unknown_t member; };")
                .header("packed.h", "#pragma pack(1)\nstruct packed { char a; int b; };")
                .header("override.h", "enum { OVERRIDDEN };\n#define malloc acme_malloc")
                .header("other/far.h", "enum { FAR };");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,flags.h,scene.h]}");
    }

    @Test
    void aHeaderOfConstantsNeverChangesAnothersConstantOrLayout() throws IOException {
        acme.library("acme", "load")
                .header("acme.h", "#include <limits.h>\n#define LIMIT 10\nint load(void);")
                .header("old_limits.h", "#define LIMIT 99")
                .header("narrow.h", "#define INT_MAX 32767")
                .header("big.h", "#define MOST 64")
                .header("switch.h", "#define WIDE 1")
                .header("one.h", "#ifndef one_included\n#define one_included\n#define ONE 1\n#endif")
                .header(
                        "types.h",
                        "#ifndef MOST\n#define MOST 4\n#endif\nstruct row { int n[MOST];\n#if WIDE\nint more;\n#endif\n};");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,one.h,types.h]}");
    }

    @Test
    void wrappersForFortranAreNoLoss() throws IOException {
        acme.library("acme", "set set_ get get_").header("acme.h", "int set(void), get(void);");

        assertThat(acme.derive().warnings())
                .noneMatch(warning -> warning.toString().contains("unbound"));
    }

    @Test
    void aHeaderWhoseFunctionsAreAllBehindAMacroIsKept() throws IOException {
        acme.library("acme", "play loop")
                .header("acme.h", "int play(void);")
                .header("ext.h", "#ifdef ACME_EXT_PROTOTYPES\nint loop(void);\n#endif");

        assertThat(acme.portfile()).contains("headers:[acme.h,ext.h]", "ACME_EXT_PROTOTYPES");
    }

    @Test
    void aTableThatWouldRenameTheFunctionsStaysOut() throws IOException {
        acme.library("acme", "base line area")
                .header("acme.h", "int base(void);")
                .header("geo.h", "#ifdef RENAME\n#include \"rename.h\"\n#endif\nint line(void), area(void);")
                .header("rename.h", "#define line own_line\n#define area own_area");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,geo.h]}");
    }

    @Test
    void namesThatMacrosPasteTogetherAreFound() throws IOException {
        acme.library("acme", "plain f_plan d_plan")
                .header("acme.h", "int plain(void);")
                .header("plans.h", "#define API(x) int x##_plan(void);\nAPI(f) API(d)");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,plans.h]}");
    }

    @Test
    void whatAHeaderExpectsComesBeforeIt() throws IOException {
        withPrerequisites().library("acme", "dump draw");

        assertThat(acme.portfile()).contains("bindings:{headers:[stdio.h,types.h,acme.h,base/core.h,draw.h]}");
    }

    @Test
    void zigDoesTheSameForWindows() throws IOException {
        zig.lendTo(acme.build.cache);
        acme.build.toolchain = ToolchainChoice.ZIG;
        acme.build.triplet = Triplet.parse("x64-mingw-dynamic");
        acme.shared = true;
        withPrerequisites();
        NativeFiles.MINGW.dll(
                acme.prefix.resolve("bin/acme.dll"),
                acme.prefix.resolve("lib/libacme.dll.a"),
                "int dump(void) { return 1; } int draw(void) { return 1; }");
        acme.header("acme/types.h", "typedef int acme_id;");

        assertThat(acme.portfile())
                .contains("libraries:[acme]", "bindings:{headers:[stdio.h,acme/types.h,acme.h,base/core.h,draw.h]}");
    }

    private FixturePackage withPrerequisites() throws IOException {
        return acme.header("acme.h", "int dump(FILE *to, acme_id what);")
                .header("types.h", "typedef int acme_id;")
                .header("draw.h", "#include <base/extra.h>\nint draw(Screen *screen);")
                .foreign("base/extra.h", "")
                .foreign("base/core.h", "typedef struct screen Screen;");
    }

    @Test
    void aHeaderThatAnothersMacrosBreakGoesFirstAndABrokenOneIsReported() throws IOException {
        acme.library("acme", "first second third")
                .header("acme.h", "#define lines (1 + 2)\nint first(void);")
                .header("window.h", "int second(int lines);")
                .header("broken.h", "#include <nowhere/else.h>\nint third(void);");

        assertThat(acme.portfile()).contains("header:acme.h", "bindings:{headers:[window.h,acme.h]}");
        assertThat(acme.derive().warnings())
                .map(Message::toString)
                .singleElement()
                .asString()
                .contains("1 of the 3 C names", "broken.h (which does not compile");
    }

    @Test
    void aMissingFileIsNamedRatherThanALesserHeadersDemand() throws IOException {
        acme.library("acme", "draw paint old")
                .header("acme.h", "#include <absent/config.h>\nint draw(void), paint(void);")
                .header("old.h", "#ifndef ACME_COMPAT_H\n#error not directly\n#endif\nint old(void);");

        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, acme::derive)).contains("absent/config.h");
    }

    @Test
    void aDemandIsQuotedThoughALesserHeaderCompiles() throws IOException {
        acme.library("acme", "compile_8 match_8 posix")
                .header(
                        "acme.h",
                        "#ifndef ACME_WIDTH\n#error The width must be defined first.\n#endif\n"
                                + "#define J(a, b) a##_##b\n#define W(a, b) J(a, b)\nint W(compile, ACME_WIDTH)(void), W(match, ACME_WIDTH)(void);")
                .header("posix.h", "int posix(void);");

        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, acme::derive))
                .contains("acme.h:2: #error The width must be defined first.", "definitions=ACME_WIDTH=VALUE");

        acme.given = ExplicitSettings.inBuildFile(List.of(), List.of("ACME_WIDTH=8"));
        assertThat(acme.portfile()).contains("definitions:[ACME_WIDTH=8]", "bindings:{headers:[acme.h,posix.h]}");
    }

    @Test
    void aDemandThatStatesItsLowestValueGetsIt() throws IOException {
        acme.library("acme", "mount")
                .header("acme.h", "#if !defined(ACME_USE) || ACME_USE < 30\n#error too old\n#endif\nint mount(void);");

        assertThat(acme.portfile()).contains("definitions:[ACME_USE=30]");
        assertThat(acme.derive().warnings()).singleElement().asString().contains("definitions=ACME_USE=30");
    }

    @Test
    void aPartThatRefusesToStandAloneIsReachedThroughItsWrapper() throws IOException {
        acme.library("acme", "run frame")
                .header("acme.h", "int run(void);")
                .header("frames.h", "#define WRAPPED\n#include \"parts/frames.h\"")
                .header("parts/frames.h", "#ifndef WRAPPED\n#error not directly\n#endif\nint frame(void);");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h,frames.h]}");
    }

    @Test
    void aSwitchIsTurnedOnUnlessItIsPrivateOrChangesAStruct() throws IOException {
        acme.library("acme", "basic more wide secret").header("acme.h", """
                int basic(void);
                #ifdef ACME_PROTOTYPES
                int more(void);
                #endif
                struct box { int a;
                #ifdef ACME_WIDE
                int b;
                #endif
                };
                #if defined(ACME_WIDE)
                int wide(struct box *);
                #endif
                #ifdef ACME_INTERNAL
                int secret(void);
                #endif""");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h],definitions:[ACME_PROTOTYPES]}");
    }

    @Test
    void aFolderThatTheHeadersAssumeJoinsTheSearchPath() throws IOException {
        acme.library("acme", "run")
                .header("suite/acme.h", "#include <suite_config.h>\nint run(word);")
                .header("suite/suite_config.h", "typedef int word;");

        assertThat(acme.portfile()).contains("header:suite/acme.h", "includeDirs:[suite]");
    }

    @Test
    void aFolderThatOnlyHappensToHaveAMissingHeaderAndAnInstalledSourceTreeStayOut() throws IOException {
        acme.library("acme", "run schedule")
                .header("acme.h", "int run(void);")
                .header("acme/gpu.h", "#include <acme/version.h>\n#include <gpu.h>")
                .header("acme/version.h", "")
                .header("src/core/scheduler.h", "int schedule(void);");

        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h]}").doesNotContain("includeDirs");
    }

    @Test
    void aHeaderWhoseNameAnotherLibraryHasDoesNotMarkTheInstall() throws IOException {
        acme.library("acme", "init sign")
                .header("acme/acme.h", "int init(void);")
                .header("acme/sign.h", "int sign(void);")
                .foreign("acme.h", "#error another library")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nCflags: -I${pcfiledir}/../../include/acme\nLibs: -lacme");

        assertThat(acme.portfile()).contains("header:sign.h", "bindings:{headers:[acme.h,sign.h]}");
    }
}
