package dev.nativeports.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockingTest {
    private static final String A1 =
            "{'name': 'a', 'version': '1', 'dependencies': [{'name': 'win', 'platform': 'windows'}]}";
    private static final String A2 = "{'name': 'a', 'version': '2'}";
    private static final String B1 = "{'name': 'b', 'version': '1'}";
    private static final String B2 = "{'name': 'b', 'version': '2'}";
    private static final String WIN = "{'name': 'win', 'version': '1'}";

    private Workspace project;

    @BeforeEach
    void lockAProject(@TempDir Path folder) throws IOException {
        project = new Workspace(folder).defaultRegistry(A1, A2, B1, B2, WIN).request("a,b");
        project.triplet = project.host = Triplet.parse("x64-linux-dynamic");
        lock(null);
    }

    @Test
    void theFileIsTheSameInAnyFolderOnAnyUsualPlatformInAnyOrder(@TempDir Path elsewhere) throws IOException {
        Workspace other =
                new Workspace(elsewhere).defaultRegistry(WIN, B1, A1, A2, B2).request("b,a");
        other.triplet = other.host = Triplet.parse("x64-windows");
        other.wiring().lock().update(null, List.of(), null, false);
        assertThat(other.read(LockFile.FILE_NAME))
                .isEqualTo(project.read(LockFile.FILE_NAME))
                .contains("\"name\": \"win\"")
                .doesNotContain(elsewhere.toString());
        assertThat(lock(null)).containsExactly("info: nativeports.lock.json is up to date");
    }

    @Test
    void buildsKeepTheLockedVersionsUntilLockMovesOneOrAll() throws IOException {
        project.defaultRegistry(A2, A1, B2, B1, WIN);
        project.locked = true;
        assertThat(project.versions()).containsExactly("a@1", "b@1");
        project.locked = false;
        assertThat(lock("b")).contains("info: changed b 1 -> 2").noneMatch(line -> line.contains("changed a"));
        assertThat(project.versions()).containsExactly("a@1", "b@2");
        assertThat(lock(null)).contains("info: changed a 1 -> 2", "info: removed win 1");
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> lock("bb")))
                .contains("did you mean b?");
    }

    @Test
    void afterTheRegistrysSettingsWereRaisedOnePortStillMovesAlone() throws IOException {
        project.registry(
                        "main",
                        Map.of(
                                "later",
                                Stream.of("a", "b")
                                        .collect(Collectors.toMap(name -> name, name -> Map.of("baseline", "2")))),
                        List.of())
                .write(
                        "vcpkg-configuration.json",
                        "{'default-registry': {'kind': 'filesystem', 'path': 'main', 'baseline': 'later'}}");

        assertThat(lock("b")).contains("info: changed b 1 -> 2");

        project.locked = true;
        assertThat(project.versions()).containsExactly("a@1", "b@2");
    }

    @Test
    void anotherPlatformPassesIfItNeedsNothingNew() {
        project.locked = true;
        project.triplet = Triplet.parse("x86-windows-static");
        assertThat(project.versions()).containsExactly("a@1", "b@1", "win@1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "a; removed b 1",
                "a,b,win; added request win",
                "a>=1,b; added request a>=1",
                "a=1<2,b; added request a=1<2"
            })
    void aChangedRequestWarnsOrWithLockedFails(String requests, String change) {
        project.request(requests).versions();
        assertThat(project.log.lines()).anyMatch(line -> line.startsWith("warn: nativeports.lock.json is out of date"));
        project.locked = true;
        assertThat(project.failure(ErrorKind.LOCK_DRIFT)).contains(change, "the goal lock");
    }

    @Test
    void aRegistryMayNotChangeOrDropALockedVersion() throws IOException {
        project.defaultRegistry(A1, "{'name': 'b', 'version': '1', 'description': 'other'}", WIN);
        assertThat(project.failure(ErrorKind.LOCK_DRIFT)).contains("the files of b 1");
        project.defaultRegistry(A1, B2, WIN);
        assertThat(project.failure(ErrorKind.LOCK_DRIFT)).contains("has b 1", "port=b");
    }

    @Test
    void aRaisedPortKeepsWhatItsBaselineAskedForAndFallsBackWithItsMinimum() throws IOException {
        project.requests = List.of();
        project.defaultRegistry(
                        "{'name': 'c', 'version': '1', 'dependencies': [{'name': 'b', 'version>=': '2'}]}",
                        "{'name': 'c', 'version': '2', 'dependencies': ['b']}",
                        B1,
                        B2,
                        A1,
                        A2)
                .write(
                        "vcpkg.json",
                        "{'dependencies': ['a', {'name': 'c', 'version>=': '2'}], 'overrides': [{'name': 'a', 'version': '2'}]}");
        lock(null);
        project.locked = true;
        assertThat(project.versions()).containsExactly("a@2", "b@2", "c@2");
        project.locked = false;
        assertThat(project.write("vcpkg.json", "{'dependencies': ['a', 'c']}").versions())
                .containsExactly("a@1", "b@2", "c@1");
    }

    @Test
    void lockedNeedsAFileAndLockMendsABrokenOne() throws IOException {
        String good = project.read(LockFile.FILE_NAME);
        assertThat(project.write(LockFile.FILE_NAME, "<<<<<<< HEAD\n").failure(ErrorKind.INVALID_MANIFEST))
                .contains("merge conflict");
        lock(null);
        assertThat(project.read(LockFile.FILE_NAME)).isEqualTo(good);
        Files.delete(project.folder.resolve(LockFile.FILE_NAME));
        project.locked = true;
        assertThat(project.failure(ErrorKind.LOCK_DRIFT)).contains("there is no nativeports.lock.json");
    }

    @Test
    void downloadHashesAreRecordedAndChecked() throws IOException {
        project.write("vcpkg-configuration.json", "{}").request("hiredis");
        lock(null);
        List<Download> downloads = LockFile.read(project.folder.resolve(LockFile.FILE_NAME))
                .ports()
                .get(0)
                .downloads();
        assertThat(downloads).isNotEmpty().allMatch(download -> download.hash().matches("sha(256|512):[0-9a-f]+"));
        project.locked = true;
        assertThat(project.versions()).hasSize(1);
        project.write(
                LockFile.FILE_NAME,
                project.read(LockFile.FILE_NAME).replace(downloads.get(0).hash(), "sha256:00"));
        assertThat(project.failure(ErrorKind.LOCK_DRIFT)).contains("download of hiredis", "sha256:00");
    }

    private List<String> lock(String port) {
        int before = project.log.lines().size();
        project.wiring().lock().update(port, List.of(), null, false);
        return project.log.lines().stream()
                .skip(before)
                .filter(line -> !line.startsWith("debug"))
                .toList();
    }
}
