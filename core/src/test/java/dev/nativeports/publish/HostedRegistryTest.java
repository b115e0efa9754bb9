package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.lock.LockFile;
import dev.nativeports.net.Mirror;
import dev.nativeports.registry.RegistryArtifact;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FolderRepository;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An owner hosts a registry in each way, and a project uses it. */
@NotQuick("it needs git")
class HostedRegistryTest {
    private static final String OLD = "{'dependencies': ['a'], 'overrides': [{'name': 'a', 'version': '1'}]}";
    private static final String MIRROR = "mirror::https://mirror.invalid";

    private OwnedRegistry owner;
    private Workspace project;

    @BeforeEach
    void releaseAPort(@TempDir Path folder) throws IOException {
        owner = new OwnedRegistry(folder.resolve("my registry"));
        owner.files.write("ports/a/usage", "first");
        owner.release("a", "'version': '1'");
        project = new Workspace(folder.resolve("project")).write("vcpkg.json", "{'dependencies': ['a']}");
    }

    @Test
    void aGitRegistryHasItsBaselineAtACommitAndItsVersionsAtTheReference() throws IOException {
        useGit(owner.files.folder.toString(), owner.commit());
        assertThat(project.versions()).containsExactly("a@1");
        owner.release("a", "'version': '2', 'description': 'Second'").commit();
        assertThat(project.versions()).containsExactly("a@1");
        project.write("vcpkg.json", "{'dependencies': [{'name': 'a', 'version>=': '2'}]}");
        assertThat(project.resolution().resolve().ports().get(0).port().folder().contentHash())
                .isEqualTo(owner.git("rev-parse", "HEAD:ports/a"));
        useGit(owner.files.folder.toUri().toString(), owner.git("rev-parse", "HEAD"));
        assertThat(project.wiring().search().lines("second")).containsExactly("a  2             Second");
        useGit(owner.files.folder.toString(), "1".repeat(40));
        assertThat(project.failure(ErrorKind.DOWNLOAD_FAILED)).contains("1".repeat(40));
    }

    @Test
    void aLockedGitRegistryStaysAtItsRevisionAndWorksFromAMirrorAlone() throws IOException {
        String first = owner.commit();
        useGit("../my registry", first);
        project.wiring().lock().update(null, List.of(), null, false);
        String second = owner.release("a", "'version': '2'").commit();
        project.locked = true;
        project.cache = project.folder.resolve("second cache");
        assertThat(project.versions()).containsExactly("a@1");
        project.locked = false;
        project.wiring().lock().update(null, List.of(), null, false);
        assertThat(project.read(LockFile.FILE_NAME))
                .contains("\"revision\": \"" + second)
                .doesNotContain("my registry");

        assertThat(project.resolution().mirrorRegistries(new Mirror(project.repository, MIRROR)))
                .isNotEmpty();
        Trees.delete(owner.files.folder);
        project.cache = project.folder.resolve("third cache");
        project.mirror = MIRROR;
        project.locked = true;
        assertThat(usage()).isEqualTo("first");
    }

    @Test
    void buildsShareOneEmptyCacheAndMendADamagedClone() throws IOException {
        useGit(owner.files.folder.toString(), owner.commit());
        List<CompletableFuture<List<String>>> builds = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> new Workspace(project.folder).versions(), task -> new Thread(task).start()))
                .limit(6)
                .toList();
        assertThat(builds).allSatisfy(build -> assertThat(build.join()).containsExactly("a@1"));
        for (Path file : Trees.files(project.cache)) {
            if (file.toString().contains("git-trees") || file.toString().contains("/objects/")) {
                Files.delete(file);
            }
        }
        assertThat(usage()).isEqualTo("first");
    }

    @Test
    void offlineNamesTheGitRegistryButNotItsPassword() throws IOException {
        useGit("https://me:hunter2@git.invalid/ports.git", "1".repeat(40));
        project.repository.offline = true;
        assertThat(project.failure(ErrorKind.OFFLINE))
                .contains("https://git.invalid/ports.git")
                .doesNotContain("hunter2");
    }

    @Test
    void anOldVersionWorksFromAShallowCloneAFolderAndAPublishedZip() throws IOException {
        owner.commit();
        owner.files.write("ports/a/usage", "second");
        String head = owner.release("a", "'version': '2'").commit();
        Path shallow = project.folder.resolve("shallow");
        owner.git("clone", "--quiet", "--depth=1", owner.files.folder.toUri().toString(), shallow.toString());
        project.write("vcpkg.json", OLD);
        useGit("shallow", head);
        assertThat(usage()).isEqualTo("first");
        use("{'kind': 'filesystem', 'path': 'shallow'}");
        assertThat(usage()).isEqualTo("first");
        publish("acme:ports:1");
        assertThat(usage()).isEqualTo("first");
        project.write("vcpkg.json", "{'dependencies': ['a']}");
        assertThat(usage()).isEqualTo("second");
    }

    @Test
    void aRegistryThatVcpkgKeptIsPublishedWithTheVersionsThatOnlyGitHas() throws IOException {
        Trees.delete(owner.files.folder.resolve("registry-index/history"));
        Files.move(owner.files.folder.resolve("registry-index"), owner.files.folder.resolve("versions"));
        owner.commit();
        owner.files.write("ports/a/usage", "second");
        owner.release("a", "'version': '2'");
        publish("acme:ports:1");
        project.write("vcpkg.json", OLD);
        assertThat(usage()).isEqualTo("first");
    }

    @Test
    void aReleaseIsReproducibleImmutableAndChecked() throws IOException {
        publish("acme:ports:1");
        publish("acme:ports:1");
        project.wiring().lock().update(null, List.of(), null, false);
        project.resolution().mirrorRegistries(new Mirror(project.repository, MIRROR));
        owner.release("a", "'version': '2'");
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> publish("acme:ports:1")))
                .contains("already published");

        publication("acme:ports:1").deploy(project.repository, FolderRepository.CENTRAL, true);
        assertThat(project.failure(ErrorKind.HASH_MISMATCH)).contains("lock file");
        Files.write(project.repository.artifact("acme:ports:zip:1"), new byte[1], StandardOpenOption.APPEND);
        assertThat(project.failure(ErrorKind.HASH_MISMATCH)).contains("changed after it was published");
        project.mirror = MIRROR;
        assertThat(project.versions()).containsExactly("a@1");
    }

    @Test
    void aLockHoldsWhileASnapshotMovesOn() throws IOException {
        publish("acme:ports:1-SNAPSHOT");
        project.wiring().lock().update(null, List.of(), null, false);
        owner.release("a", "'version': '2'");
        publish("acme:ports:1-SNAPSHOT");
        project.locked = true;
        assertThat(project.versions()).containsExactly("a@1");
    }

    @Test
    void aLaterReleaseWithdrawsWhatAnEarlierOneLocked() throws IOException {
        publish("acme:ports:1");
        project.wiring().lock().update(null, List.of(), null, false);
        owner.release("a", "'version': '2'");
        new Withdrawal(owner.folder(), "a@1", "<leaks>", project.log).write();
        publish("acme:ports:2");
        assertThat(project.failure(ErrorKind.WITHDRAWN)).contains("a 1 is withdrawn: <leaks>");
        assertThat(project.repository.artifact("acme:ports:html:catalogue:2"))
                .content()
                .contains("1 (withdrawn: &lt;leaks&gt;)");
    }

    @Test
    void theCatalogueKeepsTextAsTextAndClaimsDependencies() throws IOException {
        owner.release(
                "b",
                "'version-string': '<b>', 'description': '</p><script>$1 @ports@', 'homepage': 'javascript:alert(1)', 'license': 'MIT', 'supports': 'linux & x64', 'dependencies': ['a', 'zlib']");
        publish("acme:ports:1");
        assertThat(Files.readString(project.repository.artifact("acme:ports:html:catalogue:1")))
                .contains(
                        "&lt;/p&gt;&lt;script&gt;$1 @ports@",
                        "&lt;b&gt;",
                        "<dd>MIT</dd>",
                        "data-platforms=\"x64-linux x64-linux-musl\"",
                        "&lt;packages&gt;a,b&lt;/packages&gt;")
                .doesNotContain("href=\"javascript");
    }

    @Test
    void aPortfileThatCannotBeReadIsAWarningAndTheRegistryIsPublished() throws IOException {
        owner.files.write(
                "ports/b/portfile.json", "{'formatVersion': 1, 'probe': {'header': 'b.h'}, 'sources': {'later': []}}");
        owner.release("b", "'version': '1'");

        publish("acme:ports:1");

        assertThat(project.log.lines()).anyMatch(line -> line.contains("the catalogue shows no sources for b: "));
        assertThat(project.repository.artifact("acme:ports:html:catalogue:1"))
                .content()
                .contains("id=\"port-b\"");
    }

    private Publication publication(String coordinates) {
        Publication publication = new Publication(
                owner.folder(),
                owner.sources(),
                RegistryArtifact.parse(coordinates),
                null,
                project.folder.resolve("out"),
                project.log);
        publication.write(FolderRepository.CENTRAL, "1");
        return publication;
    }

    private void publish(String coordinates) throws IOException {
        publication(coordinates).deploy(project.repository, FolderRepository.CENTRAL, false);
        use("{'kind': 'maven', 'coordinates': '" + coordinates + "'}");
    }

    private void useGit(String repository, String baseline) throws IOException {
        use("{'kind': 'git', 'repository': '" + repository + "', 'baseline': '" + baseline + "'}");
    }

    private void use(String registry) throws IOException {
        project.write("vcpkg-configuration.json", "{'default-registry': " + registry + "}");
    }

    private String usage() throws IOException {
        return Files.readString(project.resolution()
                .resolve()
                .ports()
                .get(0)
                .port()
                .folder()
                .path()
                .resolve("usage"));
    }
}
