package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The package's headers include those of a dependency, which lie in a folder that only pkg-config knows. */
@NotQuick("each test runs the compiler several times")
class RequiredModulesTest extends WithFixturePackage {
    private static final String OPEN = "_ZN4acme4openEv";
    private static final String IN_CPP = "#include <box.h>\nnamespace acme { box open(); }";

    @BeforeEach
    void addDependencies() throws IOException {
        acme.foreign("shapes/box.h", "#include <unit.h>\ntypedef unit box;")
                .foreign("units/unit.h", "typedef int unit;")
                .foreignModule("shapes", "Requires: units >= 1\nCflags: -I${prefix}/include/shapes")
                .foreignModule("units", "Cflags: -I${prefix}/include/units");
    }

    @Test
    void aModuleCountsThoughItLinksALibraryThatIsNotChosen() throws IOException {
        acme.library("acme", "acme_open")
                .library("acmexx", OPEN)
                .header("acme.h", "#include <box.h>\nbox acme_open(void);")
                .header("acme.hpp", IN_CPP)
                .file("lib/pkgconfig/acme.pc", "Version: 1\nRequires: shapes\nLibs: -lacmexx -lacme");
        assertThat(acme.portfile())
                .contains("libraries:[acme],pkgConfig:[acme]")
                .doesNotContain("includeDirs");

        acme.request(true, List.of(), List.of());
        assertThat(acme.portfile()).contains("pkgConfig:[acme]", "cppHeaders:[acme.hpp]");
    }

    @Test
    void theModuleOfAnotherBuildDoesNot() throws IOException {
        acme.library("acme", "acme_open acme_wide")
                .library("acmeold", "acme_open")
                .library("acmeterm", "acme_term")
                .header("acme.h", "int acme_open(void), acme_wide(void), acme_term(void);")
                .file("lib/pkgconfig/old.pc", "Version: 1\nCflags: -DOLD\nLibs: -lacmeold -lacmeterm");

        assertThat(acme.portfile()).contains("libraries:[acme,acmeterm]").doesNotContain("pkgConfig");
    }

    @Test
    void cppBesideCGetsTheFlagsOfItsOwnModule() throws IOException {
        acme.library("acme", "acme_open")
                .library("acmexx", OPEN)
                .header("acme.h", "int acme_open(void);")
                .header("acme.hpp", IN_CPP)
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme")
                .file("lib/pkgconfig/acmexx.pc", "Version: 1\nRequires: acme shapes\nLibs: -lacmexx");
        acme.request(true, List.of(), List.of());

        assertThat(acme.portfile()).contains("pkgConfig:[acme],morePkgConfig:[acmexx]", "cppHeaders:[acme.hpp]");
    }

    @Test
    void aPackageWithNoModuleGetsTheFoldersOfTheOneThatHasItsMissingHeader() throws IOException {
        acme.library("acme", OPEN)
                .header("acme.hpp", IN_CPP)
                .foreign("idle/idle.h", "")
                .foreignModule("idle", "Cflags: -I${prefix}/include/idle");

        assertThat(acme.portfile()).contains("includeDirs:[shapes,units]", "cppHeaders:[acme.hpp]");
    }

    @Test
    void soDoesACLibraryWhoseModuleForgetsToRequireIt() throws IOException {
        acme.library("acme", "acme_open")
                .header("acme.h", "#include <box.h>\nbox acme_open(void);")
                .file("lib/pkgconfig/acme.pc", "Version: 1\nLibs: -lacme");

        assertThat(acme.portfile()).contains("includeDirs:[shapes,units]", "headers:[acme.h]");
    }
}
