package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Everything that a set of headers declares, the system's headers included. */
public record TranslationUnit(
        Map<String, CType.Named> typedefs,
        Map<String, CType> tags,
        Map<String, Declaration> declarations,
        Map<String, Enumeration.Constant> enumConstants,
        List<Aggregate> aggregates,
        List<Problem> problems,
        Map<String, Macro> macros,
        Set<String> files) {

    /** A declaration that could not be parsed. {@code name} is a guess at what it declares. */
    public record Problem(String name, Fault fault, String message, Origin origin) {}

    /** Why a declaration could not be parsed. */
    public enum Fault {
        /** It uses a type that nothing declares, which another header may. */
        UNKNOWN_TYPE,
        MALFORMED
    }

    /** Parses a preprocessor's output. It never fails: what it cannot read is among the {@link #problems}. */
    public static TranslationUnit parse(String preprocessed) {
        Lexer lexer = new Lexer(preprocessed);
        TranslationUnit unit = new TranslationUnit(
                new LinkedHashMap<>(),
                new HashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                lexer.macros(),
                lexer.files());
        new DeclarationParser(lexer.tokens(), unit).parseAll();
        return unit;
    }

    /** The type that the tokens name, as in a cast. */
    public Optional<CType> typeName(List<Token> tokens) {
        return fragment(tokens).filter(found -> found.name().isEmpty()).map(CType.Parameter::type);
    }

    /** The one thing that the tokens declare. */
    public Optional<CType.Parameter> fragment(List<Token> tokens) {
        TokenCursor cursor = new TokenCursor(tokens);
        try {
            CType.Parameter found = new TypeParser(cursor, this).parameter();
            cursor.accept(";");
            return cursor.atEnd() ? Optional.of(found) : Optional.empty();
        } catch (SyntaxException e) {
            return Optional.empty();
        }
    }

    /** Whether the word is a keyword of types, a typedef or a tag. */
    public boolean isTypeWord(String word) {
        return Keywords.startsType(word) || typedefs.containsKey(word) || tags.containsKey(word);
    }
}
