package dev.nativeports.derive;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A header without its comments, and without the branches that no C compiler takes. Other conditions are not evaluated.
 *
 * @param cxx whether it has C++ under no condition but its include guard
 */
record HeaderText(String code, boolean cxx) {
    static final Pattern WORD = Pattern.compile("\\w++");
    static final Pattern CONDITIONAL = Pattern.compile("\\s*+#\\s*+(if|ifdef|ifndef|elif|else|endif)\\b(.*)");

    private static final Pattern COMMENT_OR_TEXT =
            Pattern.compile("(?s)/[*].*?(?:[*]/|\\z)|//[^\\n]*+|(\"[^\"\\n]*+\")");
    private static final String CXX_MACRO = "\\w*(?i:c_?plusplus)\\w*+";
    private static final Pattern CXX_LINE = Pattern.compile(
            "\\s*+(namespace\\s+\\w|template\\s*<|class\\s+\\w|extern\\s*\"C\"|#\\s*include\\s*<[a-z_]+>)");

    private enum Branch {
        TAKEN,
        /** Under a macro that is not defined, as an include guard's is at first. */
        LIKELY,
        OPEN,
        DEAD
    }

    static HeaderText of(String text) {
        String plain = COMMENT_OR_TEXT
                .matcher(text.replace("\r", "").replace("\\\n", ""))
                .replaceAll(found -> found.group(1) == null ? " " : "$1");
        StringBuilder code = new StringBuilder();
        Deque<Branch> open = new ArrayDeque<>();
        boolean cxx = false;
        for (String line : plain.split("\n", -1)) {
            Matcher directive = CONDITIONAL.matcher(line);
            boolean conditional = directive.matches();
            if (conditional) {
                step(open, directive.group(1), condition(directive));
            }
            if (conditional || !open.contains(Branch.DEAD)) {
                code.append(line).append('\n');
                cxx |= open.size() <= 1
                        && !open.contains(Branch.OPEN)
                        && CXX_LINE.matcher(line).lookingAt();
            }
        }
        return new HeaderText(code.toString(), cxx);
    }

    /** What a {@link #CONDITIONAL} tests, with no spaces, brackets or "defined". */
    static String condition(MatchResult directive) {
        return (directive.group(1).equals("ifndef") ? "!" : "")
                + directive.group(2).replaceAll("\\bdefined\\b|[\\s()]", "");
    }

    static Stream<String> words(String code) {
        return WORD.matcher(code).results().map(MatchResult::group);
    }

    private static void step(Deque<Branch> open, String directive, String condition) {
        Branch before = directive.startsWith("if") ? Branch.DEAD : open.poll();
        if (before == null || directive.equals("endif")) {
            return;
        }
        if (before != Branch.DEAD) {
            open.push(before == Branch.TAKEN ? Branch.DEAD : Branch.OPEN);
        } else if (condition.matches("0|" + CXX_MACRO + "((&&|>)[^|]*|[|][|]" + CXX_MACRO + ")?")) {
            open.push(Branch.DEAD);
        } else if (condition.matches("1|!" + CXX_MACRO)) {
            open.push(Branch.TAKEN);
        } else {
            open.push(condition.matches("!\\w+") ? Branch.LIKELY : Branch.OPEN);
        }
    }
}
