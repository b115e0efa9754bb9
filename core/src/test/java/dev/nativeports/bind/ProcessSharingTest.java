package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library behaves in the JVM's process as it does in a C program's, and leaves the JVM working. */
class ProcessSharingTest {
    private static final String NULL_CHECKS = """
            String[] texts = {"a", null};
            for (int i = 0; i < 100_000; i++) try { texts[i % 1000 / 999].length(); } catch (NullPointerException e) {}
            say("survived");""";

    @TempDir
    Path folder;

    private BindingsBench bench;

    @BeforeEach
    void prepare() {
        bench = new BindingsBench(folder);
    }

    private DemoLibrary library(String name, String header, String source, String... options) throws IOException {
        return DemoLibrary.in(folder.resolve(name), name, "1", header, source, options);
    }

    private Command program(String body) throws IOException {
        return Command.of(bench.java(List.of(bench.classesWith("Program", body)), "Program"));
    }

    /** The launcher has loaded zlib's crc32, and the C library has a y1 and a timezone. */
    @Test
    void itsCallsReachItsOwnFunctionsAndItsDependencys() throws IOException {
        DemoLibrary below = library("below", "", "long adler32(void) { return 1000; }");
        Path prefix = library(
                        "demo",
                        "int demo(void), early(void);\nlong crc32(void);",
                        """
                long adler32(void), timezone = 100;
                long crc32(void) { return 7; }
                int y1(void) { return 20; }
                static int atStart;
                __attribute__((constructor)) static void start(void) { atStart = crc32(); }
                int early(void) { return atStart; }
                int demo(void) { return crc32() + y1() + timezone + adler32(); }
                """,
                        "-fno-builtin",
                        below.file().toString(),
                        "-Wl,-rpath," + below.file().getParent())
                .addTo(bench)
                .library()
                .prefix();
        Command program = program("say(demo() + \" \" + crc32()); say(early());");

        assertThat(bench.run(program)).containsExactly("1127 7", "7");

        Command lateOnly = program("say(demo());");
        Path wrapper = library("wrapper", "", "int y1(void) { return 30; }", "-fno-builtin")
                .file();
        new DemoLibrary(prefix, "demo")
                .compile(
                        """
                long adler32(void), timezone = 100;
                long crc32(void) { return 7; }
                int y1(void) { return 20; }
                int early(void) { return 0; }
                int demo(void) { return crc32() + y1() + timezone + adler32(); }
                """,
                        "-fno-builtin",
                        below.file().toString(),
                        "-Wl,-rpath," + below.file().getParent());
        assertThat(bench.run(lateOnly.env("LD_PRELOAD", wrapper.toString()))).containsExactly("1137");
        assertThat(bench.run(lateOnly.env("LD_PRELOAD", "")
                        .env("LD_LIBRARY_PATH", prefix.resolve("lib").toString())
                        .env("JAVA_TOOL_OPTIONS", "-Dnativeports.demo.libraryPath=system")))
                .containsExactly("1127");
    }

    @Test
    void aLibraryWithItsOwnAllocatorKeepsToTheProcesss() throws IOException {
        library("demo", "int demo(void);", """
                char *strdup(const char *);
                static int freed;
                void free(void *block) { freed++; }
                long crc32(void) { return 7; }
                int demo(void) { free(strdup("a")); return crc32() + freed; }
                """, "-fno-builtin").addTo(bench);

        assertThat(bench.run(program("say(demo());"))).containsExactly("7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pkg-config", "a port"})
    void anUnderlinkedLibrarySeesWhatAProgramWouldLink(String namedBy) throws IOException {
        DemoLibrary below =
                library("below", "int below(void);", "int below_count = 2;\nint below(void) { return 40; }");
        DemoLibrary demo = library("demo", "int demo(void);", """
                int below(void);
                extern int below_count;
                static int atStart;
                __attribute__((constructor)) static void start(void) { atStart = below(); }
                int demo(void) { return atStart + below_count; }
                """);
        if (namedBy.equals("a port")) {
            below.addTo(bench);
            demo.addTo(bench);
        } else {
            Path pc = demo.prefix().resolve("lib/pkgconfig/demo.pc");
            Files.writeString(
                    pc, Files.readString(pc).strip() + " -L" + below.file().getParent() + " -lbelow -lnowhere\n");
            assertThat(demo.addTo(bench).library().linkFlags())
                    .containsExactly("-L" + below.file().getParent(), "-lbelow");
        }

        assertThat(bench.run(program("say(demo());"))).containsExactly("42");
    }

    @Test
    void aFunctionThatNothingDefinesFailsOnlyTheCallThatNeedsIt() throws IOException {
        library(
                        "demo",
                        "int sound(void), broken(void);",
                        "int nowhere(void);\nint sound(void) { return 1; }\nint broken(void) { return nowhere(); }")
                .addTo(bench);

        List<String> lines = bench.run(
                program("try { broken(); } catch (UnsatisfiedLinkError e) { say(e.getMessage()); } say(sound());"));

        assertThat(lines).hasSize(2).endsWith("1");
        assertThat(lines.get(0)).contains("nowhere");
    }

    @Test
    void withNoSettingOnlyAHandlerThatCanPassFaultsOnIsInstalled() throws IOException {
        DemoLibrary demo = library("demo", "void take(void);\nint chain(void);\nint passed(void);", """
                #include <signal.h>
                #include <unistd.h>
                static void fatal(int number) { _exit(9); }
                void take(void) {
                    struct sigaction plain = {.sa_handler = fatal};
                    signal(SIGSEGV, signal(SIGSEGV, fatal));
                    __sysv_signal(SIGSEGV, fatal);
                    sigaction(SIGSEGV, &plain, 0);
                }
                static struct sigaction before;
                static volatile int count;
                static void pass(int number, siginfo_t *info, void *context) { count = 1; before.sa_sigaction(number, info, context); }
                int chain(void) {
                    struct sigaction own = {.sa_sigaction = pass, .sa_flags = SA_SIGINFO | SA_RESTART};
                    return sigaction(SIGSEGV, &own, &before);
                }
                int passed(void) { return count; }
                """);
        bench.add(bench.define("demo", "demo.h", "demo", "{}"), demo.prefix());

        Command program =
                program("take(); {" + NULL_CHECKS + "} chain(); {" + NULL_CHECKS + "} say(\"passed \" + passed());");

        // A checking JVM remarks on the second handler, between the program's words.
        assertThat(String.join("\n", bench.runOnce(program)))
                .startsWith("survived")
                .contains("passed 1");
    }

    @Test
    void aPortsVariableReachesItsLibraryAndNoProcessThatJavaStarts() throws IOException {
        DemoLibrary demo = library("demo", "const char *seen(void);", """
                #include <stdlib.h>
                const char *seen(void) { return getenv("DEMO_PORT"); }
                """);
        bench.add(bench.define("demo", "demo.h", "demo", "{}", """
                "redistributable": true, "runtime": {"environment": {"DEMO_PORT": "port"}}"""), demo.prefix());
        Command program = program("""
                say(seen().getString());
                Process child = new ProcessBuilder("sh", "-c", "printf %s ${DEMO_PORT-unset}/$DEMO_USER").start();
                say(new String(child.getInputStream().readAllBytes()));
                say(seen().getString());""");

        for (String mechanism : List.of("POSIX_SPAWN", "VFORK", "FORK")) {
            Command launched = program.env("DEMO_USER", "user")
                    .env("JAVA_TOOL_OPTIONS", "-Djdk.lang.Process.launchMechanism=" + mechanism);
            assertThat(bench.runOnce(launched)).as(mechanism).containsSubsequence("port", "unset/user", "port");
        }
    }

    @Test
    void theJvmKeepsItsSignalHandlersAndThePortsVariablesAreSetFirst() throws IOException {
        DemoLibrary demo = library("demo", "void demo_init(void);\nconst char *seen(int which);\nint kept(void);", """
                #include <signal.h>
                #include <stdlib.h>
                #include <unistd.h>
                static const char *values[3];
                static void fatal(int number) { _exit(9); }
                void demo_init(void) { signal(SIGSEGV, fatal); signal(SIGFPE, fatal); signal(SIGUSR1, fatal); }
                __attribute__((constructor)) static void start(void) {
                    demo_init();
                    values[0] = getenv("DEMO_PORT"), values[1] = getenv("DEMO_USER"), values[2] = getenv("DEMO_CONDA");
                }
                const char *seen(int which) { return values[which] ? values[which] : "unset"; }
                int kept(void) { return signal(SIGUSR1, fatal) == fatal; }
                """);
        bench.add(bench.define("demo", "demo.h", "demo", "{\"signalTakers\": [\"*_init\"]}", """
                "redistributable": true, "runtime": {"environment": {"DEMO_PORT": "a b", "DEMO_USER": "port"},
                  "environmentBySource": {"conda": {"DEMO_CONDA": "1"}}}"""), demo.prefix());

        Command program = program("for (int i = 0; i < 3; i++) say(seen(i).getString()); {" + NULL_CHECKS
                + "} demo_init(); {" + NULL_CHECKS + "} say(kept());");

        // A checking JVM may see the library's handlers before they are taken out again, and says so.
        assertThat(bench.run(program.env("DEMO_USER", "user")))
                .containsSubsequence("a b", "user", "unset", "survived", "survived", "1");
    }
}
