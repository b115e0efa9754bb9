package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TokenCursor;
import dev.nativeports.format.c.TranslationUnit;
import java.util.List;
import java.util.Optional;

/** An expression that starts with a cast. */
record Cast(CType type, List<Token> operand) {

    static Optional<Cast> of(List<Token> expression, TranslationUnit unit) {
        List<Token> tokens = Expansions.bare(expression);
        int end = !tokens.isEmpty() && tokens.get(0).is("(") ? TokenCursor.closing(tokens, 0) : -1;
        if (end < 0) {
            return Optional.empty();
        }
        return unit.typeName(tokens.subList(1, end))
                .map(type -> new Cast(type, tokens.subList(end + 1, tokens.size())));
    }
}
