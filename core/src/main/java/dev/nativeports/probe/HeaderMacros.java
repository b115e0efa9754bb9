package dev.nativeports.probe;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The object-like macros of a header, read without a compiler. Comments and {@code #if 0} blocks do not count. */
final class HeaderMacros {
    private static final Pattern DIRECTIVE = Pattern.compile("#\\s*+([a-z]++)\\s*+(.*)");
    private static final Pattern DEFINITION = Pattern.compile("(\\w++)(?![(])(.*)");
    private static final Pattern INTEGER = Pattern.compile("(0[xX][0-9a-fA-F]{1,15}|[0-9]{1,18})[uUlL]*+");
    private static final Pattern GUARD = Pattern.compile("#\\s*+if(ndef|\\s*+!)");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]++\"");
    private static final int LONGEST_CHAIN = 16;

    private final Map<String, String> definitions = new HashMap<>();
    private final List<String> includes = new ArrayList<>();

    /** Which branch of a conditional is being read. Both branches of a condition that cannot be decided count. */
    private enum Branch {
        UNDECIDED,
        TAKEN,
        NOT_YET,
        PAST
    }

    HeaderMacros(String header) {
        Deque<Branch> open = new ArrayDeque<>();
        int dead = 0;
        String previous = "";
        boolean guarded = false;
        for (String line : directives(header.replace("\r", "").replace("\\\n", ""))) {
            Matcher directive = DIRECTIVE.matcher(line);
            if (!directive.matches()) {
                continue;
            }
            String word = directive.group(1);
            String rest = directive.group(2).strip();
            if (word.equals("endif") || word.startsWith("el")) {
                Branch ended = open.isEmpty() ? Branch.UNDECIDED : open.pop();
                dead -= isDead(ended) ? 1 : 0;
                if (!word.equals("endif")) {
                    open.push(ended == Branch.TAKEN || ended == Branch.PAST ? Branch.PAST : branch(rest));
                    dead += isDead(open.element()) ? 1 : 0;
                }
            } else if (word.startsWith("if")) {
                open.push(branch(rest));
                dead += isDead(open.element()) ? 1 : 0;
            } else if (word.equals("include")
                    && open.size() == (guarded ? 1 : 0)
                    && QUOTED.matcher(rest).matches()) {
                includes.add(rest.substring(1, rest.length() - 1));
            } else if (dead == 0 && word.equals("undef")) {
                definitions.remove(rest);
            } else if (dead == 0 && word.equals("define")) {
                Matcher definition = DEFINITION.matcher(rest);
                if (definition.matches()) {
                    definitions.putIfAbsent(
                            definition.group(1), definition.group(2).strip());
                    guarded |= open.size() == 1
                            && GUARD.matcher(previous).lookingAt()
                            && previous.contains(definition.group(1));
                }
            }
            guarded &= !open.isEmpty();
            previous = line;
        }
    }

    /** The files that the header includes in quotes under no condition but its own guard. */
    List<String> includes() {
        return List.copyOf(includes);
    }

    /** The value without quotes, brackets or an integer's suffix. One that names another macro has that one's value. */
    Optional<String> value(String name) {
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

    private static Branch branch(String condition) {
        return condition.equals("0") ? Branch.NOT_YET : condition.equals("1") ? Branch.TAKEN : Branch.UNDECIDED;
    }

    private static boolean isDead(Branch branch) {
        return branch == Branch.NOT_YET || branch == Branch.PAST;
    }

    /** The lines that begin with {@code #} once comments are gone. */
    private static List<String> directives(String text) {
        List<String> found = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        boolean quoted = false;
        for (int at = text.startsWith("\uFEFF") ? 1 : 0; at <= text.length(); ) {
            char c = at < text.length() ? text.charAt(at) : '\n';
            if (c == '\n') {
                String stripped = line.toString().strip();
                if (stripped.startsWith("#")) {
                    found.add(stripped);
                }
                line.setLength(0);
                quoted = false;
                at++;
            } else if (c == '/' && !quoted && text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                at = end < 0 ? text.length() : end + 2;
                line.append(' ');
            } else if (c == '/' && !quoted && text.startsWith("//", at)) {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            } else {
                quoted ^= c == '"'
                        && (at == 0 || (text.charAt(at - 1) != '\\' && (quoted || text.charAt(at - 1) != '\'')));
                line.append(c);
                at++;
            }
        }
        return found;
    }
}
