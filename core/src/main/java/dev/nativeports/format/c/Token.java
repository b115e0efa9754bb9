package dev.nativeports.format.c;

import java.util.List;
import java.util.stream.Collectors;

/** One word or sign of preprocessed C. */
public record Token(Kind kind, String text, Origin origin) {
    public enum Kind {
        WORD,
        NUMBER,
        STRING,
        CHARACTER,
        SIGN,
        END
    }

    public boolean is(String expected) {
        return text.equals(expected);
    }

    public boolean isWord() {
        return kind == Kind.WORD;
    }

    public boolean opens() {
        return is("(") || is("[") || is("{");
    }

    /** How it changes the depth of brackets. */
    public int nesting() {
        return opens() ? 1 : closes() ? -1 : 0;
    }

    public boolean closes() {
        return is(")") || is("]") || is("}");
    }

    public static String join(List<Token> tokens) {
        return tokens.stream().map(Token::text).collect(Collectors.joining(" "));
    }
}
