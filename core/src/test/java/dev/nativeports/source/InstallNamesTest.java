package dev.nativeports.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.testing.MachOFiles;
import dev.nativeports.testing.NativeFiles;
import dev.nativeports.testing.NotQuick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Libraries for macOS, named as build systems name them for Apple's linker. */
@NotQuick("it needs clang, lld and LLVM's tools")
class InstallNamesTest {
    private static final String ROOM = "-Wl,-headerpad_max_install_names";

    @TempDir
    Path prefix;

    @Test
    void noLibraryNamesTheFolderThatItWasBuiltFor() throws IOException {
        Path lib = Files.createDirectories(prefix.resolve("lib/private")).resolveSibling("");
        Path low = MachOFiles.link(lib.resolve("private"), "arm64", lib + "/private/liblow.1.dylib", "int low;", ROOM);
        Path top = MachOFiles.link(
                lib, "arm64", lib + "/libtop.dylib", "extern int low; int top(void) { return low; }", ROOM, low);
        Path bare = MachOFiles.link(lib, "x86_64", "libbare.dylib", "int bare;", ROOM);

        Relocation.apply(prefix);

        Binary mended = Binaries.read(top);
        assertThat(mended.soname()).isEqualTo("@rpath/libtop.dylib");
        assertThat(mended.needed()).containsExactly("@rpath/liblow.1.dylib");
        assertThat(mended.runPaths()).containsExactly("@loader_path", "@loader_path/private");
        assertThat(Binaries.read(low).soname()).isEqualTo("@rpath/liblow.1.dylib");
        assertThat(Binaries.read(bare).soname()).isEqualTo("@rpath/libbare.dylib");
        assertThat(NativeFiles.run("llvm-objdump", "--macho", "--private-headers", top))
                .contains("name @rpath/libtop.dylib", "LC_CODE_SIGNATURE")
                .doesNotContain("name " + prefix);
    }

    @Test
    void aLibraryThatCanBeMovedKeepsItsBytes() throws IOException {
        Path library = MachOFiles.link(prefix, "arm64", "@rpath/libgood.dylib", "int good;", "-Wl,-rpath,/opt/lib");
        byte[] before = Files.readAllBytes(library);

        Relocation.apply(prefix);

        assertThat(library).hasBinaryContent(before);
    }
}
