package dev.nativeports.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.testing.RecordingLog;
import dev.nativeports.testing.TestBuild;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionalPortsTest {
    @TempDir
    Path folder;

    private final RecordingLog log = new RecordingLog();

    /** Plans on a machine with no library at all. */
    private List<Decision> plan(String requests, String... without) {
        TestBuild build = new TestBuild(folder, folder.resolve("cache"), log);
        build.machine = new Machine(Map.of(), folder);
        build.requests = Requests.parseList(requests);
        build.sources = List.of(SourceKind.SYSTEM);
        build.without = List.of(without);
        return build.wiring().parts().libraries().plan().decisions();
    }

    private List<String> warnings() {
        return log.lines().stream().filter(line -> line.startsWith("warn: ")).toList();
    }

    @Test
    void aMissingDependencyDisablesTheOptionalPortWithOneWarning() {
        assertThat(plan("nccl?"))
                .hasSize(2)
                .allMatch(decision -> decision.disabled().isPresent());
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("nccl is disabled: it needs cuda", "system: not found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nccl", "cuda"})
    void namingThePortOrItsDependencySilencesTheWarning(String without) {
        assertThat(plan("nccl?", without))
                .hasSize(2)
                .allMatch(decision -> decision.disabled().isPresent());
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aRequiredPortIsNeverDropped() {
        assertThatThrownBy(() -> plan("nccl, cuda?", "cuda")).hasMessageContaining("no usable cuda");
        assertThat(warnings()).singleElement().asString().contains("stays because it is required");
    }
}
