package dev.nativeports.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.goal.SearchGoal;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.ResolvedPort;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResolutionTest {
    private Workspace project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        project = new Workspace(folder.resolve("café project"));
    }

    @Test
    void theBuiltinRegistryNeedsNoConfiguration() {
        PortGraph graph = project.request("nccl>=2.20,nccl>=2.5").resolution().resolve();
        assertThat(graph.ports()).extracting(ResolvedPort::name).containsExactly("cuda", "nccl");
        assertThat(graph.ports().get(0).chain()).containsExactly("project", "nccl", "cuda");
        assertThat(graph.ports().get(1).minimums()).containsExactlyInAnyOrder("2.20", "2.5");
        assertThat(graph.ports().get(1).port().folder().contentHash()).matches("[0-9a-f]{40}");
        assertThat(project.request("hirdis").failure(ErrorKind.NOT_IN_BASELINE)).contains("did you mean 'hiredis'?");
    }

    @Test
    void aProjectMustAskForSomething() {
        assertThat(project.failure(ErrorKind.INVALID_REQUEST)).contains("add the request NAME", "vcpkg.json");
    }

    @Test
    void aMinimumForAPortWithAPortfileNeedNotBeListed() throws IOException {
        project.write("vcpkg.json", "{'dependencies': [{'name': 'hiredis', 'version>=': '1.0'}]}");
        assertThat(project.resolution().resolve().ports().get(0).minimums()).containsExactly("1.0");
        project.write("vcpkg.json", "{'dependencies': [{'name': 'hiredis', 'version>=': '99'}]}");
        assertThat(project.failure(ErrorKind.NO_VERSION_ENTRY)).contains("it lists 1.", "project → hiredis");
    }

    @Test
    void aVersionIsFoundWhereverItStandsInALongFile() throws IOException {
        project.defaultRegistry(Stream.iterate(9, n -> n - 1)
                .limit(9)
                .map(n -> "{'name': 'a', 'version': '" + n + "'}")
                .toArray(String[]::new));
        String file = "main/versions/a-/a.json";
        for (String start : List.of("{", "{'$notes': [1, 2, 3, 4, 5, 6],")) {
            project.write(file, start + project.read(file).substring(1));
            for (int version = 1; version <= 9; version++) {
                project.write(
                        "vcpkg.json",
                        "{'dependencies': ['a'], 'overrides': [{'name': 'a', 'version': '" + version + "'}]}");
                assertThat(project.versions()).containsExactly("a@" + version);
            }
        }
    }

    @Test
    void errorsShowTheChain() throws IOException {
        project.defaultRegistry(
                "{'name': 'a', 'version': '1', 'dependencies': ['b']}",
                "{'name': 'b', 'version': '1', 'dependencies': ['ghost']}");
        assertThat(project.request("a").failure(ErrorKind.NOT_IN_BASELINE))
                .contains("needed by project → a → b → ghost");
    }

    @Test
    void anOptionalPortIsMarkedWhereARequiredOneFails() throws IOException {
        project.defaultRegistry(
                "{'name': 'gpu', 'version': '1', 'supports': 'windows', 'dependencies': ['base', 'extra']}",
                "{'name': 'wants', 'version': '1', 'dependencies': [{'name': 'base', 'features': ['win']}]}",
                "{'name': 'base', 'version': '1', 'features': {'win': {'description': '', 'supports': 'windows'}}}",
                "{'name': 'extra', 'version': '1'}");
        Map<String, ResolvedPort> ports = project.request("gpu?,wants?,base").resolution().resolve().ports().stream()
                .collect(Collectors.toMap(ResolvedPort::name, port -> port));
        assertThat(ports.values())
                .filteredOn(ResolvedPort::optional)
                .extracting(ResolvedPort::name)
                .containsExactlyInAnyOrder("gpu", "wants", "extra");
        assertThat(ports.get("gpu").unsupported().text()).contains("windows");
        assertThat(ports.get("wants").unsupported().text()).contains("base[win]");
        assertThat(ports.get("base").port().features()).containsExactly("core");
        assertThat(ports.get("base").port().about().unsupportedFeatures()).containsEntry("win", "windows");
        assertThat(project.request("gpu").failure(ErrorKind.UNSUPPORTED)).contains("gpu:x64-linux");
    }

    @Test
    void anOverlayBeatsOverridesAndMinimumsAndTheFirstWins() throws IOException {
        project.registry("main", "{'name': 'a', 'version': '1'}", "{'name': 'b', 'version': '1'}")
                .write("one/vcpkg.json", "{'name': 'a', 'version-string': 'mine'}")
                .write("many/a/vcpkg.json", "{'name': 'a', 'version': '7'}")
                .write("many/b/vcpkg.json", "{'name': 'b', 'version': '8'}")
                .write(
                        "vcpkg.json",
                        "{'dependencies': ['a', {'name': 'b', 'version>=': '9'}], 'overrides': [{'name': 'a', 'version': '1'}],"
                                + "'configuration': {'default-registry': {'kind': 'filesystem', 'path': 'main'}, 'overlay-ports': ['many'],"
                                + "'registries': [{'kind': 'artifact', 'name': 'tools', 'location': 'elsewhere'}]}}");
        project.overlays = List.of(project.folder.resolve("one"));
        assertThat(project.versions()).containsExactly("a@mine", "b@8");
        assertThat(project.write("vcpkg-configuration.json", "{}").failure(ErrorKind.INVALID_MANIFEST))
                .contains("configured twice");
    }

    @Test
    void whatASupersededVersionAskedForStaysButItsUnlistedMinimumIsNoError() throws IOException {
        project.defaultRegistry(
                        "{'name': 'b', 'version': '1', 'dependencies': [{'name': 'a', 'features': ['x', 'gone'], 'version>=': '5'}]}",
                        "{'name': 'b', 'version': '2', 'dependencies': ['a']}",
                        "{'name': 'a', 'version': '1', 'features': {'x': {'description': ''}}}")
                .write("vcpkg.json", "{'dependencies': [{'name': 'b', 'version>=': '2'}]}");
        assertThat(project.plan()).containsExactly("a[core,x]:x64-linux@1#0", "b[core]:x64-linux@2#0");
    }

    @Test
    void aProjectsFeatureTurnsOnASiblingByNamingTheProject() throws IOException {
        project.defaultRegistry("{'name': 'a', 'version': '1'}")
                .write(
                        "vcpkg.json",
                        "{'name': 'app', 'default-features': ['x'], 'features': {"
                                + "'x': {'description': '', 'dependencies': [{'name': 'app', 'features': ['y']}]}, 'y': {'description': '', 'dependencies': ['a']}}}");
        assertThat(project.versions()).containsExactly("a@1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "x64-linux-dynamic; linux & x64 & !static & !staticcrt",
                "x64-windows-static; windows & static & staticcrt",
                "x64-windows-static-md; windows & static & !staticcrt",
                "arm64ec-windows; arm64ec & !arm & !arm64 & !static",
                "arm-uwp; windows & uwp & arm & arm32 & !static",
                "x86-mingw-dynamic; windows & mingw & x86",
                "arm-neon-android; android & !linux & arm32 & static",
                "x64-freebsd; bsd & freebsd & !native",
                "x64-xbox-scarlett; xbox & windows",
                "board; arm64 & linux & !static & gpu & !arm"
            })
    void tripletsHaveVcpkgsMeanings(String triplet, String supports) throws IOException {
        project.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '1', 'supports': '" + supports + "'}")
                .write("triplets/board.cmake", """
                set(VCPKG_TARGET_ARCHITECTURE arm64)
                set(VCPKG_CMAKE_SYSTEM_NAME Linux)
                set(VCPKG_LIBRARY_LINKAGE dynamic)
                if(PORT MATCHES z)
                  set(VCPKG_LIBRARY_LINKAGE static)
                endif()
                set(VCPKG_DEP_INFO_OVERRIDE_VARS 'gpu;!arm')
                """)
                .write("vcpkg-configuration.json", "{'overlay-ports': ['ports'], 'overlay-triplets': ['triplets']}");
        project.triplet = Triplet.parse(triplet);
        assertThat(project.request("a").versions()).containsExactly("a@1");
        project.triplet = Triplet.parse("x64-linx");
        assertThat(project.failure(ErrorKind.INVALID_REQUEST)).contains("not a known triplet");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "{'default-registry': {'kind': 'git', 'repository': 'r'}}; 40 hexadecimal digits",
                "{'default-registry': {'kind': 'svn'}}; not a kind of registry",
                "{'default-registry': {'kind': 'filesystem', 'pth': 'x'}}; did you mean \"path\"?",
                "{'default-registry': {'kind': 'filesystem', 'path': 'x', 'packages': ['a']}}; takes no \"packages\"",
                "{'default-registry': {'kind': 'filesystem', 'path': 'x', 'reference': 'y'}}; takes no \"reference\"",
                "{'registries': [{'kind': 'builtin'}]}; \"packages\" is missing",
                "{'registries': [{'kind': 'builtin', 'packages': ['a*b']}]}; one final *",
                "{'default-registry': {'kind': 'maven', 'coordinates': 'a:b'}}; groupId:artifactId:version"
            })
    void aWrongConfigurationNamesThePlaceAndTheCause(String configuration, String cause) throws IOException {
        project.write("vcpkg-configuration.json", configuration).request("a");
        assertThat(project.failure(ErrorKind.INVALID_MANIFEST)).contains("vcpkg-configuration.json:1:", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/etc", "ports/a", "$/../a", "$//etc", "$/./a", "$/a\\\\b"})
    void anEntryCannotPointOutsideItsRegistry(String path) throws IOException {
        project.defaultRegistry("{'name': 'a', 'version': '1'}")
                .write("main/versions/a-/a.json", "{'versions': [{'version': '1', 'path': '" + path + "'}]}");
        assertThat(project.request("a").failure(ErrorKind.INVALID_MANIFEST)).contains("not a path inside the registry");
    }

    @Test
    void onlyTheNeededFilesAreReadAndEachIsWatched() throws IOException {
        project.defaultRegistry(
                        "{'name': 'a', 'version': '2'}",
                        "{'name': 'a', 'version': '1'}",
                        "{'name': 'a', 'version': '3'}",
                        "{'name': 'unused', 'version': '1'}")
                .write("vcpkg.json", "{'dependencies': [{'name': 'a', 'version>=': '1'}]}");
        Path selected = project.resolution()
                .resolve()
                .ports()
                .get(0)
                .port()
                .folder()
                .path()
                .resolve("vcpkg.json");
        Set<Path> watched = project.machine.watched().keySet();
        assertThat(watched)
                .contains(
                        selected,
                        project.folder.resolve("main/versions/a-/a.json"),
                        project.folder.resolve("nativeports.lock.json"));
        for (Path file : Trees.files(project.folder.resolve("main"))) {
            if (!watched.contains(file)) {
                Files.writeString(file, "unreadable");
            }
        }
        assertThat(watched)
                .filteredOn(file -> file.toString().contains("main/ports") && Files.isRegularFile(file))
                .containsExactly(selected);
        assertThat(project.versions()).containsExactly("a@2");
    }

    @Test
    void aChainTenThousandDeepNeedsNoDeepStack() throws IOException {
        int depth = 10_000;
        for (int i = 0; i < depth; i++) {
            Path folder = Files.createDirectories(project.folder.resolve("ports/p" + i));
            Files.writeString(
                    folder.resolve("vcpkg.json"),
                    "{\"name\": \"p%d\", \"version\": \"1\", \"dependencies\": [\"p%d\"]}".formatted(i, i + 1));
        }
        project.overlays = List.of(project.folder.resolve("ports"));
        project.request("p0").write("ports/p10000/vcpkg.json", "{'name': 'p10000', 'version': '1'}");
        assertThat(project.resolution().resolve().ports())
                .hasSize(depth + 1)
                .first()
                .extracting(ResolvedPort::name)
                .isEqualTo("p10000");
        project.write("ports/p10000/vcpkg.json", "{'name': 'p10000', 'version': '1', 'dependencies': ['p0']}");
        assertThat(project.failure(ErrorKind.CYCLE))
                .contains("p0 → p1 → ", "p10000 → p0")
                .hasSizeLessThan(1000);
    }

    @Test
    void treeDrawsEachPortOnceAndSearchRanksNamesFirst() throws IOException {
        project.defaultRegistry(
                "{'name': 'app-zip', 'version': '1', 'port-version': 2, 'dependencies': ['lib', {'name': 'tool', 'host': true}], 'features': {'x': {'description': ''}}}",
                "{'name': 'lib', 'version': '2', 'description': 'Reads ZIP files'}",
                "{'name': 'tool', 'version-date': '2020-01-01'}");
        project.triplet = Triplet.parse("arm64-osx");
        String from = " (no portfile; port from the registry in " + project.folder.resolve("main") + ")";
        assertThat(project.request("app-zip[x],lib").wiring().tree().lines())
                .containsExactly(
                        "project (arm64-osx)",
                        "+- app-zip[x] 1#2" + from,
                        "|  +- lib 2" + from,
                        "|  \\- tool:x64-linux 2020-01-01" + from,
                        "\\- lib 2 (see above)");
        SearchGoal search = project.wiring().search();
        assertThat(search.lines("Zip")).containsExactly("app-zip  1#2", "lib      2             Reads ZIP files");
        assertThat(search.lines("")).hasSize(3);
        assertThat(search.lines("tol")).containsExactly("none of the 3 ports matches 'tol'; did you mean tool?");
    }
}
