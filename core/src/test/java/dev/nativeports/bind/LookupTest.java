package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Command;
import dev.nativeports.testing.NativeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each function is looked up in its own library when it is first called. */
class LookupTest {
    private static final String HEADER = """
            int demo_old(void);
            int demo_new(void);
            int demo_sum(int count, ...);
            extern int demo_level;
            static inline int demo_twice_old(void) { return 2 * demo_old(); }
            static inline int demo_twice_new(void) { return 2 * demo_new(); }
            """;
    private static final String OLD = "int demo_old(void) { return 1; }";
    private static final String NEW =
            OLD + "int demo_new(void) { return 2; } int demo_sum(int n, ...) { return n; } int demo_level = 7;";
    private static final String TRY_EACH = """
            for (java.util.function.IntSupplier call : new java.util.function.IntSupplier[] {
                () -> demo_old(), () -> demo_twice_old(), () -> demo_new(), () -> demo_twice_new(), () -> demo_sum(5), () -> demo_level()
            }) try { say(call.getAsInt()); } catch (UnsatisfiedLinkError e) { say(e.getMessage().replaceAll(" in /.*?[.] ", ": ")); }
            """;

    @TempDir
    Path folder;

    private BindingsBench bench;

    @BeforeEach
    void prepare() {
        bench = new BindingsBench(folder);
    }

    private Command program(String body) throws IOException {
        return Command.of(bench.java(List.of(bench.classesWith("Main", body)), "Main"));
    }

    @Test
    void anOlderCopyServesWhatItHasAndACompleteOneIsPreferred() throws IOException {
        DemoLibrary built = DemoLibrary.in(folder.resolve("built"), "demo", "2.0", HEADER, NEW);
        built.addTo(bench);
        Command program = program(TRY_EACH);
        assertThat(bench.run(program)).containsExactly("1", "2", "2", "4", "5", "7");

        built.compile(OLD);
        String fix = ": Install version 2.0 or later, which the bindings were made for.";
        assertThat(bench.run(program))
                .containsExactly(
                        "1",
                        "2",
                        "demo has no demo_new" + fix,
                        "demo has no demo_new" + fix,
                        "demo has no demo_sum" + fix,
                        "demo has no demo_level" + fix);

        DemoLibrary complete =
                DemoLibrary.in(folder.resolve("complete"), "demo", "2.0", HEADER, NEW.replace("return 2", "return 3"));
        assertThat(bench.run(program.env(
                        "LD_LIBRARY_PATH", complete.file().getParent().toString())))
                .containsExactly("1", "2", "3", "6", "5", "7");
    }

    @Test
    void aFileWithNoneOfTheFunctionsIsNoCopy() throws IOException {
        DemoLibrary built = DemoLibrary.in(folder.resolve("built"), "demo", "2.0", HEADER, NEW);
        built.addTo(bench);
        Command program = program("say(NativePorts.whyUnavailable(\"demo\").orElse(\"available\"));");
        built.compile("int other(void) { return 0; }");

        assertThat(String.join("\n", bench.run(program)))
                .contains("demo is not available", "it lacks demo_level, demo_old, demo_new");
    }

    @Test
    void aSymbolKeepsTheVersionThatTheBuildSaw() throws IOException {
        Path first = Files.writeString(folder.resolve("first.map"), "V1 { global: demo_old; };");
        Path second = Files.writeString(
                folder.resolve("second.map"), "V1 { global: demo_old; }; V2 { global: demo_old; } V1;");
        DemoLibrary built =
                DemoLibrary.in(folder.resolve("built"), "demo", "1.0", HEADER, OLD, "-Wl,--version-script=" + first);
        built.addTo(bench);
        Command program = program("say(demo_old()); say(demo_twice_old());");
        built.compile("""
                int one(void) { return 1; }
                int two(void) { return 100; }
                __asm__(".symver one, demo_old@V1");
                __asm__(".symver two, demo_old@@V2");
                """, "-Wl,--version-script=" + second);

        assertThat(bench.run(program)).containsExactly("1", "2");
    }

    @Test
    void aPreloadedWrapperWinsAndANamesakeInTheProcessDoesNot() throws IOException {
        DemoLibrary.in(folder.resolve("built"), "demo", "2.0", HEADER, NEW).addTo(bench);
        Path other = NativeFiles.HOST.shared(
                folder.resolve("libother.so"), "libother.so", "int demo_old(void) { return 50; }");
        String calls = "say(demo_old()); say(demo_twice_old()); say(demo_new());";

        assertThat(bench.run(program(calls).env("LD_PRELOAD", other.toString())))
                .containsExactly("50", "100", "2");
        assertThat(bench.run(program("new Pointer(); Loader.loadGlobal(\"" + other + "\");" + calls)))
                .containsExactly("1", "2", "2");
    }

    @Test
    void aFunctionWhoseAddressIsTakenKeepsIt() throws IOException {
        DemoLibrary.in(
                        folder.resolve("built"),
                        "demo",
                        "1.0",
                        """
                int demo_default(void);
                int demo_is_default(int (*f)(void));
                static inline int demo_check(void) { return demo_is_default(demo_default) + 10 * demo_default(); }
                """,
                        "int demo_default(void) { return 4; } int demo_is_default(int (*f)(void)) { return f == demo_default; }")
                .addTo(bench);

        assertThat(bench.run(program("say(demo_check());"))).containsExactly("41");
    }
}
