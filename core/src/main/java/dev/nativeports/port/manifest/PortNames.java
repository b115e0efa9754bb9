package dev.nativeports.port.manifest;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The rule for the names of ports and features. */
public final class PortNames {
    private static final Set<String> RESERVED = reserved();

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
        return before != '-' && !RESERVED.contains(name);
    }

    /** vcpkg's own words, and the names that Windows keeps for devices. */
    private static Set<String> reserved() {
        Set<String> names = new HashSet<>(List.of("core", "default", "con", "prn", "aux", "nul"));
        for (int digit = 0; digit <= 9; digit++) {
            names.add("com" + digit);
            names.add("lpt" + digit);
        }
        return names;
    }

    /** What to do about a name that is not valid. */
    public static String advice(String name) {
        if (RESERVED.contains(name)) {
            return "that name is reserved";
        }
        String mended = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return isValid(mended)
                ? "did you mean \"" + mended + "\"?"
                : "use lower-case letters and digits, with single hyphens between them";
    }
}
