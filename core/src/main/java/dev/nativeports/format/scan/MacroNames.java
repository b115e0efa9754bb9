package dev.nativeports.format.scan;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in the {@code #define} lines of a text, under whatever condition they stand. */
public final class MacroNames {
    /** The second part is for a macro that only decorates its own name, as {@code #define open PREFIXED(open)} does. */
    private static final Pattern DEFINED = Pattern.compile("#[ \\t]*+define[ \\t]++(\\w++)([ \\t]++\\w++[(]\\1[)])?");

    private MacroNames() {}

    public static Stream<String> in(String text) {
        return DEFINED.matcher(text).results().map(found -> found.group(1));
    }

    /** The text without them. */
    public static String removedFrom(String text) {
        return DEFINED.matcher(text).replaceAll("");
    }
}
