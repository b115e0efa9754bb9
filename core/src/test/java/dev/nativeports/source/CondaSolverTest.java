package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.version.VersionRange;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.conda.CondaClosure;
import dev.nativeports.source.conda.CondaEntry;
import dev.nativeports.source.conda.CondaPackage;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.SolvedPackage;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Answers in the clients' forms, from a script in their place. The integration tests use the real client. */
class CondaSolverTest extends OnSourceBench {
    private static final Triplet LINUX = Triplet.parse("arm64-linux-dynamic");

    @BeforeEach
    void makeClient() throws IOException {
        Trees.write(bench.folder.resolve("bin/conda"), """
                #!/bin/sh
                cd '%s'
                echo "$@" > arguments; env | grep ^CONDA_ > variables
                answer=answer-$CONDA_OVERRIDE_CUDA
                [ "$CONDA_OVERRIDE_OSX" != 11.0 ] || answer=$answer-macos-11
                [ -z "$CONDA_PINNED_PACKAGES" ] || answer=$answer-without-${CONDA_PINNED_PACKAGES%%%%<*}
                cat $answer; grep -q actions $answer
                """.formatted(bench.folder));
        bench.sh("chmod +x bin/conda");
        bench.environment.put("PATH", bench.folder.resolve("bin") + ":/usr/bin:/bin");
    }

    @Test
    void theLibraryComesFirstWithWhatItNeedsAndNothingElse() throws IOException {
        answer(
                "99",
                record("libstdcxx", "14", "__glibc >=2.28,<3.0.a0"),
                record("steering", "1"),
                record("base", "1.0", "libstdcxx >=13"),
                record("demo", "2.1", "__glibc >=2.17,<3.0.a0", "base >=1.0,<2.0a0"));

        CondaClosure closure = solve(new CondaQuery(List.of("demo>=2"), List.of("steering=1"), LINUX, "2.28"));

        CondaEntry entry = closure.entry();
        assertThat(entry.packages())
                .extracting(CondaPackage::spec)
                .containsExactly("demo=2.1=h0_0", "base=1.0=h0_0", "libstdcxx=14=h0_0");
        assertThat(entry.platform()).isEqualTo("arm64-linux");
        assertThat(entry.glibc()).isEqualTo("2.28");
        assertThat(entry.privateLibraries()).containsExactly("libstdc++.so.6");
        assertThat(closure.library().license()).isEqualTo("MIT");
        assertThat(closure.library().dependencies()).containsExactly("base");
        assertThat(bench.sh("cat arguments"))
                .contains("--channel conda-forge", "--dry-run")
                .endsWith(" demo>=2 steering=1");
        assertThat(bench.sh("cat variables")).contains("CONDA_SUBDIR=linux-aarch64", "CONDA_OVERRIDE_GLIBC=2.28");

        CondaEntry alone =
                closure.from(List.of("demo"), one -> one.name().equals("base")).entry();
        assertThat(alone.packages()).hasSize(1);
        assertThat(alone.glibc()).isEqualTo("2.17");
        assertThat(alone.privateLibraries()).isEmpty();
    }

    @Test
    void theRuntimeOfWindowsIsLeftToWindows() throws IOException {
        answer("99", record("ucrt", "10"), record("vc14_runtime", "14"), record("demo", "2.1", "ucrt", "vc14_runtime"));

        CondaClosure closure =
                solve(CondaQuery.of("demo", VersionRange.from(null), Triplet.parse("x64-mingw-dynamic")));

        assertThat(closure.platform()).isEqualTo("x64-windows");
        assertThat(closure.packages()).extracting(SolvedPackage::name).containsExactly("demo");
    }

    @Test
    void aBuildForGpusIsTakenOnlyIfThatVersionHasNoOther() throws IOException {
        CondaQuery query = CondaQuery.of("demo", VersionRange.from(null), LINUX);
        answer("99", record("demo", "2.1", "driver"), record("driver", "1", "__cuda >=12"));

        answer("0", record("demo", "2.1"));
        assertThat(solve(query).packages()).hasSize(1);

        answer("0", record("demo", "1.0"));
        assertThat(solve(query).packages()).hasSize(2);

        Trees.write(bench.folder.resolve("answer-0"), "{\"solver_problems\": [\"nothing provides __cuda\"]}");
        assertThat(solve(query).packages()).hasSize(2);
    }

    @Test
    void aBuildForANewerMacOsIsTakenOnlyIfThatVersionHasNoOther() throws IOException {
        CondaQuery query = CondaQuery.of("demo", VersionRange.from(null), Triplet.parse("arm64-osx-dynamic"));
        answer("99", record("demo", "2.1", "base"), record("base", "2", "__osx >=13.3"));

        answer("99-macos-11", record("demo", "2.1", "base"), record("base", "1", "__osx >=11.0"));
        assertThat(solve(query).find("base")).map(SolvedPackage::version).contains("1");

        answer("99-macos-11", record("demo", "1.0", "base"), record("base", "1", "__osx >=11.0"));
        assertThat(solve(query).find("base")).map(SolvedPackage::version).contains("2");
    }

    @Test
    void aDependencyThatIsNotFreeIsTakenOnlyIfNothingCanReplaceIt() throws IOException {
        CondaQuery query = CondaQuery.of("demo", VersionRange.from(null), LINUX);
        String demo = record("demo", "2.1", "math");
        answer("99", demo, record("math", "3", "closed"), notFree("closed"));

        answer("99-without-closed", demo, record("math", "3", "open"), record("open", "1"));
        assertThat(solve(query).packages()).extracting(SolvedPackage::name).containsExactly("demo", "math", "open");
        assertThat(solve(new CondaQuery(List.of("demo"), List.of("closed"), LINUX, null))
                        .find("closed"))
                .as("asked for by name")
                .isPresent();

        for (List<String> worse : List.of(
                List.of(record("demo", "1.0")),
                List.of(demo, record("math", "2")),
                List.of(demo, record("math", "3", "other"), notFree("other")),
                List.of(demo, record("math", "3", "__cuda >=12")))) {
            answer("99-without-closed", worse.toArray(String[]::new));
            assertThat(solve(query).find("closed")).as("%s", worse).isPresent();
        }
        Trees.write(bench.folder.resolve("answer-99-without-closed"), "{\"solver_problems\": []}");
        assertThat(solve(query).find("closed")).isPresent();
    }

    @Test
    void aBuildWithoutGpusIsKeptWhileADependencyIsReplaced() throws IOException {
        answer("99", record("demo", "2.1", "__cuda >=12"));
        answer("0", record("demo", "2.1", "closed"), notFree("closed"));
        answer("0-without-closed", record("demo", "2.1", "open"), record("open", "1"));

        assertThat(solve(CondaQuery.of("demo", VersionRange.from(null), LINUX)).packages())
                .extracting(SolvedPackage::name)
                .containsExactly("demo", "open");
    }

    private static String notFree(String name) {
        return record(name, "1").replace("MIT", "LicenseRef-Proprietary");
    }

    @Test
    void aPackageThatIsNotThereIsToldFromAClientThatFails() throws IOException {
        assertFails("{\"solver_problems\": [], \"log_history\": [{\"message\": \"no demo\"}]}", ErrorKind.NOT_FOUND);
        assertFails("{\"exception_name\": \"PackagesNotFoundError\", \"message\": \"no demo\"}", ErrorKind.NOT_FOUND);
        assertFails("{\"exception_name\": \"CondaHTTPError\", \"message\": \"no demo\"}", ErrorKind.DOWNLOAD_FAILED);
        assertFails("no demo", ErrorKind.DOWNLOAD_FAILED);
    }

    @Test
    void anAnswerForWhichThePlatformsIndexWasNotReadIsRefused() throws IOException {
        CondaQuery query = CondaQuery.of("demo", VersionRange.from(null), LINUX);
        String solved =
                "\"actions\": {\"LINK\": [" + record("demo", "1.0").replace("{", "{\"subdir\": \"noarch\", ") + "]}";
        String unsolved = "\"solver_problems\": [], \"message\": \"nothing fits\"";
        String loaded = "Reading repodata.json file a.json for repo http://host/c/%s using mamba";
        String checked = "Checked: http://host/c/linux-aarch64/repodata.json.zst [%s]";

        for (String outcome : List.of(solved, unsolved)) {
            answerWithLog(outcome, checked.formatted(503), loaded.formatted("noarch"));
            assertThatThrownBy(() -> solve(query))
                    .hasMessageContainingAll("for linux-aarch64 could not be read", "[503]");
        }
        answerWithLog(unsolved, checked.formatted(404), loaded.formatted("noarch"));
        assertThatThrownBy(() -> solve(query))
                .hasMessageContaining("has no demo")
                .hasMessageNotContaining("Checked");
        answerWithLog(solved, loaded.formatted("linux-aarch64"), loaded.formatted("noarch"));
        assertThat(solve(query).library().version()).isEqualTo("1.0");
    }

    private void answerWithLog(String outcome, String... messages) throws IOException {
        String log = Stream.of(messages)
                .map("{\"level\": \"info\", \"message\": \"%s\"}"::formatted)
                .collect(Collectors.joining(", "));
        Trees.write(bench.folder.resolve("answer-99"), "{" + outcome + ", \"log_history\": [" + log + "]}");
    }

    @Test
    void aSpecCannotBeAnOptionAFileOrAnotherChannel() {
        for (String spec : List.of("--file=a", "other::demo", "./demo", "demo-1-0.conda", "demo[channel=x]", "")) {
            assertThatThrownBy(() -> CondaQuery.of(spec, VersionRange.ANY, LINUX))
                    .hasMessageContaining("is not a conda package");
        }
    }

    private void assertFails(String answer, ErrorKind kind) throws IOException {
        Trees.write(bench.folder.resolve("answer-99"), answer);
        assertThatThrownBy(() -> solve(CondaQuery.of("demo", VersionRange.from("3"), LINUX)))
                .hasMessageContainingAll("demo>=3 for arm64-linux", "no demo")
                .isInstanceOfSatisfying(
                        PortException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    private CondaClosure solve(CondaQuery query) {
        return bench.solver().solve(query);
    }

    private void answer(String cuda, String... records) throws IOException {
        Trees.write(
                bench.folder.resolve("answer-" + cuda),
                "{\"actions\": {\"FETCH\": [" + String.join(", ", records) + "]}, \"success\": true}");
    }

    private static String record(String name, String version, String... depends) {
        String specs = Stream.of(depends).map(spec -> '"' + spec + '"').collect(Collectors.joining(", "));
        return """
                {"name": "%s", "version": "%s", "build": "h0_0", "sha256": "%s", "license": "MIT", "size": 10,
                 "depends": [%s]}""".formatted(name, version, "0".repeat(64), specs);
    }
}
