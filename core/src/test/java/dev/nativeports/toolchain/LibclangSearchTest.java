package dev.nativeports.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import dev.nativeports.testing.TestBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which libclang is chosen, on a machine that has only what a test puts there, and so no conda client. */
class LibclangSearchTest {
    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>(Map.of("PATH", ""));

    @Test
    void withoutThePinnedOneTheMachinesServesIfItIsNewEnough() throws IOException {
        install("usr/lib/llvm-19", "lib/libclang-19.so.1", 19);
        assertThatThrownBy(() -> {
                    throw tools().absence().orElseThrow();
                })
                .hasMessageContainingAll(
                        "libclang is needed to read C++ headers", "clang 20.1.8 would serve", LibclangSearch.VARIABLE);

        install("usr/lib/llvm-21", "lib/libclang-21.so.1", 21);
        assertThat(tools().absence()).isEmpty();
        assertThat(tools().identity())
                .as("a cached result of the pinned one still serves")
                .isEqualTo("clang 20.1.8");
    }

    @Test
    void theVariableComesFirstAndIsNeverPassedOver() throws IOException {
        install("usr", "lib64/libclang.so.20.1", 20);
        Path library = install("LLVM", "bin/libclang.dll", 22);

        for (Path named : new Path[] {library, library.getParent()}) {
            environment.put(LibclangSearch.VARIABLE, named.toString());
            assertThat(tools().identity()).startsWith("clang 22 at " + library);
        }

        environment.put(
                LibclangSearch.VARIABLE, install("old", "lib/libclang.so", 14).toString());
        assertThat(tools().absence().orElseThrow())
                .hasMessageContaining("NATIVEPORTS_LIBCLANG names no libclang 20 or newer");
    }

    private Path install(String prefix, String library, int version) throws IOException {
        Trees.write(folder.resolve(prefix + "/lib/clang/" + version + "/include/stddef.h"), "");
        Trees.write(folder.resolve(prefix).resolve(library), "");
        return folder.resolve(prefix).resolve(library);
    }

    private CppTools tools() {
        TestBuild build = new TestBuild(folder);
        environment.put("HOME", folder.toString());
        build.machine = new Machine(environment, folder);
        return build.wiring().parts().cppTools();
    }
}
