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

/** Finds the compilers that the machine has for a target, without running them. */
record MachineCompilers(Machine machine, Triplet host) {
    Optional<Toolchain> find(Triplet target) {
        return compiler(target, "CXX", names(target, "g++", "c++", "clang++")).map(cxx -> {
            Path program = Path.of(cxx.get(cxx.size() > 1 && !cxx.get(1).startsWith("-") ? 1 : 0));
            Path real = realPath(program);
            String name = String.valueOf(real.getFileName()).toLowerCase(Locale.ROOT);
            Toolchain.Flavor flavor = name.matches("(clang-)?cl([.]exe)?")
                    ? Toolchain.Flavor.MSVC
                    : name.contains("clang") || target.isMac() ? Toolchain.Flavor.CLANG : Toolchain.Flavor.GCC;
            List<String> cc =
                    compiler(target, "CC", names(target, "gcc", "cc", "clang")).orElse(cxx);
            String identity = String.join(" ", cxx) + " = " + real + " "
                    + real.toFile().length() + " " + real.toFile().lastModified() + "; " + String.join(" ", cc);
            return new Toolchain(flavor, cc, cxx, identity);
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
                .orElse("none of " + names(target, "g++", "c++", "clang++") + " is on the PATH");
    }

    /** CC and CXX serve the host. A cross target has its own, such as {@code CXX_arm64_linux}. */
    String variable(String name, Triplet target) {
        return target.runsOn(host)
                ? name
                : name + "_" + target.architecture() + "_" + target.system() + (target.isMusl() ? "_musl" : "");
    }

    private List<String> names(Triplet target, String gnu, String generic, String clang) {
        if (target.system().equals("windows")) {
            return List.of("cl");
        }
        String cross = target.gnuTarget() + "-" + gnu;
        return target.runsOn(host) ? List.of(gnu, generic, clang) : List.of(cross, cross + "-posix");
    }

    private Optional<List<String>> compiler(Triplet target, String variable, List<String> names) {
        Optional<String> given = machine.env(variable(variable, target)).map(String::strip);
        if (given.isEmpty()) {
            return names.stream()
                    .flatMap(name -> machine.which(name).stream())
                    .findFirst()
                    .map(path -> List.of(path.toString()));
        }
        // The value is one program, whose path may hold spaces, or a program with arguments.
        Optional<Path> whole = program(given.get());
        if (whole.isPresent()) {
            return Optional.of(List.of(whole.get().toString()));
        }
        List<String> words = new ArrayList<>(List.of(given.get().split("\\s+", -1)));
        return program(words.get(0)).map(path -> {
            words.set(0, path.toString());
            return List.copyOf(words);
        });
    }

    private Optional<Path> program(String name) {
        return name.contains("/") || name.contains(File.separator)
                ? Optional.of(Path.of(name).toAbsolutePath()).filter(machine::isFile)
                : machine.which(name);
    }

    private Path realPath(Path program) {
        try {
            return program(program.toString()).orElse(program).toRealPath();
        } catch (IOException e) {
            return program;
        }
    }
}
