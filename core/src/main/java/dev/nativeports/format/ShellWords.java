package dev.nativeports.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Words as a POSIX shell reads them. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(String word) {
        return word.matches("[\\w./=+,:@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The words of a text, with quotes and backslashes taken out. Nothing is expanded. */
    public static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (i == text.length() || (!escaped && quote == 0 && Character.isWhitespace(c))) {
                words.add(word.toString());
                word.setLength(0);
            } else if (escaped) {
                word.append(c);
                escaped = false;
            } else if (c == '\\' && quote != '\'') {
                escaped = true;
            } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                quote = quote == 0 ? c : 0;
            } else {
                word.append(c);
            }
        }
        return words.stream().filter(item -> !item.isEmpty()).toList();
    }

    /** The line that puts a word, which is quoted already, first in a variable's list of folders. */
    public static String prepend(String variable, String word) {
        return "export " + variable + "=" + word + "\"${" + variable + ":+:$" + variable + "}\"\n";
    }

    public static String join(List<String> words) {
        return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
    }
}
