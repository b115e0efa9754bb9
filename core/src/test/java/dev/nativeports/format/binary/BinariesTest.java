package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.util.ZstdVersion;
import dev.nativeports.api.PortException;
import dev.nativeports.platform.Triplet;
import dev.nativeports.testing.MachOFiles;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinariesTest {
    private static final String SOURCE = """
            #include <stdio.h>
            const char *banner = "Demo version 1.2.3+x";
            static int local(void) { return 1; }
            __attribute__((visibility("hidden"))) int hidden(void) { return local(); }
            int demo(void) { return fputs(banner, stderr) + hidden(); }
            """;

    @TempDir
    Path temp;

    @Test
    void aSharedLibraryStatesWhatTheLinkerWasTold() throws IOException {
        Binary binary = Binaries.read(elf());

        assertThat(binary.format()).isEqualTo(Binary.Format.ELF);
        assertThat(binary.architecture()).isEqualTo(Triplet.host().architecture());
        assertThat(binary.kind()).isEqualTo(Binary.Kind.SHARED);
        assertThat(binary.soname()).isEqualTo("libdemo.so.1");
        assertThat(binary.needed()).containsExactly("libc.so.6");
        assertThat(binary.runPaths()).containsExactly("$ORIGIN/../lib", "/opt/d");
        assertThat(binary.neededVersions()).containsOnlyKeys("libc.so.6");
        assertThat(binary.neededVersions().get("libc.so.6"))
                .isNotEmpty()
                .allMatch(version -> version.startsWith("GLIBC_2."));
        assertThat(binary.definedVersions()).containsExactly("DEMO_1");
        assertThat(binary.buildId()).isEqualTo("c0ffee01");
        assertThat(Binaries.exportedSymbols(elf()))
                .contains("demo", "banner")
                .doesNotContain("local", "hidden", "fputs");
    }

    /** The zstd-jni jar has one library from the real linker of each of these platforms. */
    @ParameterizedTest
    @CsvSource({
        "darwin/aarch64,MACH_O,arm64,/usr/lib/libSystem.B.dylib",
        "darwin/x86_64,MACH_O,x64,/usr/lib/libSystem.B.dylib",
        "win/amd64,PE,x64,KERNEL32.dll",
        "win/aarch64,PE,arm64,KERNEL32.dll",
        "win/x86,PE,x86,KERNEL32.dll",
        "linux/i386,ELF,x86,libc.so.6",
        "linux/arm,ELF,arm,libc.so.6",
        "linux/aarch64,ELF,arm64,libc.so.6",
        "linux/ppc64le,ELF,ppc64le,libc.so.6",
        "linux/riscv64,ELF,riscv64,libc.so.6",
        "linux/s390x,ELF,s390x,libc.so.6"
    })
    void realLibrariesOfOtherPlatformsAreReadAndRelinked(
            String folder, Binary.Format format, String architecture, String needed) throws IOException {
        String name = "libzstd-jni-" + ZstdVersion.VERSION
                + Map.of("darwin", ".dylib", "win", ".dll", "linux", ".so").get(folder.split("/", 2)[0]);
        Path file = temp.resolve(name);
        try (InputStream in =
                Objects.requireNonNull(ZstdVersion.class.getResourceAsStream("/" + folder + "/" + name))) {
            Files.copy(in, file);
        }

        assertThat(Binaries.read(file))
                .extracting(Binary::format, Binary::architecture, Binary::kind)
                .containsExactly(format, architecture, Binary.Kind.SHARED);
        assertThat(Binaries.read(file).needed()).contains(needed);
        assertThat(Binaries.exportedSymbols(file))
                .anyMatch(symbol -> symbol.contains("Java_com_github_luben_zstd_Zstd_compressBound"))
                .doesNotContain("malloc");
        assertThat(Binaries.strings(file, "Unknown frame")).containsExactly("Unknown frame descriptor");

        Path copy = temp.resolve("copy");
        Binaries.relink(file, copy, new Relinking("z", Map.of(needed.replaceAll(".*/", ""), "other"), List.of(), null));
        assertThat(Binaries.read(copy).needed()).doesNotContain(needed).anyMatch(library -> library.endsWith("other"));
        assertThat(Binaries.exportedSymbols(copy)).isEqualTo(Binaries.exportedSymbols(file));
    }

    @Test
    void aProgramIsNotASharedLibrary() {
        assertThat(Binaries.read(Path.of("/bin/sh")).kind()).isEqualTo(Binary.Kind.EXECUTABLE);
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void anArchiveHasTheArchitectureAndSymbolsOfItsMembers() throws IOException {
        Path archive = NativeFiles.ARM64.archive(temp.resolve("libdemo.a"), SOURCE, "-fPIC");

        assertThat(Binaries.read(archive))
                .extracting(Binary::kind, Binary::architecture)
                .containsExactly(Binary.Kind.ARCHIVE, "arm64");
        assertThat(Binaries.exportedSymbols(archive)).contains("demo").doesNotContain("local", "fputs");
        assertThat(Binaries.strings(archive, "Demo version ")).containsExactly("Demo version 1.2.3+x");
    }

    @ParameterizedTest
    @CsvSource({
        "x86_64,-fPIC,environ,false",
        "x86_64,-fPIE,environ,true",
        "x86_64,-fPIE,own,false",
        "x86_64,-fno-pic,environ,true",
        "aarch64,-fPIC,environ,false",
        "aarch64,-fno-pic,environ,true",
        "aarch64,-fno-pic,own,false"
    })
    @NotQuick("it needs a cross compiler")
    void positionIndependenceIsJudgedAsTheLinkerJudgesIt(String cpu, String option, String variable, boolean refused)
            throws IOException {
        NativeFiles tools = cpu.equals("aarch64") ? NativeFiles.ARM64 : NativeFiles.HOST;
        Path archive = tools.archive(
                temp.resolve("libdemo.a"),
                "extern char **environ; char **own; char **demo(void) { return " + variable + "; }",
                option);
        Process link = new ProcessBuilder(
                        cpu + "-linux-gnu-gcc",
                        "-shared",
                        "-o",
                        temp + "/out.so",
                        "-Wl,-Bsymbolic,-u,demo",
                        archive.toString())
                .start();

        assertThat(link.onExit().join().exitValue() != 0).isEqualTo(refused);
        assertThat(Binaries.whyNotPositionIndependent(archive)
                        .filter(why -> why.startsWith("a_member_with_a_long_name.o has R_"))
                        .isPresent())
                .isEqualTo(refused);
    }

    @Test
    void anArchiveThatUsesOnlyTheStandardStreamsOfTheCLibraryNeedsCopiesOfThem() throws IOException {
        Path forPrograms = NativeFiles.HOST.archive(temp.resolve("libpie.a"), SOURCE, "-fPIE");
        Path forLibraries = NativeFiles.HOST.archive(temp.resolve("libpic.a"), SOURCE, "-fPIC");

        assertThat(Binaries.whyNotPositionIndependent(forPrograms)).isEmpty();
        assertThat(Binaries.needsCopies(forPrograms)).isTrue();
        assertThat(Binaries.needsCopies(forLibraries)).isFalse();
    }

    @Test
    void ofAHugeFileOnlyTheConstantsAreSearched() throws IOException {
        Path file = elf();
        try (RandomAccessFile grown = new RandomAccessFile(file.toFile(), "rw")) {
            grown.seek(3L << 30);
            grown.write("Demo version 9.9.9\0".getBytes(StandardCharsets.UTF_8));
        }

        assertThat(Binaries.strings(file, "Demo version ")).containsExactly("Demo version 1.2.3+x");
    }

    @Test
    void aStringIsFoundAcrossTheEdgeOfARead() throws IOException {
        String source = "const struct { char gap[(1 << 20) - 5]; char text[20]; } far = {{1}, \"Demo version 4.5\"};";
        Path file = NativeFiles.HOST.shared(temp.resolve("libfar.so"), "libfar.so", source);

        assertThat(Binaries.strings(file, "Demo version ")).containsExactly("Demo version 4.5");
    }

    @Test
    @NotQuick("it needs a cross compiler")
    void aDllAndItsImportLibraryNameEachOther() throws IOException {
        windows();

        assertThat(Binaries.read(temp.resolve("demo-1.dll"))).satisfies(dll -> {
            assertThat(dll)
                    .extracting(Binary::format, Binary::architecture, Binary::kind, Binary::soname)
                    .containsExactly(Binary.Format.PE, "x64", Binary.Kind.SHARED, "demo-1.dll");
            assertThat(dll.needed()).contains("KERNEL32.dll");
        });
        assertThat(Binaries.exportedSymbols(temp.resolve("demo-1.dll"))).containsExactly("demo");
        for (String name : List.of("libdemo.dll.a", "demo.lib")) {
            assertThat(Binaries.read(temp.resolve(name)))
                    .extracting(Binary::architecture, Binary::kind, Binary::soname)
                    .containsExactly("x64", Binary.Kind.IMPORT_LIBRARY, "demo-1.dll");
        }
        assertThat(Binaries.exportedSymbols(temp.resolve("libdemo.dll.a"))).contains("demo");
        assertThat(Binaries.read(NativeFiles.MINGW.archive(temp.resolve("libdemo.a"), "int demo;"))
                        .kind())
                .isEqualTo(Binary.Kind.ARCHIVE);
    }

    @Test
    void aUniversalLibraryGivesTheSliceAskedFor() throws IOException {
        Path file = universal();

        assertThat(Binaries.read(file).architecture()).isEqualTo("x64");
        assertThat(Binaries.read(file, "arm64"))
                .isEqualTo(new Binary(
                        Binary.Format.MACH_O,
                        "arm64",
                        Binary.Kind.SHARED,
                        "@rpath/libdemo.1.dylib",
                        List.of("/usr/lib/libSystem.B.dylib"),
                        List.of("@loader_path/../lib"),
                        Map.of(),
                        List.of(),
                        "000102030405060708090a0b0c0d0e0f"));
        assertThat(Binaries.exportedSymbols(file)).containsExactly("demo");
    }

    @Test
    void whatIsNoBinaryIsRefusedWithTheReason() throws IOException {
        Path file = temp.resolve("libbad.so");
        Map.of(
                        "it is empty", new byte[0],
                        "it is not an ELF", "version https://git-lfs".getBytes(StandardCharsets.UTF_8),
                        "it is cut short", Arrays.copyOf(Files.readAllBytes(elf()), 5000))
                .forEach((reason, bytes) -> assertThatThrownBy(() -> Binaries.read(Files.write(file, bytes)))
                        .isInstanceOf(PortException.class)
                        .hasMessageContainingAll(file.toString(), reason));
    }

    @Test
    @Timeout(300)
    @NotQuick("it needs a cross compiler")
    void aMutatedFileGivesAResultOrAClearError() throws IOException {
        windows();
        List<Path> seeds = List.of(
                elf(),
                NativeFiles.HOST.archive(temp.resolve("libdemo.a"), SOURCE, "-fPIC"),
                temp.resolve("demo-1.dll"),
                temp.resolve("libdemo.dll.a"),
                temp.resolve("demo.lib"),
                universal());
        List<Consumer<Path>> readers = List.of(
                Binaries::read,
                Binaries::exportedSymbols,
                Binaries::whyNotPositionIndependent,
                Binaries::symbolVersions,
                file -> Binaries.relink(
                        file,
                        temp.resolve("copy"),
                        new Relinking(
                                "new", Map.of("libc.so.6", "c", "kernel32.dll", "k"), List.of("."), Path.of("/opt/d"))),
                file -> Binaries.strings(file, "Demo"));
        Random random = new Random(8);
        Path file = temp.resolve("mutant");
        for (Path seed : seeds) {
            byte[] original = Files.readAllBytes(seed);
            Set<String> outcomes = new HashSet<>();
            for (int round = 0; round < Integer.getInteger("mutations", 1000); round++) {
                // Truncating a file makes some file systems wait for the disk.
                Files.deleteIfExists(file);
                Files.deleteIfExists(temp.resolve("copy"));
                Files.write(file, mutated(original, random));
                for (Consumer<Path> reader : readers) {
                    try {
                        reader.accept(file);
                        outcomes.add("result");
                    } catch (PortException e) {
                        outcomes.add(e.kind().id());
                    }
                }
            }
            assertThat(outcomes).as("%s", seed).containsExactlyInAnyOrder("result", "bad-binary");
        }
    }

    /** Changes land on or beside bytes in use, since most of a small binary is padding. */
    private static byte[] mutated(byte[] original, Random random) {
        byte[] bytes = Arrays.copyOf(
                original, random.nextInt(10) == 0 ? 1 + random.nextInt(original.length) : original.length);
        byte[] extremes = {0, 1, '9', 0x7f, (byte) 0x80, (byte) 0xff};
        for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            for (int tries = 0; tries < 50 && bytes[at] == 0; tries++) {
                at = random.nextInt(bytes.length);
            }
            int from = Math.min(bytes.length - 1, at + random.nextInt(4));
            byte value = random.nextBoolean() ? extremes[random.nextInt(extremes.length)] : (byte) random.nextInt();
            Arrays.fill(bytes, from, Math.min(bytes.length, from + (1 << random.nextInt(4))), value);
        }
        return bytes;
    }

    private Path elf() throws IOException {
        Path script = Files.writeString(temp.resolve("versions"), "DEMO_1 { global: *; };");
        return NativeFiles.HOST.shared(
                temp.resolve("libdemo.so"),
                "libdemo.so.1",
                SOURCE,
                "-lc",
                "-Wl,-rpath,$ORIGIN/../lib:/opt/d",
                "-Wl,--build-id=0xc0ffee01",
                "-Wl,--version-script=" + script);
    }

    /** A DLL, with import libraries in GNU's form and in Microsoft's short form. */
    private void windows() throws IOException {
        NativeFiles.MINGW.dll(
                temp.resolve("demo-1.dll"), temp.resolve("libdemo.dll.a"), "int demo(void) { return 1; }");
        String record = "\0\0\377\377\0\0\144\206" + "\0\0\0\0" + "\20\0\0\0" + "\0\0\4\0" + "demo\0demo-1.dll\0";
        String header = String.format(Locale.ROOT, "%-48s%-10d`\n", "demo-1.dll/", record.length());
        Files.writeString(temp.resolve("demo.lib"), "!<arch>\n" + header + record, StandardCharsets.ISO_8859_1);
    }

    private Path universal() throws IOException {
        return Files.write(
                temp.resolve("libdemo.dylib"),
                MachOFiles.universal(
                        MachOFiles.dylib(MachOFiles.X64, "@rpath/libdemo.1.dylib", "demo"),
                        MachOFiles.dylib(
                                MachOFiles.ARM64, "@rpath/libdemo.1.dylib", "demo", "/usr/lib/libSystem.B.dylib")));
    }
}
