package dev.nativeports.toolchain;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the compilers that the machine has for a target, without running them. */
final class MachineCompilers {
    private static final List<List<String>> PAIRS =
            List.of(List.of("clang", "clang++"), List.of("gcc", "g++"), List.of("cc", "c++"), List.of("icx", "icpx"));

    /** Apple's {@code gcc} is clang. Homebrew and MacPorts give the real one a version or a target in its name. */
    private static final Pattern GNU_ON_A_MAC = Pattern.compile(".+-gcc(-.+)?|gcc-.+");

    /** Visual Studio has a compiler for each processor, and its plain Developer Command Prompt gives the one for x86. */
    private static final Pattern MICROSOFT = Pattern.compile("(?i).*[/\\\\]host\\w+[/\\\\](\\w+)[/\\\\]cl([.]exe)?");

    private final Machine machine;
    private final Triplet host;

    MachineCompilers(Machine machine, Triplet host) {
        this.machine = machine;
        this.host = host;
    }

    Optional<Toolchain> find(Triplet target) {
        return compiler(target, true).map(cxx -> {
            List<String> cc = compiler(target, false).orElse(cxx);
            Path real = realPath(cxx);
            String name = String.valueOf(realPath(cc).getFileName()).toLowerCase(Locale.ROOT);
            Toolchain.Flavor flavor = String.valueOf(real.getFileName()).matches("(?i)(clang-)?cl([.]exe)?")
                    ? Toolchain.Flavor.MSVC
                    : name.contains("clang")
                                    || (target.isMac()
                                            && !GNU_ON_A_MAC.matcher(name).matches())
                            ? Toolchain.Flavor.CLANG
                            : Toolchain.Flavor.GCC;
            String identity = String.join(" ", cxx) + " = " + real + " "
                    + real.toFile().length() + " " + real.toFile().lastModified() + "; " + String.join(" ", cc);
            return new Toolchain(flavor, cc, cxx, identity);
        });
    }

    /** The one that its variable names, or else the counterpart of the other language's, or else the usual one. */
    private Optional<List<String>> compiler(Triplet target, boolean cxx) {
        Optional<String> given = machine.env(variable(cxx ? "CXX" : "CC", target));
        if (given.isPresent()) {
            return words(given.get().strip());
        }
        return machine.env(variable(cxx ? "CC" : "CXX", target))
                .flatMap(other -> words(other.strip()))
                .flatMap(other -> counterpart(other, cxx))
                .or(() -> (cxx ? names(target, "g++", "c++", "clang++") : names(target, "gcc", "cc", "clang"))
                        .stream()
                                .flatMap(name -> machine.which(name).stream())
                                .filter(path -> otherProcessor(path, target).isEmpty())
                                .findFirst()
                                .map(path -> List.of(path.toString())));
    }

    /** Such as clang-14 for clang++-14. It keeps a launcher and the flags, but for the language's standard. */
    private Optional<List<String>> counterpart(List<String> other, boolean cxx) {
        int at = Toolchain.programAt(other);
        return PAIRS.stream()
                .flatMap(pair -> Stream.of(other.get(at)
                        .replaceFirst(
                                "(?<![a-z])" + Pattern.quote(pair.get(cxx ? 0 : 1)) + "(?=(-[\\w.-]+|[.]exe)?$)",
                                pair.get(cxx ? 1 : 0))))
                .filter(name -> !name.equals(other.get(at)))
                .flatMap(name -> program(name).stream())
                .findFirst()
                .map(path -> {
                    List<String> words = new ArrayList<>(other);
                    words.set(at, path.toString());
                    words.removeIf(word -> word.matches("-std(lib)?=.*"));
                    return List.copyOf(words);
                });
    }

    /** Whether the user has named a compiler for the target. */
    boolean areNamed(Triplet target) {
        return machine.env(variable("CXX", target)).isPresent()
                || machine.env(variable("CC", target)).isPresent();
    }

    /** Why {@link #find} gives none. */
    String absence(Triplet target) {
        return machine.env(variable("CXX", target))
                .map(value -> variable("CXX", target) + "=" + value + " is not a program")
                .or(() -> names(target, "g++", "c++", "clang++").stream()
                        .flatMap(name -> machine.which(name).stream())
                        .flatMap(path ->
                                otherProcessor(path, target).map(other -> path + " compiles for " + other).stream())
                        .findFirst())
                .orElse("none of " + names(target, "g++", "c++", "clang++") + " is on the PATH");
    }

    /** What to install on a system that has no packages of compilers. */
    Optional<String> product(Triplet target) {
        if (host.isMac() && target.isMac()) {
            return Optional.of("Apple's command line tools (xcode-select --install)");
        }
        String microsoft = "Visual Studio's C++ tools (build in its " + target.architecture() + " Native Tools prompt)";
        return host.isWindows() && target.runsOn(host)
                ? Optional.of(
                        !target.system().equals("windows")
                                ? "MinGW-w64"
                                : target.takesMingwCode(host) ? "MinGW-w64 or " + microsoft : microsoft)
                : Optional.empty();
    }

    private static Optional<String> otherProcessor(Path compiler, Triplet target) {
        Matcher place = MICROSOFT.matcher(compiler.toString());
        return place.matches() && !place.group(1).equalsIgnoreCase(target.architecture())
                ? Optional.of(place.group(1))
                : Optional.empty();
    }

    /** CC and CXX serve the host. A cross target has its own, such as {@code CXX_arm64_linux}. */
    String variable(String name, Triplet target) {
        return target.runsOn(host)
                ? name
                : name + "_" + target.architecture() + "_" + target.system() + (target.isMusl() ? "_musl" : "");
    }

    private List<String> names(Triplet target, String gnu, String generic, String clang) {
        String cross = target.gnuTarget() + "-" + gnu;
        if (target.system().equals("windows")) {
            // A plain g++ may be Cygwin's, or one for 32 bits.
            return target.takesMingwCode(host) ? List.of("cl", cross) : List.of("cl");
        }
        if (target.isMac() && host.isMac() && !target.runsOn(host)) {
            // Apple's compiler serves both processors.
            return List.of(cross, clang);
        }
        return target.runsOn(host) ? List.of(gnu, generic, clang) : List.of(cross, cross + "-posix");
    }

    /** A variable's value is one program, whose path may hold spaces, or a program with arguments. */
    private Optional<List<String>> words(String given) {
        Optional<Path> whole = program(given);
        if (whole.isPresent()) {
            return Optional.of(List.of(whole.get().toString()));
        }
        List<String> words = new ArrayList<>(List.of(given.split("\\s+", -1)));
        return program(words.get(0)).map(path -> {
            words.set(0, path.toString());
            return List.copyOf(words);
        });
    }

    private Optional<Path> program(String name) {
        return name.contains("/") || name.contains(File.separator)
                ? Optional.of(machine.absolute(Path.of(name))).filter(machine::isFile)
                : machine.which(name);
    }

    private Path realPath(List<String> compiler) {
        Path program = Path.of(compiler.get(Toolchain.programAt(compiler)));
        try {
            return program(program.toString()).orElse(program).toRealPath();
        } catch (IOException e) {
            return program;
        }
    }
}
