package dev.nativeports.bind.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a random library may use.
 *
 * @param windows whether {@code long} has 32 bits, and a library has no weak, versioned or thread-local symbols
 * @param byteOrder whether the compiler has {@code scalar_storage_order}
 * @param avx whether the bindings can pass AVX's vectors, and the processor has them
 */
public record Dialect(boolean windows, boolean byteOrder, boolean avx) {
    public static boolean processorHasAvx() throws IOException {
        return Files.readString(Path.of("/proc/cpuinfo")).contains(" avx ");
    }
}
