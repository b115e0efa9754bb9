package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderSyncTest {
    @TempDir
    Path folder;

    private boolean apply(Map<String, Path> files, Map<String, byte[]> contents) {
        return new FolderSync(folder.resolve("out"), folder.resolve("ledger")).apply(new FileSet(files, contents));
    }

    @Test
    void changesOnlyWhatDiffersAndMendsDamage() throws IOException {
        Path source = Files.writeString(folder.resolve("source"), "one");
        Path copy = folder.resolve("out/a/copy");

        assertThat(apply(Map.of("a/copy", source), Map.of())).isTrue();
        assertThat(copy.toFile().setLastModified(copy.toFile().lastModified())).isTrue();
        assertThat(apply(Map.of("a/copy", source), Map.of())).isFalse();

        Files.writeString(copy, "damaged");
        assertThat(apply(Map.of("a/copy", source), Map.of())).isTrue();
        assertThat(copy).hasContent("one");

        Files.writeString(source, "other");
        assertThat(apply(Map.of("a/copy", source), Map.of())).isTrue();
        assertThat(copy).hasContent("other");
    }

    @Test
    void deletesOnlyItsOwnFiles() throws IOException {
        apply(Map.of(), Map.of("a/ours", new byte[1], "b/c/ours", new byte[1]));
        Path theirs = Files.writeString(folder.resolve("out/a/theirs"), "");

        assertThat(apply(Map.of(), Map.of())).isTrue();

        assertThat(Trees.files(folder.resolve("out"))).containsExactly(theirs);
        assertThat(folder.resolve("out/b")).doesNotExist();
    }
}
