package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built-in registry stores each version once: the current one in {@code ports/}, and the others in the history.
 *
 * <p>{@code add-version} also copies the current one, since an author's edit would otherwise destroy the only copy. Here
 * git has another, and this test fails until a replaced version has been taken from there into the history. After changing
 * a port, {@code -Dnativeports.rewrite} does that and records the new version.
 */
class BuiltinHistoryTest {
    private static final AddVersion.Options FORMAT = new AddVersion.Options(true, false, false);

    @TempDir
    Path temp;

    @Test
    void eachRecordedVersionIsStoredExactlyOnce() throws IOException {
        RegistryFolder builtin =
                new Workspace(temp).wiring().registryFolder(Path.of("..").toRealPath());
        if (Boolean.getBoolean("nativeports.rewrite")) {
            record(builtin);
        }

        assertThat(misplaced(builtin))
                .as("raise each changed port's version, and run -Dtest=BuiltinHistoryTest -Dnativeports.rewrite")
                .isEmpty();
        new IndexCheck(builtin).require();
    }

    @Test
    void aVersionThatWasEditedAwayComesBackFromGit() throws IOException {
        OwnedRegistry owner = withOneVersion();
        owner.commit();
        String first = GitTreeHash.of(owner.folder().port("a"));

        owner.files.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '1', 'port-version': 1}");
        assertThat(misplaced(owner.folder())).containsExactly("a 1 is stored 0 times");
        record(owner.folder());

        assertThat(misplaced(owner.folder())).isEmpty();
        assertThat(owner.folder().keptTrees()).containsExactly("a/" + first);
    }

    @Test
    void nothingIsRecordedWhileAVersionIsLost() throws IOException {
        OwnedRegistry owner = withOneVersion();

        owner.files.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '1', 'port-version': 1}");

        assertThatThrownBy(() -> record(owner.folder()))
                .isInstanceOf(PortException.class)
                .hasMessageContaining("nor in git");
        assertThat(owner.folder().index().entries("a")).hasSize(1);
    }

    private OwnedRegistry withOneVersion() throws IOException {
        OwnedRegistry owner = new OwnedRegistry(temp.resolve("registry"));
        owner.files.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '1'}");
        record(owner.folder());
        assertThat(owner.folder().keptTrees()).isEmpty();
        return owner;
    }

    /** Only files count, since the plugin's jar has no git. */
    private static List<String> misplaced(RegistryFolder registry) {
        List<String> problems = new ArrayList<>();
        for (String name : registry.index().ports()) {
            for (VersionEntry entry : registry.index().entries(name)) {
                String tree = registry.tree(entry);
                long copies = List.of(registry.port(name), registry.history(name, tree)).stream()
                        .filter(folder -> Files.isDirectory(folder)
                                && GitTreeHash.of(folder).equals(tree))
                        .count();
                if (copies != 1) {
                    problems.add(name + " " + entry.version() + " is stored " + copies + " times");
                }
            }
        }
        return problems;
    }

    /** Fills the history, runs {@code add-version}, and removes the history's copies of the current versions. */
    private static void record(RegistryFolder registry) throws IOException {
        try {
            for (String name : registry.index().ports()) {
                for (VersionEntry entry : registry.index().entries(name)) {
                    Path kept = registry.history(name, registry.tree(entry));
                    if (!Files.isDirectory(kept)) {
                        registry.withFiles(name, entry, folder -> PortFiles.copy(folder, kept));
                    }
                }
            }
            new AddVersion(registry, FORMAT, Log.SILENT).record(null);
        } finally {
            for (String name : registry.ports()) {
                Trees.delete(registry.history(name, GitTreeHash.of(registry.port(name))));
            }
        }
    }
}
