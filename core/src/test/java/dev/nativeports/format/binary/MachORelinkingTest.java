package dev.nativeports.format.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.store.Hashes;
import dev.nativeports.testing.MachOFiles;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NotQuick("it needs clang, lld and LLVM's tools")
class MachORelinkingTest {
    private static final String PREFIX = "/builder/cache/env";
    private static final Relinking HOW = new Relinking(
            "libtop-0123456789abcdef.1.dylib",
            Map.of("libbase.2.dylib", "libbase-1f2e.2.dylib"),
            List.of(".", "../base"),
            Path.of(PREFIX));

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({
        "arm64,-adhoc_codesign,true",
        "arm64,-no_adhoc_codesign,true",
        "x86_64,-adhoc_codesign,true",
        "x86_64,-no_adhoc_codesign,false"
    })
    void theCopyHasTheNewNamesAndASoundSignature(String cpu, String signing, boolean signed) throws IOException {
        Path copy = temp.resolve("copy");
        Binaries.relink(library(cpu, signing, "0x400"), copy, HOW);

        String commands =
                NativeFiles.run("llvm-objdump", "--macho", "--private-headers", "--exports-trie", "--bind", copy);
        assertThat(commands)
                .containsSubsequence("name @rpath/" + HOW.name(), "path @loader_path (", "path @loader_path/../base (")
                .containsPattern("LC_LOAD_WEAK_DYLIB\\s+cmdsize 56\\s+name @rpath/libbase-1f2e.2.dylib")
                .contains("name /usr/lib/libSystem.B.dylib", "_top")
                .doesNotContain("Inconsistent", "past end", "warning");
        assertThat(Files.readString(copy, StandardCharsets.ISO_8859_1))
                .contains("/etc/top.conf\0")
                .doesNotContain("/builder", "/old/run");
        assertThat(commands.contains("LC_CODE_SIGNATURE")).isEqualTo(signed);
        if (signed) {
            assertThat(wrongPages(copy)).isEmpty();
        }
    }

    @Test
    void theCheckOfSignaturesAgreesWithTheLinkerAndSeesAChange() throws IOException {
        Path library = library("arm64", "-adhoc_codesign", "0x400");
        assertThat(wrongPages(library)).isEmpty();

        byte[] bytes = Files.readAllBytes(library);
        bytes[2 * 4096 + 7] ^= 1;
        assertThat(wrongPages(Files.write(library, bytes))).containsExactly(2);
    }

    @Test
    void eachSliceOfAUniversalFileIsRelinked() throws IOException {
        Path arm = library("arm64", "-adhoc_codesign", "0x400");
        Path universal = temp.resolve("both");
        NativeFiles.run(
                "llvm-lipo-14", "-create", library("x86_64", "-no_adhoc_codesign", "0x400"), arm, "-output", universal);

        Binaries.relink(universal, temp.resolve("copy"), HOW);
        Binaries.relink(arm, temp.resolve("thin"), HOW);

        NativeFiles.run("llvm-lipo-14", "-thin", "arm64", temp.resolve("copy"), "-output", temp.resolve("slice"));
        assertThat(temp.resolve("slice")).hasSameBinaryContentAs(temp.resolve("thin"));
        assertThat(Binaries.read(temp.resolve("copy"), "x64").soname()).isEqualTo("@rpath/" + HOW.name());
    }

    @Test
    void aFileIsSignedAgainAfterAPrefixIsWrittenIntoIt() throws IOException {
        Path arm = library("arm64", "-adhoc_codesign", "0x400");
        Path unsigned = library("x86_64", "-no_adhoc_codesign", "0x400");
        Path universal = temp.resolve("both");
        NativeFiles.run("llvm-lipo-14", "-create", unsigned, arm, "-output", universal);
        long size = Files.size(arm);

        for (Path file : List.of(arm, unsigned, universal)) {
            PrefixPaths.replace(file, PREFIX, "/short");
            assertThat(Binaries.strings(file, "/short/etc")).containsExactly("/short/etc/top.conf");
        }

        assertThat(wrongPages(arm)).isEmpty();
        assertThat(arm).hasSize(size);
        NativeFiles.run("llvm-lipo-14", "-thin", "arm64", universal, "-output", temp.resolve("slice"));
        assertThat(temp.resolve("slice")).hasSameBinaryContentAs(arm);
    }

    @ParameterizedTest
    @CsvSource({"arm64,13.3", "x86_64,10.13"})
    void theOldestMacOsIsReadFromEitherCommand(String cpu, String version) throws IOException {
        Path library =
                MachOFiles.link(temp, cpu, "libold.dylib", "int old;", "--target=" + cpu + "-apple-macos" + version);

        assertThat(Binaries.oldestMacOs(library, "")).contains(version);
    }

    @Test
    void namesThatDoNotFitAreAnErrorAndLeaveNoCopy() throws IOException {
        Path library = library("arm64", "-adhoc_codesign", "0");
        Path copy = temp.resolve("copy");

        assertThatThrownBy(
                        () -> Binaries.relink(library, copy, new Relinking("x".repeat(200), Map.of(), List.of(), null)))
                .hasMessageContainingAll(library.toString(), "no room", "-headerpad_max_install_names");
        assertThat(copy).doesNotExist();
    }

    private Path library(String cpu, String signing, String padding) throws IOException {
        Path system =
                MachOFiles.link(temp, cpu, "/usr/lib/libSystem.B.dylib", "int puts(const char *text) { return 0; }");
        Path base = MachOFiles.link(temp, cpu, PREFIX + "/lib/libbase.2.dylib", "int base;");
        return MachOFiles.link(
                temp,
                cpu,
                PREFIX + "/lib/libtop.1.dylib",
                "extern int base; const char *top(void) { return base ? \"" + PREFIX + "/etc/top.conf\" : 0; }",
                "-Wl,-weak_library," + base,
                system,
                "-Wl,-rpath,/old/run,-headerpad," + padding + "," + signing);
    }

    /** Finds the signature with LLVM, and reads it as the kernel does. */
    private static List<Integer> wrongPages(Path file) throws IOException {
        Matcher place = Pattern.compile("LC_CODE_SIGNATURE\\s+cmdsize 16\\s+dataoff (\\d+)\\s+datasize (\\d+)")
                .matcher(NativeFiles.run("llvm-objdump", "--macho", "--private-headers", file));
        assertThat(place.find()).isTrue();
        byte[] bytes = Files.readAllBytes(file);
        int start = Integer.parseInt(place.group(1));
        assertThat(start + Integer.parseInt(place.group(2))).isEqualTo(bytes.length);
        ByteBuffer index = ByteBuffer.wrap(bytes).slice(start, bytes.length - start);
        assertThat(index.getInt(0)).isEqualTo(0xfade0cc0);
        int at = index.getInt(16);
        ByteBuffer directory = index.slice(at, index.getInt(at + 4));
        assertThat(List.of(
                        directory.getInt(0), directory.getInt(12) & 2, directory.getInt(32), (int) directory.get(37)))
                .as("magic, the ad hoc flag, the bytes covered and the kind of hash")
                .containsExactly(0xfade0c02, 2, start, 2);
        int page = 1 << directory.get(39);
        assertThat(directory.getInt(28)).isEqualTo((start + page - 1) / page);
        return IntStream.range(0, directory.getInt(28))
                .filter(i -> !ByteBuffer.wrap(Hashes.digest("SHA-256")
                                .digest(Arrays.copyOfRange(bytes, i * page, Math.min(start, (i + 1) * page))))
                        .equals(directory.slice(directory.getInt(16) + 32 * i, 32)))
                .boxed()
                .toList();
    }
}
