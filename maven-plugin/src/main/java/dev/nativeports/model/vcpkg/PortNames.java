package dev.nativeports.model.vcpkg;

import java.util.Locale;
import java.util.regex.Pattern;

/** The rule for the names of ports and features. */
public final class PortNames {
    private static final Pattern RESERVED = Pattern.compile("core|default|con|prn|aux|nul|(com|lpt)[0-9]");

    private PortNames() {}

    public static boolean isValid(String name) {
        if (name.equals("all_modules")) {
            return true;
        }
        char before = '-';
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '-' ? before == '-' : !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))) {
                return false;
            }
            before = c;
        }
        return before != '-' && !RESERVED.matcher(name).matches();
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
