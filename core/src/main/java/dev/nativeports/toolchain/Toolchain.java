package dev.nativeports.toolchain;

import dev.nativeports.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compilers for one target.
 *
 * @param cc the C compiler, with any leading arguments
 * @param cxx the C++ compiler, with any leading arguments
 * @param identity text that changes when the compiler does, for cache keys
 * @param zig the program behind the compilers, once they are zig's and ready to run
 */
public record Toolchain(
        Flavor flavor,
        List<String> cc,
        List<String> cxx,
        String identity,
        @Nullable Zig zig) {
    public Toolchain(Flavor flavor, List<String> cc, List<String> cxx, String identity) {
        this(flavor, cc, cxx, identity, null);
    }

    /** How long one compilation or link may take. zig builds a target's run-time libraries in its first. */
    public static final Duration STEP_LIMIT = Duration.ofMinutes(20);

    /** Which command line a compiler takes. MinGW is GCC. */
    public enum Flavor {
        GCC,
        CLANG,
        MSVC,
        ZIG
    }

    /** Which word of a command is the compiler, since a launcher such as ccache may come first. */
    static int programAt(List<String> command) {
        return command.size() > 1 && !command.get(1).startsWith("-") ? 1 : 0;
    }

    /** The folder of the C++ compiler. */
    public Path folder() {
        return Path.of(cxx.get(programAt(cxx))).resolveSibling("");
    }

    /** Whether C may hold {@code __asm__} blocks. */
    public boolean takesAssembly() {
        return !isMsvc();
    }

    /** What the compiler said. Microsoft's writes its messages to standard output. */
    public String messages(Commands.Result result) {
        return isMsvc() && result.err().lines().count() < 2 ? result.out() : result.err();
    }

    public boolean isMsvc() {
        return flavor == Flavor.MSVC;
    }

    public boolean isZig() {
        return flavor == Flavor.ZIG;
    }

    /** zig brings the target's C library, so a folder with the headers of another must come after zig's own. */
    String includeFlag(Path folder) {
        boolean system = isZig()
                && Stream.of("stdio.h", "sys/types.h").map(folder::resolve).anyMatch(Files::exists);
        return (isMsvc() ? "/I" : system ? "-idirafter" : "-I") + folder;
    }
}
