package dev.nativeports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.lock.LockFile;
import dev.nativeports.port.VersionRules;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WithdrawalTest {
    private static final String REASON = "CVE-2030-1: a \"long\" key overflows <buf>";

    private OwnedRegistry owner;
    private Workspace project;

    @BeforeEach
    void lockTheSecondVersion(@TempDir Path folder) throws IOException {
        owner = new OwnedRegistry(folder.resolve("registry"))
                .release("a", "'version': '1'")
                .release("a", "'version': '2'")
                .release("b", "'version': '1'");
        project = new Workspace(folder.resolve("project"))
                .write(
                        "vcpkg-configuration.json",
                        "{'default-registry': {'kind': 'filesystem', 'path': '../registry'}}")
                .request("a,b");
        lock(null);
    }

    @Test
    void aBuildThatHasItLockedFailsWithTheReasonUnlessAnOverrideNamesIt() {
        withdraw("a@2");
        for (boolean strict : List.of(true, false)) {
            project.locked = strict;
            assertThat(project.failure(ErrorKind.WITHDRAWN)).contains("a 2 is withdrawn: " + REASON, "port=a", "a=2");
        }
        assertThat(project.resolution().survey().ports()).hasSize(2);
        project.rules = VersionRules.parse(List.of("a=2"), List.of());
        lock("a");
        project.locked = true;
        assertThat(project.versions()).contains("a@2");
        assertThat(project.log.lines()).anyMatch(line -> line.contains("because an override names it: " + REASON));
        project.rules = VersionRules.NONE;
        assertThat(project.failure(ErrorKind.WITHDRAWN)).contains(REASON);
    }

    @Test
    void theBaselineFallsBackAndStaysThereUntilTheFixIsRecorded() throws IOException {
        withdraw("a@2");
        owner.record(new AddVersion.Options(false, false, false));
        new IndexCheck(owner.folder()).require();
        lock("a");
        assertThat(project.versions()).contains("a@1");

        owner.release("a", "'version': '2', 'port-version': 1");
        lock("a");
        assertThat(project.versions()).contains("a@2#1");
        assertThat(owner.files.read("registry-index/a-/a.json")).containsOnlyOnce("withdrawn");
    }

    @Test
    void aFixInThePortsFolderIsRecordedInTheSameRun() throws IOException {
        owner.files.write("ports/a/vcpkg.json", "{'name': 'a', 'version': '3'}");
        withdraw("a@1, a@2");
        lock(null);
        assertThat(project.versions()).contains("a@3");
    }

    @Test
    void neitherABoundNorAMinimumSelectsIt() throws IOException {
        owner.release("a", "'version': '3'").release("a", "'version': '4'");
        withdraw("a@3");
        project.request("a=3");
        assertThat(Workspace.failure(ErrorKind.WITHDRAWN, () -> lock(null))).contains(REASON);
        project.request("a<4");
        lock(null);
        assertThat(project.versions()).containsExactly("a@2");
        project.request("").write("vcpkg.json", "{'dependencies': [{'name': 'a', 'version>=': '3'}]}");
        assertThat(project.versions()).containsExactly("a@4");
    }

    @Test
    void twoWithdrawnPortsMoveOneAtATime() throws IOException {
        owner.release("b", "'version': '2'");
        withdraw("a@2,b@1");
        lock("a");
        assertThat(project.log.lines()).anyMatch(line -> line.startsWith("warn: b 1 is withdrawn"));
        assertThat(project.failure(ErrorKind.WITHDRAWN)).contains("b 1");
        lock("b");
        assertThat(project.versions()).containsExactly("a@1", "b@2");
    }

    @Test
    void withNoOtherVersionResolutionFails() throws IOException {
        withdraw("b@1");
        String locked = project.read(LockFile.FILE_NAME);
        assertThat(Workspace.failure(ErrorKind.WITHDRAWN, () -> lock(null))).contains("no other version");
        assertThat(project.read(LockFile.FILE_NAME)).isEqualTo(locked);
    }

    @Test
    @NotQuick("it needs git")
    void aGitRegistryThatIsLockedAtAnEarlierCommitWithdrawsItAllTheSame() throws IOException {
        project.write(
                "vcpkg-configuration.json",
                "{'default-registry': {'kind': 'git', 'repository': '../registry', 'baseline': '" + owner.commit()
                        + "'}}");
        lock(null);
        withdraw("a@2");
        owner.commit();
        project.locked = true;
        assertThat(project.failure(ErrorKind.WITHDRAWN)).contains(REASON);
        project.locked = false;
        assertThat(project.wiring().outdated().lines()).anyMatch(line -> line.matches("a +port +\\S+ +2 +1"));
        lock("a");
        assertThat(project.log.lines())
                .anyMatch(line -> line.contains("a 1 is used, since the baseline's 2 is withdrawn"));
        project.locked = true;
        assertThat(project.versions()).containsExactly("a@1", "b@1");
    }

    @ParameterizedTest
    @CsvSource({
        "a, x, name@version",
        "a@9, x, 'choose from 2, 1'",
        "aa@1, x, did you mean a?",
        "a@1, ' ', needs both",
        "'a@1,a@2#1', x, no version 2#1"
    })
    void aWithdrawalThatCannotBeDoneChangesNothing(String versions, String reason, String advice) throws IOException {
        assertThat(Workspace.failure(ErrorKind.INVALID_REQUEST, () -> withdraw(versions, reason)))
                .contains(advice);
        assertThat(owner.files.read("registry-index/a-/a.json")).doesNotContain("withdrawn");
    }

    private void withdraw(String versions) {
        withdraw(versions, REASON);
    }

    private void withdraw(String versions, String reason) {
        owner.files
                .wiring()
                .addVersion(owner.files.folder)
                .withdraw(versions, reason, new AddVersion.Options(true, false, false));
    }

    private void lock(String port) {
        project.wiring().lock().update(port, List.of(), null, false);
    }
}
