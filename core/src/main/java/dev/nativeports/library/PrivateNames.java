package dev.nativeports.library;

/**
 * The names that libraries have in a portable jar, such as {@code libz.3fa9c1d2.so.1}. The dot is for a library that finds its
 * own folder by looking for {@code /libz.} among the loaded files.
 */
public final class PrivateNames {
    private static final int DIGITS = 8;
    private static final String HASH = "[0-9a-f]{" + DIGITS + "}";
    private static final String BEFORE_ENDING = "(?i:(?=[.](so|dylib|dll)([.]|$)|$))";

    private PrivateNames() {}

    /** {@code hash} is of the library's content, in hex. */
    public static String of(String name, String hash) {
        return name.replaceFirst(BEFORE_ENDING, "." + hash.substring(0, DIGITS));
    }

    /** The name that a library had before. Any other name stays as it is. Earlier releases' jars have a hyphen. */
    public static String original(String name) {
        return name.replaceFirst("[.]" + HASH + BEFORE_ENDING, "").replaceFirst("^([^.]*)-" + HASH + "(?=[.]|$)", "$1");
    }
}
