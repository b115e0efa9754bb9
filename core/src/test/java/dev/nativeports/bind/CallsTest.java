package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.process.Command;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A call is right or it throws. */
class CallsTest {
    private static final String OUTSIDE = "IndexOutOfBounds ";

    private static final List<String> TOUR = List.of(
            "twins: -2147483648 80000000 80000002 a0000000 ffffffff 5 90000000",
            "constants: 80000000 80000002 a0000000 80000000 80000000 80000000 180000001",
            "other numbers: fffffffffffffffe ffffffffffffffff ffffffff88ca6c00 ffffffff80000000 ffffffff80000000 ffffffff80000000",
            "either: 0xFFFFFFFF or -1: pass CALLS_ALL_L for the first, or -1L for the second",
            "either: 0xFFFFFFFF or -1: pass CALLS_ALL_L for the first, or -1L for the second",
            "either: 0x80000001 or -2147483647: pass 0x80000001L, or the constants that end in _L, for the first, or -2147483647L for the second",
            "either: 0x88CA6C00 or -2000000000: pass 0x88CA6C00L, or the constants that end in _L, for the first, or -2000000000L for the second",
            "unsigned members: 80000000 80000002 80000000",
            "kept alive: true",
            "bounds: abcd bcd 4 3 2 3 true",
            "beyond: " + OUTSIDE.repeat(8) + "75",
            "flexible: 2 9 IndexOutOfBounds",
            "walking: 5 4 " + OUTSIDE.repeat(4) + "6 6 IllegalState",
            "casts: 7 4 8 8 9 9 5 6 5",
            "closing a member: 0 0",
            "closed: [IllegalState]",
            "NULL: -1 -1 -1",
            "one buffer: [2, 4, 6] 8 1 1 true 2",
            "buffers: 2 2 [0, 1, 2, 0] 1.5 1 1 2 2",
            "refused: IllegalArgument IllegalArgument IllegalArgument IllegalArgument",
            "into a copy: two four six 6",
            "UTF-8: 5 true true true true true 2 true true true",
            "printed: 1 -2147483648 2147483648 c 0.5  3 A % a1",
            "misprinted: [refused]",
            "scanned: 1 42 IllegalArgument",
            "errno: 2 [0, 5] 0 7 7 0",
            "lambdas: 8 IllegalState 5 true 80000000",
            "owned: 4 0",
            "destroyed: 1 IllegalState",
            "destructor calls: 3 2 1 0 IllegalState IllegalState",
            "as compiled before: 6",
            "beside a large library: 0 1");

    @TempDir
    Path folder;

    @Test
    void theTourGivesTheSameWithAndWithoutALocale() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header = Files.readString(BindingsBench.resource("calls/calls.h"));
        bench.library(
                "calls",
                header,
                header + Files.readString(BindingsBench.resource("calls/calls.c")),
                Files.readString(BindingsBench.resource("calls/bindings.json")));
        List<String> command = bench.command("CallsTour");
        command.add(1, "-Xmx48m");

        for (String locale : List.of("C", "C.UTF-8")) {
            assertThat(bench.run(Command.of(command).env("LC_ALL", locale)))
                    .as(locale)
                    .containsExactlyElementsOf(TOUR);
        }
        Bindings bindings = bench.bind().get("calls");
        assertThat(bindings.skipped())
                .containsExactly(new Bindings.Skipped(
                        "owned() of calls_gone", "the headers have no struct or handle of that name"));
        assertThat(bindings.sources().resolve("nativeports/calls/Calls.java"))
                .content()
                .containsSubsequence(
                        "The top bit.", "Use {@link #CALLS_TOP_L}", "int CALLS_TOP =", "long CALLS_TOP_L =")
                .doesNotContain("CALLS_NEGATIVE_L", "CALLS_LOW_L");
    }

    @Test
    void aDependencysConstantsAndErrorCodesCountToo() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library(
                "base",
                "#define BASE_TOP 0x80000001u\nvoid base(void);",
                "#include <errno.h>\nvoid base(void) { errno = 3; }",
                "{}");
        bench.library(
                "demo", "unsigned long demo(unsigned long flags);", "long demo(long flags) { return flags; }", "{}");
        Path classes = bench.classesWith("Both", """
                say(demo(nativeports.base.Base.BASE_TOP));
                for (int i = 0; i < 2; i++) {
                    nativeports.base.Base.base();
                    say(nativeports.Errno.get());
                    demo(0);
                    say(nativeports.Errno.get());
                }""");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Both"))))
                .containsExactly("2147483649", "3", "0", "3", "0");
    }

    /** There are more threads than the runtime has seats for, and all are inside a call at once. */
    @Test
    void argumentsStayApartAmongManyThreadsAndInsideCallbacks() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header = """
                typedef void (*demo_step)(void);
                typedef struct demo_handle demo_handle;
                int demo(const char *text, int *sum, demo_step step);
                void demo_open(demo_handle **handle, long address, demo_step step);
                """;
        bench.library("demo", header, header + """
                #include <stdlib.h>
                int demo(const char *text, int *sum, demo_step step) {
                    if (step) step();
                    return *sum += atoi(text);
                }
                void demo_open(demo_handle **handle, long address, demo_step step) {
                    *handle = (demo_handle *) address;
                    if (step) step();
                }""", "{}");
        Path classes = bench.classesWith("Crowd", """
                int count = 600;
                var everyone = new java.util.concurrent.Phaser(count);
                var right = new java.util.concurrent.atomic.AtomicInteger();
                demo_step step = demo_step.of(() -> {
                    demo("-7", new int[20000], null);
                    demo_open(new demo_handle(), 7, null);
                    everyone.arriveAndAwaitAdvance();
                });
                for (int generation = 0; generation < 2; generation++) {
                    Thread[] threads = new Thread[count];
                    for (int i = 0; i < count; i++) {
                        int own = i;
                        threads[i] = new Thread(() -> {
                            int[] sum = {own};
                            demo_handle handle = new demo_handle();
                            demo_open(handle, own, step);
                            int result = demo("" + own, sum, step);
                            if (result == 2 * own && sum[0] == result && handle.address() == own) right.incrementAndGet();
                        });
                        threads[i].start();
                    }
                    for (Thread thread : threads) thread.join();
                }
                say(right);""");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Crowd")))).containsExactly("1200");
    }

    @Test
    @NotQuick("it binds and runs a library of its own")
    void aVoidHandleGetsAClassAndADestructorGetsNullForFurtherStructs() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library("demo", """
                typedef void EASY;
                typedef struct box box;
                struct pool;
                EASY *easy_open(void);
                void easy_close(EASY *easy);
                box *box_open(void);
                void box_end(box *it, const struct pool *from);
                int freed(void);""", """
                static int count;
                void *easy_open(void) { return &count; }
                void easy_close(void *easy) { count += easy == &count; }
                void *box_open(void) { return &count; }
                void box_end(void *it, void *from) { count += it == &count && !from ? 10 : 0; }
                int freed(void) { return count; }""", """
                {"returns": {"easy_open": "struct EASY *"}, "destructors": {"struct EASY": "easy_close", "box": "box_end"}}""");

        Path classes = bench.classesWith("Owner", """
                try (EASY easy = easy_open().owned(); box it = box_open().owned()) { say(freed()); }
                try (EASY easy = easy_open().owned()) { easy_close(easy); }
                say(freed());""");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Owner")))).containsExactly("0", "12");
    }
}
