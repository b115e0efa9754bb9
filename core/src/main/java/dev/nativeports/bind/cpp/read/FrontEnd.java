package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.bind.compile.CppCompiler;
import dev.nativeports.bind.compile.CppTools;
import dev.nativeports.format.template.Template;
import dev.nativeports.process.Commands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs reader.c: once on the headers, which it keeps in parsed form, and then on questions about them. */
public final class FrontEnd {
    public static final String STANDARD = "c++17";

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

    Listing read(String includes) {
        workspace.write(HEADERS, resource("traits.h") + includes);
        workspace.write(FILES, String.join("\n", files) + "\n" + QUESTIONS + "\n");
        return run(List.of(HEADERS, FILES, PARSED, "-x", "c++-header"), arguments.stream());
    }

    /** An error in a question leaves only that without an answer. */
    Listing ask(String questions) {
        workspace.write(QUESTIONS, questions);
        return run(List.of(QUESTIONS, FILES, "-", "-include-pch", PARSED), arguments.stream());
    }

    private Listing run(List<String> first, Stream<String> rest) {
        List<String> all = new ArrayList<>(first);
        rest.forEach(all::add);
        all.add("-ferror-limit=0");
        Commands.Result result = tools.runWithClang(workspace, resource("libclang.h") + resource("reader.c"), all);
        if (!result.ok()) {
            throw workspace.failure(
                    Stream.concat(Stream.of("libclang"), all.stream()).toList(), result, "read the C++ headers");
        }
        return new Listing(result.out(), files);
    }

    private static String resource(String name) {
        return Template.resource(FrontEnd.class, name).text();
    }
}
