package dev.nativeports.port.manifest;

import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** The four ways in which vcpkg writes and orders versions. */
public enum Scheme {
    RELAXED("version", "dotted numbers with no leading zeros, such as 1.2 or 1.2.3-rc1"),
    SEMVER("version-semver", "three dotted numbers with no leading zeros, such as 1.2.3 or 1.2.3-rc.1"),
    DATE("version-date", "a date, such as 2026-01-31 or 2026-01-31.2"),
    STRING("version-string", "any text without #");

    private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]{0,19}");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final Pattern WORD = Pattern.compile("[0-9A-Za-z-]+");
    private static final Pattern DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");

    private final String key;
    private final String shape;

    Scheme(String key, String shape) {
        this.key = key;
        this.shape = shape;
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
            return DAY.matcher(parts.get(0)).matches() && parts.stream().skip(1).allMatch(Scheme::isNumber);
        }
        Dotted dotted = Dotted.of(text);
        for (String number : dotted.numbers()) {
            if (!isNumber(number)) {
                return false;
            }
        }
        for (String part : dotted.preRelease()) {
            if (!WORD.matcher(part).matches() || (isDigits(part) && part.length() > 1 && part.startsWith("0"))) {
                return false;
            }
        }
        for (String part : dotted.build()) {
            if (!WORD.matcher(part).matches()) {
                return false;
            }
        }
        return this == RELAXED || dotted.numbers().size() == 3;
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

    private boolean isDotted() {
        return this == RELAXED || this == SEMVER;
    }

    /** Part by part, with numbers below text. Nothing is padded, so 1 comes before 1.0. */
    private static int compareParts(List<String> a, List<String> b) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            String left = a.get(i);
            String right = b.get(i);
            int order = Boolean.compare(isDigits(right), isDigits(left));
            if (order == 0 && isDigits(left)) {
                order = Integer.compare(left.length(), right.length());
            }
            order = order == 0 ? left.compareTo(right) : order;
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches() && (text.length() < 20 || new BigInteger(text).bitLength() <= 64);
    }

    private static boolean isDigits(String text) {
        return DIGITS.matcher(text).matches();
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
