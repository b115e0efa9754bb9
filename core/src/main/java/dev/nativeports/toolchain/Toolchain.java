package dev.nativeports.toolchain;

import dev.nativeports.process.Commands;
import java.util.List;

/**
 * The compilers for one target.
 *
 * @param cc the C compiler, with any leading arguments
 * @param cxx the C++ compiler, with any leading arguments
 * @param identity text that changes when the compiler does, for cache keys
 */
public record Toolchain(Flavor flavor, List<String> cc, List<String> cxx, String identity) {

    /** Which command line a compiler takes. MinGW is GCC. */
    public enum Flavor {
        GCC,
        CLANG,
        MSVC
    }

    /** Whether C may hold {@code __asm__} blocks. */
    public boolean takesAssembly() {
        return !isMsvc();
    }

    /** What the compiler said. Microsoft's writes its messages to standard output. */
    public String messages(Commands.Result result) {
        return isMsvc() && result.err().lines().count() < 2 ? result.out() : result.err();
    }

    boolean isMsvc() {
        return flavor == Flavor.MSVC;
    }
}
