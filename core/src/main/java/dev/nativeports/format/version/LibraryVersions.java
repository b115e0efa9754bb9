package dev.nativeports.format.version;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the versions of real libraries. Port versions follow vcpkg's schemes instead. */
public final class LibraryVersions {
    private static final Pattern NUMBERS = Pattern.compile("(?:[0-9]++:)?v?([0-9]++(?:[.][0-9]++)*+)");
    private static final Pattern DATE = Pattern.compile("([0-9]{4})-([0-9]{2})-([0-9]{2})");
    private static final Pattern PRE_RELEASE =
            Pattern.compile("(?i)" + NUMBERS + "[-_.~]?(alpha|beta|pre|rc)[-_.]?([0-9]{0,9})");

    private LibraryVersions() {}

    /** The leading dotted numbers: an epoch, a package revision and a build suffix are not part of the version. */
    public static List<BigInteger> parts(String version) {
        String text = DATE.matcher(version.strip()).replaceFirst("$1.$2.$3");
        Matcher numbers = NUMBERS.matcher(text);
        if (!numbers.lookingAt()) {
            return List.of();
        }
        return Arrays.stream(numbers.group(1).split("[.]", -1))
                .map(BigInteger::new)
                .toList();
    }

    /**
     * Whether {@code found} meets {@code minimum}. Only as many parts count as the library states, because the rest of
     * a minimum such as 2.4.6.1 is a package revision that no header can confirm.
     */
    public static boolean atLeast(String found, String minimum) {
        List<BigInteger> have = parts(found);
        List<BigInteger> want = parts(minimum);
        return !have.isEmpty() && compare(have, want, Math.min(have.size(), want.size())) >= 0;
    }

    /** Whether the two agree in every part that both state. */
    public static boolean agree(String a, String b) {
        return atLeast(a, b) && atLeast(b, a);
    }

    /** A total order, in which missing parts are zero. */
    public static int compare(String a, String b) {
        List<BigInteger> left = parts(a);
        List<BigInteger> right = parts(b);
        return compare(left, right, Math.max(left.size(), right.size()));
    }

    /**
     * Orders two versions with the same numbers by their suffixes: {@code 2.0-beta3}, {@code 2.0-rc.1}, {@code 2.0}. It is
     * zero if the numbers differ.
     */
    public static int compareStages(String a, String b) {
        return compare(a, b) == 0 ? stage(a).compareTo(stage(b)) : 0;
    }

    private static String stage(String version) {
        Matcher suffix = PRE_RELEASE.matcher(version.strip());
        return suffix.lookingAt()
                ? suffix.group(2).toLowerCase(Locale.ROOT)
                        + "0".repeat(9 - suffix.group(3).length())
                        + suffix.group(3)
                : "release";
    }

    private static int compare(List<BigInteger> a, List<BigInteger> b, int length) {
        return Arrays.compare(padded(a, length), padded(b, length));
    }

    private static BigInteger[] padded(List<BigInteger> parts, int length) {
        return Stream.concat(parts.stream(), Stream.generate(() -> BigInteger.ZERO))
                .limit(length)
                .toArray(BigInteger[]::new);
    }
}
