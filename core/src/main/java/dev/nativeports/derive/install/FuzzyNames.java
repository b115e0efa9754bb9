package dev.nativeports.derive.install;

import java.util.Locale;

/** Compares the names of packages, modules, libraries and headers, which one project seldom spells alike. */
public final class FuzzyNames {
    private FuzzyNames() {}

    /** Without case, punctuation and "lib". */
    public static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("^lib(?=.)|[^a-z0-9]", "");
    }

    /** Whether they are one name, give or take that, a version and "-dev". */
    public static boolean alike(String one, String other) {
        return root(one).equals(root(other));
    }

    /** A file's name without its folder and extension. */
    static String stem(String path) {
        return path.replaceAll(".*/|[.][a-z]+$", "");
    }

    private static String root(String name) {
        return bare(name.replaceFirst("(?<=.)-dev$", "")).replaceFirst("(?<=[a-z])[0-9]+$", "");
    }
}
