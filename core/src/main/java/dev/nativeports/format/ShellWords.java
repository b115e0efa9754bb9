package dev.nativeports.format;

import java.util.List;
import java.util.stream.Collectors;

/** Words as a POSIX shell reads them. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(String word) {
        return word.matches("[\\w./=+,:@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String join(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }
}
