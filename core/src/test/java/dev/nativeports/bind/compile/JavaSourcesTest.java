package dev.nativeports.bind.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaSourcesTest {
    private final RecordingLog log = new RecordingLog();

    @TempDir
    Path temporary;

    private Path compile(int padding, String body) throws IOException {
        Path folder = Files.createDirectories(temporary.resolve("a \"b\": @c\\d"));
        Path file = Files.writeString(
                folder.resolve("One.java"), " ".repeat(padding) + "\nclass One { Two two; " + body + " }");
        Path other = Files.writeString(
                folder.resolve("Two.java"),
                " ".repeat(padding) + "\nclass Two extends One {" + " ".repeat(body.length()) + "}");
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.put("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC");
        Machine machine = new Machine(variables, Path.of("/"));
        CompilerWorkspace workspace = new CompilerWorkspace(machine, new Commands(machine, log), log, null, folder);
        JavaSources.compile(List.of(file, other), folder, List.of(), folder.resolve("classes"), workspace);
        assertThat(folder.resolve("classes/Two.class")).exists();
        return folder.resolve("classes/One.class");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "200000, 1", "2100000, 2"})
    void onlyLargeSourcesGetJvmsOfTheirOwn(int padding, int processes) throws IOException {
        assertThat(Files.readAllBytes(compile(padding, "org.bytedeco.javacpp.Pointer pointer;"))[7])
                .isEqualTo((byte) 52);
        assertThat(log.lines())
                .filteredOn(line -> line.startsWith("debug: running"))
                .hasSize(Math.min(processes, Machine.processors()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200_000})
    void anErrorReadsTheSameFromEither(int padding) {
        assertThatThrownBy(() -> compile(padding, "Gr\u00f6\u00dfe size;"))
                .isInstanceOf(PortException.class)
                .hasMessageContainingAll(
                        "could not compile One.java", "cannot find symbol", "Gr\u00f6\u00dfe", "bindings.skip");
    }
}
