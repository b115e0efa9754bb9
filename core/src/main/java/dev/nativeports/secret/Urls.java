package dev.nativeports.secret;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses as messages and written files may show them. */
public final class Urls {
    private static final String MASK = "***";

    /** A shorter secret is not sought in other text, where it would match ordinary words. */
    private static final int SHORTEST_SOUGHT = 6;

    /** A password may hold a slash or an at sign that nobody escaped. Digits and a slash after the colon are a port. */
    private static final Pattern PASSWORD =
            Pattern.compile("(?<=://)(?<!file://)(?:[^/\\s:\\[]*+:(?![0-9]++/)\\S*@|[^/\\s:]*+:[^/\\s]*@)");

    private static final Pattern USER = Pattern.compile("(?<=://)[^/\\s]*@");

    /** Over HTTP a user with no password is a token. ssh's is only a name. */
    private static final Pattern HTTP_USER = Pattern.compile("(?i)(?<=https?://)[^/\\s]*@");

    private static final Pattern QUERY = Pattern.compile("(://[^\\s?]*+)[?]\\S*+");
    private static final Pattern PARAMETERS = Pattern.compile("(://[^\\s?#]*+[?#])([^\\s\"'<>]*+)");

    /** The host and the path, which ends before the punctuation of the sentence around it. */
    private static final Pattern PATH =
            Pattern.compile("(?<!file)(://[^/\\s?#]*+)([^\\s?#\"'<>]*[^\\s?#\"'<>.,;:)\\]])");

    private Urls() {}

    /** The text without the user, password, tokens and query of any URL in it, since each may hold a secret. */
    public static String redacted(Object text) {
        return QUERY.matcher(withoutSecrets(withoutUser(text.toString()))).replaceAll("$1?...");
    }

    /** As {@link #redacted}, for any text: a link keeps a query that holds no secret, and an ssh address its user. */
    public static String withoutSecrets(String text) {
        if (!text.contains("://")) {
            return text;
        }
        String anonymous = HTTP_USER.matcher(withoutPassword(text)).replaceAll("");
        return PARAMETERS
                .matcher(replaceTokens(anonymous, token -> MASK))
                .replaceAll(found -> UrlTokens.inParameters(found.group(2)) ? "$1..." : "$0");
    }

    /** The text without the user and password of any URL in it. */
    public static String withoutUser(String text) {
        return USER.matcher(withoutPassword(text)).replaceAll("");
    }

    /** Whether the last segment of a path is a token, and not a file's name. */
    public static boolean isToken(String lastSegment) {
        return !UrlTokens.replace(lastSegment, token -> MASK).equals(lastSegment);
    }

    /** What a program or a server said, without the secrets of the URLs in {@code given}, even outside a URL. */
    public static String withoutSecretsOf(String given, String said) {
        String text = withoutSecrets(said);
        for (String secret : secretsIn(given)) {
            text = text.replace(secret, MASK);
        }
        return text;
    }

    /** The longest come first, since one may contain another. */
    private static List<String> secretsIn(String text) {
        List<String> secrets = new ArrayList<>();
        if (!text.contains("://")) {
            return secrets;
        }
        for (Pattern credentials : List.of(PASSWORD, HTTP_USER)) {
            credentials.matcher(text).results().map(MatchResult::group).forEach(user -> {
                secrets.addAll(List.of(user.substring(0, user.length() - 1).split(":", 2)));
            });
        }
        replaceTokens(withoutUser(text), token -> {
            secrets.add(token);
            return token;
        });
        PARAMETERS.matcher(text).results().forEach(found -> {
            for (String parameter : found.group(2).split("&", -1)) {
                if (UrlTokens.inParameters(parameter)) {
                    secrets.add(parameter.substring(parameter.indexOf('=') + 1));
                }
            }
        });
        secrets.removeIf(secret -> secret.length() < SHORTEST_SOUGHT);
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        return secrets;
    }

    private static String replaceTokens(String text, UnaryOperator<String> replacement) {
        return PATH.matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) + UrlTokens.replace(found.group(2), replacement)));
    }

    private static String withoutPassword(String text) {
        return PASSWORD.matcher(text).replaceAll("");
    }
}
