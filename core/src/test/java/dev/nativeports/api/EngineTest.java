package dev.nativeports.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nativeports.process.Background;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TestHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine as a daemon uses it: through the API alone, for several builds in one process. */
class EngineTest {
    @TempDir
    Path folder;

    /** A port of one header, which is installed twice. */
    @BeforeEach
    void writePort() throws IOException {
        Trees.write(folder.resolve("ports/demo/vcpkg.json"), "{\"name\": \"demo\", \"version\": \"1\"}");
        Trees.write(folder.resolve("ports/demo/portfile.json"), """
{"formatVersion": 1, "probe": {"header": "demo.h", "version": [{"macros": ["DEMO_VERSION"]}]}}""");
        for (String version : List.of("1", "2")) {
            Trees.write(folder.resolve(version + "/demo/include/demo.h"), "#define DEMO_VERSION " + version + "\n");
        }
    }

    private Options.Builder options(String project, String ports) {
        return Options.builder(folder.resolve(project))
                .cache("../cache")
                .overlayPorts(List.of("../ports"))
                .ports(List.of(new PortRequest.ShortForm(ports)));
    }

    private String installedVersion(String project, TestHost host) {
        try (host;
                Engine engine = Engine.open(options(project, "demo").build(), host)) {
            return engine.install().properties().get("nativeports.demo.version");
        }
    }

    private TestHost hostWithRoot(Path workingDirectory, String root) {
        TestHost host = new TestHost(workingDirectory);
        host.environment.put("DEMO_ROOT", root);
        return host;
    }

    @Test
    void buildsThatRunAtOnceEachSeeTheirOwnVariables() {
        List<CompletableFuture<String>> builds = Stream.of("1", "2")
                .map(version -> Background.start(() -> installedVersion(
                        "project" + version,
                        hostWithRoot(folder, folder.resolve(version + "/demo").toString()))))
                .toList();

        assertThat(builds).map(CompletableFuture::join).containsExactly("1", "2");
    }

    @Test
    void aRelativeVariableStartsWhereEachBuildWasStarted() {
        assertThat(Stream.of("1", "2", "1")
                        .map(version -> installedVersion("project", hostWithRoot(folder.resolve(version), "demo"))))
                .containsExactly("1", "2", "1");
    }

    @Test
    void programsAndTheJdkAreTheBuildsAndNotTheProcesss() {
        try (TestHost host = new TestHost(folder)) {
            host.environment.put("PATH", folder.toString());
            host.jdk = new Host.Jdk(folder.resolve("jdk8"), "1.8.0");
            try (Engine engine = Engine.open(options("project", "demo").build(), host)) {
                engine.doctor();
            }

            assertThat(String.join("\n", host.log.lines()))
                    .contains("1.8.0 in " + folder.resolve("jdk8"))
                    .containsPattern("make +not on the PATH");
            assertThatThrownBy(() -> new Commands(Machine.of(host), host.log).run(Command.of("true")))
                    .hasMessageContaining("could not start true");
        }
    }

    @Test
    void aBuildHoldsItsEntriesAndProcessesUntilItEndsAndNoLonger() throws Exception {
        Trees.write(folder.resolve("project/answer/answer.h"), "int answer(void);\n");
        Trees.write(folder.resolve("project/answer/answer.c"), "int answer(void) { return 42; }\n");
        Options options = options("project", "folder:answer").build();
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        List<ProcessHandle> started;
        TestHost ended = new TestHost(folder);
        try (TestHost host = ended) {
            try (Engine engine = Engine.open(options, host)) {
                engine.install();
            }
            started = ProcessHandle.current()
                    .children()
                    .filter(child -> !before.contains(child))
                    .toList();

            assertThat(prune(options)).contains("in use by running builds");
        }

        assertThat(prune(options)).contains("holds 0 entries");
        assertThatThrownBy(() -> {
                    try (Engine late = Engine.open(options, ended)) {
                        late.install();
                    }
                })
                .hasMessageContaining("the build has ended");
        assertThat(folder.resolve("cache/leases")).isEmptyDirectory();
        assertThat(started).isNotEmpty();
        for (ProcessHandle process : started) {
            process.onExit().get(20, TimeUnit.SECONDS);
        }
    }

    private String prune(Options options) {
        try (TestHost host = new TestHost(folder);
                Engine engine = Engine.open(options, host)) {
            engine.cache(new CacheOptions(false, false, null, "0"));
            return String.join("\n", host.log.lines());
        }
    }

    @Test
    void theHostHearsOfAChangeOfTheBindingsBeforeItHappensAndOnlyThen() {
        Path classes = folder.resolve("project/classes");
        AtomicInteger changes = new AtomicInteger();
        for (int build = 0; build < 2; build++) {
            try (TestHost host = hostWithRoot(folder, "1/demo");
                    Engine engine = Engine.open(options("project", "demo").build(), host)) {
                host.beforeChange = () -> {
                    assertThat(classes).doesNotExist();
                    changes.incrementAndGet();
                };

                assertThat(engine.bind(classes).classFiles())
                        .isNotEmpty()
                        .allSatisfy(name -> assertThat(classes.resolve(name)).exists());
            }
        }

        assertThat(changes).hasValue(1);
    }

    @Test
    void aFailuresHintsAreData() {
        try (TestHost host = new TestHost(folder);
                Engine engine = Engine.open(options("project", "demo").build(), host)) {
            PortException failure = catchThrowableOfType(PortException.class, engine::install);

            assertThat(failure.kind()).isEqualTo(ErrorKind.NOT_FOUND);
            assertThat(failure.message().hints()).contains(Hint.option("searchPaths", "PREFIX"));
        }
    }

    @Test
    void targetsImplyAPortableJarAndZigAndExcludeATriplet() {
        Options.Builder builder =
                options("project", "demo").targets(List.of(" x64-linux ", "")).triplet(" ");

        assertThat(builder.build())
                .extracting(Options::targets, Options::portable, Options::toolchain)
                .containsExactly(List.of("x64-linux"), true, "zig");
        assertThatThrownBy(builder.triplet("x64-linux")::build).hasMessageContaining("both targets and triplet");
    }
}
