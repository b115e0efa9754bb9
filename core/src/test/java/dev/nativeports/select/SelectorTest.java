package dev.nativeports.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.goal.Wiring;
import dev.nativeports.lock.LockFile;
import dev.nativeports.net.Downloads;
import dev.nativeports.platform.SystemRuntime;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.PortGraph;
import dev.nativeports.port.portfile.PortDeclarations;
import dev.nativeports.probe.Mismatch;
import dev.nativeports.probe.ProbeResult;
import dev.nativeports.process.Machine;
import dev.nativeports.source.Installer;
import dev.nativeports.source.ObstacleFinder;
import dev.nativeports.source.Sources;
import dev.nativeports.source.SourcesCheck;
import dev.nativeports.store.Store;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selection on header-only ports, whose one fallback is a source that the plugin does not have. */
class SelectorTest {
    private final HeaderSource source = new HeaderSource();
    private final Sources sources = new Sources(List.of(source));
    private Workspace project;
    private Selector selector;
    private PlanRunner runner;

    @BeforeEach
    void openProject(@TempDir Path folder) {
        project = new Workspace(folder);
        project.triplet = Triplet.host();
        project.overlays = List.of(folder.resolve("ports"));
        project.searchPaths = List.of(folder.resolve("first"), folder.resolve("second"));
    }

    private void port(String name, String dependencies, String entries) throws IOException {
        project.write(
                        "ports/" + name + "/vcpkg.json",
                        "{'name': '%s', 'version': '1', 'dependencies': [%s]}".formatted(name, dependencies))
                .write("ports/" + name + "/portfile.json", """
                        {'formatVersion': 1, 'probe': {'header': '%s.h', 'version': [{'macros': ['VERSION']}]},
                         'sources': {'header': [%s]}}""".formatted(name, entries));
    }

    private void onMachine(String prefix, String name, String version) throws IOException {
        project.write(prefix + "/include/" + name + ".h", "#define VERSION '" + version + "'\n");
    }

    private PortGraph graph(String requests) {
        Wiring wiring = project.request(requests).wiring();
        Machine machine = project.machine;
        Store store = new Store(project.cache, project.log);
        Downloads downloads = new Downloads(store, null, project.log);
        ObstacleFinder obstacles = new ObstacleFinder(
                new SystemRuntime(machine), project.triplet, List.of(), downloads, false, Syntax.PLAIN);
        Installer installer = new Installer(sources, obstacles, downloads, store, false, project.log);
        LibraryNeedReader needs = new LibraryNeedReader(
                project.requests, project.rules, project.triplet, sources.kinds(), sources, machine);
        selector = new Selector(
                new CopyFinder(needs, wiring.parts().prober(), installer),
                new MissingLibraryErrors(machine, project.triplet, sources.kinds(), project.rules),
                List.of());
        runner = new PlanRunner(selector, installer, wiring.parts().prober(), machine);
        return wiring.parts().resolution().resolve();
    }

    private Plan install(String requests) {
        PortGraph graph = graph(requests);
        return runner.run(graph, plan -> {});
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void portsThatDoNotNeedEachOtherAreInstalledAtOnceAndAFailedOneIsTriedOnce() throws IOException {
        port("left", "", "{'version': '1'}");
        port("right", "", "{'version': '1', 'fails': 'tool-failed'}, {'version': '2'}");
        port("top", "'left', 'right'", "{'version': '1'}");
        Phaser both = new Phaser(2);
        source.onStart = port -> {
            if (both.getPhase() == 0) {
                both.arriveAndAwaitAdvance();
            }
        };

        Plan plan = install("top");

        assertThat(plan.decisions())
                .map(decision -> decision.version().orElseThrow())
                .containsExactly("1", "2", "1");
        assertThat(source.produced)
                .containsExactlyInAnyOrder("left 1", "right 1", "right 2", "top 1")
                .endsWith("top 1");
    }

    @Test
    void aPlanInstallsNothingAndNamesWhatTheRunnerThenInstalls() throws IOException {
        port("base", "", "{'version': '1'}, {'version': '2'}");
        port("app", "'base'", "{'version': '5', 'facts': {'base': '1'}}, {'version': '6', 'facts': {'base': '2'}}");
        PortGraph graph = graph("app,base>=2");

        Plan plan = selector.select(graph, Selector.Reach.FIRST_FAILURE);

        assertThat(plan.decisions())
                .map(decision -> decision.offer().orElseThrow().label())
                .containsExactly("header:2", "header:6");
        assertThat(plan.decisions().get(1).passedOver())
                .singleElement()
                .extracting(LibraryCopy.Rejected::reason)
                .isEqualTo(new Mismatch.BuiltForAnother(null, "base", "1", "2", true));
        assertThat(source.produced).isEmpty();

        assertThat(runner.run(graph, step -> {}).installed(project.triplet).ports())
                .map(port -> port.library().version())
                .containsExactly("2", "6");
        assertThat(source.produced).containsExactly("base 2", "app 6");
    }

    private List<String> versions(Plan plan) {
        return plan.decisions().stream()
                .map(decision ->
                        decision.port().name() + " " + decision.version().orElse("none"))
                .toList();
    }

    @Test
    void anUpperBoundHoldsForTheMachineAndForFallbacks() throws IOException {
        port(
                "a",
                "",
                "{'version': '3'}, {'version': '2.1', 'actual': '3.1'}, {'version': '1.20'}, {'version': '1.2.5'}");
        onMachine("first", "a", "3.0");

        assertThat(versions(install("a<3"))).containsExactly("a 1.20");
        assertThat(versions(install("a=1.2"))).containsExactly("a 1.2.5");
        assertThat(install("a=4").failed().orElseThrow().failure().orElseThrow())
                .hasMessageContainingAll("no usable a=4", "version 3.0 does not meet the request's =4");
    }

    @Test
    void aDependencyThatNothingFitsGivesWayToItsNextCopyBeforeItIsInstalled() throws IOException {
        port("base", "", "{'version': '14'}, {'version': '12'}");
        port("app", "'base'", "{'version': '5', 'facts': {'base': '12'}}");
        onMachine("first", "base", "13");

        Plan plan = install("app");

        assertThat(versions(plan)).containsExactly("base 12", "app 5");
        assertThat(source.produced).containsExactly("base 12", "app 5");
        assertThat(plan.decisions().get(0).passedOver())
                .map(LibraryCopy.Rejected::reason)
                .containsExactly(new RejectedByDependent("13", "app"), new RejectedByDependent("14", "app"));

        onMachine("second", "base", "12.1");
        assertThat(versions(install("app"))).containsExactly("base 12.1", "app 5");
    }

    @Test
    void goingBackReachesThroughAPortInBetweenAndKeepsOthersServed() throws IOException {
        port("base", "", "{'version': '3'}, {'version': '2'}, {'version': '1'}");
        port(
                "middle",
                "'base'",
                "{'version': '30', 'facts': {'base': '3'}}, {'version': '10', 'facts': {'base': '2'}}, {'version': '10.1', 'facts': {'base': '1'}}");
        port("side", "'base'", "{'version': '7', 'facts': {'base': '3'}}, {'version': '6', 'facts': {'base': '1'}}");
        port("top", "'middle'", "{'version': '5', 'facts': {'middle': '10'}}");

        assertThat(versions(install("side,top"))).containsExactlyInAnyOrder("base 1", "middle 10.1", "side 6", "top 5");
        assertThat(source.produced).hasSize(4);
    }

    @Test
    void anOptionalPortIsServedByGoingBackButNeverAtTheCostOfARequiredOne() throws IOException {
        port("base", "", "{'version': '2'}, {'version': '1'}");
        port("extra", "'base'", "{'version': '5', 'facts': {'base': '1'}}");
        port("main", "'base'", "{'version': '9', 'facts': {'base': '2'}}");

        assertThat(versions(install("base,extra?"))).containsExactly("base 1", "extra 5");
        assertThat(versions(install("main,extra?"))).containsExactlyInAnyOrder("base 2", "extra none", "main 9");
    }

    @Test
    void aDeadEndIsExplainedStepByStep() throws IOException {
        port("base", "", "{'version': '2'}, {'version': '1'}");
        port("app", "'base'", "{'version': '5', 'facts': {'base': '1'}}");
        onMachine("first", "base", "3");

        assertThat(install("app,base>=2")
                        .failed()
                        .orElseThrow()
                        .failure()
                        .orElseThrow()
                        .evidenceLines())
                .endsWith(
                        "because no copy of app fits base 3 (" + project.folder.resolve("first/include/base.h") + "),",
                        "and because no copy of app fits base 2 (header:2),\n  header:5: it was built for base 1, but the chosen base is 2, another major version",
                        "and because base has no other usable copy,\n  header:1: version 1 is older than the minimum 2",
                        "app and base cannot be had together");
        assertThat(source.produced).isEmpty();
    }

    @Test
    void theSearchIsBounded() throws IOException {
        port(
                "base",
                "",
                IntStream.range(1, 200)
                        .mapToObj(version -> "{'version': '" + version + "'}")
                        .collect(Collectors.joining(",")));
        port("app", "'base'", "{'version': '5', 'facts': {'base': '199'}}");

        assertThat(install("app").failed().orElseThrow().failure().orElseThrow())
                .hasMessageContainingAll("none of the first 64 choices of app and base fits", "name=1.2");
        assertThat(versions(install("app,base=199"))).containsExactly("base 199", "app 5");
    }

    @Test
    void aLockedLibraryComesFromAnySourceAndGivesWayOnlyWhenTheLockIsNotStrict() throws IOException {
        port("a", "", "{'version': '3'}, {'version': '2'}");
        onMachine("first", "a", "1");
        BiFunction<String, Boolean, Plan> locked = (version, strict) -> {
            PortGraph graph = LockFile.EMPTY
                    .withLibraries(List.of(new LockFile.LockedLibrary("a", "arm64-osx", version, "system", List.of())))
                    .pin(graph("a"), strict);
            return runner.run(graph, step -> {});
        };

        assertThat(versions(locked.apply("2", true))).containsExactly("a 2");
        assertThat(locked.apply("4", false).warnings())
                .singleElement()
                .asString()
                .startsWith("a 1 is used, since the lock file's 4 cannot be");
        PortException failure =
                locked.apply("4", true).failed().orElseThrow().failure().orElseThrow();
        assertThat(failure.kind()).isEqualTo(ErrorKind.LOCK_DRIFT);
        assertThat(failure).hasMessageContaining("its version is 1, and the lock file has 4");
    }

    @Test
    void theMachineIsSurveyedOnceHoweverOftenThePlanIsMade() throws IOException {
        port("a", "", "{'version': '2', 'fails': 'download-failed'}, {'version': '3'}");
        onMachine("first", "a", "1");
        PortGraph graph = graph("a>=2");
        List<Plan> plans = new ArrayList<>(List.of(selector.select(graph, Selector.Reach.FIRST_FAILURE)));

        runner.run(graph, plans::add);

        ProbeResult survey = plans.get(0).decisions().get(0).shortlist().survey();
        assertThat(plans)
                .hasSize(4)
                .allSatisfy(plan ->
                        assertThat(plan.decisions().get(0).shortlist().survey()).isSameAs(survey));
    }

    @Test
    void aDependentIsDecidedAgainWhenItsDependencyTurnsOutToBeAnother() throws IOException {
        port("base", "", "{'version': '1', 'fails': 'tool-failed'}, {'version': '2'}");
        port("app", "'base'", "{'version': '5', 'facts': {'base': '1'}}, {'version': '6', 'facts': {'base': '2'}}");
        PortGraph graph = graph("app");

        assertThat(selector.select(graph, Selector.Reach.FIRST_FAILURE)
                        .decisions()
                        .get(1)
                        .version())
                .contains("5");
        assertThat(runner.run(graph, plan -> {}).decisions().get(1).version()).contains("6");
    }

    @Test
    void lookingAtEveryCopyChoosesTheSame() throws IOException {
        port("a", "", "{'version': '9'}");
        onMachine("first", "a", "2");
        onMachine("second", "a", "3");
        PortGraph graph = graph("a");

        Decision quick =
                selector.select(graph, Selector.Reach.FIRST_FAILURE).decisions().get(0);
        Decision thorough =
                selector.select(graph, Selector.Reach.EVERY_COPY).decisions().get(0);

        assertThat(quick.shortlist().copies()).hasSize(1);
        assertThat(thorough.shortlist().copies()).hasSize(3);
        assertThat(thorough.version()).contains("2").isEqualTo(quick.version());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"'fails': 'hash-mismatch'|hint: mend it", "'actual': '1'|version 1 is older than the minimum 2"})
    void aFallbackThatFailsIsAWarningEvenWhenALaterOneWorks(String fault, String words) throws IOException {
        port("a", "", "{'version': '1'}, {'version': '2', " + fault + "}, {'version': '3'}");

        Plan plan = install("a>=2");

        assertThat(plan.decisions().get(0).version()).contains("3");
        assertThat(plan.warnings()).singleElement().asString().contains("a could not be taken from header:2", words);
    }

    @ParameterizedTest
    @CsvSource({
        "download-failed, tool-failed, DOWNLOAD_FAILED",
        "tool-failed, download-failed, TOOL_FAILED",
        "offline, offline, OFFLINE",
        "tool-failed, hash-mismatch, HASH_MISMATCH"
    })
    void whenEverySourceFailsTheKindSaysWhy(String first, String second, ErrorKind kind) throws IOException {
        port("a", "", "{'version': '1', 'fails': '%s'}, {'version': '2', 'fails': '%s'}".formatted(first, second));

        assertThat(install("a").failed().flatMap(Decision::failure).map(PortException::kind))
                .contains(kind);
        assertThat(project.machine.isRepeatable()).isFalse();
    }

    @Test
    void theStatedVersionCountsWhereTheFilesHaveNone() throws IOException {
        port("a", "", "{'version': '2.5', 'actual': ''}");

        assertThat(install("a>=2").decisions().get(0).version()).contains("2.5");
    }

    @Test
    void lintAndTheInstallerRefuseAnEntryInTheSameWords() throws IOException {
        port("a", "", "{'version': '2', 'actual': 'two'}");
        Path folder = project.folder.resolve("ports/a");
        Findings findings = new Findings();

        SourcesCheck.lint(
                sources,
                Json.tree(folder.resolve("portfile.json")),
                PortDeclarations.of(folder, Json.tree(folder.resolve("vcpkg.json"))),
                findings);

        assertThat(findings.messages())
                .singleElement()
                .asString()
                .endsWith("sources.header[0].actual: \"two\" is not dotted numbers");
        assertThat(install("a")
                        .failed()
                        .flatMap(Decision::failure)
                        .orElseThrow()
                        .details())
                .isEqualTo(findings.messages());
    }
}
