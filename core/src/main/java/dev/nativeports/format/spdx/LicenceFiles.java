package dev.nativeports.format.spdx;

import java.util.regex.Pattern;

/** The names of files that hold a licence or a notice, for each use of them. Paths have forward slashes. */
public enum LicenceFiles {
    /** Names at the top of a project that may say what its licence is. */
    TERMS("(" + Parts.TERMS + ").*"),
    /** Names at the top of a project that must go wherever its binaries do. */
    NOTICES(Parts.NOTICES + ".*"),
    /** Paths in an install for a Debian package, which has the headers anyway. */
    FOR_PACKAGE("(?!(.*/)?include/)" + Parts.PATH),
    /** Paths in an install for a jar. */
    FOR_JAR(Parts.PATH + "(?<![.](h|hpp|c|cmake|py))");

    private final Pattern names;

    LicenceFiles(String names) {
        this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    }

    public boolean has(String name) {
        return names.matcher(name).matches();
    }

    private static final class Parts {
        static final String TERMS = "licen[cs]e|copying|copyright";
        static final String NOTICES = "(" + TERMS + "|notice)";
        static final String PATH = "(.*/)?(licenses/.+|" + NOTICES + "([-_.][^/]*)?)";
    }
}
