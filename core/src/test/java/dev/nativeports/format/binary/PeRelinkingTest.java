package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NotQuick("it needs a cross compiler, lld and Wine")
class PeRelinkingTest {
    private static final Map<String, String> NEEDED =
            Map.of("BASE.DLL", "base-0123456789abcdef.dll", "late.dll", "late-1f2e.dll");
    private static final Relinking HOW = new Relinking("top-1f2e.dll", NEEDED, List.of("."), null);

    @TempDir
    Path temp;

    /** Each added section takes 40 bytes of the headers, and one of these counts fills them. */
    @Test
    void windowsLoadsTheCopyWhetherOrNotItsTableOfSectionsIsFull() throws IOException {
        Path out = temp.resolve("out");
        List<Object> command = new ArrayList<>(List.of(
                "env",
                "WINEDEBUG=-all",
                "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
                "WINEPREFIX=" + Path.of("target/wine").toAbsolutePath(),
                "wine",
                NativeFiles.MINGW.program(Files.createDirectories(out).resolve("program.exe"), """
                #include <stdio.h>
                #include <windows.h>
                int main(int count, char **names) {
                    for (int i = 1; i < count; i++) printf("<%d>", ((int (*)(void)) GetProcAddress(LoadLibraryA(names[i]), "top"))());
                }
                """)));
        Set<Boolean> added = new HashSet<>();
        for (int sections = 0; added.size() < 2 && sections < 14; sections++) {
            Path copy = out.resolve("top" + sections + ".dll");
            Binaries.relink(library(sections), copy, HOW);
            String dump = NativeFiles.run(
                    "llvm-readobj", "--sections", "--coff-imports", "--coff-basereloc", "--symbols", copy);
            assertThat(dump)
                    .contains("Name: base-0123456789abcdef.dll", "Name: late-1f2e.dll")
                    .doesNotContain("warning");
            if (added.add(dump.contains(".needed"))) {
                command.add(copy.getFileName());
            }
        }
        for (Map.Entry<String, String> name : NEEDED.entrySet()) {
            Files.move(temp.resolve(name.getKey().toLowerCase(Locale.ROOT)), out.resolve(name.getValue()));
        }

        assertThat(NativeFiles.run(command.toArray())).contains("<42><42>");
    }

    @Test
    void aSignatureStaysUnlessAnEditBreaksIt() throws IOException {
        byte[] plain = Files.readAllBytes(library(0));
        int offset = (plain.length + 7) & ~7;
        ByteBuffer bytes =
                ByteBuffer.allocate(offset + 16).order(ByteOrder.LITTLE_ENDIAN).put(plain);
        bytes.put(offset, "a certificate...".getBytes(StandardCharsets.UTF_8));
        bytes.position(bytes.getInt(0x3c) + 168).putInt(offset).putInt(16);
        Path signed = Files.write(temp.resolve("signed.dll"), bytes.array());
        Path copy = temp.resolve("copy.dll");

        Binaries.relink(
                signed,
                copy,
                new Relinking("other.dll", Map.of("unused.dll", "x.dll"), List.of("."), Path.of("/nowhere")));
        assertThat(copy).hasSameBinaryContentAs(signed);
        assertThat(NativeFiles.run("llvm-readobj", "--file-headers", copy)).contains("CertificateTableSize: 0x10");

        Binaries.relink(signed, copy, HOW);
        assertThat(Files.readString(copy, StandardCharsets.ISO_8859_1).contains("a certificate"))
                .isFalse();
        assertThat(NativeFiles.run("llvm-readobj", "--file-headers", copy)).contains("CertificateTableSize: 0x0");
    }

    @Test
    void theSymbolsAndDebuggingInformationGoUnlessSomethingFollowsThem() throws IOException {
        Path library = NativeFiles.MINGW.program(
                temp.resolve("gnu.dll"),
                "int a_variable = 1; __declspec(dllexport) int top(void) { return a_variable; }",
                "-shared",
                "-g");
        Path copy = temp.resolve("copy.dll");
        NativeFiles.run("x86_64-w64-mingw32-strip", "-o", temp.resolve("stripped.dll"), library);

        assertThat(Stripping.canShrink(library)).isTrue();
        Stripping.copy(library, copy);

        assertThat(Files.size(copy)).isLessThan(Files.size(temp.resolve("stripped.dll")) * 11 / 10);
        assertThat(NativeFiles.run("llvm-readobj", "--sections", "--symbols", "--coff-exports", copy))
                .contains("Name: top")
                .doesNotContain("a_variable", "warning");
        assertThat(Stripping.canShrink(copy)).isFalse();
        Binaries.relink(library, temp.resolve("relinked.dll"), HOW);
        assertThat(temp.resolve("relinked.dll")).hasSameBinaryContentAs(copy);

        Files.writeString(library, "an archive", StandardOpenOption.APPEND);
        assertThat(Stripping.canShrink(library)).isFalse();
    }

    @Test
    void aSectionThatStaysKeepsItsLongName() throws IOException {
        Path library = temp.resolve("named.dll");
        NativeFiles.MINGW.program(
                library,
                "__attribute__((section(\".a_long_name\"))) int a_variable = 1;",
                "-shared",
                "-Wl,--enable-long-section-names");

        Stripping.copy(library, temp.resolve("copy.dll"));

        assertThat(NativeFiles.run("llvm-readobj", "--sections", temp.resolve("copy.dll")))
                .contains("Name: .a_long_name")
                .doesNotContain(".debug_info");
    }

    /** It imports base.dll, and late.dll at the first call. GNU's linker cannot do the latter. */
    private Path library(int sections) throws IOException {
        for (String name : List.of("base", "late")) {
            if (!Files.exists(temp.resolve(name + ".lib"))) {
                link(name, "__declspec(dllexport) int " + name + "(void) { return 21; }");
            }
        }
        StringBuilder source = new StringBuilder(
                "int base(void), late(void); __declspec(dllexport) int top(void) { return base() + late(); }");
        for (int i = 0; i < sections; i++) {
            source.append("__attribute__((section(\".s" + i + "\"))) int v" + i + " = 1;");
        }
        return link(
                "top",
                source.toString(),
                temp.resolve("base.lib"),
                temp.resolve("late.lib"),
                "-Wl,--delayload=late.dll");
    }

    private Path link(String name, String source, Object... options) throws IOException {
        Path file = temp.resolve(name + ".dll");
        String support = NativeFiles.run("x86_64-w64-mingw32-gcc", "-print-libgcc-file-name")
                .strip();
        List<Object> command = new ArrayList<>(List.of(
                "clang",
                "--target=x86_64-w64-mingw32",
                "-fuse-ld=lld",
                "-shared",
                "-L" + Path.of(support).getParent(),
                "-Wl,--out-implib," + temp.resolve(name + ".lib"),
                "-o",
                file,
                Files.writeString(temp.resolve("source.c"), source)));
        command.addAll(List.of(options));
        NativeFiles.run(command.toArray());
        return file;
    }
}
