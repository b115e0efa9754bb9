package dev.nativeports.format.template;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which ports write a placeholder. Released ports use each of them, so none can change. */
public enum PlaceholderSyntax {
    /** <code>{{name}}</code>, in a {@link Template}. */
    TEXT("\\\\?[{][{] *+([A-Za-z][A-Za-z0-9_.:-]*+) *+[}][}]"),
    /** <code>${name}</code>, in an option for a build system. */
    OPTION("[$][{]([^}]*)[}]"),
    /** <code>{port}</code> or <code>{port.version}</code>, in a {@link PlaceTemplate}. */
    DEPENDENCY("(?<![$])[{]([^}]*?)(?:[.]version)?[}]"),
    /** <code>{port.version}</code> alone. */
    VERSION("[{]([^{}]*)[.]version[}]");

    private final Pattern pattern;

    PlaceholderSyntax(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    /** A placeholder as it is written, and where it starts in the text. */
    public record Found(String name, String written, int start) {}

    public Stream<Found> in(String text) {
        return pattern.matcher(text).results().map(PlaceholderSyntax::found);
    }

    /** Replaces every placeholder. A value is never scanned for further ones. */
    public String fill(String text, Function<Found, String> value) {
        return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(value.apply(found(match))));
    }

    private static Found found(MatchResult match) {
        return new Found(match.group(1), match.group(), match.start());
    }
}
