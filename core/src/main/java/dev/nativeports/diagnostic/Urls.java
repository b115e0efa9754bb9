package dev.nativeports.diagnostic;

import java.util.regex.Pattern;

/** Addresses as messages may show them. */
public final class Urls {
    /** A password may hold a slash or an at sign that nobody escaped. Digits and a slash after the colon are a port. */
    private static final Pattern PASSWORD =
            Pattern.compile("(?<=://)(?<!file://)(?:[^/\\s:\\[]*+:(?![0-9]++/)\\S*@|[^/\\s:]*+:[^/\\s]*@)");

    private static final Pattern USER = Pattern.compile("(?<=://)[^/\\s]*@");
    private static final Pattern QUERY = Pattern.compile("(://[^\\s?]*+)[?]\\S*+");

    private Urls() {}

    /** The text without the user, password and query of any URL in it, since each may hold a secret. */
    public static String redacted(Object text) {
        return QUERY.matcher(withoutUser(text.toString())).replaceAll("$1?...");
    }

    /** The text without the user and password of any URL in it. */
    public static String withoutUser(String text) {
        return USER.matcher(withoutPassword(text)).replaceAll("");
    }

    static String withoutPassword(String text) {
        return PASSWORD.matcher(text).replaceAll("");
    }
}
