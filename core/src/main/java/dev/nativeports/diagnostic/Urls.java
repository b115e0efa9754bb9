package dev.nativeports.diagnostic;

import java.util.regex.Pattern;

/** Addresses as messages may show them. */
public final class Urls {
    private static final Pattern USER = Pattern.compile("(?<=://)[^/\\s]*@");
    private static final Pattern QUERY = Pattern.compile("(://[^\\s?]*+)[?]\\S*+");

    private Urls() {}

    /** The text without the user, password and query of any URL in it, since each may hold a secret. */
    public static String redacted(Object text) {
        return QUERY.matcher(USER.matcher(text.toString()).replaceAll("")).replaceAll("$1?...");
    }
}
