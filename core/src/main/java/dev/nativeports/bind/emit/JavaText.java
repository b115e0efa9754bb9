package dev.nativeports.bind.emit;

import java.util.Locale;

/** Text and numbers as Java literals. */
public final class JavaText {
    private JavaText() {}

    public static String literal(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ') {
                // A Unicode escape of a line break would end the literal.
                out.append(String.format(Locale.ROOT, "\\%03o", (int) c));
            } else {
                out.append(c < 127 ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c));
            }
        }
        return out.append('"').toString();
    }

    public static String literal(Number number) {
        double real = number.doubleValue();
        String suffix = number instanceof Long ? "L" : number instanceof Float ? "f" : "";
        if (Double.isFinite(real)) {
            return number + suffix;
        }
        return (Double.isNaN(real) ? "0.0" : real > 0 ? "1.0" : "-1.0") + suffix + " / 0";
    }

    static String type(Number number) {
        return number instanceof Integer
                ? "int"
                : number.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
