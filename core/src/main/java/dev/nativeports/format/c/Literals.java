package dev.nativeports.format.c;

import dev.nativeports.process.ToolOutput;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads C string literals. */
final class Literals {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|x0*(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5})|(.))", Pattern.DOTALL);

    private Literals() {}

    /** The file that a line marker names, whose bytes a compiler may have written as escapes. */
    static String fileName(String literal) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        decode(literal, bytes);
        return ToolOutput.text(bytes.toByteArray());
    }

    /** The text of the literals among these tokens, joined. */
    static String text(List<Token> tokens) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        tokens.stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .forEach(token -> decode(token.text(), bytes));
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static void decode(String literal, ByteArrayOutputStream bytes) {
        int start = literal.indexOf('"') + 1;
        String body = literal.substring(start, Math.max(start, literal.lastIndexOf('"')));
        Matcher escape = ESCAPE.matcher(body);
        int done = 0;
        while (escape.find()) {
            write(body.substring(done, escape.start()), bytes);
            done = escape.end();
            if (escape.group(1) != null) {
                bytes.write(Integer.parseInt(escape.group(1), 8));
            } else if (escape.group(2) != null) {
                bytes.write(Integer.parseInt(escape.group(2), 16));
            } else if (escape.group(5) == null) {
                write(Character.toString(Integer.parseInt(escape.group().substring(2), 16)), bytes);
            } else {
                int known = "abefnrtv".indexOf(escape.group(5));
                write(known < 0 ? escape.group(5) : String.valueOf("\7\b\33\f\n\r\t\13".charAt(known)), bytes);
            }
        }
        write(body.substring(done), bytes);
    }

    private static void write(String text, ByteArrayOutputStream bytes) {
        bytes.writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }
}
