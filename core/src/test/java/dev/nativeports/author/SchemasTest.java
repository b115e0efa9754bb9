package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.nativeports.api.PortException;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.lock.LockFile;
import dev.nativeports.port.Request;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.registry.RegistryConfiguration;
import dev.nativeports.registry.RegistrySettings;
import dev.nativeports.report.Report;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dnativeports.rewrite} rewrites the schemas that are derived from records. */
class SchemasTest {
    private static final Path DOCS = Path.of("..", "docs");
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);

    @TempDir
    Path folder;

    @BeforeAll
    static void update() throws IOException {
        if (System.getProperty("nativeports.rewrite") != null) {
            for (Map.Entry<String, String> schema : derived().entrySet()) {
                Trees.write(file(schema.getKey()), schema.getValue());
            }
        }
    }

    private static Map<String, String> derived() throws IOException {
        return Map.of(
                "portfile", RecordSchema.text(Portfile.class, Portfile.FILE_NAME),
                "nativeports.lock", RecordSchema.text(LockFile.class, LockFile.FILE_NAME),
                "report", RecordSchema.text(Report.class, "report.json"));
    }

    @Test
    void theSchemasAreThoseOfTheRecords() throws IOException {
        for (Map.Entry<String, String> schema : derived().entrySet()) {
            assertThat(file(schema.getKey()))
                    .as("run mvn test -Dnativeports.rewrite")
                    .hasContent(schema.getValue());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"portfile", "vcpkg", "vcpkg-configuration", "nativeports.lock", "report"})
    void eachIsAValidSchema(String name) throws IOException {
        Schema meta = REGISTRY.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));

        assertThat(meta.validate(Files.readString(file(name)), InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void ourPortsConform() throws IOException {
        assertThat(Trees.children(Fixtures.PORTS)).hasSizeGreaterThan(10);
        for (Path port : Trees.children(Fixtures.PORTS)) {
            assertThat(errors("portfile", Files.readString(port.resolve("portfile.json"))))
                    .as("%s", port)
                    .isEmpty();
            assertThat(errors("vcpkg", Files.readString(port.resolve("vcpkg.json"))))
                    .as("%s", port)
                    .isEmpty();
        }
    }

    @Test
    void writtenLockFilesAndReportsConform() throws IOException {
        Workspace project = new Workspace(folder).request("hiredis,nccl?");
        project.wiring().lock().update(null, List.of(), null, false);
        assertThat(project.read(LockFile.FILE_NAME)).contains("sha256:");
        assertThat(errors("nativeports.lock", project.read(LockFile.FILE_NAME))).isEmpty();

        assertThatThrownBy(() -> project.wiring().build().install()).isInstanceOf(PortException.class);
        assertThat(project.read("target/nativeports/report.json")).contains("\"error\"");
        assertThat(errors("report", project.read("target/nativeports/report.json")))
                .isEmpty();

        TestBuild real = new TestBuild(folder, project.cache);
        real.requests = List.of(Request.of("hiredis"));
        real.wiring().build().install();
        assertThat(project.read("target/nativeports/report.json")).contains("\"capabilities\"");
        assertThat(errors("report", project.read("target/nativeports/report.json")))
                .isEmpty();
    }

    @Test
    void vcpkgsSchemasHaveTheKeysOfTheReaders() throws Exception {
        assertThat(keys("vcpkg", "")).isEqualTo(constant(ManifestReader.class, "KEYS"));
        assertThat(keys("vcpkg", "properties.features.additionalProperties."))
                .isEqualTo(constant(ManifestReader.class, "FEATURE_KEYS"));
        assertThat(keys("vcpkg", "properties.overrides.items."))
                .isEqualTo(constant(ManifestReader.class, "OVERRIDE_KEYS"));
        assertThat(keys("vcpkg", "definitions.dependency.anyOf.*."))
                .isEqualTo(constant(ManifestReader.class, "DEPENDENCY_KEYS"));
        assertThat(keys("vcpkg-configuration", "")).isEqualTo(constant(RegistryConfiguration.class, "KEYS"));
        assertThat(keys("vcpkg-configuration", "definitions.registry."))
                .isEqualTo(Stream.of(RegistrySetting.class.getRecordComponents())
                        .map(Json::key)
                        .collect(Collectors.toSet()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            vcpkg.json | true | {'$comment': 'x', 'dependencies': ['a', {'name': 'b', 'version>=': '1#2', 'features': [{'name': 'c', 'platform': 'linux'}]}]}
            vcpkg.json | true | {'version-date': '2024-01-02.1', 'license': null, 'overrides': [{'name': 'a', 'version': 'x#1'}]}
            vcpkg.json | false | {'dependencies': ['Upper']}
            vcpkg.json | false | {'version': '1', 'version-string': 'x'}
            vcpkg.json | false | {'version': '01.2'}
            vcpkg.json | false | {'features': {'core': {'description': 'x'}}}
            vcpkg.json | false | {'licence': 'MIT'}
            vcpkg-configuration.json | true | {'default-registry': null, 'registries': [{'coordinates': 'g:a:1', 'packages': ['a-*']}]}
            vcpkg-configuration.json | true | {'default-registry': {'kind': 'filesystem', 'path': 'r'}, 'overlay-ports': ['p']}
            vcpkg-configuration.json | false | {'registries': [{'kind': 'filesystem', 'path': 'r'}]}
            vcpkg-configuration.json | false | {'default-registry': {'kind': 'git', 'repository': 'r'}}
            vcpkg-configuration.json | false | {'default-registry': {'kind': 'builtin', 'packages': ['a']}}
            """)
    void schemaAndReaderAgree(String file, boolean valid, String json) throws IOException {
        Workspace project = new Workspace(folder).write(file, json);

        assertThat(errors(file.replace(".json", ""), project.read(file)).isEmpty())
                .isEqualTo(valid);
        assertThat(new Findings()
                        .passes(
                                file.equals("vcpkg.json")
                                        ? () -> ManifestReader.project(Json.tree(folder.resolve(file)))
                                        : () -> RegistryConfiguration.of(
                                                folder,
                                                new RegistrySettings(List.of(), null, List.of()),
                                                null,
                                                project.machine,
                                                project.log)))
                .isEqualTo(valid);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'probe': {'heder': 'a.h'}",
                "'probe': {'header': 'a.h', 'libraries': ['liba.so']}",
                "'probe': {'header': 'a.h'}, 'sources': {'build': [{'urls': ['file:/a'], 'system': 'make'}]}",
                "'probe': {'header': 'a.h'}, 'sources': {'build': [{'aptSource': 'aa', 'system': 'scons'}]}"
            })
    void faultyPortfilesDoNotConform(String members) throws IOException {
        assertThat(errors("portfile", ("{'formatVersion': 1, " + members + "}").replace('\'', '"')))
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"probe", "sources", "bindings", "runtime", "usage"})
    void theReferenceNamesEveryField(String section) throws IOException {
        JsonNode schema = new ObjectMapper().readTree(derived().get("portfile")).get("properties");
        Set<String> fields = new TreeSet<>();
        List<JsonNode> objects = new ArrayList<>(List.of(schema.get(section)));
        if (section.equals("probe")) {
            schema.fieldNames().forEachRemaining(fields::add);
            objects.add(schema.get("eula"));
        }
        for (int i = 0; i < objects.size(); i++) {
            for (JsonNode properties : objects.get(i).findValues("properties")) {
                properties.fieldNames().forEachRemaining(fields::add);
                properties.forEach(objects::add);
            }
        }
        String page = Files.readString(DOCS.resolve("reference/portfile/" + section + ".md"))
                + (section.equals("probe") ? Files.readString(DOCS.resolve("reference/portfile/README.md")) : "")
                + (section.equals("bindings") ? Files.readString(DOCS.resolve("reference/portfile/api.md")) : "");

        assertThat(fields)
                .isNotEmpty()
                .filteredOn(field ->
                        !Pattern.compile("[`.]" + field + "`").matcher(page).find())
                .isEmpty();
    }

    static List<String> errors(String schema, String json) throws IOException {
        return schema(schema).validate(json, InputFormat.JSON).stream()
                .map(String::valueOf)
                .toList();
    }

    static Schema schema(String name) throws IOException {
        return REGISTRY.getSchema(Files.readString(file(name)));
    }

    private static Path file(String name) {
        return DOCS.resolve("schemas/" + name + ".schema.json");
    }

    private static Set<String> keys(String schema, String path) {
        return JsonPaths.select(Json.tree(file(schema)), path + "properties")
                .get(0)
                .members()
                .keySet();
    }

    private static Object constant(Class<?> type, String name) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return Set.copyOf((Collection<?>) field.get(null));
    }
}
