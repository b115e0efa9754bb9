package dev.nativeports.format.scan;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One {@code #include} line. A {@code quoted} name is sought beside the including file first. */
public record Include(String name, boolean quoted) {
    private static final Pattern NAME = Pattern.compile("([<\"])([^>\"]++)");

    /** The second form is for {@code #include MACRO}. */
    private static final Pattern MENTION = Pattern.compile(
            "#[ \\t]*(?:include[ \\t]*|define[ \\t]+\\w+[ \\t]+(?=[<\"][\\w/.-]+[.]h[>\"]))([<\"])([\\w/.+ -]+)[>\"]");

    /** Every header that a text could include, also through a macro. An example in a comment may name another library's. */
    public static List<Include> possiblyIn(String text) {
        return MENTION.matcher(SourceText.withoutComments(text))
                .results()
                .map(found -> new Include(found.group(2), found.group(1).equals("\"")))
                .toList();
    }

    /** Those of a text, under whatever condition they stand. */
    public static Stream<Include> in(String text) {
        return Directive.in(text).flatMap(directive -> of(directive).stream());
    }

    static Optional<Include> of(Directive directive) {
        Matcher found = NAME.matcher(directive.argument());
        return directive.is("include") && found.lookingAt()
                ? Optional.of(new Include(found.group(2), found.group(1).equals("\"")))
                : Optional.empty();
    }
}
