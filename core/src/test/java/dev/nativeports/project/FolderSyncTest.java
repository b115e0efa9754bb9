package dev.nativeports.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.ship.FileSet;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    void deletesWhatAnotherCompilerNestedInItsClasses() throws IOException {
        byte[] ours = new byte[1];
        apply(Map.of(), Map.of("a/Kept.class", ours, "a/Calls$.class", ours, "b/Gone.class", ours));
        for (String name : List.of("a/Kept", "a/Kept$1", "a/Calls$$1", "a/Calls", "a/KeptToo$1", "b/Gone$Inner$2")) {
            Files.writeString(folder.resolve("out/" + name + ".class"), "an IDE's");
        }

        apply(Map.of(), Map.of("a/Kept.class", ours, "a/Calls$.class", ours));

        assertThat(Trees.files(folder.resolve("out")))
                .map(file -> Trees.relative(folder.resolve("out"), file))
                .containsExactlyInAnyOrder("a/Kept.class", "a/Calls$.class", "a/Calls.class", "a/KeptToo$1.class");
        assertThat(folder.resolve("out/a/Kept.class")).hasBinaryContent(ours);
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
