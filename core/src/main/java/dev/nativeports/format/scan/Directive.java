package dev.nativeports.format.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One preprocessor line, such as {@code #ifdef NAME}.
 *
 * @param argument what follows the name, without the space around it
 */
public record Directive(String name, String argument) {
    private static final Set<String> OPENING = Set.of("if", "ifdef", "ifndef");
    private static final Set<String> CONTINUING = Set.of("elif", "elifdef", "elifndef", "else");

    /** The directive on a line, if it has one. */
    public static Optional<Directive> of(String line) {
        String text = line.strip();
        if (!text.startsWith("#")) {
            return Optional.empty();
        }
        String rest = text.substring(1).stripLeading();
        int end = SourceText.endOfWord(rest, 0);
        return Optional.of(
                new Directive(rest.substring(0, end), rest.substring(end).stripLeading()));
    }

    /** The directives of a text. Those in comments count too, unless {@link SourceText} has removed the comments. */
    public static Stream<Directive> in(String text) {
        List<Directive> found = new ArrayList<>();
        // Few lines have one, so the search goes from sign to sign.
        for (int sign = text.indexOf('#'); sign >= 0; ) {
            int lineEnd = text.indexOf('\n', sign);
            int end = lineEnd < 0 ? text.length() : lineEnd;
            of(text.substring(text.lastIndexOf('\n', sign) + 1, end)).ifPresent(found::add);
            sign = text.indexOf('#', end);
        }
        return found.stream();
    }

    public boolean is(String word) {
        return name.equals(word);
    }

    public boolean isPackPragma() {
        return is("pragma") && argument.matches("pack\\s*[(].*");
    }

    /** Whether it is {@code #if}, {@code #ifdef} or {@code #ifndef}. */
    public boolean opensConditional() {
        return OPENING.contains(name);
    }

    /** Whether it starts a branch of a conditional, the first or a later one. */
    public boolean startsBranch() {
        return opensConditional() || CONTINUING.contains(name);
    }

    /** Whether it starts a branch, or is {@code #endif}. */
    public boolean isConditional() {
        return startsBranch() || is("endif");
    }

    /** What it tests, with no spaces, brackets or {@code defined}. That of {@code #ifndef NAME} is {@code !NAME}. */
    public String condition() {
        return (name.endsWith("ndef") ? "!" : "") + argument.replaceAll("\\bdefined\\b|[\\s()]", "");
    }

    @Override
    public String toString() {
        return "#" + name + " " + argument;
    }
}
