package dev.nativeports.toolchain;

import dev.nativeports.platform.Target;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A zig that is ready to run.
 *
 * @param launcher what comes before zig's own arguments
 * @param exports a version script that exports JNI's entry points alone
 * @param libraries what every link for the one target that it is ready for must end with
 * @param cxxLibraries the same for a link with its libc++; they are built when first asked for
 */
public record Zig(List<String> launcher, Path exports, List<String> libraries, Supplier<List<String>> cxxLibraries) {
    /**
     * Without these, zig defines NDEBUG whenever it optimises, traps on undefined behaviour whenever it does not, and
     * writes debugging information that names folders.
     */
    private static final List<String> LIKE_OTHER_COMPILERS = List.of("-UNDEBUG", "-fno-sanitize=undefined", "-s");

    /** musl's loader cannot choose among the clones of a function, so there is only the one that runs everywhere. */
    private static final List<String> WITHOUT_CLONES = List.of("-Dtarget_clones(...)=", "-D__target_clones__(...)=");

    /** zig's name for a triplet, if it can compile for it. */
    static Optional<String> target(Triplet triplet, Triplet host) {
        boolean windows = triplet.takesMingwCode(host);
        if (!List.of("x64", "arm64").contains(triplet.architecture())
                || !(windows || triplet.isLinux() || triplet.isMac())) {
            return Optional.empty();
        }
        String system = windows ? "-windows-gnu" : triplet.isMac() ? "-macos." + Target.MACOS : "-linux-musl";
        return Optional.of(
                triplet.isLinux() && !triplet.isMusl() ? glibcTarget(triplet) : triplet.gnuArchitecture() + system);
    }

    static String glibcTarget(Triplet triplet) {
        return triplet.gnuArchitecture() + "-linux-gnu." + Target.GLIBC;
    }

    /** What a link with the C or the C++ driver must end with. */
    List<String> libraries(boolean cxx) {
        return cxx
                ? Stream.concat(cxxLibraries.get().stream(), libraries.stream()).toList()
                : libraries;
    }

    /** One of zig's commands, such as {@code ar}. */
    List<String> tool(String name) {
        List<String> words = new ArrayList<>(launcher);
        words.add(name);
        return words;
    }

    /** The compiler {@code cc} or {@code c++} for one of zig's targets. */
    List<String> compiler(String name, String target) {
        List<String> words = tool(name);
        words.addAll(List.of("-target", target));
        words.addAll(LIKE_OTHER_COMPILERS);
        words.addAll(target.endsWith("-musl") ? WITHOUT_CLONES : List.of());
        return words;
    }

    /** The compiler of Windows resources, as it writes objects. */
    List<String> resourceCompiler(Triplet triplet) {
        List<String> words = tool("rc");
        words.addAll(List.of("/:auto-includes", "gnu", "/:output-format", "coff", "/:target"));
        words.add(triplet.architecture());
        return words;
    }
}
