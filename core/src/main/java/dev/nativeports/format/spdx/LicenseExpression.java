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
            boolean fits;
            switch (token) {
                case "(" -> {
                    fits = next == Next.LICENCE;
                    open++;
                }
                case ")" -> {
                    fits = afterName && --open >= 0;
                    next = Next.JOINER;
                }
                case "AND", "OR" -> {
                    fits = afterName;
                    next = Next.LICENCE;
                }
                case "WITH" -> {
                    fits = next == Next.JOINER_OR_WITH;
                    next = Next.EXCEPTION;
                }
                default -> {
                    fits = !afterName && NAME.matcher(token).matches();
                    next = next == Next.LICENCE ? Next.JOINER_OR_WITH : Next.JOINER;
                }
            }
            if (!fits) {
                return false;
            }
        }
        return open == 0 && (next == Next.JOINER || next == Next.JOINER_OR_WITH);
    }
}
