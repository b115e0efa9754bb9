package dev.nativeports.probe;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A portfile's pattern, in which <code>{}</code> is dotted numbers and {@code *} is any text without spaces. */
record TextPattern(String source) {
    private static final Pattern WILDCARD = Pattern.compile("[{][}]|[*]");

    /** The text that every match begins with. */
    String marker() {
        return WILDCARD.split(source, 2)[0];
    }

    Optional<String> whole(String text) {
        return Optional.of(regex().matcher(text)).filter(Matcher::matches).map(TextPattern::value);
    }

    Optional<String> inside(String text) {
        return Optional.of(regex().matcher(text)).filter(Matcher::find).map(TextPattern::value);
    }

    private static String value(Matcher matcher) {
        return matcher.group(Math.min(1, matcher.groupCount()));
    }

    private Pattern regex() {
        StringBuilder regex = new StringBuilder();
        Matcher wildcard = WILDCARD.matcher(source);
        int end = 0;
        for (; wildcard.find(); end = wildcard.end()) {
            regex.append(Pattern.quote(source.substring(end, wildcard.start())))
                    .append(wildcard.group().equals("*") ? "\\S{0,256}?" : "([0-9]+(?:[.][0-9]+){0,8})");
        }
        return Pattern.compile(regex + Pattern.quote(source.substring(end)));
    }
}
