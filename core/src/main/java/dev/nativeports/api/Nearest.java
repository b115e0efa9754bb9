package dev.nativeports.api;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelling most likely stands for. */
public final class Nearest {
    private Nearest() {}

    public static Optional<String> to(String typed, Collection<String> names) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int tolerance = Math.max(2, wanted.length() / 3);
        return names.stream()
                .filter(name -> Math.abs(name.length() - wanted.length()) <= tolerance + 3)
                .filter(name -> cost(wanted, name) <= tolerance)
                .min(Comparator.<String>comparingInt(name -> cost(wanted, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The question that offers the nearest name. */
    public static Optional<String> hint(String typed, Collection<String> names) {
        return hint(typed, names, "");
    }

    /** The same, with {@code quote} on either side of the name. */
    public static Optional<String> hint(String typed, Collection<String> names, String quote) {
        return to(typed, names).map(near -> "did you mean " + quote + near + quote + "?");
    }

    /** The question as the end of a sentence, or nothing if no name is near. */
    public static String aside(String typed, Collection<String> names, String quote) {
        return hint(typed, names, quote).map(question -> "; " + question).orElse("");
    }

    /** Edit distance, where a "lib" prefix on either side is nearly free. */
    private static int cost(String wanted, String name) {
        String known = name.toLowerCase(Locale.ROOT);
        return Math.min(distance(wanted, known), 1 + distance(withoutLib(wanted), withoutLib(known)));
    }

    private static String withoutLib(String name) {
        return name.startsWith("lib") ? name.substring(3) : name;
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int substitution = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substitution, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
