package dev.nativeports.toolchain;

import dev.nativeports.diagnostic.Reason;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.Optional;

/** Where the pinned tools for C++ come from. Only the methods that install download or run anything. */
public interface CppSupply {
    String clangVersion();

    /** Whether a libclang is pinned for this kind of machine. */
    boolean pinsClang();

    /** Why that cannot be had. */
    Optional<Reason> clangObstacle();

    /** libclang, which is fetched first if the cache lacks it. */
    Path installClang();

    /** GCC's folder {@code lib/gcc/TARGET/VERSION} with libstdc++ and its headers. libgcc_s is in that {@code lib}. */
    Path installLibstdcxx(Triplet target);
}
