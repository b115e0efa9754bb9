package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Jars;
import dev.nativeports.it.harness.ManualPage;
import dev.nativeports.it.harness.Nginx;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.ProxyServer;
import dev.nativeports.it.harness.Run;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's jar, through its launcher. */
class CommandLineIT {
    private static final String PROGRAM = """
            public class Hello {
                public static void main(String[] args) throws Exception {
                    System.out.println(nativeports.libuv.LibuvApi.uv_err_name(nativeports.libuv.Libuv.UV_EOF) + " "
                            + String.join("|", args) + " " + System.getProperty("colour") + " "
                            + ClassLoader.getSystemResource("picocli/CommandLine.class"));
                    System.exit(7);
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theManualsPageWorks() throws Exception {
        String launcher = "'" + Checkout.LAUNCHER + "' %s --cache '" + Checkout.CACHE + "' --port";

        assertThat(ManualPage.follow(
                        "docs/tasks/command-line.md",
                        Project.empty(folder),
                        Map.of(
                                "nativeports run --port",
                                launcher.formatted("run"),
                                "nativeports jar --port",
                                launcher.formatted("jar"))))
                .isEqualTo(2);
    }

    @Test
    void runStartsTheExampleAndLeavesNothingInTheFolder() throws Exception {
        Project empty = Project.empty(folder);

        assertThat(empty.cli(
                                "run",
                                "--port",
                                "libuv",
                                Checkout.ROOT + "/it/examples/libuv/src/main/java/example/Main.java")
                        .succeeds())
                .contains("echo: hello from Java");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void runGivesTheProgramItsArgumentsAndEndsWithItsCode() throws Exception {
        Project project = Project.empty(folder).write("any name.java", "\uFEFF" + PROGRAM);

        Run run = project.cli("run", "-q", "--port=libuv", "-J-Dcolour=red", "any name.java", "--help", "a b", "@x");

        assertThat(run.exitCode()).as(run.output()).isEqualTo(7);
        assertThat(run.output()).isEqualTo("EOF --help|a b|@x red null\n");
        project.write("Wrong.java", "import nativeports.zstd.Zstd;\nclass Wrong {}");
        assertThat(project.cli("run", "--port=libuv", "Wrong.java").fails())
                .contains("Wrong.java:1: error", "--port NAME");
    }

    @Test
    void jarWritesBindingsThatRunAndTheirSources() throws Exception {
        Project project = Project.empty(folder).write("Hello.java", PROGRAM);

        assertThat(project.cli("jar", "--port", "libuv;skip=uv_chdir", "--output", "lib/uv.jar", "--classifiers")
                        .succeeds())
                .contains("declarations skipped: ", "uv-report.json has the reasons");

        assertThat(project.path("lib").toFile().list())
                .containsExactlyInAnyOrder("uv.jar", "uv-sources.jar", "uv-report.json", "uv-x64-linux.jar");
        assertThat(project.path("lib/uv-report.json")).content().contains("\"skipped\"", "uv_chdir");
        assertThat(Jars.entries(project.path("lib/uv-sources.jar"))).containsKey("nativeports/libuv/LibuvApi.java");
        Run run = project.java(List.of(project.path("lib/uv.jar"), project.path("lib/uv-x64-linux.jar")), "Hello.java");
        assertThat(run.exitCode()).as(run.output()).isEqualTo(7);
        assertThat(project.cli("inspect", "lib").succeeds()).contains("libuv");
    }

    @Test
    void jsonIsAllThatGoesToStandardOutput() throws Exception {
        Project project = Project.empty(folder);

        assertThat(json(project, "plan --port 'libuv>=1.40'", 0)
                        .at("/ports/0/origin")
                        .asText())
                .isEqualTo("system");
        assertThat(json(project, "tree --port 'hiredis[libuv]'", 0).findValuesAsText("name"))
                .contains("libuv", "hiredis");
        assertThat(json(project, "search redis", 0).at("/ports/0/name").asText())
                .isEqualTo("hiredis");
        assertThat(json(project, "outdated --port libuv --sources system", 0)
                        .at("/versions/1/of")
                        .asText())
                .isEqualTo("library");
        assertThat(json(project, "plan --port 'libuv>=99;sources=system'", 3)
                        .at("/error/kind")
                        .asText())
                .isEqualTo("not-found");
        JsonNode refused = json(project, "plan --prot libuv", 2);
        assertThat(refused.at("/error/message").asText()).contains("did you mean --port?");
        assertThat(refused.has("ports")).isFalse();
    }

    private static JsonNode json(Project project, String arguments, int code) throws Exception {
        Run run = project.shell(
                "'" + Checkout.LAUNCHER + "' " + arguments + " --json --cache '" + Checkout.CACHE + "' >out.json");
        assertThat(run.exitCode()).as(run.output()).isEqualTo(code);
        return new ObjectMapper().readTree(project.read("out.json"));
    }

    @Test
    void lockWritesTheFileThatLaterCommandsKeepTo() throws Exception {
        Project project = Project.empty(folder);

        project.cli("lock", "--port", "libuv", "--port", "zlib").succeeds();

        project.cli("resolve", "--port", "libuv,zlib", "--locked").succeeds();
        Run drift = project.cli("resolve", "--port", "zstd", "--locked");
        assertThat(drift.fails()).contains("run nativeports lock --ports zstd,").doesNotContain("mvn");
        assertThat(drift.exitCode()).isEqualTo(5);
        project.cli("lock", "--ports", "zstd").succeeds();
    }

    @Test
    void eachKindOfFailureHasItsCauseAndItsCode() throws Exception {
        Project project = Project.empty(folder)
                .cache(folder.resolve("a:b"))
                .write("Hello.java", "class Hello {}")
                .write("c/one.h", "int one(void);")
                .write("c/one.c", "int one(void) { return 1; }");

        fails(project.cli("help", "nope"), 2, "error: Unknown subcommand 'nope'");
        fails(project.shell("'" + Checkout.LAUNCHER + "' search >/dev/full"), 1, "could not write to standard output");
        fails(project.cli("bind", "-o", "--port=libuv", "--toolchain=zig"), 4, "the cache lacks zig");
        fails(project.cli("run", "--port=folder:c", "Hello.java"), 2, "a class path cannot hold");
        fails(
                project.env("NATIVEPORTS_CONDA_CLIENT", "none").cli("plan", "--port=folder:c", "--targets=x64-windows"),
                1,
                "it is compiled with zig");
    }

    private static void fails(Run run, int code, String message) throws Exception {
        assertThat(run.fails()).contains(message);
        assertThat(run.exitCode()).as(run.output()).isEqualTo(code);
    }

    @Test
    void aTokenThatCannotBeSentIsNotShown() throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"))) {
            String server = Nginx.serverWithToken(URI.create(nginx.url()).getAuthority());
            Project project = Project.empty(folder.resolve("app"))
                    .cache(folder.resolve("cache"))
                    .write(
                            "settings.xml",
                            "<settings><servers>" + server.replace("</value>", "\nmore</value>")
                                    + "</servers></settings>");

            assertThat(project.cli(
                                    "install",
                                    "-v",
                                    "-s",
                                    "settings.xml",
                                    "--port=zstd",
                                    "--sources=conda",
                                    "--conda-channel=" + nginx.url() + "/releases")
                            .fails())
                    .contains("the value of Private-Token has a line break")
                    .doesNotContain(Nginx.PASSWORD);
            assertThat(project.read("target/nativeports/report.json")).doesNotContain(Nginx.PASSWORD);
        }
    }

    @Test
    void theServersMirrorsAndProxiesOfTheSettingsAreUsed() throws Exception {
        try (Nginx nginx = new Nginx(folder.resolve("nginx"));
                ProxyServer proxy = new ProxyServer()) {
            Project project = Project.empty(folder.resolve("owner"))
                    .write(
                            "ports/sheep/vcpkg.json",
                            "{\"name\": \"sheep\", \"version\": \"1\", \"description\": \"Counts sheep\"}")
                    .write(
                            "settings.xml",
                            "<settings><localRepository>" + folder.resolve("m2") + "</localRepository>"
                                    + proxy.settings("none")
                                    + "<mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf><url>" + nginx.url()
                                    + "/releases</url></mirror></mirrors><servers>"
                                    + Nginx.serverWithToken("company") + Nginx.server("team", Nginx.PASSWORD)
                                    + "</servers></settings>");
            project.cli("add-version", "--format").succeeds();
            project.cli(
                            "publish",
                            "-s",
                            "settings.xml",
                            "--coordinates=example:ports:1",
                            "--repository=team::" + nginx.url() + "/maven")
                    .succeeds();
            Files.move(nginx.root().resolve("maven"), nginx.root().resolve("releases"));
            String registry = "--registries=kind=maven;coordinates=example:ports:1;packages=sheep";

            assertThat(project.cli("resolve", "--port=sheep", "-s", "settings.xml", registry, "--offline")
                            .exitCode())
                    .isEqualTo(4);
            assertThat(project.cli("search", "sheep", "-s", "settings.xml", registry)
                            .succeeds())
                    .contains("Counts sheep");

            assertThat(proxy.served())
                    .anyMatch(request -> request.contains("/maven/example/"))
                    .anyMatch(request -> request.contains("/releases/example/"));
            project.edit("settings.xml", "</password></server>", "</pass></server>");
            assertThat(project.cli("resolve", "--port=sheep", "-s", "settings.xml", registry)
                            .fails())
                    .contains("could not read settings.xml")
                    .doesNotContain(Nginx.PASSWORD);
        }
    }

    @Test
    void aTerminalGetsProgressAndColourUnlessThatIsRefused() throws Exception {
        Project project = Project.empty(folder)
                .env("TERM", "xterm")
                .env("NO_COLOR", "")
                .write("c/one.h", "int one(void);")
                .write("c/one.c", "int one(void) { return 1; }");
        String onTerminal = "script -qec \"'" + Checkout.LAUNCHER + "' %s --cache cache\" /dev/null";

        assertThat(project.shell(onTerminal.formatted("bind --port folder:c")).succeeds())
                .containsPattern("making the bindings of c\r +\r");
        assertThat(project.shell(onTerminal.formatted("plan")).fails()).contains("\u001b[31m");
        assertThat(project.shell("TERM=dumb " + onTerminal.formatted("plan")).fails())
                .doesNotContain("\u001b");
        assertThat(project.env("NO_COLOR", "1")
                        .shell(onTerminal.formatted("plan"))
                        .fails())
                .contains("error: no ports")
                .doesNotContain("\u001b");
    }

    @Test
    void bashCompletesOptionsThroughALinkToTheLauncher() throws Exception {
        Project project = Project.empty(folder).write("complete.sh", """
                source <(./nativeports completion)
                COMP_WORDS=(nativeports jar --targ) COMP_CWORD=2 COMP_LINE='nativeports jar --targ'
                _complete_nativeports 2>/dev/null
                echo "${COMPREPLY[@]}"
                """);
        Files.createSymbolicLink(project.path("nativeports"), Checkout.LAUNCHER);

        assertThat(project.run(List.of("bash", "complete.sh")).succeeds()).isEqualTo("--targets\n");
    }
}
