package dev.nativeports.port.manifest;

import java.util.Locale;
import java.util.regex.Pattern;

/** The rule for the names of ports and features. */
public final class PortNames {
    private static final Pattern FORM = Pattern.compile("[a-z0-9]++(-[a-z0-9]++)*+|all_modules");

    /** vcpkg's own words, and the names that Windows keeps for devices. */
    private static final Pattern RESERVED = Pattern.compile("core|default|con|prn|aux|nul|(com|lpt)[0-9]");

    private PortNames() {}

    public static boolean isValid(String name) {
        return isWellFormed(name) && !RESERVED.matcher(name).matches();
    }

    /** Whether it is spelt as a name, which a reserved word such as {@code core} is too. */
    public static boolean isWellFormed(String name) {
        return FORM.matcher(name).matches();
    }

    /** What to do about a name that is not valid. */
    public static String advice(String name) {
        if (RESERVED.matcher(name).matches()) {
            return "that name is reserved";
        }
        String mended = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return isValid(mended)
                ? "did you mean \"" + mended + "\"?"
                : "use lower-case letters and digits, with single hyphens between them";
    }
}
