package dev.nativeports.format.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.PortVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    @Test
    void valuesAndOtherToolsVariablesStayText() {
        Template template = new Template("t", "{{a}} {{ b }} \\{{c}} ${shlibs:Depends} int[][] x = {{1}};");
        assertThat(template.render(Map.of("a", "{{b}}", "b", "$1\\")))
                .isEqualTo("{{b}} $1\\ {{c}} ${shlibs:Depends} int[][] x = {{1}};");
    }

    @Test
    void anUnknownPlaceholderIsAnErrorWithItsLineAndTheNearestName() {
        assertThatThrownBy(() -> new Template("zlib/usage", "\n{{verison}}").render(Map.of("version", "1")))
                .isInstanceOf(PortException.class)
                .hasMessageContaining("zlib/usage:2: {{verison}} is not a variable; did you mean {{version}}?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aMarkedFileWithWindowsLineEndsReadsAsTheCleanOne(String charset, @TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("usage"), "\uFEFFé\r\nb".getBytes(charset));
        assertThat(Template.read("usage", file).text()).isEqualTo("é\nb");
    }

    @Test
    void aVersionSplitsIntoNumbersAndSuffix() {
        assertThat(new Template("t", "{{version.major}}|{{version.minor}}|{{version.patch}}|{{version.suffix}}")
                        .render(PortVariables.versions("", "2.29-rc1")))
                .isEqualTo("2|29|0|-rc1");
    }
}
