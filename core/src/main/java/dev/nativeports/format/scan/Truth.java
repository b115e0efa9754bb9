package dev.nativeports.format.scan;

import java.util.regex.Pattern;

/** What is known of a branch's condition when no macro's value is. */
enum Truth {
    TRUE,
    FALSE,
    UNKNOWN;

    private static final Pattern PUNCTUATION = Pattern.compile("[\\s()]");
    private static final Pattern ALWAYS = Pattern.compile("1|true|!0|1[|][|][^?]*");
    private static final Pattern NEVER = Pattern.compile("0|false|!1|0&&[^|?]*");

    /** Only constant conditions are evaluated. */
    static Truth of(Directive branch) {
        if (branch.is("else")) {
            return TRUE;
        }
        if (!branch.is("if") && !branch.is("elif")) {
            return UNKNOWN;
        }
        String condition = PUNCTUATION.matcher(branch.argument()).replaceAll("");
        return ALWAYS.matcher(condition).matches()
                ? TRUE
                : NEVER.matcher(condition).matches() ? FALSE : UNKNOWN;
    }
}
