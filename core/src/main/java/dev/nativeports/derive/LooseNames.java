package dev.nativeports.derive;

import java.util.Locale;

/** Compares the names of packages, modules, libraries and headers, which one project seldom spells alike. */
final class LooseNames {
    private LooseNames() {}

    /** Without case, punctuation and "lib". */
    static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("^lib(?=.)|[^a-z0-9]", "");
    }

    /** Whether they are one name, give or take that, a version and "-dev". */
    static boolean alike(String one, String other) {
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
