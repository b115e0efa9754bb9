package dev.nativeports.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Linkage;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    private static final String MANIFEST = """
            {
              "name": "café",
              "count": 3,
              "tags": ["a", "b"],
              "inner": {"linkage": "static"}
            }
            """;

    record Inner(Linkage linkage) {}

    record Sample(
            @Nullable Integer formatVersion,
            String name,
            int count,
            boolean flag,
            List<String> tags,
            Map<String, String> more,
            @Nullable Inner inner) {}

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false"})
    void everyUnicodeFormReadsAsTheCleanFile(String encoding, boolean mark) {
        byte[] bytes = ((mark ? "\uFEFF" : "") + MANIFEST.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
        JsonValue read = Json.tree(bytes, "f.json");
        assertThat(Json.bind(read, Sample.class))
                .isEqualTo(new Sample(null, "café", 3, false, List.of("a", "b"), Map.of(), new Inner(Linkage.STATIC)));
        assertThat(read.require("tags").line()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "3,; 3, // three; f.json:3:15: JSON has no comments",
                "\"b\"]; \"b\",]; f.json:4:21: a trailing comma",
                "\"static\"}; \"static\",}; f.json:5:33: a trailing comma",
                "3,; 3; f.json:4:3: a comma is missing",
                "\"tags\"; \"name\"; f.json:4:3: name: duplicate key \"name\", first on line 2",
                "\"café\"; 1.10; put it in quotes: \"1.10\"",
                "3,; \"3\",; count: expected a number, found \"3\"",
                "3,; 3.5,; count: expected a whole number",
                "3,; null,; count: expected a number, found null",
                "\"tags\"; \"tgas\"; did you mean \"tags\"?",
                "\"b\"; null; f.json:4:17: tags[1]: expected a string, found null",
                "\"count\"; \"$count\"; f.json:1:1: the key \"count\" is missing",
                "static; statc; inner.linkage: \"statc\" is not one of dynamic, static",
                "\"count\"; \"novel\": 1, \"formatVersion\": 2, \"count\"; format 2 is newer than this plugin",
                "\"count\"; 'count'; straight double quotes",
                "café; C:\\dir; backslash"
            })
    void aSlipIsNamedWithItsPlace(String from, String to, String message) {
        assertThat(failure(MANIFEST.replace(from, to).getBytes(StandardCharsets.UTF_8)))
                .contains(message);
    }

    @Test
    void whatIsNotUnicodeOrIsBeyondTheLimitsIsRefused() {
        assertThat(failure(MANIFEST.getBytes(StandardCharsets.ISO_8859_1))).contains("f.json:2:", "UTF-8");
        assertThat(failure(new byte[0])).contains("empty");
        assertThat(failure(new byte[Json.MAX_BYTES + 1])).contains("16 MB");
        assertThat(failure("[".repeat(100_000).getBytes(StandardCharsets.UTF_8)))
                .contains("nested more than 64 deep");
        assertThat(failure(("[" + "0,".repeat(Json.MAX_VALUES) + "0]").getBytes(StandardCharsets.UTF_8)))
                .contains("more than 500000 values");
    }

    @Test
    void textIsStableAndReadsBack() {
        Sample sample = new Sample(1, "\"é\"\n", 3, true, List.of(), Map.of("b", "2", "a", "1"), null);
        assertThat(Json.text(sample)).isEqualTo("""
                {
                  "formatVersion": 1,
                  "name": "\\"é\\"\\n",
                  "count": 3,
                  "flag": true,
                  "tags": [],
                  "more": {
                    "a": "1",
                    "b": "2"
                  }
                }
                """);
        assertThat(Json.bind(Json.tree(Json.text(sample).getBytes(StandardCharsets.UTF_8), "f.json"), Sample.class))
                .isEqualTo(sample);
    }

    @Test
    void mutatedPortFilesGiveAResultOrAnErrorWithAPlace() throws IOException {
        Random random = new Random(8);
        List<String> values =
                List.of("null", "0", "-1", "1e99", "true", "[]", "{}", "\"\"", "\"#\"", "[[]]", "{\"name\": 1}");
        List<Path> files = Trees.files(Fixtures.PORTS).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .toList();
        int refused = 0;
        for (int round = 0; round < 3_000; round++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] bytes = Files.readAllBytes(file);
            if (random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            } else {
                bytes = Pattern.compile("(?<=: )\"[^\"\\\\]*\"")
                        .matcher(Files.readString(file))
                        .replaceAll(found -> Matcher.quoteReplacement(
                                random.nextInt(8) == 0 ? values.get(random.nextInt(values.size())) : found.group()))
                        .getBytes(StandardCharsets.UTF_8);
            }
            try {
                JsonValue tree = Json.tree(bytes, "f.json");
                assertThat((Object)
                                (file.endsWith("vcpkg.json")
                                        ? ManifestReader.project(tree)
                                        : Json.bind(tree, Portfile.class)))
                        .isNotNull();
            } catch (PortException e) {
                assertThat(e.what()).containsPattern("^f.json:[0-9]+:[0-9]+: ");
                refused++;
            }
        }
        assertThat(refused).isBetween(1_000, 2_900);
    }

    private static String failure(byte[] bytes) {
        return Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> Json.bind(Json.tree(bytes, "f.json"), Sample.class));
    }
}
