package dev.nativeports.usage;

import java.util.List;

/** Escapes values for Markdown. */
final class Markdown {
    private Markdown() {}

    /** Prose on one line, which may be a table's cell. */
    static String text(String value) {
        return oneLine(value).replaceAll("[\\\\`*<>\\[\\]|$&~]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[#+-]", "\\\\$0");
    }

    /** A code span in a table's cell. */
    static String code(Object value) {
        String text = oneLine(value.toString()).replace("|", "\\|");
        String ticks = "`";
        while (text.contains(ticks)) {
            ticks += "`";
        }
        return ticks.length() == 1 ? ticks + text + ticks : ticks + " " + text + " " + ticks;
    }

    /** A value as it must be written after the text {@code before}: in prose, in a code span or in an example. */
    static String inContext(String before, String value) {
        String language = null;
        String last = "";
        for (String line : before.split("\n", -1)) {
            if (line.stripLeading().startsWith("```")) {
                language = language == null ? line.strip().replace("`", "") : null;
            }
            last = line;
        }
        if (language == null) {
            boolean inSpan = last.chars().filter(c -> c == '`').count() % 2 == 1;
            return inSpan ? oneLine(value).replace('`', '\'') : text(value);
        }
        if (List.of("java", "cpp", "c").contains(language)) {
            // Good in a string literal and in a comment alike.
            return oneLine(value).replace("\\", "\\\\").replace("\"", "\\\"").replace("*/", "*\\057");
        }
        return oneLine(value);
    }

    private static String oneLine(String value) {
        return value.strip().replaceAll("\\R", " ");
    }
}
