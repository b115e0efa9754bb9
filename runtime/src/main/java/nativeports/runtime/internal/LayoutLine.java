package nativeports.runtime.internal;

import java.util.Arrays;
import java.util.List;

/** One line of a {@link Layout}. */
final class LayoutLine {
    final String name;
    private final String[] words;

    /** The text has an equals sign. */
    LayoutLine(String text) {
        int sign = text.lastIndexOf('=');
        name = text.substring(0, sign);
        words = text.substring(sign + 1).split(" ", -1);
    }

    static LayoutLine missing(String name) {
        return new LayoutLine(name + "=" + Layout.MISSING);
    }

    /** Whether the platform has what it names. */
    boolean exists() {
        return name.startsWith(Layout.CONSTANT) || number() != Layout.MISSING;
    }

    long number() {
        return Long.parseLong(words[0]);
    }

    List<String> symbols() {
        return Arrays.asList(words).subList(1, words.length);
    }

    /** The words of the name, of which the first is its kind. */
    String[] nameWords() {
        return name.split(" ", -1);
    }

    /** What it is about, for people. */
    String subject() {
        String[] parts = nameWords();
        if (name.startsWith(Layout.MEMBER)) {
            return parts[2].equals("sizeof") ? "the type " + parts[1] : "the member " + parts[1] + "." + parts[2];
        } else if (name.startsWith(Layout.VALUE)) {
            return parts[1];
        } else if (name.startsWith(Layout.FUNCTION) || name.startsWith(Layout.LATE)) {
            boolean member = parts.length > 3 && parts[2].contains(".");
            return member
                    ? "the member " + parts[2]
                    : parts[1].equals("*") ? "this function" : "the function " + parts[1];
        }
        return name.contains(" of ")
                ? parts[parts.length - 1]
                : name.contains("callback") ? "this callback" : "this function";
    }
}
