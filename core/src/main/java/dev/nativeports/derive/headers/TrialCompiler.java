package dev.nativeports.derive.headers;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.c.TranslationUnit;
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
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles small programs against libraries, to see whether their headers work. The libraries are in link order. */
public final class TrialCompiler {
    private static final String MARK_NAME = "nativeports-header-";
    private static final Pattern MARK = Pattern.compile(MARK_NAME + "([0-9]+)");
    private static final int SHOWN_LINES = 10;

    private final Commands commands;
    private final Store store;
    private final Toolchain toolchain;
    private final Triplet target;
    private final List<Library> libraries;
    private final List<String> definitions;

    public TrialCompiler(
            Commands commands,
            Store store,
            Toolchain toolchain,
            Triplet target,
            List<Library> libraries,
            List<String> definitions) {
        this.commands = commands;
        this.store = store;
        this.toolchain = toolchain;
        this.target = target;
        this.libraries = libraries;
        this.definitions = definitions;
    }

    public static String includes(List<String> headers) {
        return headers.stream().map(header -> "#include <" + header + ">\n").collect(Collectors.joining());
    }

    TrialCompiler defining(List<String> more) {
        return new TrialCompiler(commands, store, toolchain, target, libraries, more);
    }

    /** The first error that each header leads to, when they are read as the binder reads them. None if they compile. */
    public List<CompileError> errors(List<String> headers) {
        // Compilers shorten their chains of includes, so a message between the headers tells whose turn it is.
        Commands.Result result = run(
                "check.c",
                marked(headers, "extern int nativeports_gap;\n#pragma message(\"%s\")\n"),
                file -> lines().checkC(file));
        Map<String, CompileError> first = new LinkedHashMap<>();
        String header = headers.get(0);
        for (String line : complaints(result)) {
            Optional<Integer> mark = markIn(line);
            if (mark.isPresent()) {
                header = headers.get(mark.get());
            } else {
                CompileError.parse(header, line).ifPresent(found -> first.putIfAbsent(found.header(), found));
            }
        }
        return explained(result, first.values());
    }

    /** What a compiler that failed said. */
    List<String> complaints(Commands.Result result) {
        return result.ok() ? List.of() : toolchain.messages(result).lines().toList();
    }

    /** The errors that were found in a run. A run that failed must have one. */
    List<CompileError> explained(Commands.Result result, Collection<CompileError> errors) {
        if (!result.ok() && errors.isEmpty()) {
            throw new PortException(
                            ErrorKind.TOOL_FAILED,
                            "the compiler ended with " + result.exitCode() + " on the library's headers")
                    .evidence(complaints(result).stream()
                            .filter(line -> markIn(line).isEmpty())
                            .limit(SHOWN_LINES)
                            .toList());
        }
        return List.copyOf(errors);
    }

    public boolean takesAsCxx(List<String> headers) {
        return run("check.cpp", includes(headers), file -> lines().checkSyntax(Path.of(file), true))
                .ok();
    }

    /** What headers that compile declare. */
    HeaderDeclarations read(List<String> headers, Set<String> exported) {
        TranslationUnit unit = TranslationUnit.parse(
                run("check.c", marked(headers, "#line 1 \"%s\"\n"), file -> lines().preprocess(file))
                        .out());
        return HeaderDeclarations.of(unit, enteredBy(unit, headers), exported);
    }

    /** By each file's name, the header of a marked list that first led to it. */
    static Map<String, String> enteredBy(TranslationUnit unit, List<String> headers) {
        Map<String, String> enteredBy = new LinkedHashMap<>();
        String header = null;
        for (String file : unit.files()) {
            Matcher mark = MARK.matcher(file);
            if (mark.matches()) {
                header = headers.get(Integer.parseInt(mark.group(1)));
            } else if (header != null) {
                enteredBy.put(file, header);
            }
        }
        return enteredBy;
    }

    static String mark(int index) {
        return MARK_NAME + index;
    }

    static Optional<Integer> markIn(String text) {
        return MARK.matcher(text).results().findFirst().map(found -> Integer.parseInt(found.group(1)));
    }

    static String marked(List<String> headers, String form) {
        return IntStream.range(0, headers.size())
                .mapToObj(i -> form.formatted(mark(i)) + includes(List.of(headers.get(i))))
                .collect(Collectors.joining());
    }

    Commands.Result run(String name, String source, Function<String, List<String>> command) {
        try {
            Path folder = store.scratch("headers");
            try {
                Files.writeString(folder.resolve(name), source);
                return commands.run(Command.of(command.apply(name))
                        .in(folder)
                        .env("LC_ALL", "C")
                        .within(Toolchain.STEP_LIMIT));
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

    /** For a command that names its own C++ standard. */
    CommandLines cppLines() {
        return lines(flags().forCatchingCode());
    }

    private CommandLines lines() {
        return lines(flags());
    }

    CompileFlags flags() {
        return new CompileFlags(ofAll(Library::compileFlags).toList());
    }

    private CommandLines lines(CompileFlags flags) {
        List<Path> includeDirs = ofAll(Library::includeDirs).toList();
        return new CommandLines(
                toolchain,
                target,
                includeDirs,
                Stream.concat(ofAll(Library::definitions), definitions.stream()).toList(),
                flags);
    }

    private <T> Stream<T> ofAll(Function<Library, List<T>> part) {
        return libraries.stream().map(part).flatMap(List::stream);
    }
}
