package dev.nativeports.format.scan;

import java.util.regex.Pattern;

/**
 * A header without its comments, and without the branches that no C compiler takes. Other conditions are not evaluated.
 *
 * @param cxx whether it has C++ under no condition but its include guard
 */
public record HeaderText(String code, boolean cxx) {
    private static final String CXX_MACRO = "\\w*(?i:c_?plusplus)\\w*+";
    private static final Pattern ONLY_IN_CXX = Pattern.compile(CXX_MACRO + "((&&|>)[^|]*|[|][|]" + CXX_MACRO + ")?");
    private static final Pattern ONLY_IN_C = Pattern.compile("!" + CXX_MACRO);
    private static final Pattern CXX_LINE = Pattern.compile(
            "\\s*+(namespace\\s+\\w|template\\s*<|class\\s+\\w|extern\\s*\"C\"|#\\s*include\\s*<[a-z_]+>)");

    public static HeaderText of(String text) {
        StringBuilder code = new StringBuilder();
        OpenConditionals open = new OpenConditionals(HeaderText::inC);
        boolean guard = false;
        boolean cxx = false;
        for (String line : SourceText.withoutComments(text).split("\n", -1)) {
            Directive conditional =
                    Directive.of(line).filter(Directive::isConditional).orElse(null);
            if (conditional != null) {
                open.accept(conditional);
                if (open.depth() == 1 && conditional.startsBranch()) {
                    guard = mayBeGuard(conditional);
                }
            }
            if (conditional != null || open.isReachable()) {
                code.append(line).append('\n');
                cxx |= (open.depth() == 0 || (open.depth() == 1 && guard))
                        && CXX_LINE.matcher(line).lookingAt();
            }
        }
        return new HeaderText(code.toString(), cxx);
    }

    /** Finds the definition of a name as a macro, a typedef or a tag. */
    public static Pattern definitionOf(String name) {
        return Pattern.compile(("#\\s*define\\s+%1$s\\b"
                        + "|(typedef\\b[^;{}(]*([(][\\s\\w]*[*]\\s*)?|}[\\s\\w*,]{0,200})\\b%1$s\\s*[;,)\\[]"
                        + "|(struct|union|enum)\\s+%1$s\\s*[{]")
                .formatted(name));
    }

    private static Truth inC(Directive branch) {
        String condition = branch.condition();
        if (ONLY_IN_CXX.matcher(condition).matches()) {
            return Truth.FALSE;
        }
        return ONLY_IN_C.matcher(condition).matches() ? Truth.TRUE : Truth.of(branch);
    }

    /** An include guard's condition holds when the header is first read, as a constant one does. */
    private static boolean mayBeGuard(Directive branch) {
        return branch.opensConditional()
                && (Truth.of(branch) == Truth.TRUE || branch.condition().matches("!\\w+"));
    }
}
