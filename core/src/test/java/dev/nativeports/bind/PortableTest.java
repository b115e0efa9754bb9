package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.ship.ShipPolicy;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.NativeFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Portable jars, run after the libraries that they were built from are gone. */
class PortableTest {
    private static final String JAR_FOLDER =
            "META-INF/nativeports/%s/" + Triplet.host().jarPlatform();

    @TempDir
    Path folder;

    private BindingsBench bench(String name, String... bundle) {
        BindingsBench bench = new BindingsBench(folder.resolve(name));
        bench.build().shipping = new ShipPolicy(List.of(bundle), List.of(), true);
        return bench;
    }

    /** demo calls itself and helper, through names that the loader binds. */
    private DemoLibrary demo(String prefix, int value) throws IOException {
        DemoLibrary helper = DemoLibrary.in(
                folder.resolve(prefix),
                "helper",
                "1",
                "int helper(void);",
                "int helper(void) { return " + value + "; }");
        return DemoLibrary.in(
                folder.resolve(prefix),
                "demo",
                "1",
                """
                int demo(void);
                int demo_own(void);
                extern int demo_count;
                static inline int demo_counted(void) { return demo_count; }
                """,
                """
                #include <stdlib.h>
                #include <string.h>
                int helper(void);
                int demo_count = %1$d;
                int demo_own(void) { return %1$d; }
                int demo(void) { char *volatile text = strdup("x"); free(text); return 100 * demo_count + 10 * demo_own() + helper(); }
                """.formatted(value),
                helper.file().toString(),
                "-Wl,-rpath," + helper.file().getParent());
    }

    private static List<String> names(Path classes, String port) throws IOException {
        Path top = classes.resolve(JAR_FOLDER.formatted(port));
        return Trees.files(top).stream()
                .map(file -> Trees.relative(top, file).replaceAll("[.][0-9a-f]{8}[.]", ".HASH."))
                .toList();
    }

    @Test
    void theCarriedLibrariesAreUsedWhateverTheProcessHas() throws IOException {
        BindingsBench bench = bench("app");
        demo("built", 1).addTo(bench);
        DemoLibrary rival = demo("rival", 9);
        Path allocator = NativeFiles.HOST.shared(
                folder.resolve("liballocator.so"), "liballocator.so", """
                #include <stddef.h>
                void *__libc_malloc(size_t);
                void __libc_free(void *);
                char *strdup(const char *text) { size_t *block = __libc_malloc(4096); char *copy = (char *) (block + 4), *to = copy;
                    block[3] = 0x5ca1ab1e; while ((*to++ = *text++)) {} return copy; }
                void free(void *at) { size_t *block = at; __libc_free(at && block[-1] == 0x5ca1ab1e ? block - 4 : at); }
                """, "-lc", "-fno-builtin");
        Path classes = bench.classesWith(
                "Main",
                "new Pointer(); if (a.length > 0) Loader.loadGlobal(a[0]); say(demo() + \" \" + demo_counted());");
        Trees.delete(folder.resolve("built"));
        Command plain = Command.of(bench.java(List.of(classes), "Main"));
        Command withRival = plain.and(List.of(rival.file().toString()));

        assertThat(names(classes, "demo"))
                .containsExactlyInAnyOrder(
                        "layout",
                        "layout.index",
                        "port.properties",
                        "libraries.json",
                        "libdemo.HASH.so.1",
                        "libhelper.HASH.so.1",
                        "libjninativeports_demo.so",
                        "libnativeports_linker_" + ShippedRuntime.NAME + ".so",
                        "licenses/demo/LICENSE",
                        "licenses/helper/LICENSE");
        assertThat(bench.run(plain)).containsExactly("111 1");
        assertThat(bench.run(
                        plain.env("LD_LIBRARY_PATH", rival.file().getParent().toString())))
                .containsExactly("111 1");
        assertThat(bench.run(withRival)).containsExactly("111 1");
        assertThat(bench.run(plain.env("LD_PRELOAD", rival.file().toString()))).containsExactly("111 1");
        assertThat(bench.run(withRival.env("LD_PRELOAD", allocator.toString()))).containsExactly("111 1");
    }

    @Test
    void twoBuildsInOtherFoldersGiveTheSameFilesAndNameNeither() throws IOException {
        List<Path> jars = new ArrayList<>();
        for (String place : List.of("one", "another and longer")) {
            BindingsBench bench = bench(place);
            bench.build().cache = folder.resolve(place + " cache");
            DemoLibrary library = demo(place + " prefix", 1);
            Files.writeString(
                    library.prefix().resolve("include/demo.h"),
                    "static inline const char *demo_file(void) { return __FILE__; }\n",
                    StandardOpenOption.APPEND);
            library.compile("int demo_count; int demo(void) { return 1; }");
            library.addTo(bench);
            jars.add(bench.classes());
        }

        assertThat(Trees.files(jars.get(0)))
                .hasSameSizeAs(Trees.files(jars.get(1)))
                .allSatisfy(file -> {
                    assertThat(file)
                            .hasSameBinaryContentAs(
                                    jars.get(1).resolve(jars.get(0).relativize(file)));
                    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain(folder.toString());
                });
    }

    @Test
    void aPortTakesTheLibrariesThatAPortBelowItCarries() throws IOException {
        BindingsBench bench = bench("app");
        DemoLibrary low = DemoLibrary.in(
                folder.resolve("built"),
                "low",
                "1",
                "int low_next(void);",
                "static int n; int low_next(void) { return ++n; }");
        low.addTo(bench);
        DemoLibrary.in(
                        folder.resolve("built"),
                        "high",
                        "1",
                        "int high(void);",
                        "int low_next(void); int high(void) { return low_next(); }",
                        low.file().toString())
                .addTo(bench);
        Path classes =
                bench.classesWith("Main", "say(high() + \" \" + nativeports.low.Low.low_next() + \" \" + high());");
        Trees.delete(folder.resolve("built"));

        assertThat(names(classes, "high")).noneMatch(name -> name.startsWith("liblow"));
        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Main")))).containsExactly("1 2 3");
    }

    @Test
    void pluginsAndDataTravelAndDriversDoNot() throws IOException {
        Path prefix = folder.resolve("built");
        DemoLibrary driver =
                DemoLibrary.in(folder.resolve("machine"), "driver", "1", "", "int driver(void) { return 5; }");
        DemoLibrary extra = DemoLibrary.in(prefix, "extra", "1", "", "int extra(void) { return 30; }");
        DemoLibrary demo = DemoLibrary.in(
                prefix,
                "demo",
                "1",
                "int demo(void);",
                """
                #include <stdio.h>
                #include <stdlib.h>
                int driver(void), demo_plugins;
                int demo(void) { return demo_plugins + driver() + fgetc(fopen(getenv("DEMO_TABLE"), "r")) * 100; }
                """,
                driver.file().toString(),
                "-Wl,-rpath," + driver.file().getParent());
        NativeFiles.HOST.shared(
                prefix.resolve("lib/demo/a-plugin.so"),
                "a-plugin.so",
                "extern int demo_plugins; int extra(void); __attribute__((constructor)) static void join(void) { demo_plugins += extra(); }",
                demo.file().toString(),
                extra.file().toString());
        Trees.write(prefix.resolve("share/demo/deep/table #1"), "A");
        BindingsBench bench = bench("app");
        demo.addTo(bench, """
                "redistributable": true, "runtime": {"carry": {"plugins": ["demo/*-plugin.so"], "loadPlugins": true, "data": ["share/demo"],
                  "environment": {"DEMO_TABLE": "${folder}/share/demo/deep/table #1", "DEMO_ABSENT": "${folder}/share/demo/dee"},
                  "drivers": ["libdriver.so*"]}}""");
        Path classes = bench.classesWith(
                "Main",
                "say(NativePorts.isAvailable(\"demo\") ? demo() : NativePorts.whyUnavailable(\"demo\").get());");
        Trees.delete(prefix);
        Command program = Command.of(bench.java(List.of(classes), "Main"));

        assertThat(names(classes, "demo"))
                .contains("demo/a-plugin.so", "libextra.HASH.so.1", "share/demo/deep/table #1")
                .noneMatch(name -> name.contains("driver"));
        assertThat(classes.resolve(JAR_FOLDER.formatted("demo")).resolve("port.properties"))
                .content()
                .contains("DEMO_TABLE")
                .doesNotContain("DEMO_ABSENT");
        assertThat(bench.run(
                        program.env("LD_LIBRARY_PATH", driver.file().getParent().toString())))
                .containsExactly("6535");
        assertThat(String.join("\n", bench.run(program))).contains("demo is not available", "libdriver.so.1");

        Path flat = Files.createDirectory(folder.resolve("flat"));
        for (Path file : Trees.children(classes.resolve(JAR_FOLDER.formatted("demo")))) {
            if (file.getFileName().toString().contains(".so")) {
                Files.move(file, flat.resolve(file.getFileName()));
            }
        }
        assertThat(bench.run(
                        program.env("LD_LIBRARY_PATH", driver.file().getParent().toString())
                                .env("JAVA_TOOL_OPTIONS", "-Dnativeports.libraryPath=" + flat)))
                .containsExactly("6535");
    }

    /** conda's libcblas.so.3 and libopenblas.so.0 are one file. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLibraryWithTwoNamesIsCarriedOnce(boolean portable) throws IOException {
        Path prefix = folder.resolve("built");
        String counter = "static int n; int next(void) { return ++n; }";
        DemoLibrary real = DemoLibrary.in(prefix, "real", "1", "", counter);
        DemoLibrary alias = DemoLibrary.in(prefix, "alias", "1", "", counter);
        DemoLibrary user = DemoLibrary.in(
                prefix,
                "user",
                "1",
                "",
                "int next(void); int user(void) { return next(); }",
                alias.file().toString());
        DemoLibrary demo = DemoLibrary.in(
                prefix,
                "demo",
                "1",
                "int demo(void);",
                "int next(void), user(void); int demo(void) { user(); return next(); }",
                real.file().toString(),
                user.file().toString());
        Files.delete(alias.file());
        Files.createSymbolicLink(alias.file(), real.file().getFileName());
        BindingsBench bench = bench("app");
        bench.build().shipping = new ShipPolicy(List.of("demo"), List.of(), portable);
        demo.addTo(bench);
        Path classes = bench.classesWith("Main", "say(demo());");
        Trees.delete(prefix);

        assertThat(names(classes, "demo"))
                .filteredOn(name -> name.matches("lib(real|alias).*"))
                .hasSize(1);
        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Main")))).containsExactly("2");
    }

    @Test
    void theMachinesCopyServesOnceAPackageHasTakenTheLibraryOut() throws IOException {
        BindingsBench bench = bench("app");
        DemoLibrary demo =
                DemoLibrary.in(folder.resolve("built"), "demo", "1", "int demo(void);", "int demo(void) { return 4; }");
        demo.addTo(bench);
        Path classes = bench.classesWith("Main", "say(demo());");
        for (Path file : Trees.files(classes)) {
            if (file.getFileName().toString().startsWith("libdemo.")) {
                Files.delete(file);
            }
        }

        assertThat(bench.run(Command.of(bench.java(List.of(classes), "Main"))
                        .env("LD_LIBRARY_PATH", demo.file().getParent().toString())))
                .containsExactly("4");
    }

    /** The JVM that builds may have loaded the machine's, which needs the machine's glibc. */
    @Test
    void theInstallsOwnGccLibraryIsCarried() throws IOException {
        Path prefix = folder.resolve("built");
        DemoLibrary gcc = DemoLibrary.in(prefix, "gcc_s", "1", "", "int only_in_this_copy(void) { return 6; }");
        BindingsBench bench = bench("app");
        DemoLibrary.in(
                        prefix,
                        "demo",
                        "1",
                        "int demo(void);",
                        "int demo(void) { return 6; }",
                        gcc.file().toString())
                .addTo(bench);

        assertThat(Trees.files(bench.classes()))
                .filteredOn(file -> file.getFileName().toString().startsWith("libgcc_s."))
                .singleElement()
                .satisfies(file -> assertThat(Binaries.exportedSymbols(file)).contains("only_in_this_copy"));
    }

    @Test
    void aLibraryThatMayNotBePassedOnNeedsBundle() throws IOException {
        DemoLibrary demo = demo("built", 1);
        BindingsBench refused = bench("refused");
        demo.addTo(refused, "\"redistributable\": false");
        BindingsBench allowed = bench("allowed", "demo");
        demo.addTo(allowed, "\"redistributable\": false");

        assertThatThrownBy(refused::classes).hasMessageContainingAll("may not be redistributed", "bundle=demo");
        assertThat(names(allowed.classes(), "demo")).contains("libdemo.HASH.so.1");
    }
}
