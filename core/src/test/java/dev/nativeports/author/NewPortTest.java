package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Message;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.goal.Wiring;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.port.Request;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.RecordingLog;
import dev.nativeports.testing.TarFile;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NotQuick("it needs Make, CMake and development packages")
class NewPortTest {
    private static final String HEADER = """
            #include "acme/version.h"
            const char *acme_version(void);
            int acme_add(int a, int b);
            """;
    private static final String VERSION =
            "#define ACME_VERSION_MAJOR 2\n#define ACME_VERSION_MINOR 5\n#define ACME_VERSION_PATCH 1\n";
    private static final String CODE = """
            const char *acme_version(void) { return "2.5.1"; }
            int acme_add(int a, int b) { return a + b; }
            int acme_dump(void *file) { return file != 0; }
            """;

    @TempDir
    static Path cache;

    @TempDir
    Path scratch;

    private final RecordingLog log = new RecordingLog();
    private Path folder;
    private FileServer server;

    @BeforeEach
    void start() throws IOException {
        folder = Files.createDirectory(scratch.resolve("my project"));
        server = new FileServer(Files.createDirectory(scratch.resolve("served")));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Wiring wiring() {
        return wiring(List.of());
    }

    private Wiring wiring(List<Request> requests) {
        TestBuild build = new TestBuild(folder, cache, log);
        build.transport = server;
        build.requests = requests;
        build.overlays = requests.isEmpty() ? List.of() : List.of(folder.resolve("ports"));
        return build.wiring();
    }

    /** Runs {@code new} with hints given as JSON. */
    private void create(String hints) {
        wiring().newPort()
                .run(Json.bind(
                        Json.tree(hints.replace('\'', '"').getBytes(StandardCharsets.UTF_8), "hints"),
                        NewPortOptions.class));
    }

    private String compact(String file) throws IOException {
        return Files.readString(folder.resolve("ports").resolve(file)).replaceAll("\\s*\n\\s*|\"", "");
    }

    private List<String> findings(String port) {
        return wiring().linter().check(folder.resolve("ports").resolve(port)).stream()
                .map(Message::toString)
                .toList();
    }

    private Library installed(String port) {
        return installedPort(port).library();
    }

    private InstalledPort installedPort(String port) {
        List<InstalledPort> ports =
                wiring(List.of(Request.of(port))).parts().libraries().install().ports();
        return ports.get(ports.size() - 1);
    }

    private Path prefix() throws IOException {
        Path prefix = scratch.resolve("opt acme");
        Trees.write(prefix.resolve("include/acme/acme.h"), HEADER);
        Trees.write(prefix.resolve("include/acme/version.h"), VERSION);
        Trees.write(prefix.resolve("include/acme/dump.h"), "int acme_dump(FILE *file);\n");
        Trees.write(
                prefix.resolve("include/acme/internal.h"),
                "#error private\nint acme_dump(void *), acme_add(int, int);\n");
        NativeFiles.HOST.shared(prefix.resolve("lib/libacme.so"), "libacme.so", CODE);
        return prefix;
    }

    private static byte[] sources(String buildFile, String text) throws IOException {
        return new TarFile()
                .file("acme-2.5.1/include/acme/acme.h", HEADER)
                .file("acme-2.5.1/include/acme/version.h", VERSION)
                .file("acme-2.5.1/acme.c", CODE)
                .file("acme-2.5.1/License", Files.readString(Path.of("/usr/share/common-licenses/Apache-2.0")))
                .file("acme-2.5.1/" + buildFile, text)
                .bytes();
    }

    @Test
    void aSystemLibraryGetsItsVersionLicenceAndPackage() throws IOException {
        create("{'port': 'zlib', 'pkgConfig': 'zlib', 'headers': ['zlib.h']}");

        assertThat(compact("zlib/portfile.json"))
                .contains("$errors: [{functions: [*],ok: [Z_OK]}", "crc32: {buf: len}");
        assertThat(compact("zlib/portfile.json").replaceFirst(",[$]errors.*},runtime", "},runtime"))
                .isEqualTo(
                        "{formatVersion: 1,redistributable: true,packages: {apt: zlib1g-dev},"
                                + "probe: {header: zlib.h,libraries: [z],pkgConfig: [zlib],version: [{macros: [ZLIB_VERSION]}]},"
                                + "sources: {apt: [{packages: [zlib1g-dev]}]},bindings: {headers: [zlib.h]},runtime: {version: {function: zlibVersion}}}");
        assertThat(compact("zlib/vcpkg.json"))
                .contains("version: " + installed("zlib").version(), "license: Zlib");
        assertThat(compact("zlib/usage")).contains("zlibVersion().getString()");
        assertThat(findings("zlib")).isEmpty();
        assertThat(SchemasTest.errors("portfile", Files.readString(folder.resolve("ports/zlib/portfile.json"))))
                .isEmpty();
    }

    @Test
    void aPrefixAloneGivesTheHeadersThatCompileAndOnlyTheLicenceIsLeftOpen() throws IOException {
        Path prefix = prefix();

        create("{'port': 'acme', 'prefix': '" + prefix + "'}");

        assertThat(compact("acme/portfile.json"))
                .contains(
                        "redistributable: false",
                        "header: acme/acme.h,libraries: [acme]",
                        "ACME_VERSION_PATCH],headers: [acme/version.h]",
                        "bindings: {headers: [stdio.h,acme/acme.h,acme/dump.h]}");
        assertThat(installed("acme").prefix()).isEqualTo(prefix);
        assertThat(installed("acme").version()).isEqualTo("2.5.1");
        assertThat(findings("acme")).singleElement().asString().contains("the licence is missing");
    }

    @Test
    void inASharedPrefixTheLibraryIsTheOneThatExportsWhatTheHeaderDeclares() throws IOException {
        Path prefix = prefix();
        Files.move(prefix.resolve("lib/libacme.so"), prefix.resolve("lib/libunlike.so"));
        NativeFiles.HOST.shared(prefix.resolve("lib/libunlike.so"), "libunlike.so", CODE);
        NativeFiles.HOST.shared(prefix.resolve("lib/libother.so"), "libother.so", "int other(void) { return 1; }");

        create("{'port': 'gizmo', 'headers': ['acme/acme.h'], 'prefix': '" + prefix + "'}");

        assertThat(compact("gizmo/portfile.json")).contains("libraries: [unlike]");
    }

    @Test
    void pkgConfigSuppliesTheVersionTheFlagsAndTheRequiredLibraries() throws IOException {
        Path prefix = scratch.resolve("opt");
        Trees.write(
                prefix.resolve("include/w-1/w.h"),
                "#ifndef W_ON\n#error flags\n#endif\n#define W_ABI_VERSION \"9.1\"\nint w(void);\n");
        NativeFiles.HOST.shared(prefix.resolve("lib/libwcore.so"), "libwcore.so", "int w(void) { return 1; }");
        NativeFiles.HOST.shared(prefix.resolve("lib/libwbase.so"), "libwbase.so", "int base(void) { return 1; }");
        Trees.write(prefix.resolve("lib/pkgconfig/base.pc"), "Version: 1\nLibs: -lwbase\n");
        Trees.write(prefix.resolve("lib/pkgconfig/Widget-1.pc"), """
                prefix=%s
                Description: Says "hi"
                URL: https://example.org/w
                License: ISC
                Version: 3.04
                Requires: base >= 1
                Cflags: -I${prefix}/include/w-1 -DW_ON
                Libs: -L${prefix}/lib -lwcore -lm
                """.formatted(prefix));

        create("{'port': 'gizmo', 'pkgConfig': 'Widget-1', 'headers': ['w.h'], 'prefix': '" + prefix + "'}");

        assertThat(compact("gizmo/portfile.json")).contains("libraries: [wcore,wbase],pkgConfig: [Widget-1],places");
        assertThat(compact("gizmo/vcpkg.json"))
                .contains("version-string: 3.04", "homepage: https://example.org/w", "license: ISC");
        assertThat(installed("gizmo").definitions()).containsExactly("W_ON");
        assertThat(findings("gizmo")).isEmpty();
    }

    @Test
    void anArchiveAtAUrlIsPinnedAndDownloadedOnce() throws IOException {
        byte[] archive = sources("CMakeLists.txt", """
                cmake_minimum_required(VERSION 3.10)
                project(acme C)
                add_library(acmecore acme.c)
                install(TARGETS acmecore)
                install(DIRECTORY include/ DESTINATION include)
                """);
        URI url = server.serve("/v2.5.1.tar", archive);

        create("{'port': 'acme', 'archive': '" + url + "'}");

        assertThat(compact("acme/portfile.json"))
                .contains(
                        "libraries: [acmecore]",
                        "build: [{urls: [" + url + "],sha512: "
                                + HexFormat.of()
                                        .formatHex(Hashes.digest("SHA-512").digest(archive)) + ",system: cmake}]");
        assertThat(compact("acme/vcpkg.json")).contains("version: 2.5.1", "license: Apache-2.0");
        assertThat(installed("acme").prefix()).startsWith(cache);
        assertThat(server.requests()).hasSize(1);
        assertThat(findings("acme")).isEmpty();
    }

    @Test
    void aBuildSystemThatFailsGivesWayToTheNext() throws IOException {
        server.publish(
                "org.acme:acme:tar:2.5.1",
                new TarFile()
                        .file("a/CMakeLists.txt", "message(FATAL_ERROR stale)")
                        .file("a/acme.h", "int acme_add(int, int);")
                        .file("a/acme.c", CODE)
                        .file("a/Makefile", """
                        all:
                        \t$(CC) -shared -fPIC -o libacme.so acme.c
                        install:
                        \tmkdir -p $(PREFIX)/lib $(PREFIX)/include && cp libacme.so $(PREFIX)/lib && cp acme.h $(PREFIX)/include
                        """)
                        .bytes());

        create("{'port': 'acme', 'archive': 'org.acme:acme:tar:2.5.1', 'license': 'MIT'}");

        assertThat(compact("acme/portfile.json")).contains("coordinates: org.acme:acme:tar:2.5.1", "system: make");
        assertThat(compact("acme/vcpkg.json")).contains("version: 2.5.1");
        assertThat(findings("acme")).isEmpty();
    }

    @Test
    void aPrebuiltArchiveInAFileBecomesAnArchiveSource() throws IOException {
        Files.write(
                folder.resolve("acme 1.tar"),
                new TarFile()
                        .file("a/include/acme.h", "int acme_add(int, int);")
                        .file("a/lib/libacme.so", Files.readAllBytes(prefix().resolve("lib/libacme.so")), "755")
                        .bytes());

        create("{'port': 'acme', 'archive': 'acme 1.tar'}");

        assertThat(compact("acme/portfile.json")).contains("archive: [{urls: [file:///", "/my%20project/acme%201.tar]");
        assertThat(installed("acme").libraries()).extracting(LibraryFile::name).containsExactly("acme");
    }

    @Test
    void aPortsFirstBuildNamesTheArchiveByThePortsVersionAndNotTheTrials() throws IOException {
        Files.write(
                folder.resolve("acme-3.4.tar"),
                new TarFile()
                        .file("a/include/acme.h", "int acme_add(int, int); /* three */")
                        .file("a/lib/libacme.so", Files.readAllBytes(prefix().resolve("lib/libacme.so")), "755")
                        .bytes());

        create("{'port': 'acme', 'archive': 'acme-3.4.tar'}");

        assertThat(installedPort("acme").installation().downloads())
                .singleElement()
                .asString()
                .contains("pkg:generic/acme@3.4?");
    }

    @Test
    void aPortOfAFolderMovesWithItsProject() throws IOException {
        Trees.write(folder.resolve("src/c/acme.h"), "int acme_add(int a, int b);");
        Trees.write(folder.resolve("src/c/acme.c"), CODE);

        create("{'port': 'acme', 'from': 'folder:src/c', 'version': '1.0'}");

        assertThat(compact("acme/portfile.json")).contains("folder: ../../src/c", "redistributable: true");
        assertThat(log.lines()).noneMatch(line -> line.contains("Set \"redistributable\""));
        folder = Files.move(folder, scratch.resolve("moved"));
        assertThat(installed("acme").libraries()).extracting(LibraryFile::name).containsExactly("acme-native");
    }

    @Test
    void aManifestOfVcpkgsKeepsWhatCanBeResolved() throws IOException {
        new Workspace(folder).write("theirs/vcpkg.json", """
                {'name': 'sqlite3', 'version': '3.50.1', 'port-version': 2, 'description': 'SQL', 'license': 'blessing', 'supports': '!uwp',
                 'dependencies': [{'name': 'vcpkg-cmake', 'host': true}, {'name': 'libuv', 'version>=': '1.40.0#3'}, 'icu'],
                 'default-features': ['json1'],
                 'features': {'json1': {'description': 'JSON', 'dependencies': ['nosuch']}}}
                """);

        create("{'manifest': '" + folder.resolve("theirs") + "'}");

        assertThat(compact("sqlite3/vcpkg.json"))
                .isEqualTo(
                        "{$omitted-dependencies: [icu,nosuch],name: sqlite3,version: 3.50.1,port-version: 2,"
                                + "description: SQL,license: blessing,supports: !uwp,dependencies: [libuv],default-features: [json1],features: {json1: {description: JSON}}}");
        assertThat(String.join("\n", log.lines())).contains("vcpkg-cmake", "icu, nosuch");
        assertThat(installed("sqlite3").header()).endsWith(Path.of("sqlite3.h"));
        assertThat(findings("sqlite3")).isEmpty();
    }

    @Test
    void filesThatAreThereAreKept() throws IOException {
        Workspace project = new Workspace(folder)
                .write("ports/libabsent/vcpkg.json", "{'name':'libabsent','version':'1','license':'MIT'}")
                .write("ports/libabsent/usage", "mine");

        create("{'port': 'libabsent'}");
        String portfile = project.read("ports/libabsent/portfile.json");

        assertThat(String.join("\n", log.lines())).contains("unchecked guesses");
        assertThat(Workspace.failure(
                        ErrorKind.INVALID_REQUEST, () -> create("{'port': 'libabsent', 'pkgConfig': 'zlib'}")))
                .contains("already exists");
        assertThat(project.read("ports/libabsent/portfile.json"))
                .isEqualTo(portfile)
                .contains("absent.h");
        assertThat(project.read("ports/libabsent/vcpkg.json")).doesNotContain(" ");
        assertThat(project.read("ports/libabsent/usage")).isEqualTo("mine");
    }

    @Test
    void aCxxLibraryGetsCppHeadersAndWithNoBindingsItsCxxExampleRuns() throws IOException {
        Path prefix = scratch.resolve("cxx");
        Trees.write(prefix.resolve("include/tiny.hpp"), "namespace tiny { inline int one() { return 1; } }\n");
        create("{'port': 'tiny', 'prefix': '" + prefix + "'}");
        assertThat(compact("tiny/portfile.json")).contains("bindings: {cppHeaders: [tiny.hpp]}");
        Path portfile = folder.resolve("ports/tiny/portfile.json");
        Trees.write(portfile, Files.readString(portfile).replace("\"bindings\"", "\"$bindings\""));
        Files.delete(folder.resolve("ports/tiny/usage"));

        wiring().testPort().run(List.of());
        assertThat(String.join("\n", log.lines()))
                .contains("tiny from system: passed", "tiny from conda: not run: the port has no conda source");

        Trees.write(
                folder.resolve("ports/tiny/usage"),
                "```cpp\n#include <tiny.hpp>\nint main() { return tiny::one() + 2; }\n```\n");
        assertThat(Workspace.failure(
                        ErrorKind.TOOL_FAILED, () -> wiring().testPort().run(List.of())))
                .contains("tiny from system: FAILED", "exit code 3");

        Trees.delete(prefix);
        assertThat(Workspace.failure(
                        ErrorKind.TOOL_FAILED, () -> wiring().testPort().run(List.of())))
                .contains("tiny was not tested");
    }

    @Test
    void theDefaultExampleLoadsAPresetsClass() throws IOException {
        Path prefix = scratch.resolve("cxx");
        Trees.write(prefix.resolve("include/tiny.hpp"), "namespace tiny { inline int one() { return 1; } }\n");
        create("{'port': 'tiny', 'prefix': '" + prefix + "'}");
        Path port = folder.resolve("ports/tiny");
        Files.delete(port.resolve("usage"));
        Trees.write(port.resolve("TinyPreset.java"), """
                package presets;

                import org.bytedeco.javacpp.annotation.*;

                @Properties(target = "nativeports.tiny.Tiny", value = @Platform(include = "tiny.hpp"))
                public class TinyPreset {}
                """);
        Trees.write(
                port.resolve("portfile.json"),
                Files.readString(port.resolve("portfile.json"))
                        .replace("\"cppHeaders\"", "\"preset\": \"TinyPreset.java\", \"headers\""));

        wiring().testPort().run(List.of());

        assertThat(String.join("\n", log.lines())).contains("making the bindings of tiny", "tiny from system: passed");
    }

    @Test
    void aBrokenEntryFailsTheTrialAlthoughTheNextWorks() throws IOException {
        byte[] archive = new TarFile().file("a/include/tiny.h", "").bytes();
        String entry = "{'platform': 'linux', 'urls': ['%s'], 'sha256': '%s'}";
        new Workspace(folder)
                .write("ports/tiny/vcpkg.json", "{'name': 'tiny', 'version': '1'}")
                .write(
                        "ports/tiny/portfile.json",
                        "{'formatVersion': 1, 'probe': {'header': 'tiny.h'}, 'sources': {'archive': ["
                                + entry.formatted(server.serve("/bad.tar", archive), "1".repeat(64)) + ", "
                                + entry.formatted(server.serve("/good.tar", archive), Hashes.sha256(archive)) + "]}}");

        assertThat(Workspace.failure(
                        ErrorKind.TOOL_FAILED, () -> wiring().testPort().run(List.of())))
                .contains("tiny from archive: FAILED", "does not have the expected hash");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {} | port=NAME
            {'port': '../x'} | not a valid name
            {'port': 'nothing-here'} | found no header of nothing-here
            {'port': 'x', 'pkgConfig': 'sqlite'} | did you mean sqlite3?
            {'port': 'x', 'pkgConfig': 'zlib', 'headers': ['zlb.h']} | did you mean zlib.h?
            {'port': 'x', 'pkgConfig': 'zlib', 'headers': ['zlib.h', 'zcnf.h']} | did you mean zconf.h?
            {'port': 'x', 'headers': ['a.h>']} | is not a header
            {'port': 'x', 'prefix': '/no/such/folder'} | is not a folder
            {'port': 'x', 'archive': 'missing.tar'} | is not a file
            {'port': 'x', 'archive': 'http://me:secret@localhost/a.tar'} | leave the user and password out
            {'port': 'x', 'license': 'MIT or so'} | not an SPDX licence expression
            """)
    void badInputIsRefusedAndNothingIsWritten(String hints, String expected) {
        assertThatThrownBy(() -> create(hints))
                .isInstanceOf(PortException.class)
                .hasMessageContaining(expected)
                .hasMessageNotContaining("secret");
        assertThat(folder).isEmptyDirectory();
    }
}
