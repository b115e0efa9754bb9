package dev.nativeports.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.format.json.Json;
import dev.nativeports.lock.LockFile;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.FileServer;
import dev.nativeports.testing.TestBuild;
import dev.nativeports.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the goals say on a Debian machine with no conda client. */
class MissingClientTest {
    private static final String PLATFORM = Triplet.host().architecture() + "-linux";
    private static final String HASH = "1".repeat(64);
    private static final String INSTALL = "hint: install micromamba";
    private static final String ARCHIVE =
            ", 'archive': [{'platform': 'linux', 'version': '1.3', 'coordinates': 'example:gone:zip:1', 'sha256': '"
                    + HASH + "'}]";

    private Workspace files;
    private TestBuild project;

    @BeforeEach
    void openProject(@TempDir Path folder) throws IOException {
        files = new Workspace(folder);
        project = new TestBuild(folder);
        project.overlays = List.of(folder.resolve("ports"));
        files.write("root/etc/os-release", "ID=debian\n");
        port("demo", "", conda("demo", "1.3", ""));
    }

    private static String conda(String name, String version, String facts) {
        return "{'platform': '%s', 'facts': {%s}, 'packages': [{'spec': '%s=%s=0', 'sha256': '%s'}]}"
                .formatted(PLATFORM, facts, name, version, HASH);
    }

    private void port(String name, String dependencies, String entries) throws IOException {
        port(name, dependencies, entries, "");
    }

    private void port(String name, String dependencies, String entries, String otherSources) throws IOException {
        files.write(
                "ports/" + name + "/vcpkg.json",
                "{'name': '%s', 'version': '1.3', 'dependencies': [%s]}".formatted(name, dependencies));
        files.write("ports/" + name + "/portfile.json", """
                {'formatVersion': 1, 'probe': {'header': '%1$s.h', 'version': [{'macros': ['VERSION']}]},
                 'packages': {'apt': 'lib%1$s-dev'}, 'sources': {'conda': [%2$s]%3$s}}""".formatted(name, entries, otherSources));
    }

    private void onMachine(String prefix, String name, String version) throws IOException {
        files.write("root/" + prefix + "/include/" + name + ".h", "#define VERSION '" + version + "'\n");
    }

    private TestBuild ask(String requests) {
        project.machine = new Machine(Map.of(), project.folder.resolve("root"));
        project.requests = Requests.parseList(requests);
        return project;
    }

    private String planFails(ErrorKind kind, String requests) {
        return Workspace.failure(kind, () -> ask(requests).wiring().plan().run());
    }

    private String log() {
        return String.join("\n", project.log.lines());
    }

    @Test
    void theClientIsNamedFirstAndTheRejectedPackageIsNotSuggested() throws IOException {
        onMachine("usr", "demo", "0.14");

        String message = planFails(ErrorKind.TOOL_MISSING, "demo>=1.0");

        assertThat(message)
                .startsWith("no conda client was found to download demo>=1.0 for ")
                .contains("version 0.14 is older than the minimum 1.0")
                .containsOnlyOnce(INSTALL)
                .doesNotContain("apt-get install");
        assertThat(message.substring(message.indexOf("hint: "))).startsWith(INSTALL);
    }

    @Test
    void thePackageIsSuggestedWhenTheRejectedCopyIsAnother() throws IOException {
        onMachine("usr/local", "demo", "0.14");
        assertThat(planFails(ErrorKind.TOOL_MISSING, "demo>=1.0")).contains("apt-get install libdemo-dev");

        onMachine("usr", "demo", "0.14");
        String record = "Package: %s\nStatus: install ok installed\nVersion: 0.14-1\nArchitecture: all\n";
        files.write("root/var/lib/dpkg/status", record.formatted("libdemo0-dev"));
        assertThat(planFails(ErrorKind.TOOL_MISSING, "demo>=1.0")).contains("apt-get install libdemo-dev");
        files.write("root/var/lib/dpkg/status", record.formatted("libdemo-dev"));
        assertThat(planFails(ErrorKind.TOOL_MISSING, "demo>=1.0")).doesNotContain("apt-get install");
    }

    @Test
    void aClientThatWouldNotHelpIsNotAskedFor() {
        assertThat(planFails(ErrorKind.NOT_FOUND, "demo<1"))
                .startsWith("no usable")
                .doesNotContain("client");
    }

    @Test
    void aCopyThatFitsTheDependencyIsNoConflict() throws IOException {
        onMachine("usr", "demo", "13");
        port("top", "'demo'", conda("top", "2", "'demo': '13'") + "," + conda("top", "2", "'demo': '12'"));

        assertThat(planFails(ErrorKind.TOOL_MISSING, "top"))
                .startsWith("no conda client was found to download top")
                .doesNotContain("together", "no copy of top fits");
    }

    @Test
    void aConflictThatAClientMightMendNamesItFirst() throws IOException {
        onMachine("usr", "demo", "13");
        port("top", "'demo'", conda("top", "2", "'demo': '1'"));

        String message = planFails(ErrorKind.TOOL_MISSING, "top");

        assertThat(message)
                .startsWith("no conda client was found to download demo, and so there is no usable top")
                .contains("no copy of top fits demo 13", "cannot be had together with no client");
        assertThat(message.substring(message.indexOf("hint: "))).startsWith(INSTALL);
    }

    @Test
    void planWarnsOfALaterSourceAndItsFailureDoesNotHideTheClient() throws IOException {
        port("demo", "", conda("demo", "1.3", ""), ARCHIVE);

        ask("demo").wiring().plan().run();

        assertThat(log()).contains("no conda client was found, so a later source must supply demo\n  " + INSTALL);
        try (FileServer empty = new FileServer(project.folder)) {
            project.transport = empty;
            assertThat(Workspace.failure(
                            ErrorKind.TOOL_MISSING,
                            () -> ask("demo").wiring().build().install()))
                    .startsWith("no conda client was found")
                    .contains("no repository has example:gone:zip:1");
        }
    }

    @Test
    void anOptionalPortSaysWhatItLacks() {
        ask("demo?").wiring().plan().run();

        assertThat(log()).contains("demo is disabled: no conda client was found to download demo", INSTALL);
    }

    @Test
    void doctorAndOutdatedSayItToo() {
        ask("demo").wiring().doctor().run();

        assertThat(log())
                .containsPattern("pixi +not found")
                .containsPattern("for conda +no conda client was found: .*\n.*" + INSTALL);
        assertThat(String.join("\n", ask("demo").wiring().outdated().lines()))
                .contains("1.3 (conda)", "no conda client was found", INSTALL);
    }

    @Test
    void pinSaysItOnce() throws IOException {
        port("demo", "", conda("demo", "1.3", "") + "," + conda("demo", "1.2", ""));

        assertThat(Workspace.failure(
                        ErrorKind.TOOL_MISSING, () -> ask("demo").wiring().pin().run(Requests.parseList("demo"))))
                .startsWith("no conda client was found")
                .containsOnlyOnce(INSTALL);
    }

    @Test
    void aOneLinePortNamesItWithAndWithoutALockFile() throws IOException {
        String start = "conda:other: no conda client was found";
        assertThat(planFails(ErrorKind.TOOL_MISSING, "conda:other"))
                .startsWith(start)
                .contains(INSTALL);

        files.write("pins.json", "{'conda': [" + conda("other", "2.1", "") + "]}");
        LockFile.LockedPort port = new LockFile.LockedPort(
                "other",
                "2.1",
                0,
                null,
                null,
                "conda:other",
                "",
                List.of(),
                Json.tree(project.folder.resolve("pins.json")));
        Trees.write(
                project.folder.resolve(LockFile.FILE_NAME),
                Json.text(new LockFile(1, List.of(), List.of(), List.of(), List.of(port), null)));

        assertThat(planFails(ErrorKind.TOOL_MISSING, "conda:other"))
                .startsWith(start)
                .contains(INSTALL);
        assertThat(String.join("\n", ask("conda:other").wiring().outdated().lines()))
                .containsPattern("other +library +unknown +2.1 +-")
                .contains("no conda client was found", INSTALL);
    }
}
