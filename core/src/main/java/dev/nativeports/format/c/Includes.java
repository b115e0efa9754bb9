package dev.nativeports.format.c;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code #include} lines of C text, under whatever condition they stand. */
public final class Includes {
    private static final Pattern LINE = Pattern.compile("(?m)^[ \\t]*+#[ \\t]*+include[ \\t]*+([<\"])([^>\"\\n]++)");

    private Includes() {}

    /** One line. A {@code quoted} name is sought beside the including file first. */
    public record Directive(String name, boolean quoted) {}

    public static Stream<Directive> in(String code) {
        return LINE.matcher(code)
                .results()
                .map(found -> new Directive(found.group(2), found.group(1).equals("\"")));
    }
}
