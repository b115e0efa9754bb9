package dev.nativeports.port.portfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuntimeCheckTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"result": "int"}                                     | false
            {"result": "int", "encodings": [{"divisors": [1]}]}   | true
            {"fileName": "(["}                                    | false
            {"fileName": "liba"}                                  | false
            {"fileName": "liba-(.*)"}                             | true
            """)
    void lintAndABuildAgree(String json, boolean valid) {
        JsonValue version = Json.tree(json.getBytes(StandardCharsets.UTF_8), "portfile.json");
        Findings lint = new Findings();

        RuntimeCheck.lint(version, lint);

        assertThat(lint.messages().isEmpty()).isEqualTo(valid);
        assertThat(new Findings()
                        .passes(() -> RuntimeCheck.require("a", Json.bind(version, RuntimeSpec.Version.class))))
                .isEqualTo(valid);
    }
}
