package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which compilers are found on macOS and Windows, among files of their names. */
class MachineCompilersTest {
    private static final Triplet WINDOWS = Triplet.parse("x64-windows");
    private static final Triplet MAC = Triplet.parse("arm64-osx-dynamic");

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void mingwServesWindowsUnlessMicrosoftsIsThereOrTheLibrariesAreStatic() throws IOException {
        programs("mingw", "g++", "gcc");
        assertThat(on(WINDOWS).find(WINDOWS)).isEmpty();

        programs("mingw", "x86_64-w64-mingw32-g++", "x86_64-w64-mingw32-gcc");
        assertThat(on(WINDOWS).find(WINDOWS).orElseThrow().cc().get(0)).endsWith("mingw32-gcc");
        assertThat(on(WINDOWS).find(Triplet.parse("x64-windows-static"))).isEmpty();
        assertThat(on(MAC).find(WINDOWS)).isEmpty();

        programs("Hostx64/x64", "cl");
        assertThat(on(WINDOWS).find(WINDOWS).orElseThrow().isMsvc()).isTrue();
    }

    @Test
    void microsoftsCompilerForAnotherProcessorIsPassedOver() throws IOException {
        programs("HostX86/x86", "cl");

        assertThat(on(WINDOWS).find(WINDOWS)).isEmpty();
        assertThat(on(WINDOWS).absence(WINDOWS)).endsWith("cl compiles for x86");
        assertThat(on(WINDOWS).product(WINDOWS).orElseThrow()).contains("MinGW-w64 or", "x64 Native Tools");
    }

    @ParameterizedTest
    @CsvSource({"gcc, g++, CLANG", "gcc-14, g++-14, GCC", "gcc-mp-13, g++-mp-13, GCC", "clang-19, clang++-19, CLANG"})
    void onAMacOnlyTheRealGccIsTakenForOne(String cc, String cxx, Toolchain.Flavor flavor) throws IOException {
        programs("bin", cc, cxx);
        environment.put("CC", cc);

        assertThat(on(MAC).find(MAC).orElseThrow().flavor()).isEqualTo(flavor);
    }

    @Test
    void aMacsCompilerServesItsOtherProcessor() throws IOException {
        Triplet intel = Triplet.parse("x64-osx-dynamic");
        assertThat(on(MAC).product(intel).orElseThrow()).contains("xcode-select --install");
        programs("bin", "clang", "clang++");

        assertThat(on(MAC).find(intel).orElseThrow().cxx().get(0)).endsWith("clang++");
        assertThat(on(Triplet.parse("x64-linux-dynamic")).find(intel)).isEmpty();
    }

    private MachineCompilers on(Triplet host) {
        return new MachineCompilers(new Machine(environment, folder), host);
    }

    private void programs(String place, String... names) throws IOException {
        for (String name : names) {
            Path file = folder.resolve(place).resolve(name);
            Trees.write(file, "#!/bin/sh\n");
            Trees.permitRunning(file);
        }
        environment.merge("PATH", folder.resolve(place).toString(), (before, more) -> before + ":" + more);
    }
}
