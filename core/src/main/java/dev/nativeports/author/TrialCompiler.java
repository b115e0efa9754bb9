package dev.nativeports.author;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles small programs against libraries, to see whether they can be. */
final class TrialCompiler {
    private final Commands commands;
    private final Store store;
    private final Toolchain toolchain;
    private final Triplet target;
    private final List<Library> libraries;

    /** {@code libraries} come in link order. */
    TrialCompiler(Commands commands, Store store, Toolchain toolchain, Triplet target, List<Library> libraries) {
        this.commands = commands;
        this.store = store;
        this.toolchain = toolchain;
        this.target = target;
        this.libraries = libraries;
    }

    /** What the compiler has against including these headers; nothing if it takes them. */
    List<String> objections(List<String> headers, boolean cxx) {
        return objections(headers, "", cxx);
    }

    /** Whether the headers declare a function under that very name, whatever conditions surround it. */
    boolean declare(List<String> headers, String function) {
        return objections(
                        headers, "#ifdef %1$s\n#error\n#endif\nint size = sizeof(&%1$s);\n".formatted(function), false)
                .isEmpty();
    }

    private List<String> objections(List<String> headers, String code, boolean cxx) {
        try {
            Path folder = store.scratch("headers");
            try {
                Path file = Files.writeString(
                        folder.resolve(cxx ? "check.cpp" : "check.c"),
                        headers.stream()
                                .map(header -> "#include <" + header + ">\n")
                                .collect(Collectors.joining("", "", code)));
                List<String> line = start(file, cxx);
                line.add(isMsvc() ? "/Zs" : "-fsyntax-only");
                Commands.Result result = commands.run(Command.of(line).in(folder));
                return result.ok() ? List.of() : firstErrors(result);
            } finally {
                Trees.delete(folder);
            }
        } catch (IOException e) {
            throw PortException.io("write to " + store.root(), e);
        }
    }

    /** The command that makes a program of a C++ file. */
    Command program(Path source, Path program) {
        List<String> line = start(source, true);
        line.addAll(
                isMsvc() ? List.of("/EHsc", "/MD", "/Fe" + program) : List.of("-o", program.toString(), "-pthread"));
        libraries.forEach(library ->
                library.libraries().forEach(file -> line.add(file.link().toString())));
        libraries.stream()
                .flatMap(library -> library.linkFlags().stream())
                .forEach(flag -> line.add(isMsvc() ? flag.replaceFirst("^-l(.*)", "$1.lib") : flag));
        if (!target.isWindows()) {
            runtimeFolders().forEach(folder -> line.addAll(List.of("-Xlinker", "-rpath", "-Xlinker", folder)));
        }
        return Command.of(line);
    }

    List<String> runtimeFolders() {
        return libraries.stream()
                .flatMap(library -> library.libraries().stream())
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .map(file -> file.resolveSibling("").toString())
                .distinct()
                .toList();
    }

    private List<String> start(Path source, boolean cxx) {
        List<String> line = new ArrayList<>(cxx ? toolchain.cxx() : toolchain.cc());
        if (cxx) {
            line.add(isMsvc() ? "/std:c++17" : "-std=gnu++17");
        }
        for (Library library : libraries) {
            library.includeDirs().forEach(folder -> line.add("-I" + folder));
            library.definitions().forEach(definition -> line.add("-D" + definition));
        }
        line.add(source.toString());
        return line;
    }

    private boolean isMsvc() {
        return toolchain.flavor() == Toolchain.Flavor.MSVC;
    }

    private static List<String> firstErrors(Commands.Result result) {
        List<String> errors = (result.err() + result.out())
                .lines()
                .filter(line -> line.contains("error"))
                .limit(4)
                .toList();
        return errors.isEmpty() ? List.of("the compiler ended with " + result.exitCode()) : errors;
    }
}
