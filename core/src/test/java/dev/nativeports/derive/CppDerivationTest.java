package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Fields;
import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Options;
import dev.nativeports.derive.draft.DerivedPort;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestHost;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The libraries are C with mangled names, and hardly a header uses the standard library, which keeps this quick. */
@NotQuick("each test runs the compiler several times")
class CppDerivationTest extends WithFixturePackage {
    private static final String OPEN = "_ZN4acme4openEv";
    private static final String ACME = "#pragma once\nnamespace acme { int open(); }";

    private static String portfile(DerivedPort port) {
        return port.files().get("portfile.json").replaceAll("[\\s\"]", "");
    }

    private long compilations() {
        return acme.build.log.lines().stream()
                .filter(line -> line.contains("-fsyntax-only") && line.contains(" check.cpp"))
                .count();
    }

    @Test
    void aStandardHeaderThatIsUsedAndNotIncludedComesFirst() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.h", ACME + "\nvoid dump(FILE *to);\nconst int MOST = std::numeric_limits<int>::max();");

        assertThat(acme.portfile()).contains("header:acme.h", "cppHeaders:[limits,stdio.h,acme.h]");
        acme.request(false, List.of("acme.h"), List.of());
        assertThat(acme.portfile()).contains("cppHeaders:[limits,stdio.h,acme.h]");
    }

    @Test
    void theUmbrellaComesFirstAndWhatCannotCompileCostsNoCompilation() throws IOException {
        String inside = "#ifndef INSIDE\n#error include acme.h\n#endif\n#ifndef PART\n#define PART\n";
        acme.library("acme", OPEN + " _ZN4acme5extraEv")
                .header("acme/acme.h", "#pragma once\n#define INSIDE\n#include \"a_part.h\"\n#undef INSIDE")
                .header("acme/a_part.h", inside + "namespace acme { int open(); }\n#endif")
                .header("acme/extra.hxx", "namespace acme { int extra(); }")
                .header("acme/detail/guts.h", "namespace acme { struct Guts; }")
                .header("acme/extra-inl.h", "namespace acme { struct Inline; }")
                .header("acme/stray.h", "#include \"a_part.h\"\nclass Stray;")
                .header("acme/knobs.h", "#define open broken")
                .header("acme/win.h", "#ifndef NO_SUCH_SYSTEM\n#error another system\n#endif\nclass Win;");
        for (int i = 0; i < 5; i++) {
            acme.header("acme/gpu" + i + ".h", "#include <absent" + i + ".h>\nclass Gpu;");
        }

        DerivedPort port = acme.derive();

        assertThat(portfile(port)).contains("header:acme/acme.h", "bindings:{cppHeaders:[acme/acme.h,acme/extra.hxx]}");
        assertThat(port.summary().toString()).contains("do not compile here: acme/gpu0.h", "and 3 more");
        assertThat(port.files().get("usage")).contains("{{packageName}}.cpp").doesNotContain("className");
        assertThat(compilations()).isOne();
        assertThat(acme.build.log.lines())
                .filteredOn(line -> line.contains(" check.cpp"))
                .hasSizeLessThan(8);
    }

    @Test
    void aHeaderThatNeedsAnotherFollowsItAndFaultyOnesLoseOnlyThemselves() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.hpp", ACME)
                .header("broken.hpp", "Unknown broken();")
                .header("early.hpp", "Shape early();")
                .header(
                        "late.hpp",
                        "template <class T> int late(T t) { return t.absent(); }\ninline int use() { return late(1); }")
                .header("shape.hpp", "class Shape {};");

        assertThat(acme.portfile()).contains("bindings:{cppHeaders:[acme.hpp,shape.hpp,early.hpp]}");
    }

    @Test
    void partsForOtherHardwareAndAdaptersForOtherLibrariesStayOut() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.hpp", ACME + "\n#ifdef NO_SUCH_CPU\n#include \"acme/cpu.hpp\"\n#endif")
                .header("acme/cpu.hpp", "#pragma once\nclass Cpu;")
                .header("acme/kernel.hpp", "#define __device__\n__device__ int kernel();")
                .header("acme/adapter.hpp", "#include <other/other.hpp>\nclass Adapter;")
                .header("acme/plain.hpp", "class Plain;")
                .foreign("other/other.hpp", "class Other;");

        assertThat(acme.portfile()).contains("bindings:{cppHeaders:[acme.hpp,acme/plain.hpp]}");
    }

    @Test
    void aHeaderNeedsNoExtension() throws IOException {
        acme.header("acme/Dense", "#ifndef DENSE\n#define DENSE\n#include \"src/Matrix.h\"\n#endif")
                .header("acme/README", "not a header")
                .header("acme/src/Matrix.h", "#pragma once\nclass Matrix;")
                .header("acme/src/Unused.h", "class Unused;");

        assertThat(acme.portfile()).contains("bindings:{cppHeaders:[acme/Dense]}");
    }

    @Test
    void theNewerStandardIsRecordedOnlyWhereItIsDemanded() throws IOException {
        acme.header("acme.hpp", "template <class T> concept Any = true;");
        DerivedPort port = acme.derive();
        assertThat(portfile(port)).contains("compileFlags:[-std=c++20]", "bindings:{cppHeaders:[acme.hpp]}");
        assertThat(port.warnings()).isEmpty();

        acme.header("acme.hpp", "namespace acme::inner { inline int count; }")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nCflags: -std=c++11");
        assertThat(acme.portfile()).contains("cppHeaders:[acme.hpp]").doesNotContain("compileFlags");
    }

    @Test
    void aMainHeaderThatFailsIsAWarningAndWithNoOtherAnError() throws IOException {
        acme.library("acme", OPEN).header("acme.hpp", "#include <absent.h>\n" + ACME);
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, acme::derive))
                .contains("acme.hpp cannot be compiled", "acme.hpp:1: error: absent.h");

        DerivedPort port = acme.header("other.hpp", "class Other;").derive();
        assertThat(port.warnings().toString()).contains("acme.hpp is not bound", "absent.h");
        assertThat(port.failedIncludes()).map(FilePosition::line).containsExactly(1);
    }

    @Test
    void losingMostHeadersIsAWarningWithTheCommonestCause() throws IOException {
        acme.header("acme.hpp", "class Acme;")
                .header("plain.hpp", "class Plain;")
                .header("adapter.hpp", "#include <another.h>\nclass Adapter;");
        assertThat(acme.derive().warnings()).isEmpty();

        acme.header("box.hpp", "#pragma once\n#include <absent.h>\nclass Box;")
                .header("image.hpp", "#include \"box.hpp\"\nclass Image;");
        assertThat(acme.derive().warnings().toString())
                .contains("3 of its 5 C++ headers", "in 2 of them", "box.hpp:2: error: absent.h")
                .contains("Install the package that has that file", "headers=FIRST,SECOND");
    }

    @Test
    void soIsLosingAQuarterOfThoseWithExports() throws IOException {
        acme.library("acme", OPEN + " _ZN4acme5extraEv")
                .header("acme.hpp", ACME)
                .header("plain.hpp", "class Plain;")
                .header("extra.hpp", "namespace acme { NO_SUCH_MACRO int extra(); }");

        assertThat(acme.derive().warnings().toString())
                .contains("1 of its 3 C++ headers", "NO_SUCH_MACRO", "definitions=NAME=VALUE");
    }

    @Test
    void aRequestThatNamesCppHeadersGetsNoOthers() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.hpp", ACME)
                .header("one.hpp", "class One;")
                .header("two.hpp", "class Two;")
                .foreign("other.hpp", "class Other;");
        acme.request(false, List.of("two.hpp"), List.of());
        assertThat(acme.portfile()).contains("bindings:{cppHeaders:[two.hpp]}");

        acme.request(false, List.of("other.hpp"), List.of());
        assertThat(acme.portfile()).contains("cppHeaders:[acme.hpp,one.hpp,two.hpp]");

        acme.library("acme", "acme_open " + OPEN).header("acme.h", "int acme_open(void);");
        acme.request(true, List.of("two.hpp"), List.of());
        assertThat(acme.portfile()).contains("bindings:{headers:[acme.h],cppHeaders:[two.hpp],cpp:true}");
    }

    @Test
    void aLibraryWithBothIsBoundAsCUntilItsCppIsAskedFor() throws IOException {
        acme.library("acme", "acme_open")
                .library("acmexx", OPEN)
                .header("acme/c.h", "int acme_open(void);")
                .header("acme/db.h", ACME)
                .header("acme/more.h", "class More;");
        DerivedPort plain = acme.derive();
        assertThat(portfile(plain)).contains("libraries:[acme]", "bindings:{headers:[acme/c.h]}");
        assertThat(plain.summary().toString()).contains("a C++ API too", "cpp=true");
        assertThat(compilations()).isZero();

        acme.request(true, List.of(), List.of());
        assertThat(acme.portfile())
                .contains(
                        "libraries:[acme,acmexx]",
                        "bindings:{headers:[acme/c.h],cppHeaders:[acme/db.h,acme/more.h],cpp:true}");

        acme.request(false, List.of("acme/db.h"), List.of());
        assertThat(acme.portfile()).contains("bindings:{headers:[acme/c.h],cppHeaders:[acme/db.h],cpp:true}");
    }

    @Test
    void macrosOrAnIncidentalFunctionAreNoCApi() throws IOException {
        String methods =
                IntStream.range(0, 40).mapToObj(i -> "int m" + i + "();").collect(Collectors.joining());
        acme.header("acme/version.h", "#define ACME_VERSION 3").header("acme/big.hpp", "class Big {" + methods + "};");
        assertThat(acme.portfile()).contains("bindings:{headers:[acme/version.h],cppHeaders:[acme/big.hpp],cpp:true}");

        acme.library("acme", "acme_version _ZN3Big2m0Ev").header("acme/version.h", "int acme_version(void);");
        assertThat(acme.portfile()).contains("bindings:{headers:[acme/version.h],cppHeaders:[acme/big.hpp],cpp:true}");
    }

    @Test
    void cppThatNobodyAskedForCannotBreakWhatCGives() throws IOException {
        acme.header("acme.h", "#define ACME_LIMIT 3").header("wrapper.hpp", "#include <absent.h>\nclass Wrapper;");
        DerivedPort port = acme.derive();
        assertThat(portfile(port)).contains("bindings:{headers:[acme.h]}");
        assertThat(port.warnings().toString()).contains("wrapper.hpp cannot be compiled");

        acme.request(true, List.of(), List.of());
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, acme::derive)).contains("absent.h");
    }

    @Test
    void librariesAndHeadersGoTogether() throws IOException {
        acme.library("kit_core", "_ZN3kit3MatC1Ev _ZN3kit3Mat4rowsEv")
                .library("kit_draw", "_ZN3kit4lineEv")
                .library("kit_gpu", "_ZN3kit6uploadEv")
                .library("kit_tool", "_ZN4tool3runEv")
                .header("kit/core.hpp", "#pragma once\nnamespace kit { struct Mat { Mat(); int rows(); }; }")
                .header("kit/draw.hpp", "#pragma once\n#include \"core.hpp\"\nnamespace kit { int line(); }")
                .header("kit/gpu.hpp", "#include <absent.h>\nnamespace kit { int upload(); }");
        assertThat(acme.portfile()).contains("libraries:[kit_core,kit_draw]", "cppHeaders:[kit/draw.hpp]");

        acme.request(false, List.of(), List.of("kit_core"));
        assertThat(acme.portfile()).contains("libraries:[kit_core]", "cppHeaders:[kit/core.hpp]");
    }

    @Test
    void headersThatAreGivenAreTakenAsTheyAreAndMustCompile() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.h", ACME)
                .header("one.h", "class One;")
                .header("bad.h", "class Bad : Absent {};");
        acme.given = ExplicitSettings.inBuildFile(List.of("one.h"), List.of());
        assertThat(acme.portfile()).contains("bindings:{cppHeaders:[one.h]}");

        acme.given = ExplicitSettings.inBuildFile(List.of("one.h", "bad.h"), List.of());
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, acme::derive)).startsWith("bad.h cannot be compiled");
    }

    @Test
    void aBuildNoticesThatCppIsNowAskedFor() throws IOException {
        acme.library("acme", "acme_open " + OPEN)
                .header("acme/c.h", "int acme_open(void);")
                .header("acme/db.h", ACME)
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme");

        for (boolean cpp : List.of(false, true)) {
            Options options = Options.builder(acme.build.folder)
                    .cache("cache")
                    .searchPaths(List.of("prefix"))
                    .ports(List.of(Fields.parseRequest("pkgconfig:acme;cpp=" + cpp)))
                    .build();
            try (TestHost host = new TestHost(acme.build.folder);
                    Engine engine = Engine.open(options, host)) {
                engine.install();
            }
            assertThat(Files.readString(acme.build.folder.resolve("target/nativeports/usage/acme.md"))
                            .contains("nativeports.acme.cpp"))
                    .isEqualTo(cpp);
        }
    }

    @Test
    void portsAndFoldersDependOnTheRequestedPortsWhoseHeadersTheyInclude() throws IOException {
        acme.library("base", "_ZN4base3Mat4rowsEv")
                .library("draw", "_ZN4draw4lineEv")
                .header("base/base.hpp", "#pragma once\nnamespace base { struct Mat { int rows(); }; }")
                .header("draw/draw.hpp", "#pragma once\n#include <base/base.hpp>\nnamespace draw { base::Mat line(); }")
                .file("lib/pkgconfig/base.pc", "Version: 1\nLibs: -lbase")
                .file("lib/pkgconfig/draw.pc", "Version: 1\nRequires: base\nLibs: -ldraw");
        Trees.write(
                acme.build.folder.resolve("mine/mine.hpp"),
                "#include <draw/draw.hpp>\ninline int rows() { return draw::line().rows(); }\n");
        Trees.write(acme.build.folder.resolve("mine/typo.hpp"), "inline int typo() { return absent; }\n");
        Trees.write(acme.build.folder.resolve("shapes/shapes.h"), "int area(int side);\n");
        Trees.write(acme.build.folder.resolve("shapes/shapes.cpp"), "int area(int side) { return side * side; }\n");
        acme.build.searchPaths = List.of(acme.prefix);
        acme.build.requests = Requests.parseList("folder:mine,pkgconfig:base,pkgconfig:draw,folder:shapes");

        Map<String, InstalledPort> ports = acme.build.wiring().parts().libraries().install().ports().stream()
                .collect(Collectors.toMap(InstalledPort::name, port -> port));

        assertThat(ports.get("base").dependencies()).isEmpty();
        assertThat(ports.get("draw").dependencies()).map(InstalledPort::name).containsExactly("base");
        assertThat(ports.get("draw").need().portfile().probe().libraries()).containsExactly("draw");
        assertThat(ports.get("mine").dependencies()).map(InstalledPort::name).containsExactly("draw");
        assertThat(ports.get("mine").need().portfile().bindings().cppHeaders()).contains("mine.hpp");
        assertThat(ports.get("shapes").need().portfile().bindings().cppHeaders())
                .containsExactly("shapes.h");

        new Workspace(acme.build.folder)
                .write("ports/matrix/vcpkg.json", "{'name': 'matrix', 'version': '1'}")
                .write(
                        "ports/matrix/portfile.json",
                        "{'formatVersion': 1, 'probe': {'header': 'base/base.hpp', 'libraries': ['base']}, 'bindings': {'cppHeaders': ['base/base.hpp']}}");
        acme.build.overlays = List.of(acme.build.folder.resolve("ports"));
        acme.build.requests = Requests.parseList("pkgconfig:draw,matrix");
        acme.build.machine = Machine.real();
        assertThat(acme.build.wiring().parts().libraries().install().ports())
                .filteredOn(port -> port.name().equals("draw"))
                .flatMap(InstalledPort::dependencies)
                .map(InstalledPort::name)
                .containsExactly("matrix");

        acme.build.requests = Requests.parseList("pkgconfig:draw,pkgconfig:base,pkgconfig:unheard-of");
        assertThat(Workspace.failure(ErrorKind.NOT_FOUND, () -> acme.build.install("draw"))
                        .lines())
                .filteredOn(line -> line.contains("needed by"))
                .containsExactly("  needed by project → unheard-of");
    }
}
