package dev.nativeports.format.spdx;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the grammar of an SPDX licence expression. As in vcpkg, an unknown licence's name is no error. */
public final class LicenseExpression {
    private static final Pattern TOKEN = Pattern.compile("[()]|[^\\s()]+");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9.-]+\\+?");

    private enum Next {
        LICENCE,
        EXCEPTION,
        JOINER_OR_WITH,
        JOINER
    }

    private LicenseExpression() {}

    public static boolean isValid(String expression) {
        Next next = Next.LICENCE;
        int open = 0;
        for (Matcher tokens = TOKEN.matcher(expression); tokens.find(); ) {
            String token = tokens.group();
            boolean afterName = next == Next.JOINER || next == Next.JOINER_OR_WITH;
            open += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            next = switch (token) {
                case "(" -> next == Next.LICENCE ? Next.LICENCE : null;
                case ")" -> afterName && open >= 0 ? Next.JOINER : null;
                case "AND", "OR" -> afterName ? Next.LICENCE : null;
                case "WITH" -> next == Next.JOINER_OR_WITH ? Next.EXCEPTION : null;
                default ->
                    afterName || !NAME.matcher(token).matches()
                            ? null
                            : next == Next.LICENCE ? Next.JOINER_OR_WITH : Next.JOINER;
            };
            if (next == null) {
                return false;
            }
        }
        return open == 0 && (next == Next.JOINER || next == Next.JOINER_OR_WITH);
    }
}
