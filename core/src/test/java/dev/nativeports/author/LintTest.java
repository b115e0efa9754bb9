package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.api.Message;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
    private static final String MANIFEST =
            "{'name': 'a', 'version': '1.0', 'license': 'MIT', 'features': {'ssl': {'description': 'x'}}}";
    private static final String PROBE = "'probe': {'header': 'a.h', 'libraries': ['a']}";

    @TempDir
    Path folder;

    private List<String> lint(String manifest, String portfile) throws IOException {
        Workspace project =
                new Workspace(folder).write("ports/a/vcpkg.json", manifest).write("ports/a/portfile.json", portfile);
        return project.wiring().linter().check(folder.resolve("ports/a")).stream()
                .map(Message::toString)
                .toList();
    }

    @Test
    void ourPortsPass() {
        Workspace project = new Workspace(folder);
        project.overlays = List.of(Fixtures.PORTS);

        project.wiring().lint().run(List.of());

        assertThat(project.log.lines()).anyMatch(line -> line.matches(".*no findings in [1-9][0-9] ports"));
    }

    @Test
    void oneRunReportsEveryFaultWithItsPlace() throws IOException {
        Trees.write(folder.resolve("ports/a/usage"), "Text\n{{verison}}\n```java\nfoo();\n```\n");
        Trees.write(folder.resolve("ports/a/debian/control"), "Version: {{nothing_like_it}}\n");

        List<String> findings = lint("""
                {
                  'name': 'a',
                  'version': '1.0',
                  'homepgae': 'x',
                  'dependencies': ['Bad'],
                  'default-features': ['ssl']
                }""", """
                {
                  'formatVersion': 1,
                  'minimum': '1.0',
                  'redistributable': 'yes',
                  'probe': {'heder': 'a.h'},
                  'bindings': {},
                  'sources': {'build': [
                    {'urls': ['file:/a.tar'], 'system': 'cmak'}
                  ]}
                }""");

        assertThat(String.join("\n", findings) + "\n").isEqualTo("""
                ports/a/debian/control:1: {{nothing_like_it}} is not a variable
                  hint: put a backslash before the braces to keep them as text
                ports/a/portfile.json:3:3: minimum: the probe cannot read a version, so no install would ever meet this
                  hint: add a reading to probe.version, or name the pkg-config file in probe.pkgConfig
                ports/a/portfile.json:4:3: redistributable: expected true or false, found "yes"
                ports/a/portfile.json:5:13: probe.heder: unknown key "heder"
                  hint: did you mean "header"?
                  hint: if the file was written for a newer release of nativeports, that may know the key
                ports/a/portfile.json:8:31: sources.build[0].system: "cmak" is not a known value
                  hint: did you mean "cmake"?
                ports/a/portfile.json:8:5: sources.build[0]: the hash is missing
                  hint: add "sha512" or "sha256", as sha512sum or sha256sum prints it
                ports/a/usage:2: {{verison}} is not a variable
                  hint: did you mean {{version}}?
                ports/a/usage:3: the example has no main method
                  hint: test-port runs the first java block, so make it a whole class
                ports/a/vcpkg.json:1:1: the licence is missing
                  hint: set "license" to an SPDX expression such as "MIT", or to "LicenseRef-NAME" for terms of its own
                ports/a/vcpkg.json:4:3: homepgae: unknown key "homepgae"
                  hint: did you mean "homepage"?
                  hint: if the file was written for a newer release of nativeports, that may know the key
                ports/a/vcpkg.json:5:20: dependencies[0]: "Bad" is not a valid name
                  hint: did you mean "bad"?
                ports/a/vcpkg.json:6:24: default-features[0]: "ssl" is not a feature in vcpkg.json
                  hint: there are none
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'minimum': '1', 'probe': {'header': 'a.h', 'version': [{'macros': ['V']}]} |
            'minimum': '1', 'probe': {'header': 'a.h', 'pkgConfig': ['a']} |
            'minimum': 'new', 'probe': {'header': 'a.h', 'pkgConfig': ['a']} | minimum: "new" is not a version
            'probe': {'header': 'a.h', 'pkgConfig': ['a'], 'version': [{'symbol': 'f'}]} | can never give a version
            'probe': {'header': 'a.h', 'version': [{'soname': 'liba.so.{}'}]} | needs probe.libraries
            'probe': {'header': 'a.h', 'version': [{'macros': ['V'], 'text': '{}'}]} | has macros and text
            'probe': {'header': 'a.h', 'version': [{'macros': ['V'], 'below': 3}]} | no effect without "divisors"
            'probe': {'header': 'a.h', 'features': {'sll': {}}} | did you mean "ssl"?
            'probe': {'header': 'a.h', 'places': ['{cuda}/x']} | "cuda" is not a dependency
            'probe': {'header': 'a.h', 'places': ['opt/x']} | must be absolute
            'probe': {'header': 'a.h', 'libraries': ['-la']} | without -l
            'probe': {'header': 'a.h', 'staticLinkFlags': {'macos': []}} | "macos" is not a known key
            @, 'runtime': {'version': {'fileName': '(['}} | not a regular expression
            @, 'runtime': {'version': {'fileName': 'a'}} | has no group
            @, 'runtime': {'version': {'function': 'f', 'result': 'int'}} | needs "encodings"
            @, 'runtime': {'carry': {'environment': {'A': '${foldr}/x'}}} | only variable is ${folder}
            @, 'runtime': {'carry': {'environment': {'A=B': '${folder}'}}} | is not a variable's name
            @, 'runtime': {'carry': {'drivers': ['']}} | a library's file name
            @, 'bindings': {'preset': 'A.java'} | has no file "A.java"
            @, 'bindings': {'macros': ['twice']} | not a C prototype
            @, 'usage': {'cmakeTargets': {'a::b': ['b']}} | "b" is not a library
            @, 'usage': {'debianHeaders': ['{a']} | not a glob
            @, 'sources': {'build': [{'aptSource': 'aa', 'system': 'make', 'patches': ['fix.patch']}]} | has no file "fix.patch"
            @, 'sources': {'build': [{'aptSource': 'aa', 'system': 'make', 'options': ['${prefx}']}]} | did you mean "prefix"?
            @, 'sources': {'build': [{'aptSource': 'aa', 'system': 'make', 'optionsWhen': {'feature:!tls': []}}]} | "tls" is not a feature
            @, 'sources': {'apt': [{'packages': ['aa'], 'platform': 'x64-linx'}]} | did you mean "linux"?
            @, 'sources': {'apt': [{}]} | has no "packages"
            @, 'sources': {'conda': [{'platform': 'x64-linux', 'packages': [{'spec': 'a=1=b'}]}]} | "sha256" is missing
            @, 'sources': {'archive': [{'platform': 'linux', 'urls': ['file:/a'], 'sha256': '12'}]} | 64 hex digits
            """)
    void eachFaultOfAPortfileIsOneFinding(String members, String expected) throws IOException {
        List<String> findings = lint(MANIFEST, "{'formatVersion': 1, " + members.replace("@", PROBE) + "}");

        assertThat(findings).hasSize(expected == null ? 0 : 1).allMatch(finding -> finding.contains(expected));
    }

    @Test
    void aPinnedSourceBelowTheMinimumIsFoundAndItsPasswordIsNotShown() throws IOException {
        List<String> findings = lint(MANIFEST, """
                {'formatVersion': 1, 'minimum': '2', 'probe': {'header': 'a.h', 'pkgConfig': ['a']},
                 'sources': {'build': [{'urls': ['http://me:secret@localhost/a'], 'sha256': '%s', 'system': 'make'}]}}
                """.formatted("a".repeat(64)));

        assertThat(String.join("\n", findings))
                .contains("its version 1.0 is below the minimum 2", "no credentials")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'name': 'a', 'version': '1', 'license': 'MIT', 'dependencies': ['hiredis', 'nccl'] |
            'name': 'a', 'version': '1', 'license': null | the licence is missing
            'name': 'b', 'version': '1', 'license': 'MIT' | the port's folder is named "a"
            'name': 'a', 'license': 'MIT' | "version" is missing
            'name': 'a', 'version': '1', 'license': 'MIT', 'supports': '!windos' | did you mean "windows"?
            'name': 'a', 'version': '1', 'license': 'MIT', 'dependencies': ['hiredes'] | hiredis
            'name': 'a', 'version': '1', 'license': 'MIT', 'dependencies': [{'name': 'cuda', 'features': ['x']}] | feature
            'name': 'a', 'version': '1', 'license': 'MIT', 'dependencies': [{'name': 'vcpkg-cmake', 'host': true}] | remove it
            """)
    void eachFaultOfAManifestIsOneFinding(String members, String expected) throws IOException {
        List<String> findings = lint("{" + members + "}", "{'formatVersion': 1, " + PROBE + "}");

        assertThat(findings).hasSize(expected == null ? 0 : 1).allMatch(finding -> finding.contains(expected));
    }

    @Test
    void aMinimumOnADependencyMustBeReadableToo() throws IOException {
        new Workspace(folder)
                .write("ports/b/vcpkg.json", "{'name': 'b', 'version': '1'}")
                .write("ports/b/portfile.json", "{'formatVersion': 1, " + PROBE + "}");

        assertThat(lint(
                        "{'name': 'a', 'version': '1', 'license': 'MIT', 'dependencies': [{'name': 'b', 'version>=': '1'}]}",
                        "{'formatVersion': 1, " + PROBE + "}"))
                .singleElement()
                .asString()
                .contains("dependencies[0].version>=: the probe of b cannot read a version");
    }

    @Test
    void aFileThatIsNotJsonDoesNotHideTheOthersFaults() throws IOException {
        assertThat(lint("{'name': 'a',}", "{'formatVersion': 1}"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("portfile.json:1:1: the key \"probe\" is missing"),
                        second -> assertThat(second).contains("vcpkg.json:1:", "trailing comma"));
    }

    @Test
    void whateverTheReadersRefuseIsAFindingAndNeverACrash() throws IOException {
        Random random = new Random(6);
        List<String> values =
                List.of("null", "1", "true", "'x'", "''", "[]", "{}", "[null]", "[{}]", "{'a': 1}", "'\\u0000'");
        List<Path> ports = Trees.children(Fixtures.PORTS);
        for (int round = 0; round < 150; round++) {
            Path port = ports.get(random.nextInt(ports.size()));
            List<String> texts = new ArrayList<>();
            for (String file : List.of("vcpkg.json", "portfile.json")) {
                JsonNode top = new ObjectMapper().readTree(port.resolve(file).toFile());
                JsonNode parent = top;
                while (true) {
                    List<String> keys = new ArrayList<>();
                    parent.fieldNames().forEachRemaining(keys::add);
                    String key = keys.get(random.nextInt(keys.size()));
                    JsonNode child = parent.get(key).isArray() ? parent.get(key).path(0) : parent.get(key);
                    if (!child.isObject() || child.isEmpty() || random.nextInt(5) == 0) {
                        ((com.fasterxml.jackson.databind.node.ObjectNode) parent)
                                .set(
                                        key,
                                        new ObjectMapper()
                                                .readTree(values.get(random.nextInt(values.size()))
                                                        .replace('\'', '"')));
                        break;
                    }
                    parent = child;
                }
                texts.add(top.toString().replace("'", ""));
            }

            String findings = String.join("\n", lint(texts.get(0), texts.get(1)));

            if (!new Findings().passes(() -> ManifestReader.port(folder.resolve("ports/a/vcpkg.json")))) {
                assertThat(findings).as(texts.get(0)).containsPattern("vcpkg.json:1:\\d+: (?!name: the port's folder)");
            }
            if (!new Findings().passes(() -> Json.read(folder.resolve("ports/a/portfile.json"), Portfile.class))) {
                assertThat(findings).as(texts.get(1)).contains("portfile.json:1:");
            }
        }
    }
}
