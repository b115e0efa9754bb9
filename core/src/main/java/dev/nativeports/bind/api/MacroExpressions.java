package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TranslationUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What the tokens of a macro with no parameters say of its value. */
final class MacroExpressions {
    private static final Pattern CONSTANT_BUILTIN = Pattern.compile("__builtin_(inf|nan|huge_val|bswap)");
    private static final Set<String> OPERATORS = Set.of("sizeof", "_Alignof", "__alignof__", "__builtin_offsetof");

    private final TranslationUnit unit;

    MacroExpressions(TranslationUnit unit) {
        this.unit = unit;
    }

    /** Whether an expression reads a variable, or has the address of a thread's own. */
    boolean canChange(List<Token> tokens) {
        List<Token> words = tokens.stream()
                .filter(token -> !token.is("(") && !token.is(")"))
                .toList();
        for (int i = 0; i < words.size(); i++) {
            Declaration used = unit.declarations().get(words.get(i).text());
            String before = i == 0 ? "" : words.get(i - 1).text();
            if (used == null || used.isFunction() || before.equals(".") || before.equals("->")) {
                continue;
            }
            String after = i + 1 == words.size() ? "" : words.get(i + 1).text();
            CType type = used.type().resolved();
            boolean followed = after.equals("->") || after.equals("[");
            boolean address = type instanceof CType.Array
                    ? before.equals("&") || !(followed || before.equals("*"))
                    : before.equals("&") && !(followed && type instanceof CType.Pointer);
            if (used.isThreadLocal() || !(address || used.type().innermost().isConst())) {
                return true;
            }
        }
        return false;
    }

    Optional<CType> pointerType(List<Token> tokens, Optional<Cast> cast) {
        if (tokens.size() == 2 && tokens.get(0).is("&")) {
            return Optional.ofNullable(unit.declarations().get(tokens.get(1).text()))
                    .map(variable -> new CType.Pointer(variable.type()));
        }
        return cast.map(Cast::type).filter(type -> type.resolved() instanceof CType.Pointer);
    }

    /** Whether it is worth showing to the compiler: every word is known, and nothing is called. */
    boolean isExpression(List<Token> tokens) {
        Token last = tokens.get(tokens.size() - 1);
        if (Expansions.split(tokens).size() > 1 || (last.kind() == Token.Kind.SIGN && !last.closes())) {
            return false;
        }
        boolean members = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String word = token.text();
            boolean called = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
            members |= token.is("->") || token.is("__builtin_offsetof");
            boolean known = OPERATORS.contains(word)
                    || CONSTANT_BUILTIN.matcher(word).lookingAt()
                    || (i > 0 && unit.isTypeWord(word))
                    || (!called
                            && (members
                                    || unit.enumConstants().containsKey(word)
                                    || unit.declarations().containsKey(word)));
            if (token.isWord() ? !known : token.kind() == Token.Kind.SIGN && ";{}=#@\\".contains(word)) {
                return false;
            }
        }
        return true;
    }
}
