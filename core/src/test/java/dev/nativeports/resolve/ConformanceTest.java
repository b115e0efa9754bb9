package dev.nativeports.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.archive.Archives;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.ManifestFormat;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** vcpkg's own answers, against the code that the {@code resolve} goal runs. */
class ConformanceTest {
    private static final String PROPERTY = "nativeports.conformance";

    @TempDir
    static Path scratch;

    @TestFactory
    Stream<DynamicTest> syntheticCasesGiveVcpkgsAnswer() throws IOException {
        JsonValue cases;
        try (InputStream in = getClass().getResourceAsStream("versioning-cases.json")) {
            cases = Json.tree(in.readAllBytes(), "versioning-cases.json");
        }
        return cases.require("cases").items().stream()
                .map(each -> DynamicTest.dynamicTest(each.stringOf("id"), () -> {
                    Workspace project = new Workspace(scratch.resolve(each.stringOf("id")));
                    Trees.write(project.folder.resolve("vcpkg.json"), Json.text(each.require("manifest")));
                    Trees.write(
                            project.folder.resolve("vcpkg-configuration.json"),
                            Json.text(each.require("configuration")));
                    for (Map.Entry<String, JsonValue> registry :
                            each.require("registries").members().entrySet()) {
                        project.registry(
                                registry.getKey(),
                                registry.getValue().require("baselines"),
                                registry.getValue().itemsOf("ports"));
                    }
                    for (JsonValue port : each.itemsOf("overlayPorts")) {
                        Trees.write(
                                project.folder.resolve("overlay/" + port.stringOf("name") + "/vcpkg.json"),
                                Json.text(port));
                    }
                    check(project, each);
                }));
    }

    @Test
    void everyRealManifestAndVersionFileParses() throws IOException {
        Path corpus = corpus();
        IndexFiles index = IndexFiles.in(corpus);
        Map<String, Version> baseline = index.baselines().get("default");
        assertThat(baseline).hasSize(2858);
        for (String name : baseline.keySet()) {
            Path file = corpus.resolve("ports/" + name + "/vcpkg.json");
            assertThat(ManifestReader.port(file).portVersion().version()).isEqualTo(baseline.get(name));
            assertThat(ManifestFormat.text(Json.tree(file)))
                    .as("the standard form of %s", name)
                    .isEqualTo(Files.readString(file).replace("\r\n", "\n"));
        }
        assertThat(index.ports())
                .hasSize(3054)
                .allSatisfy(name -> assertThat(index.entries(name)).isNotEmpty());
    }

    @Test
    void realRequestsGiveVcpkgsPlans() throws IOException {
        Path corpus = corpus();
        List<JsonValue> cases = Json.tree(given().resolve("real-plans.json")).itemsOf("cases");
        assertThat(cases).hasSizeGreaterThan(400);
        Workspace project = new Workspace(scratch.resolve("real"));
        project.write(
                "vcpkg-configuration.json",
                Json.text(Map.of("default-registry", Map.of("kind", "filesystem", "path", corpus))));
        for (JsonValue each : cases) {
            project.write("vcpkg.json", Json.text(Map.of("dependencies", each.require("dependencies"))));
            check(project, each);
        }
    }

    private static void check(Workspace project, JsonValue each) {
        project.triplet = Triplet.parse(each.stringOf("triplet"));
        project.host = Triplet.parse(each.stringOf("hostTriplet"));
        JsonValue expect = each.require("expect");
        String error = expect.stringOf("error");
        if (error == null) {
            assertThat(project.plan())
                    .as(each.stringOf("id"))
                    .containsExactlyInAnyOrderElementsOf(strings(expect, "plan"));
            return;
        }
        String headline = project.failure(
                        ErrorKind.valueOf(error.toUpperCase(Locale.ROOT).replace('-', '_')))
                .lines()
                .findFirst()
                .orElseThrow();
        if (error.equals("unsupported")) {
            assertThat(headline.substring(headline.indexOf(": ") + 2).split(", ", -1))
                    .as(each.stringOf("id"))
                    .containsExactlyInAnyOrderElementsOf(strings(expect, "unsupported"));
        }
    }

    private static List<String> strings(JsonValue object, String key) {
        return object.itemsOf(key).stream().map(JsonValue::string).toList();
    }

    private static Path given() {
        String folder = System.getProperty(PROPERTY, "");
        assumeTrue(!folder.isEmpty(), Fixtures.NO_CORPUS);
        return Path.of(folder);
    }

    private static Path corpus() throws IOException {
        Path archive = given().resolve("vcpkg-corpus.tar.gz");
        Path unpacked = scratch.resolve("unpacked");
        if (!Files.exists(unpacked)) {
            Archives.unpack(archive, Files.createDirectories(unpacked));
        }
        return unpacked.resolve("corpus");
    }
}
