package dev.nativeports.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.port.VersionRules;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How bounds, overrides, constraints and a {@code vcpkg.json} choose among the versions that a registry lists. */
class VersionRulesTest {
    private Workspace project;

    @BeforeEach
    void listVersions(@TempDir Path folder) throws IOException {
        project = new Workspace(folder)
                .defaultRegistry(
                        "{'name': 'codec', 'version': '2.0'}",
                        "{'name': 'codec', 'version': '3.1'}",
                        "{'name': 'codec', 'version': '3.0', 'port-version': 1}",
                        "{'name': 'codec', 'version': '3.0'}",
                        "{'name': 'codec', 'version': '1.0'}",
                        "{'name': 'codec', 'version': '1.0', 'port-version': 1}",
                        "{'name': 'codec', 'version': '1.10'}",
                        "{'name': 'codec', 'version': '1.9'}",
                        "{'name': 'player', 'version': '1', 'dependencies': ['codec']}",
                        "{'name': 'other', 'version': '1'}");
    }

    @ParameterizedTest
    @CsvSource({
        "codec, 2.0", "codec>=1, 2.0", "codec<3, 2.0", "codec=1.0, 1.0#1", "codec=1.0#0, 1.0", "codec<2, 1.10",
        "codec=1, 1.10", "codec>=1<1.10, 1.9", "codec>=2.5, 3.0#1", "codec>=3.1, 3.1", "codec>=2.0#1, 3.0#1",
                "codec<1, 2.0"
    })
    void aBoundThatTheBaselineCannotMeetSelectsTheNearestThatCan(String bound, String version) {
        assertThat(project.request(bound).versions()).containsExactly("codec@" + version);
        if (!bound.equals("codec")) {
            rules("", bound).request("player");
            assertThat(project.versions()).containsExactly("codec@" + version, "player@1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "=2.0.0-rc.2, 2.0.0-rc.2",
        "=2.0.0-rc.10, 2.0.0-rc.10",
        "=2.0.0, 2.0.0",
        ">=2.0.0, 2.0.0",
        ">=2.0.0-rc.3, 2.0.0-rc.10"
    })
    void aPreReleaseComesBeforeItsRelease(String bound, String version, @TempDir Path folder) throws IOException {
        Workspace staged = new Workspace(folder)
                .defaultRegistry(
                        "{'name': 'codec', 'version': '2.0.0-rc.2'}",
                        "{'name': 'codec', 'version': '2.0.0-rc.10'}",
                        "{'name': 'codec', 'version': '2.0.0'}");
        assertThat(staged.request("codec" + bound).versions()).containsExactly("codec@" + version);
    }

    @Test
    void theBaselineStaysIfOneOfItsFallbacksMeetsTheBound() throws IOException {
        Path baseline = project.request("codec")
                .resolution()
                .resolve()
                .ports()
                .get(0)
                .port()
                .portfile();
        project.write(baseline.toString(), "{'sources': {'build': [{}, {'version': '1.9'}]}}");
        assertThat(project.request("codec=1.9").versions()).containsExactly("codec@2.0");
    }

    @Test
    void rulesRequestNothingAndOnlyANearMissIsReported() {
        rules("codec=1.0, unheard-of=1", "other>=1, plyaer>=1").request("player");
        assertThat(project.versions()).containsExactly("codec@1.0", "player@1");
        assertThat(warnings()).singleElement().asString().contains("plyaer", "did you mean player?");
    }

    @Test
    void aNewConstraintMovesALockedPortOrWithLockedFails() {
        project.request("player").wiring().lock().update(null, List.of(), null, false);
        project.locked = true;
        assertThat(rules("other=1", "codec>=1, other>=5").versions()).contains("codec@2.0");
        assertThat(rules("", "codec>=3").failure(ErrorKind.LOCK_DRIFT)).contains("changed codec 2.0 -> 3.0#1");
        assertThat(rules("codec=1.9", "").failure(ErrorKind.LOCK_DRIFT)).contains("changed codec 2.0 -> 1.9");
        project.locked = false;
        assertThat(rules("", "codec>=3").versions()).contains("codec@3.0#1");
        assertThat(warnings()).anyMatch(line -> line.contains("out of date"));
    }

    @Test
    void aRollbackIsLockedAndUndone() {
        project.request("codec=1.9").wiring().lock().update(null, List.of(), null, false);
        project.locked = true;
        assertThat(project.versions()).containsExactly("codec@1.9");
        project.locked = false;
        project.request("codec").wiring().lock().update("codec", List.of(), null, false);
        assertThat(project.versions()).containsExactly("codec@2.0");
    }

    @Test
    void aBoundWithAPortVersionHoldsAgainstOverridesAndMissingVersions() {
        project.request("player");
        assertThat(rules("codec=1.0", "codec>=1.0#1").failure(ErrorKind.NO_VERSION_ENTRY))
                .contains("an override chooses 1.0", "has codec>=1.0#1, here or in a parent");
        assertThat(rules("", "codec>=3.1#1").failure(ErrorKind.NO_VERSION_ENTRY))
                .contains("it lists 2.0, 3.1");
    }

    @Test
    void aManifestBesideRequestsIsUsedOrRefused() throws IOException {
        project.request("player").write("vcpkg.json", "{'overrides': [{'name': 'codec', 'version': '1.9'}]}");
        assertThat(project.versions()).contains("codec@1.9");
        assertThat(rules("codec=1.10", "").versions()).contains("codec@1.10");
        assertThat(warnings()).singleElement().asString().contains("beats 1.9 in vcpkg.json");
        project.write("vcpkg.json", "{'dependencies': ['other']}");
        assertThat(project.failure(ErrorKind.INVALID_REQUEST)).contains("vcpkg.json depends on other");
        project.write("vcpkg.json", "{'configuration': {}}");
        assertThat(project.failure(ErrorKind.INVALID_MANIFEST)).contains("configured twice");
    }

    @Test
    void anOverrideOfAnOverlayPortIsReported() throws IOException {
        project.write("own/codec/vcpkg.json", "{'name': 'codec', 'version': '5'}");
        project.overlays = List.of(project.folder.resolve("own"));
        assertThat(rules("codec=1.9", "").request("codec").versions()).containsExactly("codec@5");
        assertThat(warnings()).singleElement().asString().contains("codec=1.9 has no effect");
    }

    @Test
    void updatingOnePortDoesNotBlessAnothersAlteredFiles() throws IOException {
        project.request("codec,other").wiring().lock().update(null, List.of(), null, false);
        project.defaultRegistry(
                "{'name': 'codec', 'version': '2.0'}", "{'name': 'other', 'version': '1', 'description': 'x'}");
        assertThat(Workspace.failure(
                        ErrorKind.LOCK_DRIFT, () -> project.wiring().lock().update("codec", List.of(), null, false)))
                .contains("the files of other 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "codec; ; name=version",
                "codec>=1; ; a bound belongs in",
                "codec=1#x; ; name=version",
                "Codec=1; ; name=version",
                "codec=1,codec=2; ; overridden twice",
                "; codec; write codec>=VERSION",
                "; codec[x]>=1; write codec>=1",
                "; conda:codec>=1; write codec>=1",
                "; codec>1; not an operator"
            })
    void aRuleThatCannotBeReadIsAnError(String overrides, String constraints, String advice) {
        assertThat(Workspace.failure(
                        ErrorKind.INVALID_REQUEST,
                        () -> rules(overrides == null ? "" : overrides, constraints == null ? "" : constraints)))
                .contains(advice);
    }

    private Workspace rules(String overrides, String constraints) {
        project.rules = VersionRules.parse(List.of(overrides), List.of(constraints));
        return project;
    }

    private List<String> warnings() {
        return project.log.lines().stream()
                .filter(line -> line.startsWith("warn"))
                .distinct()
                .toList();
    }
}
