package dev.nativeports.format.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds out whether a source file defines {@code main} whichever macros are defined. */
public final class MainFunction {
    /** A brace, or the start of a definition. A declaration has a semicolon or a comma after its parameters. */
    private static final Pattern BRACE_OR_MAIN = Pattern.compile("[{}]|(?<![\\w:.>])(?:w?main|_tmain|w?WinMain)\\s*+"
            + "[(](?:[^()]++|[(](?:[^()]++|[(][^()]*+[)])*+[)])*+[)](?!\\s*+(?:[;,]|__attribute__|__asm))");

    private static final Pattern LINKAGE_BLOCK = Pattern.compile("extern\\s*+\"\"\\s*+[{]");

    private final Deque<Branches> open = new ArrayDeque<>();

    /** Whether the innermost open branch, or else the file, has defined it so far. */
    private boolean defined;

    /** How many braces are open. */
    private int depth;

    /** What the branches of one conditional have defined and left open. */
    private final class Branches {
        private final Conditional conditional = new Conditional();
        private final boolean definedBefore = defined;
        private final int depthBefore = depth;
        private int depthAfter = depth;
        private boolean inEveryBranch = true;

        void enter(Directive branch) {
            conditional.enter(Truth.of(branch));
            defined = false;
            depth = depthBefore;
        }

        void leave() {
            if (conditional.isReachable()) {
                inEveryBranch &= defined;
                depthAfter = depth;
            }
        }

        void end() {
            leave();
            defined = definedBefore || (conditional.isExhaustive() && inEveryBranch);
            depth = depthAfter;
        }
    }

    private MainFunction() {}

    /** Only constant conditions are evaluated. Under any other, every branch must define it, an {@code #else} among them. */
    public static boolean isAlwaysIn(String source) {
        if (!source.contains("main") && !source.contains("WinMain")) {
            return false;
        }
        String code = SourceText.withoutCommentsAndLiterals(source);
        MainFunction search = new MainFunction();
        StringBuilder between = new StringBuilder();
        for (String line : code.split("\n", -1)) {
            Optional<Directive> directive = Directive.of(line);
            if (directive.isPresent()) {
                search.code(between);
                between.setLength(0);
                search.directive(directive.get());
            } else {
                between.append(line).append('\n');
            }
        }
        search.code(between);
        return search.defined && search.open.isEmpty() && MacroNames.in(code).noneMatch("main"::equals);
    }

    private void code(CharSequence text) {
        // What is in an extern "C" block is still at the top level.
        Matcher found = BRACE_OR_MAIN.matcher(LINKAGE_BLOCK.matcher(text).replaceAll(" "));
        while (found.find()) {
            switch (found.group()) {
                case "{" -> depth++;
                case "}" -> depth = Math.max(0, depth - 1);
                default -> defined |= depth == 0;
            }
        }
    }

    private void directive(Directive directive) {
        if (directive.opensConditional()) {
            open.push(new Branches());
            open.element().enter(directive);
        } else if (!open.isEmpty() && directive.startsBranch()) {
            open.element().leave();
            open.element().enter(directive);
        } else if (!open.isEmpty() && directive.is("endif")) {
            open.pop().end();
        }
    }
}
