package dev.nativeports.format;

import java.util.List;
import java.util.Set;

/** Splits text at white space, so that a long list of names can be written as a text block. */
public final class WordLists {
    private WordLists() {}

    public static List<String> of(String text) {
        return List.of(text.strip().split("\\s+", -1));
    }

    public static Set<String> setOf(String text) {
        return Set.copyOf(of(text));
    }
}
