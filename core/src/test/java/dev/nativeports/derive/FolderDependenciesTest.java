package dev.nativeports.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.port.Request;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder whose code uses a port that only this project knows, in a place that no compiler searches. */
@NotQuick("it needs CMake")
class FolderDependenciesTest {
    private TestBuild build;

    @BeforeEach
    void writeCode(@TempDir Path temporary) throws IOException {
        build = new TestBuild(temporary.toRealPath().resolve("a project"));
        Trees.write(build.folder.resolve("ports/units/vcpkg.json"), "{\"name\": \"units\", \"version\": \"1\"}");
        Trees.write(build.folder.resolve("ports/units/portfile.json"), """
                {"formatVersion": 1, "redistributable": true,
                 "probe": {"header": "units.h", "libraries": ["units-native"], "definitions": ["UNITS_SCALE=10"]},
                 "sources": {"build": [{"folder": "code", "system": "plain"}]}}""");
        write("ports/units/code/units.h", "int unit(void);");
        write("ports/units/code/units.c", "int unit(void) { return 4; }");
        write("geo/geo.h", "int area(void);");
        write("geo/geo.c", "#include <units.h>\nint area(void) { return UNITS_SCALE * unit(); }");
        build.overlays = List.of(build.folder.resolve("ports"));
    }

    private void write(String file, String text) throws IOException {
        Trees.write(build.folder.resolve(file), text + "\n");
    }

    private String call(InstalledPort port, String function) throws IOException {
        write(
                "main.c",
                "#include <stdio.h>\nint %1$s(void);\nint main(void) { printf(\"%%d\", %1$s()); }".formatted(function));
        Path modules = Path.of(build.wiring().build().install().properties().get("nativeports.pkgConfigPath"));
        String link = "eval gcc -Wl,--as-needed main.c \"$(pkg-config --libs " + port.name() + ")\"";
        build.commands()
                .check(
                        Command.of("sh", "-c", link)
                                .env("PKG_CONFIG_PATH", modules.toString())
                                .in(build.folder),
                        "link");
        return build.commands()
                .check(Command.of("./a.out").in(build.folder), "run")
                .out();
    }

    private static Request needing(String folder, String others) {
        Request plain = Requests.parse("folder:" + folder);
        return new Request(
                plain.name(),
                List.of(),
                plain.range(),
                false,
                List.of(),
                null,
                null,
                plain.from(),
                plain.additions(),
                Requests.parseList(others));
    }

    @Test
    void aPortOfTheProjectWhoseHeaderItIncludesIsADependencyAlsoWhenLocked() throws IOException {
        build.requests = Requests.parseList("folder:geo,units,zlib");
        build.wiring().lock().update(null, List.of(), null, false);
        build.locked = true;

        InstalledPort geo = build.install("geo");

        assertThat(geo.dependencies()).map(InstalledPort::name).containsExactly("units");
        assertThat(call(geo, "area")).isEqualTo("40");
        assertThat(build.log.lines())
                .filteredOn(line -> line.contains("building geo with plain, step 1 "))
                .hasSize(1);

        write("ports/units/code/units.h", "#define unit() 7");
        build.locked = false;
        assertThat(call(build.install("geo"), "area")).isEqualTo("70");
    }

    @Test
    void theRequestOrTheFoldersManifestCanNameIt() throws IOException {
        build.requests = List.of(needing("geo", "units"));
        assertThat(call(build.install("geo"), "area")).isEqualTo("40");

        build.requests = Requests.parseList("folder:geo");
        write("geo/vcpkg.json", "{\"dependencies\": [\"units\", \"only-vcpkg-has-this\"]}");
        write("geo/CMakeLists.txt", """
                cmake_minimum_required(VERSION 3.15)
                project(geo C)
                find_package(units REQUIRED)
                add_library(geo geo.c)
                target_link_libraries(geo units::units)""");
        assertThat(call(build.install("geo"), "area")).isEqualTo("40");
    }

    @Test
    void oneFolderCanUseAnotherButNotInACircle() throws IOException {
        write("map/map.h", "int total(void);");
        write("map/map.c", "#include <geo.h>\nint total(void) { return 2 + area(); }");
        build.requests = Requests.parseList("folder:map,folder:geo,units");

        assertThat(call(build.install("map"), "total")).isEqualTo("42");

        build.requests = List.of(needing("map", "geo"), needing("geo", "map"));
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> build.install("map")))
                .contains("in a circle", "geo → map → geo");
    }

    @Test
    void aPortMayDependOnTheFolderAndAnothersFaultIsNotTheFolders() throws IOException {
        write("ports/atlas/vcpkg.json", "{\"name\": \"atlas\", \"version\": \"1\", \"dependencies\": [\"geo\"]}");
        write("ports/atlas/portfile.json", "{\"formatVersion\": 1, \"probe\": {\"header\": \"zlib.h\"}}");
        build.requests = Requests.parseList("atlas,folder:geo,units");

        assertThat(build.install("atlas").allDependencies())
                .map(InstalledPort::name)
                .containsExactly("units", "geo");

        build.requests = Requests.parseList("folder:geo,units,unheard-of");
        assertThat(Workspace.failure(ErrorKind.NOT_IN_BASELINE, () -> build.install("geo")))
                .startsWith("there is no port 'unheard-of'");
    }

    @Test
    void anOptionalPortThatIsDisabledIsNoDependency() throws IOException {
        write("geo/geo.c", "#ifdef UNITS_SCALE\n#include <units.h>\n#endif\nint area(void) { return 1; }");
        build.requests = Requests.parseList("folder:geo,units?");
        build.without = List.of("units");

        assertThat(build.install("geo").dependencies()).isEmpty();
    }
}
