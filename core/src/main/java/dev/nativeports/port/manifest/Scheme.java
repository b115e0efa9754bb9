package dev.nativeports.port.manifest;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The four ways in which vcpkg writes and orders versions. */
public enum Scheme {
    RELAXED("version", "dotted numbers with no leading zeros, such as 1.2 or 1.2.3-rc1"),
    SEMVER("version-semver", "three dotted numbers with no leading zeros, such as 1.2.3 or 1.2.3-rc.1"),
    DATE("version-date", "a date, such as 2026-01-31 or 2026-01-31.2"),
    STRING("version-string", "any text without #");

    private static final Predicate<String> WORD =
            Pattern.compile("[0-9A-Za-z-]+").asMatchPredicate();
    private static final Pattern DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");

    private final String key;
    private final String shape;

    Scheme(String key, String shape) {
        this.key = key;
        this.shape = shape;
    }

    /** The scheme that suits a text: one with an order, if any accepts it. */
    public static Scheme bestFor(String text) {
        return DATE.accepts(text) ? DATE : RELAXED.accepts(text) ? RELAXED : STRING;
    }

    /** The key that states a version of this scheme. */
    public String key() {
        return key;
    }

    /** What the scheme accepts, in words. */
    public String shape() {
        return shape;
    }

    public boolean accepts(String text) {
        if (this == STRING) {
            return !text.contains("#");
        }

        if (this == DATE) {
            List<String> parts = split(text);
            return DAY.matcher(parts.get(0)).matches() && all(parts.subList(1, parts.size()), Scheme::isNumber);
        }
        Dotted dotted = Dotted.of(text);
        return all(dotted.numbers(), Scheme::isNumber)
                && all(dotted.preRelease(), part -> WORD.test(part) && !part.matches("0[0-9]+"))
                && all(dotted.build(), WORD)
                && (this == RELAXED || dotted.numbers().size() == 3);
    }

    /** How a text of this scheme compares with one of another; empty when they have no order. */
    OptionalInt compare(String text, Scheme other, String otherText) {
        if (isDotted() && other.isDotted()) {
            Dotted a = Dotted.of(text);
            Dotted b = Dotted.of(otherText);
            int order = compareParts(a.numbers(), b.numbers());
            if (order == 0) {
                order = a.preRelease().isEmpty() || b.preRelease().isEmpty()
                        ? Boolean.compare(
                                a.preRelease().isEmpty(), b.preRelease().isEmpty())
                        : compareParts(a.preRelease(), b.preRelease());
            }
            return OptionalInt.of(order);
        }
        if (this == other && (this == DATE || text.equals(otherText))) {
            return OptionalInt.of(compareParts(split(text), split(otherText)));
        }
        return OptionalInt.empty();
    }

    private static boolean all(List<String> parts, Predicate<String> test) {
        for (String part : parts) {
            if (!test.test(part)) {
                return false;
            }
        }
        return true;
    }

    private boolean isDotted() {
        return this == RELAXED || this == SEMVER;
    }

    /** Part by part, with numbers below text. Nothing is padded, so 1 comes before 1.0. */
    private static int compareParts(List<String> a, List<String> b) {
        Comparator<String> order = Comparator.comparingInt(part -> isDigits(part) ? part.length() : Integer.MAX_VALUE);
        return Arrays.compare(a.toArray(String[]::new), b.toArray(String[]::new), order.thenComparing(part -> part));
    }

    private static boolean isNumber(String text) {
        return isDigits(text)
                && (text.length() == 1 || text.charAt(0) != '0')
                && (text.length() < 20 || (text.length() == 20 && new BigInteger(text).bitLength() <= 64));
    }

    private static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static List<String> split(String text) {
        return List.of(text.split("\\.", -1));
    }

    private record Dotted(List<String> numbers, List<String> preRelease, List<String> build) {
        static Dotted of(String text) {
            int plus = text.indexOf('+');
            String release = plus < 0 ? text : text.substring(0, plus);
            int dash = release.indexOf('-');
            return new Dotted(
                    split(dash < 0 ? release : release.substring(0, dash)),
                    dash < 0 ? List.of() : split(release.substring(dash + 1)),
                    plus < 0 ? List.of() : split(text.substring(plus + 1)));
        }
    }
}
