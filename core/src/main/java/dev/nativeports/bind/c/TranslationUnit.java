package dev.nativeports.bind.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Everything that a set of headers declares, the system's headers included. */
public final class TranslationUnit {
    private final Map<String, CType.Named> typedefs = new LinkedHashMap<>();
    private final Map<String, CType> tags = new HashMap<>();
    private final Map<String, Declaration> declarations = new LinkedHashMap<>();
    private final Map<String, Enumeration.Constant> enumConstants = new LinkedHashMap<>();
    private final List<Aggregate> aggregates = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Map<String, Macro> macros;
    private final Set<String> files;

    /** A declaration that could not be parsed. {@code name} is a guess at what it declares. */
    public record Problem(String name, Fault fault, String message, Origin origin) {}

    /** Why a declaration could not be parsed. */
    public enum Fault {
        /** It uses a type that nothing declares, which another header may. */
        UNKNOWN_TYPE,
        MALFORMED
    }

    private TranslationUnit(Map<String, Macro> macros, Set<String> files) {
        this.macros = macros;
        this.files = files;
    }

    /** Parses a preprocessor's output. It never fails: what it cannot read is among the {@link #problems}. */
    public static TranslationUnit parse(String preprocessed) {
        Lexer lexer = new Lexer(preprocessed);
        TranslationUnit unit = new TranslationUnit(lexer.macros(), lexer.files());
        new DeclarationParser(lexer.tokens(), unit).parseAll();
        return unit;
    }

    /** The type that the tokens name, as in a cast. */
    public Optional<CType> typeName(List<Token> tokens) {
        return fragment(tokens).filter(found -> found.name().isEmpty()).map(CType.Parameter::type);
    }

    /** The one thing that the tokens declare. */
    public Optional<CType.Parameter> fragment(List<Token> tokens) {
        Cursor cursor = new Cursor(tokens);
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

    public Map<String, CType.Named> typedefs() {
        return typedefs;
    }

    public Map<String, CType> tags() {
        return tags;
    }

    public Map<String, Declaration> declarations() {
        return declarations;
    }

    public Map<String, Enumeration.Constant> enumConstants() {
        return enumConstants;
    }

    public List<Aggregate> aggregates() {
        return aggregates;
    }

    public List<Problem> problems() {
        return problems;
    }

    public Map<String, Macro> macros() {
        return macros;
    }

    public Set<String> files() {
        return files;
    }
}
