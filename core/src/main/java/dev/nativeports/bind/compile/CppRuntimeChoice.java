package dev.nativeports.bind.compile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.compile.CppRuntime.Kind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.store.CodeLocation;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompilerDefaults;
import dev.nativeports.toolchain.CppLines;
import dev.nativeports.toolchain.CppSupply;
import dev.nativeports.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a compiler use the C++ runtime of a port's library. A mix would often link, and then corrupt memory. */
final class CppRuntimeChoice {
    private static final String PROBE = "runtime-probe.cpp";
    private static final String OVERRIDES = "libstdcxx";
    private static final String STRING_ABI = "_GLIBCXX_USE_CXX11_ABI";

    private final CompilerWorkspace workspace;
    private final InstalledPort port;
    private final CppSupply supply;
    private final Toolchain toolchain;
    private final Triplet target;

    /**
     * How to compile and link.
     *
     * @param libraries what some objects need of the runtime, beside the files that the port's libraries load
     * @param cxxDriver whether the compiler's own runtime may be linked too
     * @param headers the runtime's folders, unless they are the compiler's own
     */
    record Route(
            List<String> flags, Function<List<Path>, List<String>> libraries, boolean cxxDriver, List<Path> headers) {
        static final Route COMPILERS_OWN = new Route(List.of(), objects -> List.of(), true, List.of());
    }

    CppRuntimeChoice(CompilerWorkspace workspace, InstalledPort port, CppSupply supply) {
        this.workspace = workspace;
        this.port = port;
        this.supply = supply;
        this.toolchain = workspace.lines().toolchain();
        this.target = workspace.lines().triplet();
    }

    Route choose() {
        return CppRuntime.of(port).map(this::adopt).orElse(Route.COMPILERS_OWN);
    }

    private Route adopt(CppRuntime runtime) {
        if (toolchain.isMsvc() || runtime.kind() == Kind.MICROSOFT) {
            if (!toolchain.isMsvc() || runtime.kind() != Kind.MICROSOFT) {
                throw mismatch(runtime, toolchain.isMsvc() ? Kind.MICROSOFT.title() : "the ABI of GCC and clang");
            }
            return Route.COMPILERS_OWN;
        }
        return toolchain.isZig() ? forZig(runtime) : forMachine(runtime);
    }

    private Route forMachine(CppRuntime runtime) {
        List<String> flags = new ArrayList<>(stringAbi(runtime));
        Map<String, String> macros = macros(flags);
        Kind own = macros.containsKey("_LIBCPP_VERSION") ? Kind.LIBCXX : Kind.LIBSTDCXX;
        List<String> libraries = new ArrayList<>();
        if (own != runtime.kind()) {
            String flag = "-stdlib=" + runtime.kind().title();
            flags.add(flag);
            libraries.add(flag);
            if (!macros(flags).containsKey(own == Kind.LIBCXX ? "__GLIBCXX__" : "_LIBCPP_VERSION")) {
                throw mismatch(runtime, own.title());
            }
        } else if (Boolean.TRUE.equals(runtime.newStrings()) && "0".equals(macros.get(STRING_ABI))) {
            // Red Hat's compilers for its older releases ignore the macro.
            throw mismatch(runtime, "libstdc++ with only its old string ABI");
        }
        if (target.isWindows() && runtime.soname() != null) {
            // Otherwise a DLL has GCC's libraries linked into it.
            libraries.add("-Wl,-Bdynamic");
            libraries.addAll(loadsLibgcc() ? List.of("-lgcc_s") : List.of());
        }
        // The driver would add the machine's copy beside a private one.
        boolean renamed =
                loaded(runtime).isPresent() && !String.valueOf(runtime.soname()).contains("c++");
        return new Route(flags, objects -> libraries, !renamed, List.of());
    }

    private Route forZig(CppRuntime runtime) {
        if (runtime.kind() == Kind.LIBCXX) {
            return libcxxForZig(runtime.soname());
        }
        if (!target.isLinux() || target.isMusl()) {
            throw mismatch(runtime, Kind.LIBCXX.title());
        }
        Path gcc = supply.installLibstdcxx(target);
        Path include = gcc.resolve("include/c++");
        List<Path> headers = List.of(
                writeOverrides(),
                include,
                include.resolve(gcc.resolveSibling("").toFile().getName()),
                include.resolve("backward"));
        List<String> flags = new ArrayList<>(stringAbi(runtime));
        flags.add("-nostdinc++");
        // zig's C headers come before any -isystem, where #include_next would not find them.
        headers.forEach(folder -> flags.add("-I" + folder));
        List<String> libraries = new ArrayList<>();
        if (loaded(runtime).isEmpty()) {
            libraries.add(gcc.resolve("libstdc++.so.6").toString());
        }
        if (!loadsLibgcc()) {
            libraries.add(gcc.resolve("../../../libgcc_s.so.1").normalize().toString());
        }
        return new Route(flags, objects -> libraries, false, headers);
    }

    /** zig's headers serve any libc++. Its own library serves those that it built, each of which has a copy. */
    private Route libcxxForZig(@Nullable String soname) {
        if (soname == null) {
            return Route.COMPILERS_OWN;
        }
        return RuntimeLibraries.isOnEveryMachine(soname, target)
                ? new Route(
                        SystemLibcxx.flags(workspace),
                        objects -> List.of(SystemLibcxx.stub(soname, objects, workspace)),
                        false,
                        List.of())
                : new Route(List.of(), objects -> List.of(), false, List.of());
    }

    /** zig has the newest glibc's headers, whichever version it links to, and libstdc++ trusts them. */
    private Path writeOverrides() {
        Path folder = workspace.folder().resolve(OVERRIDES);
        for (String header : List.of("sys/single_threaded.h", "bits/os_defines.h")) {
            Io.run(
                    "write " + folder.resolve(header),
                    () -> Trees.write(
                            folder.resolve(header),
                            CodeLocation.resource(CppRuntimeChoice.class, OVERRIDES + "/" + header)));
        }
        return folder;
    }

    private static List<String> stringAbi(CppRuntime runtime) {
        Boolean modern = runtime.newStrings();
        return modern == null ? List.of() : List.of("-D" + STRING_ABI + "=" + (modern ? 1 : 0));
    }

    /** Those that the compiler's C++ library defines. There are none if the compiler refuses the flags. */
    private Map<String, String> macros(List<String> flags) {
        workspace.write(PROBE, "#include <cstddef>\n");
        Commands.Result result = workspace.run(new CppLines(workspace.lines(), flags).survey(PROBE));
        return result.ok() ? CompilerDefaults.of(result).macros() : Map.of();
    }

    private Optional<Library.Needed> loaded(CppRuntime runtime) {
        return closure().stream()
                .filter(needed -> needed.soname().equals(runtime.soname()))
                .findFirst();
    }

    private boolean loadsLibgcc() {
        return closure().stream().anyMatch(needed -> needed.soname().startsWith("libgcc_s"));
    }

    private List<Library.Needed> closure() {
        return CppCompiler.closure(port);
    }

    private PortException mismatch(CppRuntime runtime, String compilers) {
        boolean microsoft = runtime.kind() == Kind.MICROSOFT;
        PortException failure = new PortException(
                        ErrorKind.BINDINGS_FAILED,
                        microsoft
                                ? "for Windows, " + runtime.port() + " must be built from source to bind C++"
                                : "the compiler lacks the C++ runtime of " + runtime.port())
                .evidence(runtime.port() + " uses " + runtime.title() + ": " + runtime.evidence())
                .evidence((toolchain.isZig() ? toolchain.identity() : String.join(" ", toolchain.cxx())) + " has "
                        + compilers)
                .hint(
                        "build the library with the same compiler: ",
                        Hint.option("sources", "build"),
                        " for a port that has a build source, or else a folder: request for its source code");
        return switch (runtime.kind()) {
            case MICROSOFT -> failure.hint("or build on Windows, with Visual Studio's C++ tools");
            case LIBCXX -> failure.hint("or name a clang that has libc++'s headers in the variable CXX");
            case LIBSTDCXX -> failure.hint("or name a GCC for " + target + " in the variable CXX");
        };
    }
}
