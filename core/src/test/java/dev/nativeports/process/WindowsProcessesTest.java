package dev.nativeports.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What goes to a program on Windows, and what comes back. {@code EmulatedHosts} runs real ones. */
class WindowsProcessesTest {
    @Test
    void aProgramGetsItsQuotes() {
        List<String> words = List.of("gcc.exe", "-DA=\"b c\"", "\"whole\"", "a\\\"b", "C:\\a b\\", "z>=1");

        assertThat(WindowsCommandLine.escaped(words, false))
                .containsExactly("gcc.exe", "-DA=\\\"b c\\\"", "\\\"whole\\\"", "a\\\\\\\"b", "C:\\a b\\", "z>=1");
        assertThat(WindowsCommandLine.escaped(words, true)).isEqualTo(words);
    }

    @Test
    void aBatchFileGetsNoRedirection() {
        assertThat(WindowsCommandLine.escaped(List.of("C:\\conda.BAT", "create", "z>=1,<2", "a&b", "a\"b"), false))
                .containsExactly("C:\\conda.BAT", "create", "\"z>=1,<2\"", "\"a&b\"", "\"a\"\"b\"");
    }

    @Test
    void aLineThatIsTooLongSaysSo() {
        assertThat(WindowsCommandLine.escaped(List.of("a.exe", "x".repeat(32_760)), false))
                .hasSize(2);
        assertThatThrownBy(() -> WindowsCommandLine.escaped(List.of("a.exe", "x".repeat(32_761)), false))
                .hasMessageContainingAll("a.exe is too long", "32767 characters", "shorter paths");
        assertThatThrownBy(() -> WindowsCommandLine.escaped(List.of("a.cmd", "x".repeat(9_000)), false))
                .hasMessageContaining("allows 8191");
    }

    @Test
    void aProgramsPathHasItsOwnFolderAndNoNeedlessQuotes() {
        Map<String, String> environment = new HashMap<>(Map.of("Path", "\"C:\\my tools\";\"C:\\a;b\""));

        new EnvironmentSyntax(true).openPath(environment, "c:\\My Tools\\cmake.exe");
        new EnvironmentSyntax(true).openPath(environment, "C:\\mingw\\bin\\g++.exe");

        assertThat(environment).isEqualTo(Map.of("PATH", "C:\\my tools;\"C:\\a;b\";C:\\mingw\\bin"));
    }

    @Test
    void eachLineOfOutputHasItsOwnEncoding() {
        Charset western = Charset.forName("windows-1252");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes("# 1 \"Zo\u00eb.h\"\r\n".getBytes(western));
        bytes.writeBytes("#define A \"\u00e9\u4e16\"\n".getBytes(StandardCharsets.UTF_8));
        bytes.writeBytes("\u00fc".getBytes(western));

        assertThat(ToolOutput.text(bytes.toByteArray(), western))
                .isEqualTo("# 1 \"Zo\u00eb.h\"\r\n#define A \"\u00e9\u4e16\"\n\u00fc");
    }
}
