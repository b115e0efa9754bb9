package dev.nativeports.port.manifest;

import dev.nativeports.format.WordLists;
import java.util.Locale;
import java.util.Set;

/** The rule for the names of ports and features. */
public final class PortNames {

    /** vcpkg's own words, and the names that Windows keeps for devices. */
    private static final Set<String> RESERVED = WordLists.setOf("""
            core default con prn aux nul com0 com1 com2 com3 com4 com5 com6 com7 com8 com9
            lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9""");

    private PortNames() {}

    public static boolean isValid(String name) {
        return isWellFormed(name) && !RESERVED.contains(name);
    }

    /** Whether it is spelt as a name, which a reserved word such as {@code core} is too. */
    public static boolean isWellFormed(String name) {
        char before = '-';
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if ((c < 'a' || c > 'z') && (c < '0' || c > '9') && (c != '-' || before == '-')) {
                return name.equals("all_modules");
            }
            before = c;
        }
        return before != '-';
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
