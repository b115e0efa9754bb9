package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.NeedsConda;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which version of a library a project gets, today and later. */
class VersionsIT {
    @TempDir
    Path folder;

    @Test
    @NeedsConda
    void aPinnedLibraryStaysUntilItsOwnPortIsLockedAgain() throws Exception {
        Project project = Project.withPorts(folder, "libuv", "hiredis");
        project.mvn("nativeports:lock", "-Dnativeports.pinLibraries").succeeds();
        assertThat(project.read("nativeports.lock.json"))
                .contains("\"version\": \"1.44.2\"", "pkg:deb/debian/libuv1@1.44.2")
                .doesNotContain("/usr");

        assertThat(project.mvn(
                                "nativeports:install",
                                "nativeports:outdated",
                                "-Dnativeports.locked",
                                "-Dnativeports.sources=conda,apt")
                        .succeeds())
                .contains("libuv 1.44.2 from apt", "hiredis 0.14.1 from apt")
                .containsPattern("library +1.44.2 \\(apt\\) +1.44.2 +1.52.1 \\(conda\\) +newer");
        assertThat(project.mvn("nativeports:install", "-Dnativeports.locked", "-Dnativeports.sources=conda")
                        .fails())
                .contains("the lock file has 0.14.1");
        assertThat(project.report().at("/error/kind").asText()).isEqualTo("lock-drift");
        assertThat(project.mvn("nativeports:install", "-Dnativeports.sources=conda")
                        .succeeds())
                .contains("[WARNING] libuv 1.52.1 is used, since the lock file's 1.44.2 cannot be");

        assertThat(project.mvn("nativeports:lock", "-Dnativeports.port=libuv", "-Dnativeports.sources=conda,apt")
                        .succeeds())
                .contains("1.44.2 from system -> 1.52.1 from conda", "pkg:conda/libuv@1.52.1")
                .doesNotContain("library hiredis");
        assertThat(project.mvn("nativeports:plan", "-Dnativeports.locked").succeeds())
                .contains("libuv 1.52.1 from conda", "hiredis 0.14.1 from system");

        project.mvn("nativeports:lock", "-Dnativeports.pinLibraries=false").succeeds();
        assertThat(project.read("nativeports.lock.json")).doesNotContain("libraries");
    }

    @Test
    void theLongFormStatesEachBound() throws Exception {
        Project project = Project.configured(folder, """
                <sources>system</sources>
                <ports>
                  <port><name>libuv</name><minimum>1.40</minimum><below>1.44</below><optional>true</optional></port>
                  <port><name>zlib&lt;2</name><version>1.2</version></port>
                </ports>""");

        assertThat(project.mvn("nativeports:plan").succeeds())
                .contains(
                        "zlib 1.2.13 from system",
                        "no usable libuv>=1.40<1.44",
                        "1.44.2 does not meet the request's <1.44");
    }

    @Test
    void goalsAtTheRootOfAReactorCoverTheModulesThatHavePorts() throws Exception {
        Project root = Project.configured(folder, "")
                .edit(
                        "pom.xml",
                        "<properties>",
                        "<packaging>pom</packaging><modules><module>one</module><module>plain</module><module>two</module></modules><properties>");
        Project one = Project.withPorts(folder.resolve("one"), "zlib").edit("pom.xml", ">app<", ">one<");
        Project two = Project.withPorts(folder.resolve("two"), "libuv").edit("pom.xml", ">app<", ">two<");
        Project plain = Project.configured(folder.resolve("plain"), "").edit("pom.xml", ">app<", ">plain<");

        String log = root.mvn(
                        "nativeports:lock",
                        "nativeports:bind",
                        "nativeports:tree",
                        "nativeports:sbom",
                        "nativeports:outdated")
                .succeeds();

        assertThat(log)
                .containsSubsequence("Module one", "zlib 1.3", "Module two", "libuv 1.52")
                .containsOnlyOnce("Module plain");
        assertThat(plain.read("target/nativeports-sbom.cdx.json")).contains("pkg:maven/example/plain@1");
        assertThat(one.read("nativeports.lock.json")).contains("zlib").doesNotContain("libuv");
        assertThat(two.read("target/nativeports-sbom.cdx.json")).contains("libuv");
        assertThat(List.of(root, plain))
                .allSatisfy(module ->
                        assertThat(module.path("nativeports.lock.json")).doesNotExist());
        assertThat(root.mvn("nativeports:lock", "nativeports:usage", "-Dnativeports.port=libuv")
                        .succeeds())
                .contains("Module two", "# libuv")
                .containsOnlyOnce("Module one")
                .doesNotContain("# zlib");
        two.edit("pom.xml", "libuv", "libuw");
        assertThat(root.mvn("nativeports:plan").fails()).contains("in two: there is no port 'libuw'");
    }
}
