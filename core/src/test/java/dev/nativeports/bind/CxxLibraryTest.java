package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.process.Command;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.source.PrivateSonames;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A private copy of libstdc++ and its users, in a process where other code uses the machine's. */
@NotQuick("it compiles C++ and starts many JVMs")
class CxxLibraryTest {
    private static final String CXX = "libstdc++.so.6";

    private static final String OTHER = """
            #include <sstream>
            #include <jni.h>
            extern "C" JNIEXPORT jstring JNICALL Java_Main_other(JNIEnv *env, jclass) {
                std::ostringstream text;
                text << 1.5 << "/" << 42;
                return env->NewStringUTF(text.str().c_str());
            }
            """;

    private static final String DEMO = """
            #include <iostream>
            #include <mutex>
            #include <sstream>
            static std::ostringstream early;
            extern "C" int demo(void) {
                std::once_flag once;
                std::call_once(once, [] { early << 2.5; });
                std::cout << early.str() << std::endl;
                try { return std::stoi("x"); } catch (const std::invalid_argument &) { return 7; }
            }
            """;

    private static final String COUNTER = "inline int &counter() { static int value; return value; }\n";

    @TempDir
    Path folder;

    private BindingsBench bench(String name, boolean portable) {
        BindingsBench bench = new BindingsBench(folder.resolve(name));
        bench.build().shipping = new ShipPolicy(List.of(), List.of(), portable);
        return bench;
    }

    private Path cxx(Path library, String source, Object... options) throws IOException {
        Trees.write(folder.resolve("source.cpp"), source);
        Files.createDirectories(library.getParent());
        List<Object> command = new ArrayList<>(List.of("g++", "-shared", "-fPIC", "-o", library));
        command.addAll(List.of(
                "-Wl,--no-as-needed,-rpath,$ORIGIN,-soname," + library.getFileName(), folder.resolve("source.cpp")));
        command.addAll(List.of(options));
        NativeFiles.run(command.toArray());
        return library;
    }

    /** Adds the port demo, whose library is in the prefix. Unless the jar is portable, the prefix gets its own libstdc++. */
    private void addDemo(BindingsBench bench, Path prefix) throws IOException {
        Trees.write(prefix.resolve("include/demo.h"), "int demo(void);\n");
        if (!bench.build().shipping.portable()) {
            Files.copy(
                    Path.of(NativeFiles.run("g++", "-print-file-name=" + CXX).strip()), prefix.resolve("lib/" + CXX));
            PrivateSonames.rename(prefix, List.of(CXX), "demo");
        }
        bench.add(bench.define("demo", "demo.h", "demo", "{}"), prefix);
    }

    /** Runs the port's code before and after the other library's, with and without something preloaded. */
    private void assertBothWork(BindingsBench bench, String call, String... expected) throws IOException {
        Path include = Path.of(System.getProperty("java.home"), "include");
        Path other = cxx(folder.resolve("libother.so"), OTHER, "-I" + include, "-I" + include.resolve("linux"));
        Path classes = bench.classesWith("Main", """
                if (a.length > 1) { System.load(a[0]); say(other()); }
                %s
                System.load(a[0]); say(other());
                } static native String other(); static void end() {""".formatted(call));
        Command oursFirst = Command.of(bench.java(List.of(classes), "Main", other.toString()));
        List<String> lines = new ArrayList<>(List.of(expected));
        lines.add("1.5/42");
        for (String preloaded : List.of("", "libm.so.6")) {
            // Debian's JVM has the machine's libstdc++ in the global scope, and most others have none.
            for (CallPath jvm : List.of(CallPath.JNI, CallPath.FOREIGN)) {
                Command command = jvm.of(oursFirst.env("LD_PRELOAD", preloaded));
                assertThat(bench.runOnce(command)).isEqualTo(lines);
                assertThat(bench.runOnce(command.and(List.of("first"))))
                        .startsWith("1.5/42")
                        .endsWith(lines.toArray(String[]::new));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void streamsWorkOnBothSidesInEitherOrder(boolean portable) throws IOException {
        BindingsBench bench = bench("app", portable);
        Path prefix = folder.resolve("prefix");
        cxx(prefix.resolve("lib/libdemo.so"), DEMO);
        addDemo(bench, prefix);

        assertBothWork(bench, "say(demo());", "2.5", "7");
    }

    @ParameterizedTest
    @CsvSource({"zeromq,false", "zeromq,true", "nccl,false", "nccl,true"})
    void soDoTheyBesideCondasLibraries(String port, boolean portable) throws IOException {
        Matrix.fullOnlyIf(port.equals("nccl"));
        BindingsBench bench = new BindingsBench(folder);
        bench.build().shipping = new ShipPolicy(portable ? List.of("cuda", "nccl") : List.of(), List.of(), portable);
        Path ports = Path.of("../ports").toAbsolutePath().normalize();
        if (port.equals("nccl")) {
            bench.fallback(ports.resolve("cuda"));
        }
        InstalledPort installed = bench.fallback(ports.resolve(port));

        assertThat(installed.library().runtimeClosure())
                .anyMatch(needed ->
                        needed.soname().startsWith("libstd") && !needed.soname().equals(CXX));
        assertBothWork(bench, "say(NativePorts.whyUnavailable(\"" + port + "\").orElse(\"loaded\"));", "loaded");
    }

    /** left and right are loaded one by one, and neither needs the other. */
    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void theLibrariesOfAPortStillShareAnInlineVariable(boolean portable, boolean siblings) throws IOException {
        BindingsBench bench = bench("app", portable);
        Path lib = folder.resolve("prefix/lib");
        Path left = cxx(lib.resolve("libleft.so"), COUNTER + "int left() { return ++counter(); }");
        Path right = cxx(
                lib.resolve("libright.so"), COUNTER + "int right() { return ++counter(); }", siblings ? "-lc" : left);
        cxx(
                lib.resolve("libdemo.so"),
                COUNTER + "int left(), right(); extern \"C\" int demo() { left(); right(); return ++counter(); }",
                left,
                right);
        addDemo(bench, lib.getParent());

        assertThat(bench.run(Command.of(bench.java(List.of(bench.classesWith("Main", "say(demo());")), "Main"))))
                .containsExactly("3");
    }

    @Test
    void aCarriedLibrarySharesNoVariableWithAnotherCopy() throws IOException {
        BindingsBench bench = bench("app", true);
        Path another = cxx(folder.resolve("libanother.so"), COUNTER + "static int set = counter() = 100;");
        Path demo = cxx(
                folder.resolve("prefix/lib/libdemo.so"), COUNTER + "extern \"C\" int demo() { return ++counter(); }");
        addDemo(bench, folder.resolve("prefix"));
        Path classes = bench.classesWith("Main", "System.load(a[0]); say(demo());");

        assertThat(Binaries.uniqueSymbols(demo)).containsExactly("_ZZ7countervE5value");
        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Main", another.toString()))))
                .containsExactly("1");
    }
}
