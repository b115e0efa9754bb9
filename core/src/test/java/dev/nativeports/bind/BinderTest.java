package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
    private static final String ANSWER = "int answer(void) { return 42; }";

    @TempDir
    Path folder;

    private BindingsBench bench;

    @BeforeEach
    void prepare() {
        bench = new BindingsBench(folder);
    }

    @Test
    void aDependingPortUsesItsDependencysClasses() throws IOException {
        bench.library("lower", """
                typedef struct lower_stream_s* lower_stream;
                typedef struct { int width; } lower_size;
                typedef int (*lower_step)(lower_stream stream);
                #define LOWER_LIMIT 3
                lower_stream lower_open(void);
                """, "void* lower_open(void) { return (void*)64; }", "{}");
        bench.library(
                "upper",
                "#include <lower.h>\nint upper_run(lower_stream stream, lower_step step, lower_size size);",
                "int upper_run(void* stream, int (*step)(void*), int width) { return step(stream) + width; }",
                "{}");

        assertThat(bench.run("SharedTypes")).containsExactly("42");
        assertThat(source("upper")).doesNotContain("static class", "LOWER_LIMIT", "lower_open");
    }

    @Test
    void aPortThatHasOnlyAStubLoadsAnywhereAndOpensItsLibraryAtTheFirstCall() throws IOException {
        Path prefix = folder.resolve("gadget");
        Trees.write(prefix.resolve("include/gadget.h"), "#define LIMIT 3\nint answer(void);");
        NativeFiles.HOST.shared(prefix.resolve("lib/stubs/libdriver.so"), "libdriver.so.1", "void answer(void) {}");
        NativeFiles.HOST.shared(folder.resolve("machine/libdriver.so.1"), "libdriver.so.1", ANSWER);
        Trees.write(folder.resolve("ports/gadget/portfile.json"), """
                {"formatVersion": 1, "probe": {"header": "gadget.h", "stubs": {"driver": "libdriver.so.1"}}, "bindings": {}}""");
        bench.add(folder.resolve("ports/gadget"), prefix);
        Path classes = bench.classesWith(
                "Ask",
                "say(NativePorts.isAvailable(\"gadget\")); try { say(answer()); } catch (UnsatisfiedLinkError e) { say(e.getMessage()); }");
        Command program = Command.of(bench.java(List.of(classes), "Ask"));

        assertThat(String.join("\n", bench.run(program)))
                .startsWith("true\nanswer of gadget is in libdriver.so.1, which this machine lacks");
        assertThat(bench.run(
                        program.env("LD_LIBRARY_PATH", folder.resolve("machine").toString())))
                .containsExactly("true", "42");
    }

    @Test
    void aMacroThatStartsTheLibraryAndThenGivesAValueIsBound() throws IOException {
        bench.library("lazy", """
                extern long long lazy_type_g;
                int lazy_open(void);
                int lazy_check(int version);
                #define LAZY_TYPE (lazy_open(), lazy_type_g)
                #define LAZY_FLAG (lazy_check(1), lazy_open(), 0x0002u)
                #define LAZY_LIST 1, 2
                """, """
                long long lazy_type_g = -1;
                int lazy_open(void) { lazy_type_g = 1LL << 40; return 0; }
                int lazy_check(int version) { return version; }
                """, "{}");
        Path classes = bench.classesWith("Use", "say(LAZY_FLAG); say(lazy_type_g()); say(LAZY_TYPE());");

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Use"))))
                .containsExactly("2", "-1", "1099511627776");
        assertThat(source("lazy")).doesNotContain("LAZY_LIST");
    }

    @Test
    void whatOnlyAStubExportsIsLookedUpAtItsFirstCall() throws IOException {
        Path prefix = folder.resolve("gadget");
        String pair = "struct gadget_pair { int a, b; };";
        String driver = pair + "int gadget_driver(struct gadget_pair p) { return p.a + p.b; }";
        Trees.write(prefix.resolve("include/gadget.h"), "int gadget_runtime(void);");
        Trees.write(prefix.resolve("include/driver.h"), pair + "int gadget_driver(struct gadget_pair p);");
        NativeFiles.HOST.shared(
                prefix.resolve("lib/libgadget.so"), "libgadget.so", "int gadget_runtime(void) { return 1; }");
        NativeFiles.HOST.shared(
                prefix.resolve("lib/stubs/libdriver.so"), "libdriver.so.1", "void gadget_driver(void) {}");
        NativeFiles.HOST.shared(folder.resolve("machine/libdriver.so.1"), "libdriver.so.1", driver);
        Trees.write(folder.resolve("ports/gadget/portfile.json"), """
                {"formatVersion": 1,
                 "probe": {"header": "gadget.h", "libraries": ["gadget"], "features": {"driver": {"stubs": {"driver": "libdriver.so.1"}}}},
                 "bindings": {"features": {"driver": {"headers": ["driver.h"]}}}}""");
        bench.add(folder.resolve("ports/gadget"), prefix, "driver");
        Command program = Command.of(bench.command("StubCalls"));

        assertThat(String.join("\n", bench.run(program)))
                .startsWith("1\ngadget_driver of gadget is in libdriver.so.1, which this machine lacks");
        assertThat(bench.run(
                        program.env("LD_LIBRARY_PATH", folder.resolve("machine").toString())))
                .containsExactly("1", "42");
    }

    @Test
    void theKeyFollowsTheHeadersContentAndNeedsNoCompiler() throws IOException {
        Path included = folder.resolve("prefix of demo/include/demo/value.h");
        Trees.write(included, "#define DEMO_VALUE 1\n");
        bench.library("demo", "#include <demo/value.h>\nint answer(void);", ANSWER, "{}");
        Bindings first = bench.bind().get("demo");

        BindingsBench elsewhere = new BindingsBench(folder.resolve("elsewhere"));
        Trees.write(folder.resolve("elsewhere/prefix of demo/include/demo/value.h"), "#define DEMO_VALUE 1\n");
        elsewhere.library("demo", "#include <demo/value.h>\nint answer(void);", ANSWER, "{}");
        assertThat(elsewhere.bind().get("demo")).isEqualTo(first);
        assertThat(elsewhere.build().log.lines()).noneMatch(line -> line.contains("running"));
        assertThat(elsewhere.build().machine.watched().keySet()).anyMatch(path -> path.endsWith("demo/value.h"));

        elsewhere.build().machine = new Machine(Map.of(), folder);
        Bindings withNoCompiler = elsewhere.bind().get("demo");
        assertThat(withNoCompiler.id()).isEqualTo(first.id());
        assertThat(withNoCompiler.jniLibrary()).exists();

        Trees.write(included, "#define DEMO_VALUE 2\n");
        assertThat(source("demo")).contains("DEMO_VALUE = 2;");
    }

    @Test
    void anotherLibrarysHeaderGivesOnlyTheTypesThatAreUsed() throws IOException {
        Path include = folder.resolve("prefix of demo/include");
        Trees.write(
                include.resolve("other.h"),
                "#define OTHER_LIMIT 1\nstruct other { int size; };\nstruct unused { int i; };\nint other(void);");
        Trees.write(include.resolve("config.h"), "#define CONFIGURED 1\n");
        // It also takes FILE and uint8_t for granted, as old headers do.
        bench.library(
                "demo",
                "#include <other.h>\n#include <config.h>\nuint8_t answer(struct other* o, FILE* f);",
                ANSWER,
                "{}");

        assertThat(source("demo"))
                .contains("CONFIGURED = 1", "class other ", "byte answer(Pointer o, Pointer f)")
                .doesNotContain("OTHER_LIMIT", "class unused");
        assertThat(bench.bind().get("demo").skipped()).isEmpty();
    }

    @Test
    void namesThatJavaOrTheGeneratedCodeUsesGetAnUnderscore() throws IOException {
        bench.library("demo", """
                typedef struct String { int final, close, wait; void* free; int (*address)(int); } String, Demo, *Pointer;
                enum { Jni, null, package };
                struct twice { int i; };
                typedef struct { int size, i; } twice;
                int answer(Pointer this, int Marshal, const char* args, ...);
                static inline int notify(void) { return 0; }
                #define size 3
                #define slot 4
                """, ANSWER, "{}");

        assertThat(source("demo"))
                .contains(
                        "class _String ",
                        "class Demo_ ",
                        "class _Pointer ",
                        "class twice_ ",
                        " _final()",
                        " _close()",
                        " _free()",
                        " size()")
                .contains(
                        "int _Jni =",
                        "int _null =",
                        "answer(_String _this, int _Marshal, String args, Object... args$)",
                        " _notify()");
    }

    @Test
    void anUndefinedSymbolThatNoCNamesFailsTheBuild() throws IOException {
        bench.library(
                "demo",
                "static inline int answer(void) { __asm__(\"call nowhere@PLT\"); return 0; }",
                "int other;",
                "{}");

        assertFails(ErrorKind.BINDINGS_FAILED, "could not link the bindings of demo", "nowhere", "bindings.skip");
    }

    @Test
    @NotQuick("it needs development packages")
    void anInlineFunctionMayCallWhatTheLibraryLinksTo() throws IOException {
        Path prefix = folder.resolve("prefix");
        Trees.write(
                prefix.resolve("include/demo.h"),
                "#include <zlib.h>\nstatic inline int answer(void) { return *zlibVersion(); }");
        NativeFiles.HOST.shared(prefix.resolve("lib/libdemo.so"), "libdemo.so", "int other;", "-lz");
        bench.add(bench.define("demo", "demo.h", "demo", "{}"), prefix);

        assertThat(Binaries.read(bench.bind().get("demo").jniLibrary()).needed())
                .contains("libz.so.1");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void anotherPlatformsClassesUseThisPlatformsLayout() throws IOException {
        assertThat(withArm64sClasses("2").out().lines())
                .containsExactly("8 42", "UnsupportedOperationException", "UnsupportedOperationException");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2.5", "\"two\""})
    @NotQuick("it needs a cross compiler")
    void anotherPlatformsClassesDoNotLoadIfAConstantDiffers(String value) throws IOException {
        Commands.Result result = withArm64sClasses(value);

        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .contains(
                        "UnsatisfiedLinkError: mixed is not available",
                        "built for linux-arm64",
                        "these constants differ: MIXED_FLAG\n",
                        "<targets>",
                        "put it first on the class path");
    }

    /** Runs a program whose classes are those for arm64, where MIXED_FLAG has this value and not 2. */
    private Commands.Result withArm64sClasses(String flag) throws IOException {
        String header = """
                #ifdef __aarch64__
                #define MIXED_FLAG %s
                struct mixed { char padding[40]; long differs; int shared; };
                int mixed_elsewhere(void);
                #else
                #define MIXED_FLAG 2
                struct mixed { int shared, differs; };
                #endif
                int mixed_read(const struct mixed* m, ...);
                """.formatted(flag);
        String source = header + """
                int mixed_elsewhere(void) { return 0; }
                int mixed_read(const struct mixed* m, ...) {
                    __builtin_va_list rest;
                    __builtin_va_start(rest, m);
                    return m->shared + (int)__builtin_va_arg(rest, double);
                }""";
        bench.library("mixed", header, source, "{}");
        BindingsBench arm64 = new BindingsBench(folder.resolve("arm64"), Triplet.parse("arm64-linux-dynamic"));
        Trees.write(folder.resolve("arm64/include/mixed.h"), header);
        NativeFiles.ARM64.shared(folder.resolve("arm64/lib/libmixed.so"), "libmixed.so", source);
        arm64.add(arm64.define("mixed", "mixed.h", "mixed", "{}"), folder.resolve("arm64"));

        return Fixtures.commands()
                .run(Command.of(
                        bench.java(List.of(arm64.classes("MixedPlatforms"), bench.classes()), "MixedPlatforms")));
    }

    @Test
    void aLibraryWithNoSonameLoadsAndLeavesNoPath() throws IOException {
        Path prefix = folder.resolve("prefix");
        Trees.write(prefix.resolve("include/demo.h"), "int answer(void);");
        Trees.write(prefix.resolve("lib/demo.c"), ANSWER);
        bench.run(Command.of("gcc", "-shared", "-fPIC", "-o", "libdemo.so", "demo.c")
                .in(prefix.resolve("lib")));
        bench.add(bench.define("demo", "demo.h", "demo", "{}"), prefix);

        assertThat(bench.run("DemoAnswer")).containsExactly("42");
        assertThat(Binaries.read(bench.bind().get("demo").jniLibrary()).needed())
                .noneMatch(name -> name.contains("demo"));
    }

    @Test
    void bindingNothingIsAnError() throws IOException {
        bench.library("demo", "int question(void);", ANSWER, "{}");

        assertFails(
                ErrorKind.BINDINGS_FAILED,
                "no function of demo could be bound",
                "question: the library does not export it");
    }

    @Test
    void aCxxHeaderNeedsAPreset() throws IOException {
        bench.library("demo", "namespace demo { class Answer {}; }", ANSWER, "{}");

        assertFails(
                ErrorKind.BINDINGS_FAILED,
                "could not compile the headers of demo as C",
                "namespace",
                "bindings.preset");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"headers": ["demo.h", "absent.h"]}        | BINDINGS_FAILED  | the header absent.h of demo is missing
            {"macros": ["int TWICE(integer n)"]}       | INVALID_MANIFEST | in the portfile's bindings.macros cannot be understood
            {"initializers": {"ZEROS": "no_such_t"}}   | INVALID_MANIFEST | in the portfile's bindings.initializers cannot be understood
            {"preset": "../Elsewhere.java"}            | BINDINGS_FAILED  | not a Java file in the port's folder
            """)
    void aWrongSpecIsExplained(String spec, ErrorKind kind, String message) throws IOException {
        bench.library("demo", "#define TWICE(n) (2 * n)\n#define ZEROS {0}\nint answer(void);", ANSWER, spec);

        assertFails(kind, message);
    }

    private void writePreset() throws IOException {
        Trees.write(folder.resolve("ports/counter/CounterPreset.java"), """
                package presets;

                import org.bytedeco.javacpp.annotation.*;
                import org.bytedeco.javacpp.tools.*;

                @Properties(target = "nativeports.counter.Counter", value = @Platform(include = "counter.h"))
                public class CounterPreset implements InfoMapper {
                    public void map(InfoMap infoMap) {}
                }
                """);
    }

    @Test
    void aPresetsClassWithThePortsNameIsExplained() throws IOException {
        writePreset();
        bench.library(
                "counter", "class Counter { public: int total; };", ANSWER, "{\"preset\": \"CounterPreset.java\"}");

        assertFails(ErrorKind.BINDINGS_FAILED, "has a class Counter", "pointerTypes(\"NativeCounter\")");
    }

    @Test
    void aPresetBindsCxx() throws IOException {
        writePreset();
        bench.library(
                "counter", """
                #include <string>
                extern "C" int sum(int a, int b);
                namespace counter {
                class Tally {
                  public:
                    Tally(int start) : total(start) {}
                    int add(int more) { return total = sum(total, more); }
                    std::string describe() const { return "total " + std::to_string(total); }
                  private:
                    int total;
                };
                }
                """, "int sum(int a, int b) { return a + b; }", "{\"preset\": \"CounterPreset.java\"}");

        assertThat(bench.run("PresetCounter")).containsExactly("42 total 42");
    }

    private String source(String port) throws IOException {
        return Files.readString(bench.bind()
                .get(port)
                .sources()
                .resolve(JavaNames.DEFAULT.className(port).replace('.', '/') + ".java"));
    }

    private void assertFails(ErrorKind kind, String... texts) {
        assertThatThrownBy(bench::bind)
                .isInstanceOfSatisfying(
                        PortException.class, e -> assertThat(e.kind()).isEqualTo(kind))
                .hasMessageContainingAll(texts);
    }

    @Test
    void theNativeFilesNeedNoCxxLibraryAndSurviveAFailedAllocation() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.library("demo", "int answer(void);", ANSWER, "{}");

        assertThat(bench.run("HugeArray")).containsExactly("no memory", "no memory", "null");
        assertThat(Trees.files(folder.resolve("classes")))
                .filteredOn(file -> file.toString().matches(".*/libjni[^/]*[.]so"))
                .hasSize(2)
                .allSatisfy(file -> {
                    assertThat(Binaries.read(file).needed()).noneMatch(RuntimeLibraries.GCC::has);
                    assertThat(Binaries.exportedSymbols(file))
                            .allMatch(name -> name.matches("Java_.*|JNI_On(Load|Unload)"));
                });
    }
}
