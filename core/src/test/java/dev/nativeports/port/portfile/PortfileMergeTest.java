package dev.nativeports.port.portfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Engine;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortRequest;
import dev.nativeports.format.json.Json;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TestHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortfileMergeTest {
    @TempDir
    Path folder;

    private Path part;

    @BeforeEach
    void writePort() throws IOException {
        part = folder.resolve("part.json");
        Trees.write(
                folder.resolve("mine/demo/vcpkg.json"),
                "{\"name\": \"demo\", \"version\": \"1\", \"license\": \"MIT\"}");
        Trees.write(folder.resolve("mine/demo/portfile.json"), """
{"formatVersion": 1, "minimum": "5", "bundle": true, "packages": {"apt": "a", "apk": "c"}, "bindings": {"skip": ["x"]},
 "probe": {"header": "demo.h", "version": [{"macros": ["DEMO_VERSION"]}]}}""");
        Trees.write(folder.resolve("prefix/include/demo.h"), "#define DEMO_VERSION 2\n");
    }

    private void run(String port, String json, Consumer<Engine> goal) throws IOException {
        Trees.write(part, json);
        List<String> none = List.of();
        Options options = Options.builder(folder)
                .cache("cache")
                .overlayPorts(List.of("mine"))
                .searchPaths(List.of("prefix"))
                .ports(List.of(new PortRequest.LongForm(
                        port,
                        null,
                        null,
                        null,
                        null,
                        none,
                        null,
                        none,
                        null,
                        null,
                        "part.json",
                        none,
                        none,
                        none,
                        none,
                        none,
                        none,
                        null,
                        List.of(),
                        List.of())))
                .build();
        try (TestHost host = new TestHost(folder);
                Engine engine = Engine.open(options, host)) {
            goal.accept(engine);
        }
    }

    @Test
    void mapsMergeListsGrowAndOtherValuesAreReplacedOrRemoved() throws IOException {
        Trees.write(part, """
{"minimum": null, "bundle": false, "packages": {"dnf": "b", "apk": null}, "bindings": {"skip": ["y"], "headers": ["more.h"]}}""");

        Portfile merged =
                Json.bind(PortfileMerge.of(folder.resolve("mine/demo/portfile.json"), List.of(part)), Portfile.class);

        assertThat(merged.minimum()).isNull();
        assertThat(merged.bundle()).isFalse();
        assertThat(merged.packages()).isEqualTo(Map.of("apt", "a", "dnf", "b"));
        assertThat(merged.bindings().skip()).containsExactly("x", "y");
        assertThat(merged.bindings().headers()).containsExactly("demo.h", "more.h");
    }

    private BindingsSpec merged(String own, String added) throws IOException {
        Path file = folder.resolve("portfile.json");
        Trees.write(
                file,
                ("{'formatVersion': 1, 'probe': {'header': 'demo.h'}, 'bindings': " + own + "}").replace('\'', '"'));
        Trees.write(part, ("{'bindings': " + added + "}").replace('\'', '"'));
        return Json.bind(PortfileMerge.of(file, List.of(part)), Portfile.class).bindings();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                        | {}                                     | true  | false | []
            {}                        | {'cpp': true}                          | true  | true  | []
            {}                        | {'cppHeaders': ['b.hpp']}              | true  | false | [demo.h]
            {}                        | {'cppHeaders': ['b.hpp'], 'cpp': true} | true  | true  | [demo.h]
            {'cppHeaders': ['a.hpp']} | {'cppHeaders': ['b.hpp']}              | false | true  | []
            {'cppHeaders': ['a.hpp']} | {'headers': ['c.h']}                   | true  | true  | [c.h]
            {'preset': 'P.java'}      | {'cpp': true}                          | true  | false | []
            """)
    void addedHeadersTakeNoLanguageAway(String own, String added, boolean c, boolean cpp, String headers)
            throws IOException {
        BindingsSpec spec = merged(own, added);

        assertThat(spec.bindsC()).isEqualTo(c);
        assertThat(spec.bindsCpp()).isEqualTo(cpp);
        assertThat(spec.headers()).hasToString(headers);
    }

    @Test
    void aBuildAndLintRefuseWhatWouldBreakTheGeneratedCpp() {
        for (Consumer<Engine> goal : List.<Consumer<Engine>>of(Engine::install, engine -> engine.lint("demo"))) {
            for (String template : List.of("f<int>; int x", "f<g<int>")) {
                assertThatThrownBy(() -> run("demo", "{\"bindings\":\n{\"templates\": [\"" + template + "\"]}}", goal))
                        .hasMessageContainingAll(part + ":2:", "is not an instance of a template");
            }
            assertThatThrownBy(() -> run("demo", "{\"bindings\": {\"cppHeaders\": [\"<a.hpp>\"]}}", goal))
                    .hasMessageContaining("is not a header");
        }
        assertThatThrownBy(() -> run(
                        "zlib",
                        "{\"bindings\": {\"cpp\": true, \"preset\": \"P.java\"}}",
                        engine -> engine.lint("zlib")))
                .hasMessageContaining("the preset decides what is bound");
    }

    @Test
    void aBuildUsesItAndNoticesWhenItChanges() throws IOException {
        run(
                "demo",
                "{\"minimum\": \"2\"}",
                engine -> assertThat(engine.install().ports()).containsExactly("demo"));

        assertThatThrownBy(() -> run("demo", "{\"minimum\": \"3\"}", Engine::install))
                .hasMessageContaining("older than the minimum 3");
    }

    @Test
    void aFaultIsReportedAtItsPlaceInTheProjectsFile() {
        assertThatThrownBy(() -> run("demo", "{\n\"probe\": {\"libraris\": []}}", Engine::install))
                .hasMessageContainingAll(part + ":2:", "did you mean \"libraries\"");
        assertThatThrownBy(() -> run("demo", "[]", Engine::install)).hasMessageContaining("must be an object");
        assertThatThrownBy(() -> PortfileMerge.of(
                        folder.resolve("mine/demo/portfile.json"), List.of(folder.resolve("absent.json"))))
                .hasMessageContainingAll("absent.json", "starts at the project");
    }

    @Test
    void lintChecksItOverABuiltInPort() throws IOException {
        run("zlib", "{\"bindings\": {\"skip\": [\"gz*\"]}}", engine -> engine.lint("zlib"));

        assertThatThrownBy(() -> run(
                        "zlib",
                        "{\"bindings\": {\"macros\": [\"X\"], \"preset\": \"P.java\"}}",
                        engine -> engine.lint("zlib")))
                .hasMessageContainingAll(
                        "2 findings in 1 port", part + ":1:", "not a C prototype", "no file \"P.java\"");
    }
}
