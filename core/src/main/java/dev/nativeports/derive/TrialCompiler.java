package dev.nativeports.derive;

import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Command;
import dev.nativeports.process.Commands;
import dev.nativeports.store.Store;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CommandLines;
import dev.nativeports.toolchain.CompileFlags;
import dev.nativeports.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles small programs against libraries, which come in link order, to see whether they can be. */
public record TrialCompiler(
        Commands commands, Store store, Toolchain toolchain, Triplet target, List<Library> libraries) {
    static String includes(List<String> headers) {
        return headers.stream().map(header -> "#include <" + header + ">\n").collect(Collectors.joining());
    }

    /** What the compiler has against including these headers; nothing if it takes them. */
    List<String> objections(List<String> headers, boolean cxx) {
        return objections(headers, "", cxx);
    }

    /** Whether the headers declare a function under that very name, whatever conditions surround it. */
    boolean declare(List<String> headers, String function) {
        String use = "#ifdef %1$s\n#error\n#endif\nint size = sizeof(&%1$s);\n".formatted(function);
        return objections(headers, use, false).isEmpty();
    }

    private List<String> objections(List<String> headers, String code, boolean cxx) {
        try {
            Path folder = store.scratch("headers");
            try {
                Path file = Files.writeString(folder.resolve(cxx ? "check.cpp" : "check.c"), includes(headers) + code);
                Commands.Result result =
                        commands.run(Command.of(lines().checkSyntax(file, cxx)).in(folder));
                return result.ok() ? List.of() : firstErrors(result);
            } finally {
                Trees.delete(folder);
            }
        } catch (IOException e) {
            throw PortException.io("write to " + store.root(), e);
        }
    }

    /** The command that makes a program of a C++ file. */
    public Command program(Path source, Path program) {
        Stream<String> inputs =
                Stream.concat(ofAll(Library::libraries).map(file -> file.link().toString()), ofAll(Library::linkFlags));
        return Command.of(lines().program(source, program, inputs.toList(), runtimeFolders()));
    }

    public List<String> runtimeFolders() {
        return ofAll(Library::libraries)
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .map(file -> file.resolveSibling("").toString())
                .distinct()
                .toList();
    }

    private CommandLines lines() {
        List<Path> includeDirs = ofAll(Library::includeDirs).toList();
        return new CommandLines(
                toolchain,
                target,
                includeDirs,
                ofAll(Library::definitions).toList(),
                new CompileFlags(ofAll(Library::compileFlags).toList()));
    }

    private <T> Stream<T> ofAll(Function<Library, List<T>> part) {
        return libraries.stream().map(part).flatMap(List::stream);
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
