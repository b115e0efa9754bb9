package dev.nativeports.format.scan;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code #define} line.
 *
 * @param parameters in their brackets, or empty
 */
public record Definition(String name, String parameters, String value) {
    private static final Pattern PARTS = Pattern.compile("(?s)(\\w++)([(][^)]*[)])?(.*)");

    public static Optional<Definition> of(Directive directive) {
        Matcher parts = PARTS.matcher(directive.argument());
        return directive.is("define") && parts.matches()
                ? Optional.of(new Definition(
                        parts.group(1),
                        parts.group(2) == null ? "" : parts.group(2),
                        parts.group(3).strip()))
                : Optional.empty();
    }

    /** From the argument of {@code -D}. */
    public static Optional<Definition> ofOption(String argument) {
        return of(new Directive("define", argument.contains("=") ? argument.replaceFirst("=", " ") : argument + " 1"));
    }

    /** The argument of {@code -D}. */
    public String asOption() {
        return name + parameters + "=" + value;
    }

    public boolean isNumber() {
        return value.matches("[(]*-?[0-9].*");
    }
}
