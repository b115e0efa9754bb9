package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.project.JavaSettings;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jars that bind one port, in one process. */
class SharedClassPathTest {
    private static final String SMALL = "int demo(void);\n#define DEMO_LIMIT 1";
    private static final String LARGE =
            SMALL + "\ntypedef struct { long x[6]; } demo_box;\nint demo_size(demo_box *box);";

    @TempDir
    Path folder;

    private BindingsBench bench;

    private Path jar(String name, String version, String header, String body) throws IOException {
        return jar(name, version, header, body, build -> {});
    }

    private Path jar(String name, String version, String header, String body, Consumer<TestBuild> settings)
            throws IOException {
        bench = new BindingsBench(folder.resolve(name));
        settings.accept(bench.build());
        DemoLibrary.in(
                        folder.resolve(name + " prefix"),
                        "demo",
                        version,
                        header,
                        "int demo_own(void) { return " + version
                                + "; } int demo(void) { return demo_own(); } int demo_size(void *box) { return 48; }")
                .addTo(bench, "\"redistributable\": true, \"runtime\": {\"global\": true}");
        return bench.classesWith(name, body);
    }

    private String failure(String program, Path... jars) {
        Commands.Result result = Fixtures.commands().run(Command.of(bench.java(List.of(jars), program)));
        assertThat(result.exitCode()).as(result.out()).isOne();
        return result.err();
    }

    private List<String> output(String program, Path... jars) {
        return bench.run(Command.of(bench.java(List.of(jars), program)));
    }

    @Test
    void theFirstServesTheSecondOnlyIfItHasAllOfIt() throws IOException {
        Path small = jar("Small", "1", SMALL, "say(demo());");
        Path large = jar("Large", "1", LARGE, "say(new demo_box().sizeof());");

        assertThat(output("Small", large, small)).containsExactly("1");
        assertThat(output("Large", large, small)).containsExactly("48");
        assertThat(failure("Large", small, large))
                .contains("two jars have different bindings", "first: " + small, "second: " + large)
                .contains(
                        "the first lacks these, or has them with other types: demo_size, demo_box.sizeof",
                        "packagePrefix",
                        "or put " + large + " first");
    }

    @Test
    void anotherVersionOrConstantIsAClash() throws IOException {
        Path one = jar("One", "1", SMALL, "say(demo());");
        Path two = jar("Two", "2", SMALL, "say(demo());");
        Path other = jar("Other", "1", SMALL.replace("LIMIT 1", "LIMIT 2"), "say(demo());");

        assertThat(failure("Two", one, two)).contains("the first is for version 1 and the second for 2");
        assertThat(failure("Other", one, other)).contains("these constants differ: DEMO_LIMIT");
        assertThat(failure(
                        "Ba",
                        jar("Ab", "1", SMALL + "\nstruct demo_pair { int a, b; };", ""),
                        jar("Ba", "1", SMALL + "\nstruct demo_pair { int b, a; };", "demo();")))
                .contains("these sizes and offsets differ: demo_pair.a, demo_pair.b");
    }

    @Test
    void aShadedJarNeverGivesOneBuildsNumbersToAnothersClass() throws IOException {
        Path shaded = jar("Small", "1", SMALL, "");
        Path large = jar("Large", "1", LARGE, "say(new demo_box().sizeof());");
        for (Path file : Trees.files(large)) {
            Path merged = shaded.resolve(large.relativize(file));
            if (!Files.exists(merged)) {
                Files.copy(file, merged);
            }
        }

        assertThat(failure("Large", shaded))
                .contains("two jars have different bindings", "Demo$demo_box is only in the second");
    }

    @Test
    void classesRefuseTheNativeFilesOfAnotherBuild() throws IOException {
        Path classes = jar("Small", "1", SMALL, "say(demo());");
        Path natives = jar("Large", "1", LARGE, "");
        Trees.delete(classes.resolve("META-INF"));

        assertThat(failure("Small", classes, natives))
                .contains("first: " + classes, "second: " + natives, "the native files from the second");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPrefixKeepsItsOwnVersionInTheSameProcess(boolean portable) throws IOException {
        ShipPolicy shipping = new ShipPolicy(List.of(), List.of(), portable);
        String body =
                "say(demo() + \" \" + NativePorts.version(\"demo\").get()); if (a.length > 0) Class.forName(a[0]).getMethod(\"main\", String[].class).invoke(null, (Object) new String[0]);";
        Path app = jar("App", "1", SMALL, body, build -> build.shipping = shipping);
        Path library = jar("Library", "2", LARGE, body, build -> {
            build.shipping = shipping;
            build.java = new JavaSettings(JavaNames.parse("com.example.natives"), List.of(), false);
        });

        assertThat(bench.run(Command.of(bench.java(List.of(app, library), "App", "Library"))))
                .containsExactly("1 1", "2 2");
        assertThat(bench.run(Command.of(bench.java(List.of(library, app), "Library", "App"))))
                .containsExactly("2 2", "1 1");
    }

    @Test
    void anApplicationIsDeployedAgainAndAgainAndItsOldLoadersAreCollected() throws IOException {
        bench = new BindingsBench(folder);
        DemoLibrary.in(
                        folder.resolve("prefix"),
                        "demo",
                        "1",
                        "typedef struct { int n; } demo_box;\ntypedef int (*demo_cb)(int);\nint demo(demo_cb f, demo_box *box);",
                        """
                #include <pthread.h>
                static int (*callback)(int), result;
                static void *run(void *box) { result = callback(*(int *) box); return 0; }
                int demo(int (*f)(int), void *box) { pthread_t t; callback = f; pthread_create(&t, 0, run, box); pthread_join(t, 0); return result; }
                """)
                .addTo(bench);
        Path app = Files.move(bench.classes("Deployed"), folder.resolve("app"));
        Path server = Files.createDirectory(folder.resolve("server"));
        Files.copy(app.resolve("Deployed$Server.class"), server.resolve("Deployed$Server.class"));

        assertThat(bench.run(Command.of(bench.java(List.of(server), "Deployed$Server", app.toString(), "parent"))))
                .containsExactly("sum 272", "alive 0");
        assertThat(bench.run(Command.of(bench.java(List.of(server), "Deployed$Server", app.toString(), "own"))))
                .startsWith("sum 272");
    }
}
