package dev.nativeports.library;

/** The names that libraries have in a portable jar, such as {@code libz-3fa9c1d2.so.1}. */
public final class PrivateNames {
    private static final int DIGITS = 8;

    private PrivateNames() {}

    /** {@code hash} is of the library's content, in hex. */
    public static String of(String name, String hash) {
        return name.replaceFirst("^[^.]*", "$0-" + hash.substring(0, DIGITS));
    }

    /** The name that a library had before. Any other name stays as it is. */
    public static String original(String name) {
        return name.replaceFirst("^([^.]*)-[0-9a-f]{" + DIGITS + "}(?=[.]|$)", "$1");
    }
}
