package dev.nativeports.format.scan;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** C or C++ text as the preprocessor first sees it: continued lines are joined, and each comment is a space. */
public final class SourceText {

    private static final Pattern WORD = Pattern.compile("\\w++");
    private static final Set<String> RAW_PREFIXES = Set.of("R", "u8R", "uR", "UR", "LR");
    private static final Pattern RAW_OPENING = Pattern.compile("\"([^\\s()\\\\]{0,16})[(]");

    private SourceText() {}

    public static String withoutComments(String text) {
        return strip(text, false);
    }

    /** The same, with every string and character literal empty. */
    public static String withoutCommentsAndLiterals(String text) {
        return strip(text, true);
    }

    /** The identifiers and numbers of a text. */
    public static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }

    /** It avoids regular expressions, since the probe reads whole headers in a JVM that has just started. */
    private static String strip(String original, boolean literals) {
        String unmarked = original.startsWith("\uFEFF") ? original.substring(1) : original;
        String text = joinLines(unmarked.replace("\r\n", "\n"));
        StringBuilder plain = new StringBuilder(text.length());
        int copied = 0;
        for (int at = 0; at < text.length(); ) {
            int comment = endOfComment(text, at);
            int end = comment > at ? comment : endOfLiteral(text, at);
            if (comment > at || (literals && end > at)) {
                plain.append(text.substring(copied, at)).append(comment > at ? " " : "\"\"");
                copied = end;
            }
            at = end > at ? end : endOfToken(text, at);
        }
        return plain.append(text.substring(copied)).toString();
    }

    /** Compilers allow spaces between the backslash and the end of the line. */
    private static String joinLines(String text) {
        StringBuilder joined = new StringBuilder(text.length());
        int copied = 0;
        for (int slash = text.indexOf('\\'); slash >= 0; slash = text.indexOf('\\', slash + 1)) {
            int end = slash + 1;
            while (text.startsWith(" ", end) || text.startsWith("\t", end)) {
                end++;
            }
            if (text.startsWith("\n", end)) {
                joined.append(text.substring(copied, slash));
                copied = end + 1;
            }
        }
        return joined.append(text.substring(copied)).toString();
    }

    /** The end of the comment that starts at {@code start}, or {@code start} if none does. */
    private static int endOfComment(String text, int start) {
        if (text.charAt(start) != '/') {
            return start;
        }
        if (text.startsWith("/*", start)) {
            int close = text.indexOf("*/", start + 2);
            return close < 0 ? text.length() : close + 2;
        }
        if (text.startsWith("//", start)) {
            int lineEnd = text.indexOf('\n', start);
            return lineEnd < 0 ? text.length() : lineEnd;
        }
        return start;
    }

    /** Likewise for a literal. A quote that its line does not close, as in {@code #error don't}, starts none. */
    private static int endOfLiteral(String text, int start) {
        char first = text.charAt(start);
        if (first != '"' && first != '\'') {
            return first == 'R' || first == 'u' || first == 'U' || first == 'L' ? endOfRawString(text, start) : start;
        }
        for (int at = start + 1; at < text.length() && text.charAt(at) != '\n'; at++) {
            if (text.charAt(at) == first) {
                return at + 1;
            } else if (text.charAt(at) == '\\') {
                at++;
            }
        }
        return start;
    }

    private static int endOfRawString(String text, int start) {
        int quote = endOfWord(text, start);
        if (!text.startsWith("\"", quote) || !RAW_PREFIXES.contains(text.substring(start, quote))) {
            return start;
        }
        Matcher opening = RAW_OPENING.matcher(text).region(quote, text.length());
        if (!opening.lookingAt()) {
            return start;
        }
        String closing = ")" + opening.group(1) + "\"";
        int close = text.indexOf(closing, opening.end());
        return close < 0 ? start : close + closing.length();
    }

    /** Passes a word, a sign, or a number, in which an apostrophe starts no literal. */
    private static int endOfToken(String text, int start) {
        int end = endOfWord(text, start);
        boolean number = text.charAt(start) >= '0' && text.charAt(start) <= '9';
        while (number && text.startsWith("'", end) && endOfWord(text, end + 1) > end + 1) {
            end = endOfWord(text, end + 1);
        }
        return Math.max(end, start + 1);
    }

    static int endOfWord(String text, int start) {
        int end = start;
        while (end < text.length() && isInWord(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isInWord(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    }
}
