package dev.nativeports.format.c;

import java.util.List;

/** What a header says of whether a pointer may be NULL. */
public enum Nullness {
    UNKNOWN,
    NON_NULL,
    NULLABLE;

    /** Of a function's parameter, counted from 0, by its qualifier or by the function's attributes. */
    public static Nullness ofParameter(CType.Function function, Attributes attributes, int index) {
        CType.Parameter parameter = function.parameters().get(index);
        boolean listed = attributes.named("nonnull").stream()
                .map(Attributes.Attribute::arguments)
                .anyMatch(words -> words.isEmpty() || lists(words, index + 1));
        return parameter.type().pointee() == null ? UNKNOWN : listed ? NON_NULL : parameter.nullness();
    }

    /** Of the result of a function with these attributes. */
    public static Nullness ofResult(Attributes attributes) {
        return attributes.has("returns_nonnull") ? NON_NULL : attributes.nullness();
    }

    static Nullness ofQualifier(String word) {
        return word.equals("_Nonnull") ? NON_NULL : word.startsWith("_Nullable") ? NULLABLE : UNKNOWN;
    }

    private static boolean lists(List<Token> words, int number) {
        return words.stream().anyMatch(word -> word.is(String.valueOf(number)));
    }
}
