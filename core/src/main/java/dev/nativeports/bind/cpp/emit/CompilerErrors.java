package dev.nativeports.bind.cpp.emit;

import dev.nativeports.bind.cpp.plan.Unit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the piece that each of a compiler's errors is due to. Each piece has a file name of its own. An error in a template is
 * that of the piece that instantiated it, which GCC names before the error, and clang and MSVC after it.
 */
final class CompilerErrors {
    private static final Pattern UNIT = Pattern.compile("^" + Unit.FILE + "([0-9a-f]+)[:(]");
    private static final Pattern ERROR = Pattern.compile("(?:^|: )(?:fatal )?error(?: C\\d+)?: (.*)");
    private static final Pattern CAUSE = Pattern.compile(
            "required (from|by|here)|requested here|in expansion of macro|reference to .* being compiled");
    private static final Pattern NEW_CONTEXT = Pattern.compile("^\\S.*: (In |At global scope)");
    private static final int LONGEST = 200;

    private final Map<Long, String> found = new LinkedHashMap<>();
    private long context = -1;
    private long blamed = -1;
    private String error = "";

    private CompilerErrors() {}

    /** The first error of each piece, by its key. */
    static Map<Long, String> of(String messages) {
        CompilerErrors errors = new CompilerErrors();
        messages.lines().forEach(errors::add);
        errors.finish();
        return errors.found;
    }

    static String first(String messages) {
        return messages.lines()
                .map(ERROR::matcher)
                .filter(Matcher::find)
                .map(error -> error.group(1))
                .findFirst()
                .orElse("the compiler has failed");
    }

    static String shortened(String text) {
        return text.length() <= LONGEST ? text : text.substring(0, LONGEST) + "...";
    }

    private void add(String line) {
        Matcher unit = UNIT.matcher(line);
        long key = unit.find() ? Long.parseLong(unit.group(1), 16) : -1;
        Matcher message = ERROR.matcher(line);
        if (message.find()) {
            finish();
            error = message.group(1);
            blamed = context >= 0 ? context : key;
        } else if (NEW_CONTEXT.matcher(line).find()) {
            finish();
            context = -1;
        } else if (key >= 0 && CAUSE.matcher(line).find()) {
            blamed = key;
            context = error.isEmpty() ? key : context;
        }
    }

    private void finish() {
        if (blamed >= 0 && !error.isEmpty()) {
            found.putIfAbsent(blamed, error);
        }
        blamed = -1;
        error = "";
    }
}
