package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Machine;
import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Store;
import dev.nativeports.testing.RecordingLog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A build's inputs may have names that no text leads back to. */
class BuildMemoTest {
    @TempDir
    Path folder;

    private final RecordingLog log = new RecordingLog();

    @ParameterizedTest
    @ValueSource(strings = {"plain", "caf%E9", "caf%E9/inside", "caf%E9/caf%E9"})
    void aFileIsKnownAgainUntilItChanges(String name) throws IOException {
        Path file = write(name);
        keep(FileSet.empty(), file);
        assertThat(memo(machine()).recall()).isPresent();

        Files.writeString(file, "longer than before");
        assertThat(memo(machine()).recall()).isEmpty();
    }

    @Test
    void aMissingFileIsNoticedWhenItAppears() throws IOException {
        keep(FileSet.empty(), write("caf%E9/other").resolveSibling("late"));
        assertThat(memo(machine()).recall()).isPresent();

        write("caf%E9/late");
        assertThat(memo(machine()).recall()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"caf%E8", "caf%E9"})
    void eachOfTwoFilesThatPrintAlikeIsWatched(String changed) throws IOException {
        keep(FileSet.empty(), write("caf%E9"), write("caf%E8"));
        assertThat(memo(machine()).recall()).isPresent();

        Files.writeString(named(changed), "longer than before");
        assertThat(memo(machine()).recall()).isEmpty();
    }

    @Test
    void aFileToCopyIsTheSameOneOrTheResultIsNotUsed() throws IOException {
        Path file = write("caf%E9");
        FileSet classes = new FileSet(Map.of("licence", file), Map.of());
        keep(classes);
        assertThat(memo(machine()).recall().orElseThrow().classes().files()).containsEntry("licence", file);

        keep(classes, write("caf%E8"));
        assertThat(memo(machine()).recall()).isEmpty();
    }

    private void keep(FileSet classes, Path... inputs) {
        Machine machine = machine();
        List.of(inputs).forEach(machine::watch);
        memo(machine)
                .keep(new BuildResult(
                        List.of(), List.of(), Map.of(), List.of(), FileSet.empty(), FileSet.empty(), classes));
    }

    private BuildMemo memo(Machine machine) {
        return new BuildMemo(List.of("bind"), machine, new Store(folder.resolve("cache"), log), log);
    }

    private Machine machine() {
        return new Machine(Map.of(), folder);
    }

    /** Only an address can spell bytes that are no UTF-8. */
    private Path named(String escaped) {
        return Path.of(URI.create(folder.toUri() + escaped));
    }

    private Path write(String escaped) throws IOException {
        Path file = named(escaped);
        Files.createDirectories(file.resolveSibling(""));
        return Files.writeString(file, "text");
    }
}
