package dev.nativeports.format;

import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names in which {@code *} stands for any text, and nothing else is special. */
public final class Wildcards {
    private Wildcards() {}

    /** What matches any of the names. */
    public static Pattern pattern(Collection<String> names) {
        return Pattern.compile(names.stream()
                .map(name -> Pattern.quote(name).replace("*", "\\E.*\\Q"))
                .collect(Collectors.joining("|")));
    }
}
