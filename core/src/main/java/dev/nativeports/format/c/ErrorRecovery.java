package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Skips a declaration that the parser cannot read, and guesses the name that it declares. */
final class ErrorRecovery {
    private static final int LONGEST_PARAMETER = 50;

    private ErrorRecovery() {}

    static String passDeclaration(TokenCursor in) {
        List<Token> passed = new ArrayList<>();
        boolean body = in.peek().is("{");
        boolean oldStyle = false;
        int depth = 0;
        while (!in.atEnd()) {
            Token token = in.next();
            passed.add(token);
            oldStyle |= depth == 0 && token.isWord() && in.peek().is("(") && isOldStyle(in);
            depth = Math.max(0, depth + token.nesting());
            if (depth == 0 && ((token.is(";") && !oldStyle) || (token.is("}") && body))) {
                break;
            }
            body |= depth == 0 && (token.is(")") || token.is(";")) && in.peek().is("{");
        }
        return name(passed);
    }

    /** Empty if the struct does not end. */
    static Optional<String> passMember(TokenCursor in) {
        List<Token> passed = new ArrayList<>();
        for (int depth = 0; !in.atEnd() && (depth > 0 || !in.peek().closes()); ) {
            Token token = in.next();
            passed.add(token);
            depth += token.nesting();
            if (depth == 0 && token.is(";")) {
                return Optional.of("the member " + name(passed));
            }
        }
        return Optional.empty();
    }

    /** The first word that stands before parameters or ends a bracketed declarator, and otherwise the last. */
    private static String name(List<Token> tokens) {
        String name = tokens.get(0).text();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            if (token.is("{") || token.is("[")) {
                i = end(tokens, i);
            } else if (token.isWord()
                    && token.text().startsWith("_")
                    && next.is("(")
                    && !Keywords.isArithmetic(token.text())) {
                // An attribute, or a type of a dialect's own such as _BitInt(7).
                name = Keywords.ATTRIBUTES.contains(token.text()) ? name : token.text();
                i = end(tokens, i + 1);
            } else if (token.isWord()) {
                name = token.text();
                boolean grouped = i + 2 < tokens.size()
                        && (tokens.get(i + 2).is("*") || tokens.get(i + 2).is("("));
                if (next.is(")") || (next.is("(") && !grouped)) {
                    break;
                }
            }
        }
        return name;
    }

    private static int end(List<Token> tokens, int open) {
        int closing = TokenCursor.closing(tokens, open);
        return closing < 0 ? tokens.size() : closing;
    }

    /** Whether a list of bare names is here, which declarations of those very names follow, as in {@code f(a) int a;}. */
    private static boolean isOldStyle(TokenCursor in) {
        Set<String> names = new HashSet<>();
        int at = 1;
        for (;
                in.peek(at).isWord()
                        && (in.peek(at + 1).is(",") || in.peek(at + 1).is(")"));
                at += 2) {
            names.add(in.peek(at).text());
            if (in.peek(at + 1).is(")")) {
                at += 2;
                break;
            }
        }
        boolean declared = false;
        for (int last = at + LONGEST_PARAMETER;
                at < last && !in.peek(at).is(";") && !in.peek(at).is("{");
                at++) {
            declared |= names.contains(in.peek(at).text());
        }
        return declared && in.peek(at).is(";");
    }
}
