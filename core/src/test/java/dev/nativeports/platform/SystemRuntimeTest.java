package dev.nativeports.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemRuntimeTest {
    @Test
    void muslIsKnownByItsLoader(@TempDir Path root) throws IOException {
        Triplet host = Triplet.parse("arm64-linux");
        SystemRuntime runtime = new SystemRuntime(new Machine(Map.of(), root));
        assertThat(runtime.hasOnlyMusl(host)).isFalse();

        Trees.write(root.resolve("lib/ld-musl-aarch64.so.1"), "");

        assertThat(runtime.hasOnlyMusl(host)).isTrue();
        assertThat(runtime.glibc(host)).isEmpty();
    }
}
