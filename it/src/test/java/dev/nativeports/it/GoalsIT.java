package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The goals in a folder with no POM, and what they say of mistakes. */
class GoalsIT {
    @TempDir
    Path folder;

    @Test
    @NeedsConda
    void planSaysWhyAndInstallsNothingInATurkishLocale() throws Exception {
        Path cache = folder.resolve("cache");
        Project project =
                Project.empty(folder).cache(cache).env("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR");

        String log = project.mvn(
                        "nativeports:plan",
                        "-Dnativeports.ports=hiredis >= 1.0, libuv, ibverbs",
                        "-Dnativeports.sources=SYSTEM,conda,BUILD")
                .succeeds();

        assertThat(log)
                .contains(
                        "hiredis 1.3.0 from conda",
                        "  rejected /usr",
                        "libuv 1.44.2 from system",
                        "ibverbs 44.0 from system");
        assertThat(project.report("hiredis").path("origin").asText()).isEqualTo("conda");
        assertThat(project.report().has("error")).isFalse();
        assertThat(Run.of(folder, "find", ".", "-name", "*.so*").succeeds()).isEmpty();
    }

    @Test
    void withNoSourceLeftTheErrorListsEachCandidateAndSuggestsNoneOfThem() throws Exception {
        Project project = Project.empty(folder);

        String log = project.mvn("nativeports:install", "-Dnativeports.ports=hiredis>=9")
                .fails();

        assertThat(log)
                .contains("no usable hiredis>=9", "0.14.1", "conda:", "1.3.0", "apt:libhiredis-dev")
                .doesNotContain("apt-get install");
        assertThat(project.report().at("/error/kind").asText()).isEqualTo("not-found");
        assertThat(project.report("hiredis").path("rejected").size()).isGreaterThanOrEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-Dnativeports.ports=hiredes | not-in-baseline | hiredis",
                "-Dnativeports.ports=NCCL | invalid-request | did you mean nccl?",
                "-Dnativeports.ports=libuv -Dnativeports.locked=yes | invalid-request | write true or false",
                "-Dnativeports.ports=nccl -Dnativeports.triplet=x64-windows | unsupported | x64-windows"
            })
    void aMistakeGetsAnErrorAndAReport(String arguments, String kind, String message) throws Exception {
        Project project = Project.empty(folder);

        project.mvn(("nativeports:plan " + arguments).split(" ", -1)).fails();

        assertThat(project.report().at("/error/kind").asText()).isEqualTo(kind);
        assertThat(project.report().at("/error/message").asText()).contains(message);
    }

    @Test
    void aMisspeltSettingGetsAWarning() throws Exception {
        Project project = Project.configured(folder, "<ports>libuv</ports><searchpaths>x</searchpaths>");

        assertThat(project.mvn("nativeports:plan", "-Dnativeports.source=conda", "-Dnativeports.without=libvu")
                        .succeeds())
                .contains("did you mean <searchPaths>?", "did you mean -Dnativeports.sources?", "did you mean libuv?");
    }

    @Test
    void aPluginBlockThatNamesNoPortsIsAnError() throws Exception {
        assertThat(Project.configured(folder, "<port>libuv</port>")
                        .mvn("compile")
                        .fails())
                .contains("<ports>");
    }

    @Test
    void usagePrintsThePortsPage() throws Exception {
        assertThat(Project.empty(folder)
                        .mvn("nativeports:usage", "-Dnativeports.port=libuv")
                        .succeeds())
                .contains("1.44.2", "MIT", "nativeports.libuv.Libuv");
    }

    @Test
    void theShortPrefixNeedsOnlyAPluginGroup() throws Exception {
        Project project = Project.empty(folder)
                .write(
                        "settings.xml",
                        "<settings><pluginGroups><pluginGroup>dev.nativeports</pluginGroup></pluginGroups></settings>");

        String log = project.run(List.of(
                        Checkout.MAVEN_HOME.resolve("bin/mvn").toString(),
                        "-B",
                        "-o",
                        "-s",
                        "settings.xml",
                        "-Dmaven.repo.local=" + Checkout.LOCAL_REPOSITORY,
                        "-Dnativeports.cache=" + Checkout.CACHE,
                        "-Dnativeports.ports=nccl",
                        "nativeports:resolve"))
                .succeeds();

        assertThat(log).contains("cuda[core]:x64-linux-dynamic@", "nccl[core]:x64-linux-dynamic@");
    }

    @Test
    void helpListsTheGoalsAndSkipDoesNothing() throws Exception {
        Project project = Project.empty(folder);

        String log = project.mvn(
                        "nativeports:help",
                        "nativeports:install",
                        "-Dnativeports.skip",
                        "-Dnativeports.ports=unheard-of")
                .succeeds();

        assertThat(log).contains("nativeports:bind", "nativeports:plan", "skipped");
        assertThat(project.path("target")).doesNotExist();
    }
}
