package dev.nativeports.format.spdx;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a licence expression as packagers write it: SPDX's, Debian's {@code GPL-2+ or AFL-2.1, and Expat}, R's
 * {@code GPL (>= 2) | MIT}, or a plain list, all of whose items apply.
 */
final class LicenceParser {
    /** From the weakest binding to the strongest. A comma makes Debian's operators bind less. */
    private static final List<Operator> OPERATORS = List.of(
            new Operator(",\\s*or\\s+", false),
            new Operator("[,;](?!\\s*(version|v?[0-9][0-9.]*(\\s|$)))\\s*(and\\s+)?", true),
            new Operator("\\s+or\\s+|\\s*[|]\\s*|_or_", false),
            new Operator("\\s+(and|&|[+])\\s+|-and-", true));

    private static final Pattern WITH = Pattern.compile("(?i)(.+?)(?:\\s+\\(?with\\s+|-with-)(.+?)\\)?");

    /** Exceptions that free a program which links the library. Others, such as OpenSSL's, leave the copyleft as it is. */
    private static final Pattern LINKING = Pattern.compile(
            "(?i)gcc|run-?time|(?<!openssl )linking(?!-protocols)|classpath|syscall|wxwindows|fltk|gnat");

    private static final int LONGEST = 2000;

    private final Function<String, LicenceKind> unknown;

    /**
     * @param unknown judges a name that is in no list
     */
    LicenceParser(Function<String, LicenceKind> unknown) {
        this.unknown = unknown;
    }

    private record Operator(Pattern pattern, boolean all) {
        Operator(String pattern, boolean all) {
            this(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), all);
        }
    }

    PackageLicence parse(String stated) {
        String text = stated.substring(0, Math.min(stated.length(), LONGEST))
                .replaceAll("\\s+", " ")
                .strip();
        PackageLicence licence = expression(text.replaceAll(" ?\\(https?://[^)]*\\)", "")
                .replaceAll(" ?\\(>= ?([0-9.]+)\\)", " $1+")
                .replaceAll(" ?\\(== ?([0-9.]+)\\)", " $1")
                .replaceAll("(?i),? or (any )?later( version)?", "+")
                .replaceAll("(?i) [+|] file( LICEN[CS]E)?", "")
                .replaceAll("(?i)library or lesser", "Lesser"));
        return licence.isSpdx() ? licence : new PackageLicence(text, false, licence.kind());
    }

    private PackageLicence expression(String text) {
        for (Operator operator : OPERATORS) {
            List<String> parts = split(text, operator.pattern());
            if (parts.size() > 1) {
                List<PackageLicence> read = parts.stream().map(this::expression).toList();
                return operator.all() ? PackageLicence.allOf(read) : PackageLicence.anyOf(read);
            }
        }
        if (text.startsWith("(") && text.endsWith(")")) {
            return expression(text.substring(1, text.length() - 1).strip());
        }
        Matcher with = WITH.matcher(text);
        return (with.matches() && !LicenceNames.soundsRestricted(text) && !LicenceNames.isReference(text))
                ? excepted(expression(with.group(1)), with.group(2))
                : name(text);
    }

    private static PackageLicence excepted(PackageLicence base, String exception) {
        Optional<String> id = LicenceNames.exception(exception);
        boolean lifted = base.kind().isCopyleft() && LINKING.matcher(exception).find();
        return new PackageLicence(
                base.text() + " WITH " + id.orElse(exception),
                base.isSpdx() && id.isPresent(),
                lifted ? LicenceKind.PERMISSIVE : base.kind());
    }

    /** A slash may be part of a name, as in {@code MIT/X11}, or stand between choices. */
    private PackageLicence name(String text) {
        List<PackageLicence> choices = split(text, Pattern.compile("/")).stream()
                .flatMap(part -> LicenceNames.find(part).stream())
                .toList();
        if (choices.size() > 1 && !LicenceNames.soundsRestricted(text)) {
            return new PackageLicence(text, false, PackageLicence.anyOf(choices).kind());
        }
        return LicenceNames.find(text)
                .orElseGet(() -> new PackageLicence(text, LicenceNames.isReference(text), unknown.apply(text)));
    }

    /** Splits outside of parentheses. */
    private static List<String> split(String text, Pattern separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (Matcher match = separator.matcher(text); match.find(); ) {
            String before = text.substring(start, match.start());
            if (before.replace("(", "").length() == before.replace(")", "").length()) {
                parts.add(before.strip());
                start = match.end();
            }
        }
        parts.add(text.substring(start).strip());
        parts.removeIf(String::isEmpty);
        return parts;
    }
}
