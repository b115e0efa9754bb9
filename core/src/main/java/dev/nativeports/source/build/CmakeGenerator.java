package dev.nativeports.source.build;

import dev.nativeports.platform.Triplet;
import java.util.List;

/** A kind of build file that CMake writes, with the program that runs it. */
record CmakeGenerator(String name, String program) {
    private static final CmakeGenerator NINJA = new CmakeGenerator("Ninja", "ninja");
    private static final CmakeGenerator MAKE = new CmakeGenerator("Unix Makefiles", "make");

    /** Those that suit the compiler and the machine, the best last. */
    static List<CmakeGenerator> usable(Triplet host, boolean msvc) {
        if (msvc) {
            return List.of(new CmakeGenerator("NMake Makefiles", "nmake"), NINJA);
        }
        return host.isWindows()
                ? List.of(MAKE, new CmakeGenerator("MinGW Makefiles", "mingw32-make"), NINJA)
                : List.of(MAKE, NINJA);
    }
}
