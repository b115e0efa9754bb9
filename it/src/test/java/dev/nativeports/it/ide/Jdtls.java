package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Eclipse's Java language server with a project open. It has the JDT builder and the m2e of the Eclipse IDE. */
final class Jdtls implements AutoCloseable {
    private static final String VERSION = "1.57.0";
    private static final int SUCCEEDED = 1;
    private static final int CHANGED = 2;

    private final Process process;
    private final LanguageServer server;
    private final Path log;

    /** Imports the project, or opens it again if {@code workspace} has it. */
    Jdtls(Path project, Path workspace) throws Exception {
        Path home = install();
        log = workspace.resolve("data/.metadata/.log");
        Path settings = Files.writeString(Files.createDirectories(workspace).resolve("settings.xml"), settings());
        ProcessBuilder builder = new ProcessBuilder(
                        Checkout.jdk(25).resolve("bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Declipse.application=org.eclipse.jdt.ls.core.id1",
                        "-Declipse.product=org.eclipse.jdt.ls.core.product",
                        "-Dosgi.bundles.defaultStartLevel=4",
                        "-Dosgi.sharedConfiguration.area=" + home.resolve("config_linux"),
                        "-Dosgi.sharedConfiguration.area.readOnly=true",
                        "-Dosgi.configuration.cascaded=true",
                        "-Djdk.xml.maxGeneralEntitySizeLimit=0",
                        "-Djdk.xml.totalEntitySizeLimit=0",
                        "-Dnativeports.cache=" + Checkout.CACHE,
                        "--add-modules=ALL-SYSTEM",
                        "--add-opens=java.base/java.util=ALL-UNNAMED",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "-jar",
                        launcher(home).toString(),
                        "-configuration",
                        workspace.resolve("configuration").toString(),
                        "-data",
                        workspace.resolve("data").toString())
                .directory(workspace.toFile())
                .redirectError(workspace.resolve("errors.log").toFile());
        // With no fresh list of Gradle's releases in its cache, the server would download one.
        Files.writeString(
                Files.createDirectories(workspace.resolve("tooling/gradle")).resolve("versions.json"), "[]");
        builder.environment().put("XDG_CACHE_HOME", workspace.toString());
        process = builder.start();
        server = new LanguageServer(process);
        Map<String, Object> preferences = Map.of(
                "java.configuration.maven.userSettings",
                settings.toString(),
                "java.configuration.updateBuildConfiguration",
                "automatic",
                "java.import.gradle.enabled",
                false);
        server.request(
                "initialize",
                Map.of(
                        "processId", ProcessHandle.current().pid(),
                        "rootUri", project.toUri().toString(),
                        "capabilities", Map.of(),
                        "initializationOptions", Map.of("settings", preferences)));
        server.tell("initialized", Map.of());
        server.await(message -> message.at("/params/type").asText().equals("ServiceReady"));
    }

    /** Builds what has changed, and requires that there is no problem. */
    void build() throws IOException {
        build(false);
    }

    /** Empties the class folders first. */
    void cleanAndBuild() throws IOException {
        build(true);
    }

    private void build(boolean clean) throws IOException {
        int status = server.request("java/buildWorkspace", clean).asInt();
        assertThat(server.problems()).isEmpty();
        assertThat(status).isEqualTo(SUCCEEDED);
    }

    /** Starts a class of a module, on the class path that the server gives it, and returns its output. */
    String run(Path module, String mainClass) throws IOException, InterruptedException {
        List<String> arguments = List.of(module.toUri().toString(), "{\"scope\": \"runtime\"}");
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        server.request(
                        "workspace/executeCommand",
                        Map.of("command", "java.project.getClasspaths", "arguments", arguments))
                .path("classpaths")
                .forEach(entry -> classPath.add(entry.asText()));
        return Run.of(
                        module,
                        Checkout.JAVA_HOME.resolve("bin/java").toString(),
                        "-Dorg.bytedeco.javacpp.cachedir=" + module.resolveSibling("extracted"),
                        "-cp",
                        classPath.toString(),
                        mainClass)
                .succeeds();
    }

    /** Tells the server of a change in a POM, as an editor's file watcher would, and waits until it has dealt with that. */
    void changed(Path file) throws IOException, InterruptedException {
        int before = Files.readString(log).length();
        server.tell(
                "workspace/didChangeWatchedFiles",
                Map.of("changes", List.of(Map.of("uri", file.toUri().toString(), "type", CHANGED))));
        // No message marks the end of the update, but its log does.
        while (!Files.readString(log).substring(before).contains("!MESSAGE Updated ")) {
            Thread.sleep(200);
        }
    }

    /** Lets the server save its workspace. */
    @Override
    public void close() throws IOException {
        try {
            server.request("shutdown", Map.of());
            server.tell("exit", Map.of());
            process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        } finally {
            process.destroyForcibly();
        }
    }

    /** The user's settings, which may name a mirror, with the tests' local repository. */
    private static String settings() throws IOException {
        Path own = Path.of(System.getProperty("user.home"), ".m2", "settings.xml");
        return (Files.exists(own) ? Files.readString(own) : "<settings></settings>")
                .replaceAll("<localRepository>.*</localRepository>", "")
                .replace(
                        "</settings>",
                        "<localRepository>" + Checkout.LOCAL_REPOSITORY + "</localRepository></settings>");
    }

    private static Path install() throws IOException, InterruptedException {
        Path prefix = Checkout.KEPT.resolve("jdtls-" + VERSION);
        if (!Files.isDirectory(prefix.resolve("conda-meta"))) {
            Run.of(
                            Checkout.ROOT,
                            Checkout.ROOT.resolve("it/conda-prefix").toString(),
                            prefix.toString(),
                            "--no-deps",
                            "jdtls=" + VERSION)
                    .succeeds();
        }
        return prefix.resolve("libexec/jdtls");
    }

    private static Path launcher(Path home) throws IOException {
        try (Stream<Path> plugins = Files.list(home.resolve("plugins"))) {
            return plugins.filter(jar -> jar.getFileName().toString().startsWith("org.eclipse.equinox.launcher_"))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
