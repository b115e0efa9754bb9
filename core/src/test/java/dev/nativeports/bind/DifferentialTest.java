package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.differential.Dialect;
import dev.nativeports.bind.differential.RandomClasses;
import dev.nativeports.bind.differential.RandomLibrary;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java sees every value of a random library as a C or C++ program does. it/README.md says how to run a larger one. */
class DifferentialTest {
    private static final int DECLARATIONS = Integer.getInteger("differential.declarations", 200);
    private static final long SEED = Long.getLong("differential.seed", 1);
    private static final Dialect CLANG = new Dialect(false, false, false);

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    @Test
    void withGcc() throws IOException {
        compare(
                new BindingsBench(folder).with("gcc", "g++"),
                SEED,
                new Dialect(false, true, Dialect.processorHasAvx()));
    }

    @Test
    @NotQuick("it needs Clang")
    void withClang() throws IOException {
        compare(new BindingsBench(folder).with("clang", "clang++"), SEED + 1, CLANG);
    }

    @Test
    @NotQuick("it fetches zig")
    void withZig() throws IOException {
        BindingsBench bench = new BindingsBench(folder);
        bench.build().cache = folder.resolve("cache");
        bench.build().toolchain = ToolchainChoice.ZIG;
        shared.lendTo(bench.build().cache);
        compare(bench, SEED + 2, CLANG);
    }

    @ParameterizedTest
    @CsvSource({"gcc, g++, 0", "clang, clang++, 1"})
    @NotQuick("it fetches libclang")
    void withClasses(String cc, String cxx, int offset) throws IOException {
        Matrix.fullOnlyIf(offset > 0);
        RandomClasses library = new RandomClasses(SEED + offset, DECLARATIONS / 25);
        BindingsBench bench = new BindingsBench(folder).with(cc, cxx);
        bench.cppLibrary("demo", template("cpp/random.hpp.txt", "declarations", library.declarations()), """
                #include "demo.hpp"
                #include <utility>
                static std::string logged;
                std::string demo::taken() { return std::exchange(logged, ""); }
                void demo::detail::append(const std::string &text) { logged += text; }
                """, "");
        Trees.write(folder.resolve("main.cpp"), """
                #include <cstdio>
                #include "demo.hpp"
                using namespace demo;
                template <class T> void say(const T &value) { std::puts((taken() + "-> " + detail::show(value)).c_str()); }
                """ + library.stepsInCpp());
        bench.runOnce(bench.cxx(folder, "main.cpp", "-o", "main"));
        Path classes = bench.classes("Differential", template("cpp/Random.java.txt", "steps", library.stepsInJava()));

        List<String> inCpp = bench.runOnce(Command.of(folder.resolve("main").toString()));
        List<String> inJava = bench.runOnce(Command.of(bench.java(List.of(classes), "Differential")));

        assertThat(bench.bind().get("demo").skipped()).isEmpty();
        assertThat(inJava)
                .as("with seed %d", SEED + offset)
                .hasSizeGreaterThan(DECLARATIONS / 5)
                .containsExactlyElementsOf(inCpp);
    }

    private static String template(String name, String key, String value) throws IOException {
        return Files.readString(BindingsBench.resource(name)).replace("{{" + key + "}}", value);
    }

    private void compare(BindingsBench bench, long seed, Dialect dialect) throws IOException {
        RandomLibrary library = new RandomLibrary(seed, DECLARATIONS, dialect);
        Path prefix = folder.resolve("prefix");
        Path lib = prefix.resolve("lib");
        Trees.write(prefix.resolve("include/demo.h"), library.header());
        Trees.write(lib.resolve("demo.c"), library.source());
        Trees.write(lib.resolve("main.c"), library.programInC("main"));
        Trees.write(lib.resolve("versions"), RandomLibrary.VERSIONS);
        Command cc = Command.of(bench.build()
                        .wiring()
                        .parts()
                        .toolchains()
                        .require(Triplet.host(), "test")
                        .cc())
                .and(List.of("-w", "-I../include"))
                .in(lib)
                .within(Duration.ofMinutes(20));
        bench.run(cc.and(List.of(
                "-O1",
                "-fPIC",
                "-shared",
                "demo.c",
                "-o",
                "libdemo.so",
                "-Wl,-soname,libdemo.so",
                "-Wl,--version-script=versions")));
        bench.run(cc.and(List.of(
                "-O0", "-fno-sanitize=all", "main.c", "-o", "main", "-L.", "-ldemo", "-pthread", "-Wl,-rpath," + lib)));
        // The rules give every function a method in the Api class too, which must compile.
        String rules = "{\"errors\": [{\"functions\": [\"*\"], \"fails\": \"nonzero\"}]}";
        bench.add(bench.define("demo", "demo.h", "demo", dialect.equals(CLANG) ? rules : "{}"), prefix);
        Path classes = bench.classes("Differential", library.programInJava());

        List<String> inC = bench.run(Command.of(lib.resolve("main").toString()));
        List<String> inJava = bench.run(Command.of(bench.java(List.of(classes), "Differential")));

        assertThat(bench.bind().get("demo").skipped())
                .map(Bindings.Skipped::name)
                .containsExactlyElementsOf(library.unbound());
        assertThat(library.differences(inC, inJava))
                .as("the steps that differ with seed %d", seed)
                .isEmpty();
    }
}
