package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.api.PortException;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElfRelinkingTest {
    private static final String TOP = "libtop-with-a-name-far-longer-than-the-old-one.so.1";
    private static final String BASE = "libbase-1f2e.so.2";
    private static final String OLD_RUN_PATH = "/builder/cache/lib";

    @TempDir
    Path temp;

    @Test
    void theCopiesFindEachOtherUnderTheirNewNames() throws IOException {
        Path top = relink(original(NativeFiles.HOST));

        assertThat(Binaries.read(top)).satisfies(binary -> {
            assertThat(binary.soname()).isEqualTo(TOP);
            assertThat(binary.needed()).containsExactly(BASE, "libc.so.6");
            assertThat(binary.neededVersions()).containsEntry(BASE, List.of("BASE_2"));
            assertThat(binary.runPaths()).containsExactly("$ORIGIN", "$ORIGIN/../base");
        });
        assertThat(Binaries.exportedSymbols(top)).contains("lib");
        assertThat(text(top)).doesNotContain("/builder", "only_in_debug_information");
        assertThat(NativeFiles.run("readelf", "--all", "--wide", top))
                .contains(TOP)
                .doesNotContain("Warning", "Error");
        assertThat(NativeFiles.run(program(NativeFiles.HOST, top))).isEqualTo("42");
    }

    /** lld leaves no spare dynamic entries, and patchelf puts segments behind the debugging information. */
    @ParameterizedTest
    @ValueSource(strings = {"bfd", "lld", "patchelf"})
    @NotQuick("it needs lld, patchelf, LLVM's tools and musl")
    void glibcAndMuslLoadTheCopyOfEachLayout(String tool) throws IOException {
        Path library = original(NativeFiles.HOST, tool.equals("lld") ? "-fuse-ld=lld" : "-fuse-ld=bfd");
        if (tool.equals("patchelf")) {
            NativeFiles.run("patchelf", "--set-soname", "libtop" + "-longer".repeat(20), library);
        }
        Path top = relink(library);
        Path program = program(NativeFiles.HOST, top);

        assertThat(text(top)).doesNotContain("/builder", "only_in_debug_information");
        assertThat(NativeFiles.run("llvm-readelf", "--all", top)).contains(TOP).doesNotContain("warning", "error");
        assertThat(NativeFiles.run("readelf", "--all", top)).doesNotContain("Warning", "Error");
        assertThat(NativeFiles.run(program)).isEqualTo("42");
        assertThat(NativeFiles.run("/lib/ld-musl-x86_64.so.1", program)).isEqualTo("42");
    }

    /** The options decide which table is in the way of the program headers. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Wl,--build-id",
                "-Wl,--build-id=none",
                "-Wl,--build-id=none,--hash-style=sysv",
                "-Wl,-z,shstk",
                "-fuse-ld=lld -Wl,--build-id",
                "-fuse-ld=lld -Wl,--build-id=none",
                "-fuse-ld=gold -Wl,--build-id"
            })
    @NotQuick("it needs lld, gold and LLVM's tools")
    void theCopyCanBeStripped(String options) throws IOException {
        Path original = original(NativeFiles.HOST, options.split(" ", -1));
        String buildId = Binaries.read(original).buildId();
        Path top = relink(original);
        Path program = program(NativeFiles.HOST, top);
        byte[] whole = Files.readAllBytes(top);

        assertThat(Binaries.read(top).buildId()).isEqualTo(buildId);
        for (String tool : List.of("strip", "llvm-strip")) {
            assertThat(NativeFiles.run(tool, Files.write(top, whole))).isEmpty();
            assertThat(NativeFiles.run(program)).as(tool).isEqualTo("42");
        }
    }

    /** lld packs them and asks for no version of glibc. */
    @ParameterizedTest
    @ValueSource(strings = {"-Wl,-z,pack-relative-relocs", "-fuse-ld=lld -Wl,--pack-dyn-relocs=relr"})
    @NotQuick("it needs lld and binutils 2.38")
    void packedRelocationsNeedGlibc236(String options) throws IOException {
        Path library = NativeFiles.HOST.shared(
                temp.resolve("libp.so"),
                "libp.so",
                "int puts(const char *); static int n; int *at = &n; int f(void) { return puts(\"\"); }",
                (options + " -lc").split(" ", -1));

        assertThat(SymbolVersion.newest(Binaries.read(library).neededVersions().get("libc.so.6")))
                .containsExactly(Map.entry("GLIBC", new SymbolVersion("GLIBC", "2.36")));
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 65536})
    @NotQuick("it needs a cross compiler")
    void arm64LoadsTheCopyWithEitherSizeOfPage(int page) throws IOException {
        Path program = program(NativeFiles.ARM64, relink(original(NativeFiles.ARM64)));

        assertThat(NativeFiles.run("qemu-aarch64", "-p", page, "-L", "/usr/aarch64-linux-gnu", program))
                .isEqualTo("42");
    }

    @Test
    void aLibraryWithNoSonameAndNoSpareEntryGetsOne() throws IOException {
        Path library = temp.resolve("libplain.so");
        Path source = Files.writeString(temp.resolve("plain.c"), "int lib(void) { return 42; }");
        NativeFiles.run("gcc", "-shared", "-fPIC", "-Wl,--spare-dynamic-tags=0", "-o", library, source);
        Path copy = temp.resolve("out/top").resolve(TOP);

        Binaries.relink(library, copy, new Relinking(TOP, Map.of(), List.of("."), null));

        assertThat(Binaries.read(copy).soname()).isEqualTo(TOP);
        assertThat(NativeFiles.run(program(NativeFiles.HOST, copy))).isEqualTo("42");
    }

    @Test
    void theLengthOfAPrefixLeavesNoTrace() throws IOException {
        String placeholder = "/placeholder".repeat(8);
        String source = "const struct { char gap[(1 << 20) - 8200]; char text[40][500]; } paths = {{1}, {[0 ... 39] = "
                + "\"@/etc/ssl:@/share/x -I@/include,@/var/run\"}};";
        Path built = NativeFiles.HOST.shared(
                temp.resolve("libp.so"),
                "libp.so",
                source.replace("@", placeholder),
                "-Wl,-rpath," + placeholder + "/lib");
        List<Path> copies = new ArrayList<>();
        for (String prefix : List.of("/home/a/env", "/home/another/cache/of/a/builder")) {
            // conda writes the prefix over the placeholder, and pads the string to its old length.
            String installed = Pattern.compile(placeholder + "[^\0]*")
                    .matcher(text(built))
                    .replaceAll(found -> {
                        String moved = found.group().replace(placeholder, prefix);
                        return moved + "\0".repeat(found.group().length() - moved.length());
                    });
            Path library = Files.writeString(temp.resolve("installed.so"), installed, StandardCharsets.ISO_8859_1);
            Path copy = temp.resolve("copy" + copies.size());
            Binaries.relink(library, copy, new Relinking("libp-1.so", Map.of(), List.of(), Path.of(prefix)));
            copies.add(copy);
        }

        assertThat(copies.get(0)).hasSameBinaryContentAs(copies.get(1));
        assertThat(text(copies.get(0)).contains("/home/")).isFalse();
        assertThat(Binaries.strings(copies.get(0), "/etc/ssl"))
                .containsExactly("/etc/ssl:/usr/share/x -I/usr/include,/var/run");
        assertThat(Binaries.read(copies.get(0)).runPaths()).isEmpty();
    }

    @Test
    void anExportHasItsDefaultVersion() throws IOException {
        Path library = original(NativeFiles.HOST);

        assertThat(Binaries.symbolVersions(temp.resolve("libbase.so.2"))).isEqualTo(Map.of("base", "BASE_2"));
        assertThat(Binaries.symbolVersions(library)).isEmpty();
        assertThat(Binaries.symbolVersions(temp.resolve("versions"))).isEmpty();
    }

    @Test
    void aProgramIsRefused() {
        assertThatThrownBy(() -> Binaries.relink(
                        Path.of("/bin/sh"), temp.resolve("sh"), new Relinking("sh", Map.of(), List.of(), null)))
                .isInstanceOf(PortException.class)
                .hasMessageContaining("not a shared library");
    }

    /** Its one function is named {@code lib}, which the linker stores as the end of the run path. */
    private Path original(NativeFiles tools, String... options) throws IOException {
        Path script = Files.writeString(temp.resolve("versions"), "BASE_1 { }; BASE_2 { } BASE_1;");
        Path base = tools.shared(temp.resolve("libbase.so.2"), "libbase.so.2", """
                __attribute__((symver("base@BASE_1"))) int old(void) { return 1; }
                __attribute__((symver("base@@BASE_2"))) int current(void) { return 40; }
                """, "-Wl,--version-script=" + script);
        List<String> all = new ArrayList<>(List.of("-g", base.toString(), "-lc", "-Wl,-rpath," + OLD_RUN_PATH));
        all.addAll(List.of(options));
        return tools.shared(temp.resolve("libtop.so.1"), "libtop.so.1", """
                int base(void);
                static volatile char zeros[100000];
                static volatile int two = 2;
                int lib(void) { int only_in_debug_information = zeros[9] + zeros[99999]++; return base() + two + only_in_debug_information; }
                """, all.toArray(String[]::new));
    }

    private Path relink(Path library) throws IOException {
        Path top = temp.resolve("out/top").resolve(TOP);
        Path base = temp.resolve("libbase.so.2");
        Binaries.relink(base, temp.resolve("out/base").resolve(BASE), new Relinking(BASE, Map.of(), List.of(), null));
        Binaries.relink(library, top, new Relinking(TOP, Map.of("libbase.so.2", BASE), List.of(".", "../base"), null));
        Files.delete(base);
        return top;
    }

    /** Prints what {@code lib} returns, if the loader also has sound program headers for each library. */
    private Path program(NativeFiles tools, Path top) throws IOException {
        return tools.program(temp.resolve("program"), """
                #define _GNU_SOURCE
                #include <dlfcn.h>
                #include <link.h>
                #include <stdio.h>
                static int unsound(struct dl_phdr_info *library, size_t size, void *data) {
                    for (int i = 0; i < library->dlpi_phnum; i++) if (library->dlpi_phdr[i].p_type == PT_LOAD) return 0;
                    return 1;
                }
                int main(void) {
                    void *library = dlopen(TOP, RTLD_NOW);
                    if (!library) return puts(dlerror()), 1;
                    printf("%d", ((int (*)(void)) dlsym(library, "lib"))());
                    return dl_iterate_phdr(unsound, 0);
                }
                """, "-DTOP=\"" + top + "\"");
    }

    private static String text(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
