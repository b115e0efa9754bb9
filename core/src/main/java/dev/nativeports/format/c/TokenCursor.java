package dev.nativeports.format.c;

import java.util.List;

/** A position in a list of tokens. */
public final class TokenCursor {
    private static final Token END = new Token(Token.Kind.END, "<end>", new Origin("", 0));

    private final List<Token> tokens;
    private int position;

    TokenCursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** The index of the bracket that closes the one at {@code open}, or -1. */
    public static int closing(List<Token> tokens, int open) {
        int depth = 0;
        for (int i = open; i < tokens.size(); i++) {
            depth += tokens.get(i).nesting();
            if (depth == 0 && tokens.get(i).closes()) {
                return i;
            }
        }
        return -1;
    }

    int position() {
        return position;
    }

    void moveTo(int index) {
        position = index;
    }

    boolean atEnd() {
        return position >= tokens.size();
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return position + ahead < tokens.size() ? tokens.get(position + ahead) : END;
    }

    Token next() {
        if (atEnd()) {
            throw new SyntaxException("the text ends too soon");
        }
        return tokens.get(position++);
    }

    boolean accept(String text) {
        boolean found = peek().is(text);
        position += found ? 1 : 0;
        return found;
    }

    void expect(String text) {
        if (!accept(text)) {
            throw new SyntaxException("expected '" + text + "' but found '" + peek().text() + "'");
        }
    }

    /** Passes the bracket here and its partner, and returns what lies between. */
    List<Token> group() {
        int end = peek().opens() ? closing(tokens, position) : -1;
        if (end < 0) {
            throw new SyntaxException("expected matching brackets at '" + peek().text() + "'");
        }
        List<Token> inside = tokens.subList(position + 1, end);
        position = end + 1;
        return inside;
    }

    /** Passes an expression or initialiser, and returns it. */
    List<Token> expression() {
        int start = position;
        while (!peek().is(",") && !peek().is(";") && !peek().closes()) {
            if (peek().opens()) {
                group();
            } else {
                next();
            }
        }
        return tokens.subList(start, position);
    }
}
