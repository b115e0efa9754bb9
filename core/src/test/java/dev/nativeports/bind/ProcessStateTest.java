package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.testing.FakeFallback;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a library can do to the JVM's process, and the JVM to a library, besides taking each other's symbols. */
@NotQuick("it compiles bindings and starts JVMs")
class ProcessStateTest {
    private static final String HEADER = """
            typedef void (*demo_cb)(void);
            int demo_tenths(const char *number);
            const char *demo_print(double value);
            void demo_work(demo_cb f), demo_on_stack(int kilobytes, demo_cb f), demo_call(demo_cb f);
            """;
    private static final String SOURCE = """
            #include <pthread.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <unistd.h>
            typedef void (*demo_cb)(void);
            __attribute__((constructor)) static void likeFastMath(void) { __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0xE040); }
            int demo_tenths(const char *number) { return 10 * strtod(number, 0); }
            const char *demo_print(double value) { static char text[20]; sprintf(text, "%.1f", value); return text; }
            int __cxa_atexit(void (*)(void), void *, void *);
            static volatile int stop;
            static pthread_t worker;
            static void *work(void *f) { while (!stop) { ((demo_cb) f)(); usleep(100); } return 0; }
            static void finish(void) { usleep(20000); stop = 1; pthread_join(worker, 0); puts("joined"); }
            void demo_work(demo_cb f) { pthread_create(&worker, 0, work, f); __cxa_atexit(finish, 0, 0); }
            static void *once(void *f) { ((demo_cb) f)(); return 0; }
            void demo_on_stack(int kilobytes, demo_cb f) {
                pthread_attr_t size; pthread_t thread;
                pthread_attr_init(&size); pthread_attr_setstacksize(&size, kilobytes << 10);
                pthread_create(&thread, &size, once, f); pthread_join(thread, 0);
            }
            void demo_call(demo_cb f) { f(); }
            """;

    @TempDir
    static Path folder;

    private static BindingsBench bench;
    private static int programs;

    @BeforeAll
    static void bind() throws IOException {
        bench = new BindingsBench(folder);
        DemoLibrary.in(folder.resolve("demo"), "demo", "1", HEADER, SOURCE, "-Wl,-z,execstack")
                .addTo(bench);
    }

    @Test
    void loadingKeepsTheStackGuardsAndTheArithmetic() throws IOException {
        assertThat(said(program("""
                class Deep { static int down(int n) { return down(n + 1) + 1; } }
                double[] small = {Double.MIN_NORMAL, 1, 3};
                double third = small[1] / (small[2] * 10);
                nativeports.NativePorts.isAvailable("demo");
                say(small[0] / 4 > 0 && small[1] / (small[2] * 10) == third);
                try { Deep.down(0); } catch (StackOverflowError e) { say("survived"); }"""))).contains("true", "survived");
    }

    @Test
    void numbersAreAsInCWhateverTheLocale() throws IOException {
        FakeFallback.run("localedef", "-i", "de_DE", "-f", "UTF-8", folder + "/de_DE.UTF-8");
        Command german = program(
                        "say(demo_tenths(\"1.5\") + \" \" + demo_print(2.5).getString() + \" \" + java.util.Locale.getDefault());")
                .env("LOCPATH", folder.toString())
                .env("LC_ALL", "de_DE.UTF-8");
        assertThat(said(german)).contains("15 2.5 de_DE");
    }

    @Test
    void theJvmEndsWhileALibraryJoinsAWorkerThatCallsBack() throws IOException {
        Command program = program("""
                var calls = new java.util.concurrent.Semaphore(0);
                demo_work(demo_cb.of(() -> { if (Boolean.getBoolean("within")) System.exit(6); calls.release(); while (Boolean.getBoolean("stuck")) java.util.concurrent.locks.LockSupport.park(); }));
                calls.acquire();
                if (Boolean.getBoolean("halt")) Runtime.getRuntime().halt(4);
                if (Boolean.getBoolean("stuck")) System.exit(5);
                Runtime.getRuntime().addShutdownHook(new Thread(() -> { calls.drainPermits(); calls.acquireUninterruptibly(20); say("hook"); }));""");

        assertThat(bench.run(program)).containsSubsequence("hook", "joined");
        Commands.Result halted = Fixtures.commands().run(program.env("JAVA_TOOL_OPTIONS", "-Dhalt=true"));
        assertThat(halted.exitCode() + halted.out()).startsWith("4").contains("joined");
        assertThat(Fixtures.commands()
                        .run(program.env("JAVA_TOOL_OPTIONS", "-Dstuck=true"))
                        .exitCode())
                .isEqualTo(5);
        assertThat(Fixtures.commands()
                        .run(program.env("JAVA_TOOL_OPTIONS", "-Dwithin=true").within(Duration.ofSeconds(30)))
                        .exitCode())
                .isEqualTo(6);
    }

    @Test
    void aCallbackOnASmallStackRunsOrIsReported() throws IOException {
        Command program = program(
                "demo_on_stack(Integer.getInteger(\"size\"), demo_cb.of(() -> say(\"called\"))); say(\"done\");");
        for (int kilobytes : List.of(16, 64, 96, 104, 128, 256)) {
            String output = said(program.env("JAVA_TOOL_OPTIONS", "-Dsize=" + kilobytes));
            assertThat(output)
                    .contains("done")
                    .containsPattern(
                            kilobytes == 256
                                    ? "called"
                                    : "called|StackOverflowError|did not run.* " + kilobytes + " KB");
        }
    }

    @Test
    void anEndlessRecursionThroughCEndsInOneError() throws IOException {
        assertThat(said(program("""
                Thread.setDefaultUncaughtExceptionHandler((thread, e) -> say("shown"));
                demo_cb[] again = {null};
                again[0] = demo_cb.of(() -> demo_call(again[0]));
                try { demo_call(again[0]); } catch (StackOverflowError e) { say("thrown"); }"""))).contains("thrown").doesNotContain("shown");
    }

    @Test
    void aCallbacksExceptionNeedsNoStackTrace() throws IOException {
        Command program = program("""
                Thread.setDefaultUncaughtExceptionHandler((thread, e) -> say("shown"));
                demo_cb failing = demo_cb.of(() -> { throw new IllegalStateException(); });
                Runnable call = () -> { try { demo_call(failing); } catch (IllegalStateException e) { say("thrown"); } };
                call.run();
                demo_on_stack(1024, failing);
                demo_on_stack(1024, demo_cb.of(call::run));""");
        assertThat(bench.run(program.env("JAVA_TOOL_OPTIONS", "-XX:-StackTraceInThrowable")))
                .filteredOn(line -> line.length() < 10)
                .containsExactly("shown", "thrown", "shown", "shown", "thrown");
    }

    @Test
    void aCleanerMayEmptyTheUnpackFolderAtAnyStep() throws IOException {
        Path unpacked = folder.resolve("cleaned");
        assertThat(said(program("""
                System.setProperty("org.bytedeco.javacpp.cachedir", "%1$s");
                ProcessBuilder cleaner = new ProcessBuilder("rm", "-r", "%1$s");
                nativeports.NativePorts.isAvailable("demo");
                say(cleaner.start().waitFor() + " " + demo_tenths("1"));
                say(cleaner.start().waitFor() + " " + demo_print(2).getString());""".formatted(unpacked)))).contains("0 10", "0 2.0");
    }

    @Test
    void aUsersLimitForJavaCppStays() throws IOException {
        Command program = program("demo_print(1); say(\"limited \" + (Pointer.maxPhysicalBytes() > 0));");
        assertThat(said(program)).contains("limited false");
        assertThat(said(program.env("JAVA_TOOL_OPTIONS", "-Dorg.bytedeco.javacpp.maxbytes=1G")))
                .contains("limited true");
    }

    @Test
    void eachPieceOfAdviceForStaticTlsWorks() throws IOException {
        Command program = program("say(\"got \" + demo_tenths(\"1\"));");
        Path large = DemoLibrary.in(
                        folder.resolve("large"),
                        "demo",
                        "1",
                        HEADER,
                        SOURCE
                                + "__thread char pool[300000] __attribute__((tls_model(\"initial-exec\"))); int use(void) { return ++pool[5]; }")
                .file();
        program =
                program.env("JAVA_TOOL_OPTIONS", "-XX:+AdjustStackSizeForTLS -Dnativeports.demo.libraryPath=" + large);
        String failure = Fixtures.commands().run(program).err();

        Matcher advice =
                Pattern.compile("(GLIBC_TUNABLES|LD_PRELOAD)=([^\\s,]+)").matcher(failure);
        for (int piece = 0; piece < 2; piece++) {
            assertThat(advice.find()).as(failure).isTrue();
            assertThat(said(program.env(advice.group(1), advice.group(2)))).contains("got 10");
        }
    }

    private static Command program(String body) throws IOException {
        String name = "Program" + programs++;
        return Command.of(bench.java(List.of(bench.classesWith(name, body)), name))
                .within(Duration.ofSeconds(60));
    }

    private static String said(Command command) {
        Commands.Result result = Fixtures.commands().check(command, "run the program");
        return result.out() + result.err();
    }
}
