package dev.nativeports.secret;

import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the tokens in a URL's path and query from names, by where they stand or by looking random. */
final class UrlTokens {
    /** The segments that announce a token, as in a conda channel's {@code /t/TOKEN/}. */
    private static final Set<String> MARKERS =
            Set.of("t", "token", "tokens", "access_token", "access-token", "apikey", "api_key", "api-key", "priv");

    private static final Pattern SECRET_PARAMETER = Pattern.compile(
            "(?i)((?:^|[;&~])[\\w.-]*(?:token|secret|key|sig|auth|passw|pwd|credential|session|hmac)[\\w.-]*+=)([^;&]++)");
    private static final Pattern LABELLED = Pattern.compile("(?i)(?:tk|token|secret|pat|glpat|ghp)[-_].*[0-9].*");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern RUN = Pattern.compile("\\p{Alnum}{8,}+");
    private static final Pattern NUMBER = Pattern.compile("[0-9]++");
    private static final Pattern WORDS = Pattern.compile("(?:[A-Z]{0,6}+[a-z]{2,}+)*+[A-Z]*+");
    private static final Pattern NUMBERED_WORDS =
            Pattern.compile("[a-z]*+(?:[A-Z]{1,6}+[a-z]{2,}+|[A-Z][aeiouy])*+[0-9]*+[a-z]*+");

    /** What a path may end in though it looks random: a file's name, a commit or a hash. */
    private static final Pattern FILE_NAME = Pattern.compile(".*[.]\\w{1,8}|[0-9a-f]{40}|[0-9a-f]{64}");

    private static final int SHORTEST_RANDOM = 10;
    private static final int LONGEST_NUMBERED_NAME = 15;

    private UrlTokens() {}

    /** The path, with what {@code replacement} gives for each token. */
    static String replace(String path, UnaryOperator<String> replacement) {
        String[] segments = path.split("/", -1);
        String previous = "";
        for (int i = 0; i < segments.length; i++) {
            String segment = segments[i];
            Matcher parameters = SECRET_PARAMETER.matcher(segment);
            if (parameters.find()) {
                segments[i] = parameters.replaceAll(
                        found -> Matcher.quoteReplacement(found.group(1) + replacement.apply(found.group(2))));
            } else if (!segment.isEmpty()
                    && (MARKERS.contains(previous.toLowerCase(Locale.ROOT))
                            || (i == segments.length - 1 ? isTokenAtTheEnd(segment) : isToken(segment)))) {
                segments[i] = replacement.apply(segment);
            }
            previous = segment.isEmpty() ? previous : segment;
        }
        return String.join("/", segments);
    }

    private static boolean isTokenAtTheEnd(String segment) {
        return !FILE_NAME.matcher(segment).matches() && isToken(segment);
    }

    /** Whether a query or a fragment has a parameter that is named or looks like a secret. */
    static boolean inParameters(String parameters) {
        return SECRET_PARAMETER.matcher(parameters).find() || isToken(parameters);
    }

    private static boolean isToken(String text) {
        return LABELLED.matcher(text).matches()
                || UUID.matcher(text).find()
                || (text.length() >= SHORTEST_RANDOM
                        && RUN.matcher(text).results().map(MatchResult::group).anyMatch(UrlTokens::looksRandom));
    }

    private static boolean looksRandom(String run) {
        long numbers = NUMBER.matcher(run).results().count();
        if (numbers == 0) {
            return run.length() > SHORTEST_RANDOM && !WORDS.matcher(run).matches();
        } else if (NUMBER.matcher(run).matches()) {
            return run.length() > LONGEST_NUMBERED_NAME;
        }
        boolean lowerCase = run.equals(run.toLowerCase(Locale.ROOT));
        return run.length() > LONGEST_NUMBERED_NAME
                || numbers > 2
                || (!lowerCase && !NUMBERED_WORDS.matcher(run).matches());
    }
}
