package dev.nativeports.bind.cpp.map;

import java.util.List;

/**
 * One Java type that a parameter takes. In its code, {@code @n} is the parameter, and {@code c$} the runtime's call.
 *
 * @param before statements ahead of the call
 * @param words the numbers that the native method gets
 * @param arrays the arrays that it gets
 * @param after statements that follow the call's result
 */
public record Form(
        Style style, String type, Note note, String before, List<String> words, List<String> arrays, String after) {

    /** Overloads are made for all parameters of one style, where there would be too many for each mix. */
    public enum Style {
        PLAIN,
        TEXT,
        BYTES,
        /** A container with bytes in the place of its text. Java cannot tell it from the usual form, so its method has another name. */
        INNER_BYTES,
        OTHER
    }

    /** What the runtime must know of the argument. All but the first two are methods of its call. */
    public enum Note {
        NONE,
        /** It must only stay alive until the call returns. */
        LENDS,
        USES,
        CHANGES,
        HOLDS,
        GIVES,
        EMPTIES
    }

    /** Whether it goes among the call's written arguments. */
    public boolean isWritten() {
        return words.isEmpty() && arrays.isEmpty();
    }

    /** The same form, with other numbers and arrays for the native method. */
    Form giving(List<String> otherWords, List<String> otherArrays) {
        return new Form(style, type, note, before, otherWords, otherArrays, after);
    }

    Form checking(String statement) {
        return new Form(style, type, note, before + statement, words, arrays, after);
    }

    /** Whether it is an object that must not be const. */
    public boolean changesObject() {
        return words.stream().anyMatch(word -> word.startsWith(ObjectArguments.WRITE));
    }

    static Form word(String type, Note note, String before, String word) {
        return new Form(Style.PLAIN, type, note, before, List.of(word), List.of(), "");
    }

    static Form written(Style style, Codec codec, String before, String after) {
        return new Form(
                style,
                codec.type(),
                Note.NONE,
                before + "c$.write(" + codec.java() + ", @n);",
                List.of(),
                List.of(),
                after);
    }
}
