package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Everything that a set of headers declares, the system's headers included.
 *
 * @param undefined the definitions that were undefined or replaced, which {@code #pragma pop_macro} may have brought back
 */
public record TranslationUnit(
        Map<String, CType.Named> typedefs,
        Map<String, CType> tags,
        Map<String, Declaration> declarations,
        Map<String, Enumeration.Constant> enumConstants,
        List<Aggregate> aggregates,
        List<Enumeration> enums,
        List<Problem> problems,
        Map<String, Macro> macros,
        List<Macro> undefined,
        Set<String> files) {

    /** A declaration that could not be parsed. {@code name} is a guess at what it declares. */
    public record Problem(String name, Fault fault, String message, Origin origin) {}

    /** Why a declaration could not be parsed. */
    public enum Fault {
        /** It uses a type that nothing declares, which another header may. */
        UNKNOWN_TYPE,
        /** It was read, and has a keyword or an attribute that cannot be bound. */
        UNSUPPORTED,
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
                new ArrayList<>(),
                lexer.macros(),
                lexer.undefined(),
                lexer.files());
        new DeclarationParser(lexer, unit).parseAll();
        return unit;
    }

    /**
     * Brings back what {@code #pragma pop_macro} restored, of which GCC's and Clang's output shows no sign.
     *
     * @param listing the preprocessor's list of the macros that are defined at the end
     */
    public void restoreMacros(String listing) {
        Map<String, Macro> last = new Lexer(listing).macros();
        for (Macro earlier : undefined) {
            Macro real = last.get(earlier.name());
            if (real != null && earlier.isLike(real) && !real.isLike(macros.get(earlier.name()))) {
                macros.put(earlier.name(), earlier);
            }
        }
        if (!last.isEmpty()) {
            // A macro that was not defined when it was pushed is gone again.
            macros.keySet().retainAll(last.keySet());
        }
    }

    /** The type that the tokens name, as in a cast. */
    public Optional<CType> typeName(List<Token> tokens) {
        return fragment(tokens).filter(found -> found.name().isEmpty()).map(CType.Parameter::type);
    }

    /** The one thing that the tokens declare. */
    public Optional<CType.Parameter> fragment(List<Token> tokens) {
        TokenCursor cursor = new TokenCursor(tokens);
        try {
            CType.Parameter found = new TypeParser(cursor, this, new Pragmas(List.of(), new SymbolNames())).parameter();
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
