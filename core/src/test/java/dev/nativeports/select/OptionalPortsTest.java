package dev.nativeports.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.goal.Context;
import dev.nativeports.goal.Settings;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.testing.RecordingLog;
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
    private List<Outcome> plan(String requests, String... without) {
        Settings settings = new Settings(
                folder,
                folder.resolve("target"),
                Requests.parseList(requests),
                List.of(SourceKind.SYSTEM),
                List.of(),
                folder.resolve("cache"),
                Triplet.host(),
                Triplet.host(),
                List.of(),
                null,
                List.of(),
                false,
                List.of(without),
                List.of(),
                List.of(),
                null,
                false,
                null,
                List.of(),
                true);
        return new Pipeline(Context.of(settings, new Machine(Map.of(), folder), null, log)).plan();
    }

    private List<String> warnings() {
        return log.lines().stream().filter(line -> line.startsWith("warn: ")).toList();
    }

    @Test
    void aMissingDependencyDisablesTheOptionalPortWithOneWarning() {
        assertThat(plan("nccl?")).extracting(Outcome::origin).containsExactly("disabled", "disabled");
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("nccl is disabled: it needs cuda", "system: not found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nccl", "cuda"})
    void namingThePortOrItsDependencySilencesTheWarning(String without) {
        assertThat(plan("nccl?", without)).extracting(Outcome::origin).containsExactly("disabled", "disabled");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aRequiredPortIsNeverDropped() {
        assertThatThrownBy(() -> plan("nccl, cuda?", "cuda")).hasMessageContaining("no usable cuda");
        assertThat(warnings()).singleElement().asString().contains("stays because it is required");
    }
}
