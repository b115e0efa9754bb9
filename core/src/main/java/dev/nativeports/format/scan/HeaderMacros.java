package dev.nativeports.format.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The object-like macros of a header, read without a compiler. Comments and {@code #if 0} blocks do not count, and
 * both branches of any other condition do. */
public final class HeaderMacros {
    private static final Pattern DEFINITION = Pattern.compile("(\\w++)(?![(])(.*)");
    private static final Pattern INTEGER = Pattern.compile("(0[xX][0-9a-fA-F]{1,15}|[0-9]{1,18})[uUlL]*+");
    private static final int LONGEST_CHAIN = 16;

    private final Map<String, String> definitions = new HashMap<>();
    private final List<String> includes = new ArrayList<>();

    public HeaderMacros(String header) {
        OpenConditionals open = new OpenConditionals(Truth::of);
        Directive previous = null;
        boolean guarded = false;
        for (Directive directive :
                Directive.in(SourceText.withoutComments(header)).toList()) {
            open.accept(directive);
            if (directive.is("include") && open.depth() == (guarded ? 1 : 0)) {
                Include.of(directive).filter(Include::quoted).ifPresent(line -> includes.add(line.name()));
            } else if (directive.is("undef") && open.isReachable()) {
                definitions.remove(directive.argument());
            } else if (directive.is("define") && open.isReachable()) {
                Matcher definition = DEFINITION.matcher(directive.argument());
                if (definition.matches()) {
                    definitions.putIfAbsent(
                            definition.group(1), definition.group(2).strip());
                    guarded |= open.depth() == 1 && previous != null && isGuard(previous, definition.group(1));
                }
            }
            guarded &= open.depth() > 0;
            previous = directive;
        }
    }

    private static boolean isGuard(Directive directive, String macro) {
        return directive.opensConditional()
                && directive.argument().contains(macro)
                && directive.condition().startsWith("!");
    }

    /** The files that the header includes in quotes under no condition but its own guard. */
    public List<String> includes() {
        return List.copyOf(includes);
    }

    /** The value without quotes, brackets or an integer's suffix. One that names another macro has that one's value. */
    public Optional<String> value(String name) {
        String value = definitions.get(name);
        for (int step = 0; value != null && step < LONGEST_CHAIN; step++) {
            if (value.length() >= 2 && value.startsWith("\"") && value.endsWith("\"")) {
                return Optional.of(value.substring(1, value.length() - 1));
            }
            value = value.startsWith("(") && value.endsWith(")")
                    ? value.substring(1, value.length() - 1).strip()
                    : definitions.getOrDefault(value, value);
        }
        return Optional.ofNullable(value).map(HeaderMacros::decimal);
    }

    private static String decimal(String value) {
        Matcher integer = INTEGER.matcher(value);
        if (!integer.matches()) {
            return value;
        }
        String digits = integer.group(1).toLowerCase(Locale.ROOT);
        return Long.toString(digits.startsWith("0x") ? Long.decode(digits) : Long.parseLong(digits));
    }
}
