package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses libclang: the one that a variable names, or else the pinned one, or else the machine's. */
public final class LibclangSearch {
    public static final String VARIABLE = "NATIVEPORTS_LIBCLANG";

    private static final int OLDEST = 20;
    private static final String FILE = "libclang(-\\d+)?[.](so[.0-9]*|dylib|dll)";

    /** Homebrew's, MacPorts', Apple's, and those of Linux distributions that have one LLVM. */
    private static final List<String> USUAL = List.of(
            "/opt/homebrew/opt/llvm/lib",
            "/usr/local/opt/llvm/lib",
            "/Library/Developer/CommandLineTools/usr/lib",
            "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr/lib",
            "/usr/local/lib",
            "/usr/lib64",
            "/usr/lib");

    /** The folders that hold a prefix for each version, such as {@code llvm-20} or {@code llvm@20}. */
    private static final List<String> VERSIONED =
            List.of("/usr/lib", "/usr/lib64", "/opt/homebrew/opt", "/usr/local/opt", "/opt/local/libexec");

    private final CppSupply supply;
    private final Machine machine;
    private @Nullable Libclang ready;

    public LibclangSearch(CppSupply supply, Machine machine) {
        this.supply = supply;
        this.machine = machine;
    }

    /** Which one would be used. It is the same before and after the pinned one is fetched. */
    public String identity() {
        Optional<Libclang> own = machine.env(VARIABLE).isPresent() ? named() : Optional.empty();
        return own.or(() -> supply.pinsClang() ? Optional.empty() : installed())
                .map(found -> "clang " + found.version() + " at " + found.library() + " of "
                        + found.library().toFile().length() + " bytes")
                .orElse(title());
    }

    /** Why {@link #require} is bound to fail. */
    public Optional<PortException> absence() {
        Optional<String> given = machine.env(VARIABLE);
        if (given.isPresent()) {
            return named().isPresent()
                    ? Optional.empty()
                    : Optional.of(new PortException(
                                    ErrorKind.TOOL_MISSING, VARIABLE + " names no libclang " + OLDEST + " or newer")
                            .evidence("it is " + given.get())
                            .hint("name the library or its folder, in an install that has"
                                    + " lib/clang/VERSION/include, or unset the variable"));
        }
        return supply.clangObstacle().filter(why -> installed().isEmpty()).map(this::missing);
    }

    /** It is fetched first if need be. */
    public synchronized Libclang require() {
        if (ready == null) {
            absence().ifPresent(failure -> {
                throw failure;
            });
            ready = named().or(() -> supply.clangObstacle().flatMap(why -> installed()))
                    .orElseGet(this::pinned);
        }
        return ready;
    }

    /** The tool's files are not watched, so that a result stays good without them. */
    private Libclang pinned() {
        Path library = supply.installClang();
        String major = supply.clangVersion().replaceFirst("[.].*", "");
        return new Libclang(library, library.resolveSibling("clang/" + major + "/include"), Integer.parseInt(major));
    }

    private Optional<Libclang> named() {
        return machine.envPath(VARIABLE).flatMap(this::in);
    }

    private Optional<Libclang> installed() {
        Stream<Path> besideClang = machine.which("clang").stream()
                .map(HeaderSearch::real)
                .flatMap(clang -> Stream.of(clang.resolveSibling("../lib").normalize(), clang.resolveSibling("")));
        Stream<Path> versioned = VERSIONED.stream()
                .flatMap(folder -> machine.list(machine.systemPath(folder)).stream())
                .filter(prefix -> prefix.toFile().getName().matches("llvm[-@]?\\d+"))
                .sorted()
                .flatMap(prefix -> Stream.of(prefix.resolve("lib"), prefix.resolve("lib64")));
        return Stream.of(
                        machine.envPath("LIBCLANG_PATH").stream(),
                        besideClang,
                        versioned,
                        USUAL.stream().map(machine::systemPath),
                        machine.envPath("ProgramFiles").map(folder -> folder.resolve("LLVM/bin")).stream())
                .flatMap(Function.identity())
                .flatMap(place -> in(place).stream())
                .findFirst();
    }

    /** {@code place} is the library or its folder. */
    private Optional<Libclang> in(Path place) {
        Stream<Path> files = machine.isFile(place)
                ? Stream.of(place)
                : machine.list(place).stream()
                        .filter(file -> file.toFile().getName().matches(FILE))
                        .sorted(Comparator.reverseOrder());
        return files.flatMap(file -> Libclang.at(file, machine).stream())
                .filter(found -> found.version() >= OLDEST)
                .findFirst();
    }

    private PortException missing(Reason why) {
        PortException failure = new PortException(
                        why.isOffline() ? ErrorKind.OFFLINE : ErrorKind.TOOL_MISSING,
                        "libclang is needed to read C++ headers")
                .evidence(title() + " would serve, but " + why.text())
                .evidence("this machine has no libclang " + OLDEST + " or newer in the usual places");
        why.hints().forEach(failure::hint);
        return failure.hint("install LLVM " + OLDEST + " or newer, or name its libclang in the variable " + VARIABLE);
    }

    private String title() {
        return "clang " + supply.clangVersion();
    }
}
