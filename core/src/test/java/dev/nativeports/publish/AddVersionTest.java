package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddVersionTest {
    private static final AddVersion.Options STRICT = new AddVersion.Options(false, false, false);

    private OwnedRegistry registry;

    @BeforeEach
    void releaseAPort(@TempDir Path folder) throws IOException {
        registry = new OwnedRegistry(folder.resolve("my régistry")).release("a", "'version': '1.0'");
    }

    @Test
    @NotQuick("it needs git")
    void theTreeHashIsGits() throws IOException {
        registry.files
                .write("ports/a/x/deep/é.patch", "1")
                .write("ports/a/x.txt", "2")
                .write("ports/a/x0", "")
                .write("ports/a/run.sh", "3");
        Files.createDirectories(registry.files.folder.resolve("ports/a/empty"));
        assertThat(registry.files.folder.resolve("ports/a/run.sh").toFile().setExecutable(true))
                .isTrue();
        registry.release("a", "'version': '1.1'").commit();
        String tree = registry.git("rev-parse", "HEAD:ports/a");
        assertThat(registry.folder().index().entries("a"))
                .extracting(entry -> entry.version().text())
                .containsExactly("1.1", "1.0");
        assertThat(registry.folder().index().entries("a").get(0).gitTree()).isEqualTo(tree);
        assertThat(registry.git("rev-parse", "HEAD:registry-index/history/a/" + tree))
                .isEqualTo(tree);
        new IndexCheck(registry.folder()).require();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'version': '1.0', 'description': 'new'; set \"port-version\": 1",
                "'version': '1.0', 'port-version': 2; should have the port-version 1",
                "'version': '2.0', 'port-version': 1; should have the port-version 0",
                "'version-string': '2.0'; use \"version\"",
                "'version-string': '2026-01-01'; use \"version-date\""
            })
    void vcpkgsObjectionsHoldAndLeaveTheIndexAlone(String manifest, String objection) throws IOException {
        String before = GitTreeHash.of(registry.files.folder.resolve("registry-index"));
        registry.files.write("ports/0-good/vcpkg.json", "{'name': '0-good', 'version': '1'}");
        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> registry.release("a", manifest)))
                .contains(objection);
        assertThat(GitTreeHash.of(registry.files.folder.resolve("registry-index")))
                .isEqualTo(before);
    }

    @Test
    void aManifestMustBeInTheStandardForm() throws IOException {
        registry.files.write(
                "ports/a/vcpkg.json",
                "{'dependencies': ['z', {'name': 'b', 'host': false}], 'port-version': 0, 'version': '2', 'name': 'a', '$why': null}");
        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> registry.record(STRICT)))
                .contains("add format to rewrite it");
        registry.record(new AddVersion.Options(true, false, false));
        assertThat(registry.files.read("ports/a/vcpkg.json")).isEqualTo("""
                {
                  "$why": null,
                  "name": "a",
                  "version": "2",
                  "dependencies": [
                    "b",
                    "z"
                  ]
                }
                """);
    }

    @Test
    void theCheckFindsEachKindOfDisagreement() throws IOException {
        registry.release("b", "'version': '1'")
                .release("c", "'version': '1'")
                .release("d", "'version': '1'")
                .release("d", "'version': '2'")
                .release("e", "'version': '1'");
        List<VersionEntry> d = registry.folder().index().entries("d");
        registry.files
                .write("ports/a/usage", "changed")
                .write("ports/new/vcpkg.json", "{'name': 'new', 'version': '1'}")
                .write(
                        "registry-index/history/c/"
                                + registry.folder().index().entries("c").get(0).gitTree() + "/extra",
                        "")
                .write("registry-index/d-/d.json", IndexFiles.versionText(d.subList(0, 1)));
        Trees.delete(registry.files.folder.resolve("ports/b"));
        assertThat(Workspace.failure(ErrorKind.INVALID_MANIFEST, () -> new IndexCheck(registry.folder()).require()))
                .contains(
                        "ports/a has changed",
                        "b is in the baseline but not in ports/",
                        "files of c 1 were changed",
                        "never removed",
                        "new 1 is not recorded")
                .doesNotContain("ports/e");
    }

    @Test
    void overwritingAndRemovingLeaveAConsistentRegistry() throws IOException {
        registry.release("b", "'version': '1'").files.write("ports/a/usage", "changed");
        Trees.delete(registry.files.folder.resolve("ports/b"));
        registry.record(new AddVersion.Options(false, true, false));
        new IndexCheck(registry.folder()).require();
        assertThat(registry.folder().index().entries("a")).hasSize(1);
        assertThat(registry.folder().index().entries("b")).hasSize(1);
        assertThat(registry.folder().index().baselines().get("default")).containsOnlyKeys("a");
    }
}
