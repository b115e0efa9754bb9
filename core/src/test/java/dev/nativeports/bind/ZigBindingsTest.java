package dev.nativeports.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.SymbolVersion;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.Fixtures;
import dev.nativeports.testing.Matrix;
import dev.nativeports.testing.NotQuick;
import dev.nativeports.testing.SharedZig;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.Toolchain;
import dev.nativeports.toolchain.ToolchainChoice;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativeports.Errno;
import nativeports.runtime.internal.ErrnoTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bindings that zig compiles, for every target. */
@NotQuick("fetches zig, which builds its run-time libraries for each target")
class ZigBindingsTest {
    private static final String HEADER = """
            #ifdef NDEBUG
            #error the library was not compiled so
            #endif
            #include <stdio.h>
            int answer(void);
            int each(int (*visit)(int));
            """;
    private static final String SOURCE = "int answer(void) { return 42; } int each(int (*f)(int)) { return f(1); }";

    @RegisterExtension
    final SharedZig shared = new SharedZig();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Target.class)
    void theNativeFilesNeedOnlyTheCLibraryAndAreTheSameInAnyFolder(Target target) throws IOException {
        Map<String, Path> files = nativeFiles(bench("one place", target.triplet()));
        Map<String, Path> again = nativeFiles(bench("another's $place", target.triplet()));

        assertThat(files).hasSize(3);
        assertThat(files.keySet())
                .anyMatch(name -> name.contains("javacpp/" + target.triplet().jarPlatform() + "/"));
        for (Map.Entry<String, Path> each : files.entrySet()) {
            Path file = each.getValue();
            Binary binary = Binaries.read(file);
            assertThat(binary.architecture()).isEqualTo(target.triplet().architecture());
            assertThat(binary.needed())
                    .as(each.getKey())
                    .noneMatch(name -> name.matches("(?i).*(c[+][+]|gcc|unwind).*"));
            assertThat(Binaries.exportedSymbols(file))
                    .as(each.getKey())
                    .isNotEmpty()
                    .allMatch(name -> name.matches("Java_.*|JNI_On(Load|Unload)|_+(dso_handle|mh_dylib_header)"));
            binary.neededVersions().values().stream()
                    .flatMap(versions -> versions.stream())
                    .forEach(version -> assertThat(SymbolVersion.parse(version).orElseThrow())
                            .matches(found -> !found.isAbove(
                                    SymbolVersion.parse("GLIBC_2.17").orElseThrow())));
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                    .as(each.getKey())
                    .doesNotContain(folder.toString(), "nativeports-tests");
            assertThat(file).hasSameBinaryContentAs(again.get(each.getKey()));
        }
    }

    @ParameterizedTest
    @EnumSource(Target.class)
    void errnoHasTheNumbersOfEachPlatformsHeaders(Target target) throws IOException {
        Triplet triplet = target.triplet();
        BindingsBench bench = emptyBench("errno", triplet);
        List<String> names =
                Stream.of(Errno.class.getFields()).map(Field::getName).toList();
        ErrnoTable table = new ErrnoTable(triplet.isWindows() ? "Windows 11" : triplet.isMac() ? "Mac OS X" : "Linux");
        Files.writeString(
                folder.resolve("a.c"),
                names.stream()
                        .map(name -> table.number(name) == Integer.MIN_VALUE
                                ? "#ifdef %1$s\n#error %1$s exists\n#endif\n".formatted(name)
                                : "#if %1$s != %2$s\n#error %1$s differs\n#endif\n".formatted(name, table.number(name)))
                        .collect(Collectors.joining("", "#include <errno.h>\n", "int checked;\n")));
        Toolchain zig = bench.build().wiring().parts().toolchains().require(triplet, "test");

        assertThat(names).hasSizeGreaterThan(130);
        assertThat(bench.run(Command.of(new CommandLines(zig, triplet, List.of(), List.of()).preprocess("a.c"))
                        .in(folder)))
                .contains("int checked;");
    }

    @Test
    void theyRunHere() throws IOException {
        assertThat(bench("here", Triplet.host()).run("DemoAnswer")).containsExactly("42");
    }

    @Test
    void theSystemsHeadersDoNotReplaceZigs() throws IOException {
        BindingsBench bench = bench("system", Triplet.host());
        Toolchain zig = bench.build().wiring().parts().toolchains().require(Triplet.host(), "test");
        Files.writeString(folder.resolve("a.c"), "#include <stdio.h>\n#include <zlib.h>\n");
        CommandLines lines = new CommandLines(zig, Triplet.host(), List.of(Path.of("/usr/include")), List.of());

        assertThat(bench.run(Command.of(lines.preprocess("a.c")).in(folder)))
                .contains("#define __GLIBC_MINOR__ 17")
                .anyMatch(line -> line.contains("/usr/include/zlib.h"))
                .noneMatch(line -> line.contains("/usr/include/stdio.h"));
        bench.run(Command.of(lines.checkSyntax(Path.of("a.c"), false)).in(folder));
    }

    @ParameterizedTest
    @EnumSource(names = {"ARM64_LINUX", "X64_WINDOWS", "X64_OSX", "ARM64_OSX"})
    void condasPackagesAreFoundAndLinked(Target target) throws IOException {
        Matrix.fullOnlyIf(target != Target.X64_WINDOWS);
        BindingsBench bench = emptyBench("conda", target.triplet());
        for (String port : List.of("zlib", "zstd", "sqlite3")) {
            assertThat(bench.install(Path.of("../ports", port).toAbsolutePath().normalize())
                            .library()
                            .version())
                    .isNotNull();
        }

        assertThat(bench.bind().values()).hasSize(3).allMatch(bindings -> bindings.functions() > 60);
    }

    @Test
    void theSystemsCopyIsNotForMusl() throws IOException {
        BindingsBench bench = new BindingsBench(folder, Target.X64_LINUX_MUSL.triplet());
        LibraryNeed need =
                Fixtures.need(Path.of("../ports/zlib").toAbsolutePath().normalize(), bench.build().triplet);

        assertThat(bench.build()
                        .wiring()
                        .parts()
                        .prober()
                        .survey(need, Map.of())
                        .candidates())
                .allMatch(candidate -> candidate.usable().isEmpty())
                .anyMatch(candidate -> candidate.rejection().text().contains("is for glibc"));
    }

    /** A bench with zig and a cache of its own. */
    private BindingsBench emptyBench(String name, Triplet triplet) throws IOException {
        Path top = folder.resolve(name);
        BindingsBench bench = new BindingsBench(top, triplet);
        bench.build().cache = top.resolve("cache");
        bench.build().toolchain = ToolchainChoice.ZIG;
        shared.lendTo(bench.build().cache);
        return bench;
    }

    /** The same with a library that zig made. */
    private BindingsBench bench(String name, Triplet triplet) throws IOException {
        BindingsBench bench = emptyBench(name, triplet);
        Path prefix = bench.folder().resolve("prefix");
        Trees.write(prefix.resolve("include/demo.h"), HEADER);
        Path lib = prefix.resolve("lib");
        Trees.write(lib.resolve("demo.c"), SOURCE);
        Toolchain zig = bench.build().wiring().parts().toolchains().require(triplet, "test");
        String file = CommandLines.libraryFileName(triplet, "demo");
        Command make = Command.of(zig.cc()).and(List.of("-O1", "-shared", "demo.c", "-o", file));
        bench.run(make.and(List.of(
                        triplet.isLinux()
                                ? "-Wl,-soname," + file
                                : triplet.isMac() ? "-Wl,-install_name,@rpath/" + file : "-Wl,-Brepro"))
                .in(lib)
                .within(Duration.ofMinutes(10)));
        bench.add(bench.define("demo", "demo.h", "demo", "{\"unwinding\": [\"each\"]}"), prefix);
        return bench;
    }

    /** The port's JNI library, JavaCPP's and the loader's. */
    private static Map<String, Path> nativeFiles(BindingsBench bench) throws IOException {
        Path classes = bench.classes();
        Map<String, Path> files = new TreeMap<>();
        for (Path file : Trees.files(classes)) {
            if (file.toString().matches(".*(jni|nativeports_linker)[^/]*[.](so|dll|dylib)")) {
                files.put(Trees.relative(classes, file), file);
            }
        }
        return files;
    }
}
