package dev.nativeports.format.debian;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A package's version without its revision, ordered as dpkg orders it. rpm's have the same parts. */
public record DebianVersion(int epoch, String upstream) implements Comparable<DebianVersion> {
    private static final Pattern WHOLE = Pattern.compile("(?:([0-9]{1,9}):)?([0-9][\\w.+~^-]*?)(?:-[\\w.+~^]+)?");
    private static final Pattern PART = Pattern.compile("([^0-9]*+)([0-9]*+)");

    /** Reads {@code epoch:upstream-revision}, of which only the middle is required. */
    public static Optional<DebianVersion> parse(String text) {
        Matcher parts = WHOLE.matcher(text);
        return parts.matches()
                ? Optional.of(new DebianVersion(
                        parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1)), parts.group(2)))
                : Optional.empty();
    }

    @Override
    public int compareTo(DebianVersion other) {
        int order = Integer.compare(epoch, other.epoch);
        Matcher left = PART.matcher(upstream);
        Matcher right = PART.matcher(other.upstream);
        for (int i = 0, j = 0;
                order == 0 && (i < upstream.length() || j < other.upstream.length());
                i = left.end(), j = right.end()) {
            left.find(i);
            right.find(j);
            order = compareText(left.group(1), right.group(1));
            if (order == 0) {
                order = new BigInteger("0" + left.group(2)).compareTo(new BigInteger("0" + right.group(2)));
            }
        }
        return order;
    }

    private static int compareText(String left, String right) {
        int order = 0;
        for (int i = 0; order == 0 && i < Math.max(left.length(), right.length()); i++) {
            order = Integer.compare(weight(left, i), weight(right, i));
        }
        return order;
    }

    /** A tilde comes before the end of the text, and letters before other signs. */
    private static int weight(String text, int index) {
        if (index >= text.length()) {
            return 0;
        }
        char sign = text.charAt(index);
        return sign == '~' ? -1 : Character.isLetter(sign) ? sign : sign + 256;
    }
}
