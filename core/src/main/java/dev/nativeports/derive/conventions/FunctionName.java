package dev.nativeports.derive.conventions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A function's name as lower-case words, by underscores and capitals. */
record FunctionName(List<String> words) {
    private static final Pattern BOUNDARY = Pattern.compile("_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    static FunctionName of(String name) {
        return new FunctionName(BOUNDARY.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList());
    }

    /** The first word that is one of the verbs, or ends in one as {@code gzclose} does. */
    Optional<Split> around(Set<String> verbs) {
        for (int i = 0; i < words.size(); i++) {
            for (String verb : new TreeSet<>(verbs)) {
                // In "PQclear" the capitals make the words "p" and "qclear".
                String word = words.get(i);
                boolean joined = i <= 1
                        && word.endsWith(verb)
                        && word.length() - verb.length() <= (i == 0 ? 3 : 1)
                        && !word.startsWith("un")
                        && !word.startsWith("re");
                if (word.equals(verb) || joined) {
                    List<String> rest = new ArrayList<>(words);
                    rest.set(i, word.substring(0, word.length() - verb.length()));
                    rest.remove("");
                    return Optional.of(new Split(verb, rest));
                }
            }
        }
        return Optional.empty();
    }

    /** {@code rest} are the other words. */
    record Split(String verb, List<String> rest) {
        String subject() {
            return String.join("", rest);
        }
    }
}
