package dev.nativeports.goal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PackageOptions;
import dev.nativeports.format.json.Json;
import dev.nativeports.lock.LockFile;
import dev.nativeports.packaging.Packager;
import dev.nativeports.platform.Target;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Machine;
import dev.nativeports.report.Report;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.ArchivePorts;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralTargetsTest {
    private TestBuild build;

    @BeforeEach
    void threeTargets(@TempDir Path folder) throws IOException {
        build = new TestBuild(folder.toRealPath());
        build.targets = List.of(Target.X64_LINUX, Target.ARM64_LINUX, Target.X64_WINDOWS);
        ArchivePorts.write(
                build,
                "demo",
                "x64-linux=3.0",
                "x64-linux=2.0",
                "x64-linux=1.0",
                "arm64-linux=2.5",
                "arm64-linux=2.0",
                "arm64-linux=1.0",
                "x64-windows=3.0",
                "x64-windows=2.0",
                "x64-windows=1.0");
    }

    @Test
    void everyTargetGetsTheFirstVersionThatAllHave() {
        build.wiring().plan().run();
        assertThat(reported()).containsExactly("2.0", "2.0", "2.0");
        assertThat(build.log.lines())
                .anyMatch(line -> line.endsWith("its version is 3.0, and every target can have 2.0"));

        build.wiring().build().install();
        assertThat(reported()).containsExactly("2.0", "2.0", "2.0");
        assertThat(warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "curl, x64-linux arm64-linux x64-windows x64-osx arm64-osx",
        "openssl, x64-linux arm64-linux x64-windows x64-osx arm64-osx",
        "libsodium, x64-linux arm64-linux x64-windows x64-osx arm64-osx",
        "libgit2, x64-linux arm64-linux",
        "hwloc, x64-linux x64-windows",
        "expat, x64-linux x64-windows arm64-osx",
        "liblzma, x64-linux x64-windows x64-osx arm64-osx",
        "libpng, x64-linux x64-windows"
    })
    void builtInPortsPinACommonVersion(String port, String targets) {
        build.requests = Requests.parseList(port);
        build.targets = Stream.of(targets.split(" ", -1)).map(Target::parse).toList();
        build.sources = List.of(CondaSource.KIND);
        build.condaChannel = build.folder.resolve("channel").toUri();

        build.wiring().plan().run();

        assertThat(reported()).hasSizeGreaterThanOrEqualTo(build.targets.size());
        assertThat(warnings()).isEmpty();
    }

    @Test
    void oneTargetKeepsItsFirstChoice() {
        build.targets = List.of(Target.X64_LINUX);
        build.wiring().build().install();
        assertThat(reported()).containsExactly("3.0");
    }

    @Test
    void withNoCommonVersionEveryBuildNamesEachTargetsOwn() {
        build.requests = Requests.parseList("demo>=2.1");
        build.wiring().plan().run();
        build.wiring().build().install();
        build.machine = Machine.real();
        build.wiring().build().install();

        assertThat(reported()).containsExactly("3.0", "2.5", "3.0");
        assertThat(warnings())
                .hasSize(3)
                .allSatisfy(line -> assertThat(line)
                        .startsWith(
                                "warn: the targets get different versions of demo: x64-linux has 3.0, arm64-linux has 2.5, x64-windows has 3.0")
                        .contains("hint: bring one version to all"));
    }

    @Test
    void aTargetThatCannotInstallTheCommonVersionTakesAnotherAndSaysSo() throws IOException {
        Files.delete(build.transport.artifact("org.example:demo:tar:x64-windows:2.0"));
        build.wiring().build().install();

        assertThat(reported()).containsExactly("2.0", "2.0", "3.0");
        assertThat(warnings()).anyMatch(line -> line.contains("arm64-linux has 2.0, x64-windows has 3.0"));
    }

    @Test
    void theLockFileRecordsTheCommonVersion() {
        build.wiring().lock().update(null, List.of(), true, false);

        assertThat(LockFile.read(build.folder.resolve(LockFile.FILE_NAME)).pinnedLibraries())
                .extracting(LockFile.LockedLibrary::version)
                .containsExactly("2.0", "2.0", "2.0");
    }

    @Test
    void whatTheLockFileRecordsIsKeptUntilThePortIsLockedAgain() {
        List<Target> all = build.targets;
        for (Target target : all) {
            build.targets = List.of(target);
            build.wiring().lock().update(null, List.of(), true, false);
        }
        build.targets = all;
        build.wiring().build().install();
        assertThat(reported()).containsExactly("3.0", "2.5", "3.0");
        assertThat(warnings()).singleElement().asString().contains("the goal lock with port=demo");

        build.wiring().lock().update("demo", List.of(), null, false);
        build.machine = Machine.real();
        build.wiring().build().install();
        assertThat(reported()).containsExactly("2.0", "2.0", "2.0");
    }

    @Test
    void treeDoctorAndOutdatedShowEveryTargetAsABuildWouldHaveIt() {
        List<String> tree = build.wiring().tree().lines();
        assertThat(tree)
                .filteredOn(line -> line.startsWith("project"))
                .containsExactly(
                        "project (x64-linux-dynamic)", "project (arm64-linux-dynamic)", "project (x64-mingw-dynamic)");
        assertThat(tree).filteredOn(line -> line.contains("(archive 2.0;")).hasSize(3);

        List<String> outdated = build.wiring().outdated().lines();
        assertThat(outdated).containsSubsequence("x64-linux", "arm64-linux", "x64-windows");
        assertThat(outdated).anyMatch(line -> line.matches(" +library +2.0 .archive. +- +2.5 .archive. +newer"));

        build.wiring().doctor().run();
        assertThat(build.log.lines())
                .containsSubsequence(
                        "info: Ports for x64-linux",
                        "info: Ports for arm64-linux",
                        "info:     fallback  archive:org.example:demo:tar:arm64-linux:2.0",
                        "info: Ports for x64-windows",
                        "info:     fallback  archive:org.example:demo:tar:x64-windows:2.0");
        assertThat(build.log.lines())
                .filteredOn(line -> line.startsWith("info:   triplet"))
                .hasSize(3);
    }

    @Test
    void treeNamesATargetThatAPortDoesNotSupport() throws IOException {
        Trees.write(
                build.folder.resolve("ports/demo/vcpkg.json"),
                Json.text(Map.of("name", "demo", "version", "1.0", "supports", "!arm64")));

        assertThat(build.wiring().tree().lines())
                .contains("project (x64-mingw-dynamic)")
                .anyMatch(line -> line.startsWith("arm64-linux is left out: "));
    }

    @Test
    void exportGivesEachTargetAFolderAndOneTargetTheWhole() {
        Path prefix = build.folder.resolve("target/nativeports-prefix");
        build.wiring().export().run(null);
        for (Target target : build.targets) {
            assertThat(prefix.resolve(target.id() + "/include/demo.h"))
                    .content()
                    .contains("2.0", target.id());
        }

        build.targets = List.of(Target.ARM64_LINUX);
        build.wiring().export().run(null);
        assertThat(prefix.resolve("include/demo.h")).content().contains("arm64-linux");
        assertThat(prefix.resolve("x64-linux")).doesNotExist();
    }

    @Test
    void eachLinuxTargetGetsPackagesAndTheOthersAreNamed() throws IOException {
        pack(Packager.Kind.DEB);
        pack(Packager.Kind.RPM);

        assertThat(Trees.children(build.folder.resolve("target")))
                .extracting(file -> String.valueOf(file.getFileName()))
                .containsExactlyInAnyOrder(
                        "libdemo-dev_2.0-1_amd64.deb",
                        "libdemo-dev_2.0-1_arm64.deb",
                        "demo-devel-2.0-1.x86_64.rpm",
                        "demo-devel-2.0-1.aarch64.rpm");
        assertThat(build.log.lines()).contains("info: x64-windows is left out, because deb packages are for Linux");

        build.targets = List.of(Target.X64_LINUX_MUSL, Target.X64_WINDOWS);
        assertThatThrownBy(() -> pack(Packager.Kind.RPM))
                .hasMessageContainingAll(
                        "none of the targets can have rpm packages", "x64-linux-musl is left out", "with glibc");
    }

    @Test
    void aMirrorMustServeEveryTarget() throws IOException {
        build.wiring().lock().update(null, List.of(), false, false);
        for (String version : List.of("2.5", "2.0", "1.0")) {
            Files.delete(build.transport.artifact("org.example:demo:tar:arm64-linux:" + version));
        }
        build.mirror = "gap::https://gap.invalid";

        assertThatThrownBy(() -> build.wiring().mirror().run())
                .hasMessageStartingWith("no fallback of demo could be copied for arm64-linux-dynamic");
    }

    @Test
    void usageNamesItsTargetAndHasTheCommonVersion() {
        build.wiring().usage().run(null);

        assertThat(build.log.lines()).anyMatch(line -> line.startsWith("info: these pages are for x64-linux"));
        assertThat(build.folder.resolve("target/nativeports/usage/demo.md"))
                .content()
                .contains("2.0")
                .doesNotContain("3.0");
    }

    private void pack(Packager.Kind kind) {
        build.wiring().packages().run(kind, new PackageOptions("A <a@example.org>", null, null, null, List.of()), null);
    }

    private List<String> reported() {
        return Json.read(build.folder.resolve("target/nativeports").resolve(Report.FILE_NAME), Report.class)
                .ports()
                .stream()
                .map(Report.Entry::foundVersion)
                .toList();
    }

    private List<String> warnings() {
        return build.log.lines().stream()
                .filter(line -> line.startsWith("warn: "))
                .toList();
    }
}
