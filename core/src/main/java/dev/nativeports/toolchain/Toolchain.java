package dev.nativeports.toolchain;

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
}
