package dev.nativeports.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.api.Application;
import dev.nativeports.api.BillOfMaterials;
import dev.nativeports.api.Engine;
import dev.nativeports.api.Inspection;
import dev.nativeports.api.Options;
import dev.nativeports.api.PortRequest;
import dev.nativeports.store.Hashes;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SourcePort;
import dev.nativeports.testing.TestHost;
import dev.nativeports.testing.Zips;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.cyclonedx.Version;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code sbom} and {@code inspect} say of jars that a real build made. */
@NotQuick("it builds bindings")
class AuditTest {
    private static final String FOLDER = "META-INF/nativeports/demo/linux-x86_64/";
    private static final String PATCH = "fix CVE-2027-1234.patch";
    private static final Path RELEASES =
            Path.of("../it/releases").toAbsolutePath().normalize();

    @TempDir
    static Path root;

    private static Map<String, byte[]> entries;
    private static Path library;
    private static byte[] foreign;

    @BeforeAll
    static void buildAPortableJarOfAPatchedPort() throws IOException {
        SourcePort.write(root.resolve("ports"), "demo", "1.2", PATCH);
        with(options("library", "demo").portable(true), engine -> engine.bind(root.resolve("classes")));
        entries = Zips.entries(root.resolve("classes"));
        library = Zips.write(root.resolve("library-1.jar"), entries);
        foreign = Files.readAllBytes(NativeFiles.HOST.shared(root.resolve("other.so"), "libother.so.3", "int other;"));
    }

    private static Options.Builder options(String project, String ports) {
        return Options.builder(root.resolve(project))
                .cache("../cache")
                .toolchain("system")
                .overlayPorts(List.of("../ports"))
                .ports(List.of(new PortRequest.ShortForm(ports)));
    }

    private static <T> T with(Options.Builder options, Function<Engine, T> goal) {
        try (TestHost host = new TestHost(root);
                Engine engine = Engine.open(options.build(), host)) {
            return goal.apply(engine);
        }
    }

    private static Inspection inspect(Object jar) {
        return with(options("nowhere", ""), engine -> engine.inspect(jar.toString()));
    }

    private static BillOfMaterials sbom(Options.Builder options, Path jar, Path... dependencies) {
        Application application = new Application(
                "org.example", "app", "1", null, null, List.of(), jar, List.of(dependencies), null, root);
        return with(options, engine -> engine.sbom(application));
    }

    /** The components of a document that passes CycloneDX's schema and whose references all lead somewhere. */
    private static List<JsonNode> components(BillOfMaterials bill) throws IOException {
        String text = Files.readString(bill.document());
        assertThat(new JsonParser().validate(text, Version.VERSION_16)).isEmpty();
        assertThat(text).doesNotContain(root.toString(), "hunter2secret");
        JsonNode document = new ObjectMapper().readTree(text);
        List<String> references = document.findValuesAsText("bom-ref");
        assertThat(references).doesNotHaveDuplicates();
        document.findValues("dependsOn")
                .forEach(edges -> edges.forEach(edge -> assertThat(references).contains(edge.asText())));
        assertThat(document.path("components"))
                .allMatch(one -> one.has("purl") && one.path("licenses").size() == 1);
        return items(document.path("components"));
    }

    private static List<JsonNode> items(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    private static List<JsonNode> libraries(Inspection found, String kind) throws IOException {
        return items(new ObjectMapper().readTree(found.json()).path("libraries")).stream()
                .filter(one -> one.path("kind").asText().equals(kind))
                .toList();
    }

    private static List<JsonNode> named(List<JsonNode> all, String name) {
        return all.stream()
                .filter(one -> one.path("name").asText().equals(name))
                .toList();
    }

    @Test
    void theRecordNamesNoFolderAndNoSecret() {
        assertThat(new String(entries.get(FOLDER + PortRecord.FILE), StandardCharsets.UTF_8))
                .contains("https://example.org/demo", PATCH)
                .doesNotContain(root.toString(), "hunter2secret", "libc.so");
    }

    @Test
    void aServiceWithNoPortsListsWhatItsDependenciesAndItsOwnJarShip() throws IOException {
        Path own = Zips.write(root.resolve("app-1.jar"), Map.of("native/odd name.bin", foreign));

        List<JsonNode> components = components(sbom(
                options("service", ""),
                own,
                library,
                RELEASES.resolve("1/recorded/abacus.jar"),
                RELEASES.resolve("2/recorded/abacus.jar")));

        assertThat(components)
                .map(one ->
                        one.path("name").asText() + " " + one.path("version").asText("?"))
                .containsExactly("demo 1.2", "abacus 1.2", "odd name.bin ?");
        JsonNode demo = components.get(0);
        assertThat(demo.at("/licenses/0/expression").asText()).isEqualTo("MIT");
        assertThat(demo.at("/purl").asText()).startsWith("pkg:generic/demo@1.2?checksum=");
        assertThat(demo.at("/pedigree/ancestors/0/version").asText()).isEqualTo("1.2");
        assertThat(demo.at("/pedigree/patches/0/resolves").findValuesAsText("id"))
                .containsExactly("CVE-2027-1234");
        assertThat(demo.at("/pedigree/notes").asText()).contains(Hashes.sha256(root.resolve("ports/demo/" + PATCH)));
        assertThat(components.get(1).at("/licenses/0/license/name").asText()).isEqualTo("NOASSERTION");
        assertThat(components.get(1).has("pedigree")).isFalse();
        assertThat(components.get(2).at("/purl").asText())
                .isEqualTo("pkg:generic/odd%20name.bin?checksum=sha256:" + Hashes.sha256(foreign));
    }

    @Test
    void aModuleThatIsNotBuiltStandsInForItsJar() throws IOException {
        BillOfMaterials below = sbom(options("below", "demo"), null);
        JsonNode own = named(components(below), "demo").get(0);

        assertThat(named(components(sbom(options("above", ""), null, below.standIn())), "demo"))
                .singleElement()
                .satisfies(demo -> assertThat(demo.path("pedigree"))
                        .isEqualTo(own.path("pedigree"))
                        .isNotEmpty());
    }

    @Test
    void aReusedPortIsTheDependencysCopyAndAnotherBuildIsListedBesideIt() throws IOException {
        SourcePort.write(root.resolve("newer"), "demo", "1.3");
        Options.Builder options =
                options("user", "demo").overlayPorts(List.of("../newer")).classPath(List.of(root.resolve("classes")));

        assertThat(named(components(sbom(options, null, library)), "demo"))
                .map(one -> one.path("version").asText())
                .containsExactly("1.2");
        assertThat(named(components(sbom(options.packagePrefix("com.example"), null, library)), "demo"))
                .map(one -> one.path("version").asText())
                .containsExactly("1.3", "1.2");
    }

    @Test
    void aDependencysBuildOfAnEarlierPortVersionIsNotReused() throws IOException {
        SourcePort.write(root.resolve("mended"), "demo", "1.2", PATCH, "second.patch");
        Options.Builder options = options("mender", "demo")
                .overlayPorts(List.of("../mended"))
                .classPath(List.of(root.resolve("classes")));

        assertThat(named(components(sbom(options, null, library)), "demo"))
                .map(one -> one.at("/pedigree/patches").size())
                .containsExactly(2, 1);
    }

    @Test
    void theProjectsJarCountsOnlyWhereItDiffersFromTheSettings() throws IOException {
        String unbuilt = Files.readString(
                sbom(options("library", "demo").portable(true), null).document());
        assertThat(sbom(options("library", "demo").portable(true), library).document())
                .hasContent(unbuilt);
        SourcePort.write(root.resolve("later"), "demo", "1.4");

        assertThat(named(
                        components(sbom(options("library", "demo").overlayPorts(List.of("../later")), library)),
                        "demo"))
                .map(one -> one.path("version").asText())
                .containsExactly("1.4", "1.2");
    }

    @Test
    void inspectLooksIntoNestedAndShadedJarsAndGuessesNothing() throws IOException {
        Map<String, byte[]> shaded = new TreeMap<>();
        entries.forEach((name, content) -> shaded.put("WEB-INF/classes/" + name, content));
        shaded.put("WEB-INF/classes/" + FOLDER + "libadded.so", foreign);
        shaded.put("WEB-INF/lib/old.jar", Files.readAllBytes(RELEASES.resolve("1/recorded/abacus.jar")));
        Path boot = Zips.write(
                root.resolve("boot.jar"),
                Map.of(
                        "BOOT-INF/lib/library-1.jar", Files.readAllBytes(library),
                        "BOOT-INF/lib/web.war", Files.readAllBytes(Zips.write(root.resolve("web.war"), shaded)),
                        "BOOT-INF/lib/broken.jar", new byte[9],
                        "aix/lib\u001b[2J.so", new byte[9],
                        "MZ.txt", "MZ is no program".getBytes(StandardCharsets.UTF_8)));

        Inspection found = inspect("boot.jar");

        assertThat(libraries(found, "port"))
                .map(one -> String.join(
                        " ",
                        one.path("archive").asText(),
                        one.path("name").asText(),
                        one.path("version").asText(),
                        one.path("source").asText(),
                        one.path("license").asText("?"),
                        "" + one.path("files").size()))
                .containsExactlyInAnyOrder(
                        "boot.jar!/BOOT-INF/lib/library-1.jar demo 1.2 build MIT 1",
                        "boot.jar!/BOOT-INF/lib/web.war demo 1.2 build MIT 1",
                        "boot.jar!/BOOT-INF/lib/web.war!/WEB-INF/lib/old.jar abacus 1.2 build ? 1");
        assertThat(libraries(found, "unknown")).hasSize(2).noneMatch(one -> one.has("version") || one.has("license"));
        assertThat(libraries(found, "generated")).hasSize(9);
        assertThat(String.join("\n", found.lines()))
                .contains(
                        "demo 1.2 for linux-x86_64: from build, MIT, in the jar",
                        "patched with " + PATCH + " (CVE-2027-1234)",
                        "libadded.so: version, source and licence unknown",
                        "ELF shared library for x64, named libother.so.3",
                        "no usable record of packages, licences or patches",
                        "not listed: boot.jar!/BOOT-INF/lib/broken.jar cannot be read")
                .doesNotContain("\u001b", "MZ.txt");
        assertThat(inspect(boot)).isEqualTo(found);
    }

    @Test
    void aRecordThatDoesNotFitItsFilesIsNotBelieved() throws IOException {
        List<String> texts = new ArrayList<>();
        String record = new String(entries.get(FOLDER + PortRecord.FILE), StandardCharsets.UTF_8);
        String carried = entries.keySet().stream()
                .filter(name -> name.startsWith(FOLDER + "libdemo."))
                .findFirst()
                .orElseThrow();
        for (Map.Entry<String, byte[]> change : List.of(
                Map.entry(
                        FOLDER + PortRecord.FILE,
                        record.replace("\"contentHash\": \"", "\"contentHash\": \"0")
                                .getBytes(StandardCharsets.UTF_8)),
                Map.entry(
                        FOLDER + PortRecord.FILE,
                        record.replace("\"formatVersion\": 1", "\"formatVersion\": 9")
                                .getBytes(StandardCharsets.UTF_8)),
                Map.entry(carried, foreign))) {
            Map<String, byte[]> changed = new TreeMap<>(entries);
            changed.put(change.getKey(), change.getValue());
            texts.add(String.join(
                    "\n",
                    inspect(Zips.write(root.resolve("changed.jar"), changed)).lines()));
        }

        assertThat(texts.get(0)).contains("demo ").doesNotContain("patched with");
        assertThat(texts.get(1)).contains("demo ", "libraries.json cannot be read");
        assertThat(texts.get(2)).contains("has changed since the jar was built");

        Map<String, byte[]> less = new TreeMap<>(entries);
        less.remove(carried);
        assertThat(inspect(Zips.write(root.resolve("less.jar"), less)).json()).contains("is no longer there");
    }

    @Test
    void whatAFolderHoldsOutOfSightIsAGap() throws IOException {
        Path deployed = Files.createDirectories(root.resolve("deployed/releases"));
        Files.createSymbolicLink(deployed.resolveSibling("current"), deployed);
        Files.createSymbolicLink(deployed.resolveSibling("other"), Files.createDirectory(root.resolve("elsewhere")));
        Files.writeString(deployed.resolve("app.deb"), "!<arch>\n");

        assertThat(inspect("deployed").json())
                .contains("deployed/other was not opened", "app.deb was not opened")
                .doesNotContain("current");
    }

    @Test
    void whatIsNoJarIsRefusedAndEndlessNestingIsCutOff() throws IOException {
        Path nested = Zips.write(root.resolve("deep.jar"), Map.of("A.class", new byte[4]));
        assertThat(inspect(nested).lines()).containsExactly("deep.jar has no native library");
        for (int i = 0; i < 10; i++) {
            Zips.write(nested, Map.of("in.jar", Files.readAllBytes(nested)));
        }

        assertThat(inspect(nested).json()).contains("nested more than 8 deep");
        assertThatThrownBy(() -> inspect(" ")).hasMessageContaining("no jar is named");
        assertThatThrownBy(() -> inspect("absent.jar")).hasMessageContaining("there is no file");
        assertThatThrownBy(() -> inspect("other.so")).hasMessageContaining("is not a jar");
    }
}
