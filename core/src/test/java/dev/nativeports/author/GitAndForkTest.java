package dev.nativeports.author;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.Engine;
import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.NewPortOptions;
import dev.nativeports.api.RegistrySetting;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.EngineProject;
import dev.nativeports.testing.FolderNetwork;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code new} from a git repository, and from another port. */
@NotQuick("it needs git and patch")
class GitAndForkTest {
    private static final Path BUILTIN = Path.of("../ports");

    @TempDir
    Path folder;

    private FolderNetwork network;
    private EngineProject team;

    @BeforeEach
    void start() throws IOException {
        network = new FolderNetwork(folder);
        team = new EngineProject(folder.resolve("team"), network);
    }

    private static Consumer<Engine> create(String name, String git, String commit, String fork, Path... patches) {
        return engine -> engine.newPort(new NewPortOptions(
                name,
                null,
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                List.of(),
                null,
                null,
                null,
                git,
                commit,
                fork,
                List.of(patches),
                false));
    }

    private static Consumer<Engine> fork(String original, Path... patches) {
        return create(null, null, null, original, patches);
    }

    private EngineProject library() throws IOException {
        EngineProject library = new EngineProject(folder.resolve("my code/Answer.git"), network);
        library.write("answer.h", "int answer(void);\n");
        library.write("answer.c", "int answer(void) { return 41; }\n");
        library.commit();
        return library;
    }

    @Test
    void aBranchATagOrTheStartOfAHashIsPinnedAsItsCommit() throws IOException {
        EngineProject library = library();
        String first = library.git("rev-parse", "HEAD");
        library.git("tag", "v2.5");
        library.git("branch", "stable");
        library.write("README", "more");
        String head = library.commit();
        String git = "../my code/Answer.git";

        team.run(create(null, git, null, null));
        assertThat(team.read("ports/answer/portfile.json")).contains(head, "my%20code/Answer.git", "answer.h");
        for (String revision : List.of("stable", first.substring(0, 8), first, "v2.5")) {
            Trees.delete(team.folder.resolve("ports"));
            team.run(create(null, git, revision, null));
            assertThat(team.read("ports/answer/portfile.json")).contains(first);
        }
        assertThat(team.read("ports/answer/vcpkg.json")).contains("\"version\": \"2.5\"");
    }

    @Test
    void aRepositoryOrCommitThatCannotServeWritesNothing() throws IOException {
        String git = library().folder.toString();
        assertThat(team.fails(ErrorKind.DOWNLOAD_FAILED, create("a", git, "v9", null)))
                .contains("could not fetch v9");
        assertThat(team.fails(ErrorKind.DOWNLOAD_FAILED, create("a", git, "abcdef12", null)))
                .contains("has no commit");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, create("a", git, "--all", null)))
                .contains("is not a commit");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, create("a", "nowhere", null, null)))
                .contains("is not a folder");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, create("a", null, "v1", null)))
                .contains("no repository");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, create("a", git, null, "zlib")))
                .contains("both");
        network.offline = true;
        assertThat(team.fails(
                        ErrorKind.INVALID_REQUEST, create("a", "https://me:hunter2@git.invalid/a.git", null, null)))
                .doesNotContain("hunter2");
        team.fails(ErrorKind.OFFLINE, create("a", "https://git.invalid/a.git", null, null));

        EngineProject empty = new EngineProject(folder.resolve("empty"), network);
        empty.write("README", "no code");
        empty.commit();
        assertThat(team.fails(ErrorKind.BAD_ARCHIVE, create("a", "../empty", null, null)))
                .contains("no build file");
        assertThat(team.folder.resolve("ports")).doesNotExist();
    }

    @Test
    void aForkOfEachBuiltInPortIsWholeAndCanBeRecorded() throws IOException {
        for (Path port : Trees.children(BUILTIN)) {
            team.run(fork(port.getFileName().toString()));
        }
        for (Path file : Trees.files(BUILTIN)) {
            Path copy = team.folder.resolve("ports").resolve(BUILTIN.relativize(file));
            if (file.endsWith("vcpkg.json")) {
                assertThat(Json.tree(copy).members().keySet())
                        .contains("$forked-from")
                        .containsAll(Json.tree(file).members().keySet().stream()
                                .filter(key -> !key.equals("port-version"))
                                .toList());
            } else {
                assertThat(copy).hasSameBinaryContentAs(file);
            }
        }
        assertThat(team.record()).contains("added hiredis").doesNotContain("formatted");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, fork("zlib"))).contains("already exists");
    }

    @Test
    void aForkTakesPatchesAnotherNameOrAnOlderVersion() throws IOException {
        // The team's registry claims the name before it has the port.
        team.run(fork("lz4"));
        team.record();
        team.options.registries(
                List.of(new RegistrySetting("filesystem", ".", null, null, null, null, List.of("hiredis"), List.of())));
        team.run(fork("hiredis", team.write("fix.patch", "")));
        JsonValue portfile = Json.tree(team.folder.resolve("ports/hiredis/portfile.json"));
        assertThat(JsonPaths.texts(portfile, "allowedSources.*")).containsExactly("build");
        assertThat(JsonPaths.select(portfile, "sources.build.*"))
                .isNotEmpty()
                .allSatisfy(
                        entry -> assertThat(JsonPaths.texts(entry, "patches.*")).containsExactly("fix.patch"));
        team.run(engine -> engine.lint("hiredis"));

        assertThat(team.run(create("acme-z", null, null, "zlib"))).contains("go on using the original");
        team.options.sources(List.of("system"));
        assertThat(team.run(engine -> engine.testPort("acme-z"))).contains("from system: passed");

        Trees.delete(team.folder.resolve("ports/hiredis"));
        team.run(fork("hiredis@1.3.0#1"));
        assertThat(team.read("ports/hiredis/vcpkg.json"))
                .contains("\"$forked-from\": \"hiredis@1.3.0#1\"", "\"port-version\": 2");

        assertThat(team.fails(ErrorKind.NOT_IN_BASELINE, fork("zlb"))).contains("did you mean");
        team.fails(ErrorKind.NO_VERSION_ENTRY, fork("zlib@0.1"));
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, fork("zlib", folder.resolve("missing.patch"))))
                .contains("is not a file");
        assertThat(team.fails(ErrorKind.INVALID_REQUEST, fork("cuda", team.folder.resolve("fix.patch"))))
                .contains("no build source");
        assertThat(Trees.children(team.folder.resolve("ports"))).hasSize(3);
    }

    @Test
    void aPatchedForkOfATeamsPortBuildsWithThePatchAsItsNextVersion() throws IOException {
        EngineProject library = library();
        library.git("tag", "1.0");
        team.run(create(null, library.folder.toString(), "1.0", null));
        team.record();
        Trees.delete(team.folder.resolve("ports"));
        team.options.registries(
                List.of(new RegistrySetting("filesystem", ".", null, null, null, null, List.of("answer"), List.of())));

        library.write("answer.c", "int answer(void) { return 42; }\n");
        team.run(fork("answer", team.write("42.patch", library.git("diff") + "\n")));
        team.write("ports/answer/usage", """
                ```java
                public class Example {
                    public static void main(String[] args) {
                        System.exit(nativeports.answer.Answer.answer() - 42);
                    }
                }
                ```
                """);
        assertThat(team.run(engine -> engine.testPort("answer"))).contains("from build: passed");
        assertThat(team.record()).contains("added answer 1.0#1");
    }
}
