package dev.nativeports.format.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.library.PortVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void aMarkedFileWithWindowsLineEndsReadsAsTheCleanOne(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("usage"), "\uFEFFé\r\nb");
        assertThat(Template.read("usage", file).text()).isEqualTo("é\nb");
    }

    @Test
    void aVersionSplitsIntoNumbersAndSuffix() {
        assertThat(new Template("t", "{{version.major}}|{{version.minor}}|{{version.patch}}|{{version.suffix}}")
                        .render(PortVariables.versions("", "2.29-rc1")))
                .isEqualTo("2|29|0|-rc1");
    }
}
