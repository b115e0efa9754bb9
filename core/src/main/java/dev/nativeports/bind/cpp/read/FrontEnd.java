package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.format.template.Template;
import dev.nativeports.process.Commands;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs libclang: once on the headers, which it keeps in parsed form, and then on questions about them and on generated code. */
public final class FrontEnd {
    public static final String STANDARD = "c++17";

    private static final String READER = resource("blanks.h") + resource("reader.c");
    private static final String CHECKER = resource("checker.c");
    private static final String HEADERS = "headers.hpp";
    private static final String PARSED = "headers.pch";
    private static final String QUESTIONS = "questions.cpp";
    private static final String FILES = "files.txt";

    private final CppTools tools;
    private final CompilerWorkspace workspace;
    private final List<String> arguments;
    private final List<String> files;

    /** {@code files} are the headers whose declarations count. */
    public FrontEnd(CppTools tools, CppCompiler compiler, CompilerWorkspace workspace, List<String> files) {
        this.tools = tools;
        this.workspace = workspace;
        this.arguments = compiler.frontEndArguments(STANDARD);
        this.files = files;
    }

    /** {@code support} includes what generated code needs, which must come before a library's macros. */
    Listing read(String support, String includes) {
        workspace.write(HEADERS, support + resource("traits.h") + includes);
        workspace.write(FILES, String.join("\n", files) + "\n" + QUESTIONS + "\n");
        return new Listing(run(READER, HEADERS, FILES, PARSED, "-x", "c++-header"), files);
    }

    /** An error in a question leaves only that without an answer. */
    Listing ask(String questions) {
        workspace.write(QUESTIONS, questions);
        return new Listing(run(READER, QUESTIONS, FILES, "-", "-include-pch", PARSED), files);
    }

    /** The first error of each part of a source that does not compile after the headers, by the name that {@code #line} gives it. */
    public Map<String, String> check(String source) {
        Map<String, String> errors = new LinkedHashMap<>();
        // In the system's headers too, GCC refuses the address of a temporary.
        run(
                        CHECKER,
                        source,
                        "-include-pch",
                        PARSED,
                        "-ftemplate-backtrace-limit=0",
                        "-Wsystem-headers",
                        "-Wno-everything",
                        "-Werror=address-of-temporary")
                .lines()
                .map(line -> line.split("\t", 2))
                .forEach(words -> errors.putIfAbsent(words[0], words[1]));
        return errors;
    }

    private String run(String program, String... first) {
        List<String> all = new ArrayList<>(List.of(first));
        all.addAll(arguments);
        // Without its recovery, clang marks an instance with an error as invalid.
        all.addAll(List.of("-ferror-limit=0", "-Xclang", "-fno-recovery-ast"));
        Commands.Result result = tools.runWithClang(workspace, resource("libclang.h") + program, all);
        if (!result.ok()) {
            throw workspace.failure(
                    Stream.concat(Stream.of("libclang"), all.stream()).toList(), result, "read the C++ headers");
        }
        return result.out();
    }

    private static String resource(String name) {
        return Template.resource(FrontEnd.class, name).text();
    }
}
