package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No header is too large or too odd for the rest of it to be bound. */
class AwkwardHeadersTest {
    @TempDir
    Path folder;

    private static String lines(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("@", String.valueOf(i)) + "\n")
                .collect(Collectors.joining());
    }

    private static List<String> run(BindingsBench bench, String body) throws IOException {
        return bench.run(Command.of(bench.java(List.of(bench.classesWith("Program", body)), "Program")));
    }

    @Test
    void aDeclarationThatCannotBeBoundLosesOnlyItself() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String deep = "(".repeat(120) + "%s" + ")".repeat(120);
        String header =
                """
                static int old(a, b) int a; char *b; { return a; }
                int one(void);
                static implicit(void) { return 0; }
                typedef struct { int before; int %s; int after; } box;
                typedef long %s;
                int two(box *b, number *n);
                int wide(%s int last);
                #define LONG_TEXT "%s"
                """.formatted(deep.formatted("odd"), deep.formatted("number"), "int, ".repeat(130), "x".repeat(70_000));
        String source = "int one(void) { return 1; }\nint two(int *b) { return b[2]; }\nvoid wide(void) {}\n";
        bench.library("demo", header, source, "{}");

        assertThat(run(bench, "say(one()); say(two(new box().after(2), null));"))
                .containsExactly("1", "2");
        assertThat(bench.bind().get("demo").skipped())
                .map(Bindings.Skipped::name)
                .containsExactlyInAnyOrder("old", "implicit", "the member odd", "number", "wide", "LONG_TEXT");
    }

    @Test
    @NotQuick("it binds a library of its own")
    void anotherLibrarysHeaderGivesTheConstantsThatAreTakenAndLosesOnlyWhatCannotLink() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header = """
#include <sys/wait.h>
#include <zlib.h>
int kind(const idtype_t *type);
static inline int twice(int n) { return 2 * n; }
static inline unsigned long checksum(void) { return crc32(0, 0, 0); }
static inline unsigned long indirect(void) { return checksum(); }
""";
        bench.library("demo", header, "int kind(const int *type) { return *type; }\n", "{}");

        assertThat(run(bench, "say(kind(new int[] {P_PGID})); say(twice(4));")).containsExactly("2", "8");
        assertThat(bench.bind().get("demo").skipped())
                .map(skipped -> skipped.name() + ": " + skipped.reason())
                .containsExactlyInAnyOrder(
                        "checksum: it uses crc32, which the library does not export",
                        "indirect: it uses crc32, which the library does not export");
    }

    @Test
    @NotQuick("it binds a library of its own")
    void aFunctionThatAHeaderDefinesForAllAndThatCannotLinkLosesOnlyItself() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header = """
                int one(void);
                int withheld(void);
                static int helper(int n) { return NEVER_DECLARED(n); }
                int through_helper(int n) { return helper(n); }
                int through_own(void) { return withheld(); }
                int exported_too(int n) { NEVER_DECLARED(n); return 0; }
                int twice(int n) { return 2 * n; }
                """;
        bench.library("demo", header, "int one(void) { return 1; }\nint exported_too(int n) { return n; }\n", "{}");

        assertThat(run(bench, "say(one()); say(twice(4)); say(exported_too(5));"))
                .containsExactly("1", "8", "5");
        assertThat(bench.bind().get("demo").skipped())
                .map(Bindings.Skipped::name)
                .containsExactlyInAnyOrder("withheld", "helper", "through_helper", "through_own");
    }

    @Test
    @NotQuick("it binds a library of its own")
    void aVariadicFunctionGivesALargeStruct() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String header = "typedef struct { long digits; double sum; long spare; } reply;\nreply fold(int count, ...);\n";
        bench.library("demo", header, "#include <stdarg.h>\n" + header + """
                reply fold(int count, ...) {
                    reply made = {0};
                    va_list rest;
                    va_start(rest, count);
                    while (count--) {
                        made.digits = made.digits * 10 + va_arg(rest, int);
                        made.sum += va_arg(rest, double);
                    }
                    return made;
                }
                """, "{}");
        String pairs =
                IntStream.rangeClosed(1, 9).mapToObj(i -> i + ", " + i + ".5").collect(Collectors.joining(", "));

        assertThat(run(bench, "reply made = fold(9, " + pairs + "); say(made.digits()); say(made.sum());"))
                .containsExactly("123456789", "49.5");
    }

    @Test
    @NotQuick("it compiles a struct with more members than a class can have")
    void aLongNameOrACrowdedStructLosesOnlyItself() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String type = "t".repeat(300);
        String endless = "n".repeat(70_000);
        String header = """
                typedef struct { int %2$s, kept; } %1$s;
                typedef int (*%1$s_visitor)(%1$s *box);
                %1$s *made(int %2$s);
                int %2$s_function(void);
                enum { %2$s_CONSTANT, SECOND };
                typedef struct {
                %3$s} crowd;
                """.formatted(type, endless, lines(13_000, "char m@[2];"));
        String source = "int *made(int n) { static int box[2]; box[1] = n; return box; }\nvoid " + endless
                + "_function(void) {}";
        bench.library("demo", header, source, "{}");

        Path classes = bench.classesWith(
                "Program", "say(made(SECOND).kept()); say(new crowd().m12000(1, (byte) 2).m12000(1));");
        assertThat(bench.runOnce(Command.of(bench.java(List.of(classes), "Program"))))
                .containsExactly("1", "2");
        assertThat(bench.bind().get("demo").skipped())
                .map(skipped ->
                        skipped.name().replace(endless, "N").replace(type, "T").replaceFirst("t{32}_\\w{8}", "SHORT"))
                .containsExactlyInAnyOrder(
                        "the name T",
                        "the name T_visitor",
                        "SHORT.N",
                        "N_function",
                        "N_CONSTANT",
                        "the members of crowd from m12799 on");
    }

    @Test
    void classesThatDifferOnlyInCaseKeepTheirNamesInFilesThatDoNot() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library("demo", """
                typedef struct { int x; } DemoPad;
                typedef struct { DemoPad first; long y; } Demopad;
                typedef Demopad DEMOPAD;
                typedef int (*demopad)(Demopad *pad);
                long demo(Demopad *pad);
                """, "long demo(long *pad) { return pad[1]; }", "{}");

        assertThat(
                        run(
                                bench,
                                "say(demo(new DEMOPAD().y(4))); say(Loader.offsetof(Demopad.class, \"y\")); say(demopad.of(pad -> 5).call(null));"))
                .containsExactly("4", "8", "5");
        assertThat(Trees.files(bench.classes()))
                .map(file -> file.toString().toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates();
    }

    @Test
    @NotQuick("it compiles several megabytes of Java")
    void aLargeLibraryIsDividedAmongFilesThatAnIdeIndexes() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        String comment = "/** " + "A long comment. ".repeat(40) + "*/\n";
        String header = "typedef struct thing *handle;\n"
                + lines(34_000, "#define NUMBER_@ (100000 + @)")
                + lines(3000, "#define HANDLE_@ ((handle) (@ + 1))")
                + lines(600, "typedef struct {\n" + lines(5, comment + "int m@;") + "} box@;")
                + "typedef struct {\n" + lines(9, comment + "int m@;")
                + "} largest;\ntypedef int (*visitor)(box0 *box);\n"
                + lines(1200, comment + "long function@(const char *text, handle h);");
        bench.library(
                "demo", header, lines(1200, "long function@(char *text, long h) { return *text + h + @; }"), "{}");
        Bindings bindings = bench.bind().get("demo");

        assertThat(run(bench, """
                say(NUMBER_33999 + " " + function1199("a", HANDLE_2999) + " " + new largest().m4(3).m0(1).m4() + " " + new box0().sizeof());
                say(box0.class.getDeclaringClass().getSimpleName() + " " + largest.class.getSuperclass().getDeclaringClass().getSimpleName());
                say(visitor.of(box -> box.m1()).call(new box0().m1(6)));""")).containsExactly("133999 4296 3 20", "Demo Demo_Members1", "6");
        assertThat(Trees.files(bindings.sources()))
                .hasSizeGreaterThan(5)
                .allMatch(file -> file.toFile().length() < 2_500_000);
    }
}
