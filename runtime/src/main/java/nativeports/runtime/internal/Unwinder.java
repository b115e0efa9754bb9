package nativeports.runtime.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * GCC's library for unwinding stacks. glibc opens it by name when a thread exits or is cancelled, and ends the process if
 * there is none. A portable jar has it only under a private name.
 */
public final class Unwinder {
    public static final String SONAME = "libgcc_s.so.1";

    private Unwinder() {}

    /** Loads a copy of the jar's under the usual name, on a machine that has none. */
    static void supplyFrom(Path carried) {
        try {
            Linker.close(Linker.open(SONAME, Linker.LAZY));
        } catch (UnusableLibraryException absent) {
            try {
                loadRenamed(carried);
            } catch (IOException | UnusableLibraryException e) {
                // The folder is read-only. Most programs never need the library, and glibc names it to those that do.
            }
        }
    }

    private static void loadRenamed(Path carried) throws IOException, UnusableLibraryException {
        String name = String.valueOf(carried.getFileName());
        String usual = new String(Arrays.copyOf(SONAME.toCharArray(), name.length()));
        String content = new String(Files.readAllBytes(carried), StandardCharsets.ISO_8859_1);
        Path copy = Files.createTempFile(carried.resolveSibling(""), "unwinder", ".so");
        try {
            Files.write(copy, content.replace(name, usual).getBytes(StandardCharsets.ISO_8859_1));
            Linker.open(copy.toString(), Linker.LAZY);
        } finally {
            Files.delete(copy);
        }
    }
}
