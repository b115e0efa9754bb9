package dev.nativeports.bind.api;

import dev.nativeports.bind.compile.CompilerWorkspace;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.Macro;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TokenCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What macros expand to, as the real preprocessor sees it. */
final class Expansions {
    private static final String FILE = "nativeports-macros";
    private static final String ARGUMENT = "nativeports_argument_";

    private Expansions() {}

    /** The stand-in for a function-like macro's parameter. */
    static String argument(int index) {
        return ARGUMENT + index;
    }

    /** The tokens of each macro by name. One that cannot be expanded alone has none. */
    static Map<String, List<Token>> of(List<Macro> macros, CompilerWorkspace workspace, String includes) {
        StringBuilder source = new StringBuilder(includes);
        // Left unexpanded, these are unknown words, and so no macro takes its value from the place or time of the
        // build.
        for (String name : List.of("FILE", "LINE", "DATE", "TIME", "TIMESTAMP", "COUNTER")) {
            source.append("#undef __").append(name).append("__\n");
        }
        source.append("#line 1 \"" + FILE + "\"\n");
        for (Macro macro : macros) {
            source.append(isBalanced(macro.body()) ? use(macro) : "").append(" ;\n");
        }
        workspace.write("macros.c", source.toString());
        // A macro that raises an error fails the run, and leaves the other lines good.
        String output = workspace.run(workspace.lines().expand("macros.c")).out();
        Map<String, List<Token>> expansions = new HashMap<>();
        int start = output.lastIndexOf('\n', Math.max(0, output.indexOf('"' + FILE + '"'))) + 1;
        for (Token token : new Lexer(output.substring(start)).tokens()) {
            int index = token.origin().line() - 1;
            if (token.origin().file().equals(FILE) && index >= 0 && index < macros.size()) {
                String macro = macros.get(index).name();
                expansions.computeIfAbsent(macro, name -> new ArrayList<>()).add(token);
            }
        }
        expansions.values().forEach(tokens -> tokens.remove(tokens.size() - 1));
        return expansions;
    }

    /** The tokens without the brackets that enclose them all. */
    static List<Token> bare(List<Token> tokens) {
        List<Token> inner = tokens;
        while (!inner.isEmpty() && inner.get(0).is("(") && TokenCursor.closing(inner, 0) == inner.size() - 1) {
            inner = inner.subList(1, inner.size() - 1);
        }
        return inner;
    }

    /** The parts between commas that no bracket encloses. */
    static List<List<Token>> split(List<Token> tokens) {
        List<List<Token>> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < tokens.size(); i++) {
            depth += tokens.get(i).nesting();
            if (depth == 0 && tokens.get(i).is(",")) {
                parts.add(tokens.subList(start, i));
                start = i + 1;
            }
        }
        parts.add(tokens.subList(start, tokens.size()));
        return parts;
    }

    private static String use(Macro macro) {
        List<String> parameters = macro.parameters();
        if (parameters == null) {
            return macro.name();
        }
        return IntStream.range(0, parameters.size())
                .mapToObj(Expansions::argument)
                .collect(Collectors.joining(", ", macro.name() + "(", ")"));
    }

    /** An open bracket could make the preprocessor take the following lines as a macro's arguments. */
    private static boolean isBalanced(String body) {
        List<Token> tokens = new Lexer("; " + body).tokens();
        return tokens.stream().mapToInt(Token::nesting).sum() == 0;
    }
}
