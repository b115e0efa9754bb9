package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How rules meet headers: what is refused, what is passed over, and what is shared with other ports. */
@NotQuick("it compiles bindings")
class ApiRulesTest {
    private static final String HEADER = """
            #include <stddef.h>
            typedef struct box box;
            typedef struct { int size; } shape;
            enum { FINE, BROKEN };
            int box_open(const char *name, box **out);
            box *box_find(int id);
            char *box_label(box *b, char *buffer, size_t size);
            size_t box_size(const shape *s);
            void box_close(box *b);
            const char *box_message(box *b);
            """;

    private static final String SOURCE = Stream.of("open", "find", "label", "size", "close", "message")
            .map(name -> "int box_" + name + "(void) { return 0; }\n")
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "errors": [{"type": "status_t", "fails": "nonzero"}] | the headers have no type status_t
            "errors": [{"type": "shape", "fails": "null"}] | gives no shape
            "errors": [{"functions": ["box_open"], "ok": ["FIEN"]}] | did you mean FINE?
            "errors": [{"functions": ["box_open"], "fails": "null"}] | has the type int, which cannot be null
            "errors": [{"functions": ["box_size"], "fails": "negative"}] | has the type size_t, which cannot be negative
            "errors": [{"functions": ["box_c*"], "fails": "nonzero"}] | has the type void
            "errors": [{"functions": ["box_open"], "fails": "box_close()"}] | does not test one value
            "errors": [{"functions": ["box_open"], "ok": [0], "message": "box_mesage"}] | did you mean box_message?
            "errors": [{"functions": ["box_size"], "ok": [0], "message": "box_message"}] | box_size has no box * for box_message
            "errors": [{"functions": ["box_open"], "ok": [0], "message": "box_find"}] | box_find gives box *, and not text
            "errors": [{"functions": ["box_size"], "ok": [0], "code": "s->sise"}] | has no member sise
            "errors": [{"functions": ["box_open"], "ok": [0], "message": "box_message("}] | cannot be understood
            "errors": [{"functions": ["box_open"], "ok": [0], "names": ["ERR_*"]}] | no enum or constant ERR_*
            "errors": [{"functions": ["box_open"], "fails": "sometimes"}] | negative, nonpositive
            "errors": [{"functions": ["box_find"], "fails": null}] | in quotes
            "outputs": {"box_open": ["otu"]} | did you mean out?
            "outputs": {"box_open": [3]} | box_open has no parameter 3
            "outputs": {"box_open": [0]} | counted from 1
            "outputs": {"box_open": ["name"]} | C cannot write through name of box_open
            "outputs": {"box_label": ["buffer"]} | is a buffer, whose size is unknown
            "outputs": {"box_close": [1]} | Java cannot allocate
            "owned": ["box_find"] | gives nothing that has a destructor
            "owned": ["box_open"] | gives no pointer
            "frees": {"box_label": "box_close"} | gives no text, struct or void * that box_close takes
            "frees": {"box_label": "box_open"} | box_label has no const char * for the function that frees
            "consumes": {"box_find": ["id"]} | is no pointer that a program passes
            "lengths": {"box_label": {"size": "buffer"}} | is no array
            "lengths": {"box_label": {"buffer": "b"}} | cannot be the length of buffer
            "texts": ["box_find"] | gives no pointer to bytes
            "numbers": ["shape"] | shape is no enum
            "handles": {"box": ["*"]} | box is no typedef of void *
            "tables": {"shape": "box_find(1)"} | no struct of function pointers
            "returns": {"box_find": "shape *"} | box_find does not give void *
            "outputs": {"box_label": ["buffer[WIDE]"]} | WIDE is no size
            "destructors": {"shape": "box_close"} | box_close cannot free a shape
            """)
    void aRuleThatContradictsTheHeadersIsAnErrorAtItsLine(String rule, String problem) {
        BindingsBench bench = new BindingsBench(folder);

        assertThatThrownBy(() -> {
                    bench.library("demo", HEADER, SOURCE, "{\n\n" + rule + "}");
                    bench.bind();
                })
                .isInstanceOf(PortException.class)
                .hasMessageContainingAll("portfile.json:5:", "bindings.", problem);
    }

    @Test
    void aFunctionThatTheLibraryLacksIsListedWithItsNearestName() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library("demo", HEADER, SOURCE, """
                {"destructors": {"box": "box_close"}, "owned": ["box_fnid"],
                 "errors": [{"functions": ["box_later"], "ok": ["OF_LATER_VERSIONS"], "message": "box_later_message"}]}""");

        Bindings bindings = bench.bind().get("demo");

        assertThat(bindings.destructors()).isEqualTo(Map.of("box", "box_close"));
        assertThat(bindings.skipped())
                .map(skipped -> skipped.name() + "; " + skipped.reason())
                .containsExactly(
                        "bindings.errors: box_later; no function of that name is bound; did you mean box_label?",
                        "bindings.owned: box_fnid; no function of that name is bound; did you mean box_find?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            typedef enum { DEMO_EBUSY = -2, DEMO_EIO = -1 } demo_errno_t; enum { OTHER_X }; | DEMO_EIO
            ~#define DEMO_OK 0~#define DEMO_NOT_FOUND -1~#define DEMO_NONE -1 | DEMO_NOT_FOUND
            ~#define DEMO_DEPTH_UNKNOWN -1~#define DEMO_ERR_IO -1 | DEMO_ERR_IO
            typedef enum { DEMO_SEARCH_ERROR = -1, DEMO_SEARCH_OK } demo_search_result_t; | -1
            enum base_status { BASE_FAILED = -1, BASE_SUCCESS }; enum { DEMO_X }; | -1
            """)
    void aNegativeCodeIsNamedOnlyByTheLibrarysOwnErrors(String constants, String name) throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library(
                "demo",
                "int demo_fail(void);" + constants.replace('~', '\n') + "\n",
                "int demo_fail(void) { return -1; }",
                "{\"errors\": [{\"functions\": [\"demo_*\"], \"fails\": \"negative\"}]}");

        assertThat(
                        run(
                                bench,
                                "try { nativeports.demo.DemoApi.demo_fail(); } catch (nativeports.NativeException e) { say(e.codeName()); }"))
                .containsExactly(name);
    }

    @Test
    void aPortUsesTheEnumsHandlesAndDestructorsOfItsDependency() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library(
                "base",
                """
                typedef enum { SLOW, FAST } speed;
                typedef void *wheel;
                typedef void *seat;
                wheel wheel_new(void);
                seat seat_new(void);
                void wheel_free(wheel w);
                int freed(void);
                typedef struct base_log base_log;
                typedef enum { BASE_OK, BASE_FLAT } base_status;
                const char *base_text(base_status status, base_log *log);
                """,
                "int n; void *wheel_new(void) { return &n; } void *seat_new(void) { return &n; } void wheel_free(void *w) { n++; } int freed(void) { return n; } char *base_text(void) { return \"no air\"; }",
                "{\"destructors\": {\"wheel\": \"wheel_free\"}, \"owned\": [\"wheel_new\"]}");
        bench.library(
                "car",
                "#include <base.h>\nspeed faster(speed s);\nint spare(wheel like, void **out);\nint fit(wheel w, wheel *out);\nbase_status pump(void);\n",
                "int pump(void) { return 1; } int faster(int s) { return s + 1; } int fit(void *w, void **out) { *out = w; return 0; } int spare(void *w, void **out) { return fit(w, out); }",
                """
                {"errors": [{"functions": ["fit", "spare"], "fails": "nonzero"}, {"type": "base_status", "ok": ["BASE_OK"], "message": "base_text(NULL)"}],
                 "outputs": {"*": ["out"]}, "owned": ["fit", "spare"],
                 "returns": {"spare": "wheel"}}""");

        assertThat(run(bench, """
                say(nativeports.car.CarApi.faster(nativeports.base.BaseApi.SLOW) == nativeports.base.BaseApi.FAST);
                nativeports.car.CarApi.fit(nativeports.base.Base.wheel_new()).close();
                nativeports.car.CarApi.spare(nativeports.base.Base.wheel_new()).close();
                say(nativeports.base.Base.freed());
                try { nativeports.car.CarApi.fit(nativeports.base.Base.seat_new()); } catch (IllegalArgumentException e) { say("refused"); }
                try { nativeports.car.CarApi.pump(); } catch (nativeports.NativeException e) { say(e.getMessage()); }
                """)).containsExactly("true", "2", "refused", "pump failed with BASE_FLAT (1): no air");
    }

    @Test
    void noNameOfCsHidesOneThatTheGeneratedCodeNeeds() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library("demo", """
                enum mode { mode, Results, Lengths, Ownership, DemoApi, Math, value, find, class };
                typedef enum { ONE, TWO } Demo;
                typedef enum { THREE } NativeException;
                typedef enum { FOUR } nativeexception;
                typedef enum { FIVE } java;
                typedef struct { int x; } pair_Result;
                enum mode next(enum mode mode, const char *Results, int java, const char *Demo);
                Demo pair(int *close, int *result, int *hashCode, int *class);
                int wait(const char *args, int code, ...);
                """, """
                int next(int m, const char *text, int n) { return m + n; }
                int pair(int *a, int *b, int *c, int *d) { *a = 1; *b = 2; *c = 3; *d = 4; return 1; }
                int wait(const char *text, int n) { return -n; }
                """, """
                {"errors": [{"functions": ["wait"], "fails": "negative"}], "outputs": {"pair": [1, 2, 3, 4]},
                 "lengths": {"next": {"2": 3, "4": 3}, "wait": {"1": 2}}}""");

        assertThat(run(bench, """
                say(nativeports.demo.DemoApi.next(nativeports.demo.DemoApi.Results, "ab", "cd"));
                say(nativeports.demo.DemoApi.pair());
                try { nativeports.demo.DemoApi._wait("abc"); } catch (nativeports.NativeException e) { say(e.code()); }
                """))
                .containsExactly(
                        "Ownership", "pair_Result_[result=TWO, _close=1, _result=2, _hashCode=3, _class=4]", "-3");
    }

    @Test
    void aLargeApiIsDividedAmongFiles() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        Function<String, String> lines = pattern -> IntStream.range(0, 1500)
                .mapToObj(i -> pattern.replace("@", String.valueOf(i)))
                .collect(Collectors.joining("\n", "", "\n"));
        String comment = "/** " + "A long comment. ".repeat(30) + "*/\n";
        bench.library(
                "demo",
                "typedef enum {\n" + lines.apply("KIND_@,") + "} kind;\nenum many {\n" + lines.apply("A@, B@,") + "};\n"
                        + lines.apply(comment + "int f@(const char *text, kind k, kind *out);"),
                lines.apply("int f@(char *text, int k, int *out) { *out = k + 1; return !text; }"),
                "{\"errors\": [{\"functions\": [\"f*\"], \"fails\": \"nonzero\"}], \"outputs\": {\"f*\": [3]}}");

        assertThat(
                        run(
                                bench,
                                "say(nativeports.demo.DemoApi.f1499(\"\", nativeports.demo.DemoApi.KIND_1498)); say(nativeports.demo.DemoEnums.many.name(nativeports.demo.DemoApi.B1499));"))
                .containsExactly("KIND_1499", "B1499");
        assertThat(Trees.files(bench.bind().get("demo").sources()))
                .anyMatch(file -> file.endsWith("DemoApi_2.java"))
                .allMatch(file -> file.toFile().length() < 2_500_000);
    }

    private static List<String> run(BindingsBench bench, String body) throws IOException {
        return bench.runOnce(Command.of(bench.java(List.of(bench.classesWith("Program", body)), "Program")));
    }
}
