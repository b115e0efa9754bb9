package dev.nativeports.api;

/** The ways in which front ends write one name. */
public final class Names {
    private Names() {}

    /** {@code searchPaths} for {@code search-paths} or {@code search_paths}. */
    public static String camel(String name) {
        StringBuilder text = new StringBuilder();
        boolean capital = false;
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            if (next != '-' && next != '_') {
                text.append(capital ? Character.toUpperCase(next) : next);
            }
            capital = next == '-' || next == '_';
        }
        return text.toString();
    }

    /** {@code search-paths} for {@code searchPaths}. */
    public static String kebab(String name) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            text.append(Character.isUpperCase(next) ? "-" : "").append(Character.toLowerCase(next));
        }
        return text.toString();
    }

    /** One argument of a command that the user is told to type. Shells and cmd.exe read double quotes alike. */
    public static String shellWord(String text) {
        if (text.matches("[\\w.,:/\\\\=@%+-]+")) {
            return text;
        }
        return text.matches("[^\"$`!]*") ? '"' + text + '"' : "'" + text.replace("'", "'\\''") + "'";
    }
}
