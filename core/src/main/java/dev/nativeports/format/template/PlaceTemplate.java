package dev.nativeports.format.template;

import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder in a portfile's {@code places}. It may start with <code>${VARIABLE}</code> or <code>{dependency}</code>. */
public record PlaceTemplate(String text) {
    private static final Pattern ANCHOR = Pattern.compile("([$]?)[{]([^}/]+)[}]/?(.*)");

    /** The environment variable or the dependency that a place starts with, and the path below that. */
    public record Anchor(boolean variable, String name, String below) {}

    public Optional<Anchor> anchor() {
        Matcher anchor = ANCHOR.matcher(text);
        return anchor.matches()
                ? Optional.of(new Anchor(!anchor.group(1).isEmpty(), anchor.group(2), anchor.group(3)))
                : Optional.empty();
    }

    public boolean isRelative() {
        return !text.matches("(?s)(/|[$]?[{]|[A-Za-z]:).*");
    }

    /** With each <code>{port.version}</code> filled in; absent when such a version is not known. */
    public Optional<PlaceTemplate> withVersions(Function<String, Optional<String>> versionOf) {
        String filled = PlaceholderSyntax.VERSION.fill(
                text, found -> versionOf.apply(found.name()).orElse(found.written()));
        return filled.contains(".version}") ? Optional.empty() : Optional.of(new PlaceTemplate(filled));
    }
}
