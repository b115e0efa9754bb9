package dev.nativeports.format.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the headers that {@code __has_include} and {@code __has_include_next} may ask for, which no compiler reports.
 * Conditions are not evaluated and every definition of a macro is tried, so it may find more than a compiler asks for.
 */
public final class HasInclude {
    private static final String OPERATOR = "__has_include";
    private static final Pattern LITERAL =
            Pattern.compile(OPERATOR + "(_next)?(?:__)?\\s*+[(]\\s*+(?:<([^<>\\n]++)>|\"([^\"\\n]++)\")\\s*+[)]");

    /** A test for the operator, or a stand-in for compilers that lack it. */
    private static final Pattern NO_USE =
            Pattern.compile("\\b(?:defined|ifdef|ifndef|define|undef)[\\s(]++" + OPERATOR + "\\w*+");

    private static final Pattern DEFINE = Pattern.compile("\\s*+#\\s*+define\\s++(\\w++)(?:[(]([^)]*+)[)])?(.*)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*+\"|\\w++");
    private static final Pattern PARAMETER_USE = Pattern.compile("\"[^\"]*+\"|\\s*+##\\s*+|(#\\s*+)?(\\w++)");

    /** Macros that refer to themselves would be expanded for ever. */
    private static final int MOST_EXPANSIONS = 2000;

    private final Map<String, Set<Definition>> macros = new HashMap<>();

    /** The operators, and the macros that lead to one. Empty until it is needed. */
    private final Set<String> asking = new HashSet<>();

    /** One question. A {@code quoted} name is sought beside the asking file first. */
    public record Query(String name, boolean quoted, boolean next) {}

    private record Definition(@Nullable List<String> parameters, String body) {}

    /** The arguments of a call, and the place after its closing bracket. */
    private record Call(List<String> arguments, int end) {}

    /** Whether the text has a question that cannot be read without the macros of every file. */
    public static boolean needsMacros(String text) {
        return text.contains(OPERATOR)
                && directives(text).anyMatch(line -> {
                    String uses = NO_USE.matcher(line).replaceAll("");
                    return (DEFINE.matcher(line).matches()
                                    ? uses
                                    : LITERAL.matcher(uses).replaceAll(""))
                            .contains(OPERATOR);
                });
    }

    /** Learns the macros of a text. All texts are given before the first is asked about. */
    public void define(String text) {
        directives(text).map(DEFINE::matcher).filter(Matcher::matches).forEach(macro -> {
            List<String> parameters = macro.group(2) == null
                    ? null
                    : List.of(macro.group(2).strip().split("\\s*,\\s*", -1));
            if (!macro.group(1).startsWith(OPERATOR)) {
                macros.computeIfAbsent(macro.group(1), name -> new LinkedHashSet<>())
                        .add(new Definition(parameters, macro.group(3).strip()));
            }
        });
    }

    /** The questions that the directives of a text may ask. */
    public Set<Query> in(String text) {
        Set<Query> queries = new LinkedHashSet<>();
        if (asking().stream().anyMatch(text::contains)) {
            directives(text).flatMap(line -> uses(line).stream()).distinct().forEach(use -> resolve(use, queries));
        }
        return queries;
    }

    private static Stream<String> directives(String text) {
        return Directive.in(SourceText.withoutComments(text))
                .filter(line -> line.is("if") || line.is("elif") || line.is("define"))
                .map(Directive::toString);
    }

    private Set<String> asking() {
        boolean grew = asking.addAll(List.of(OPERATOR, OPERATOR + "_next", OPERATOR + "__", OPERATOR + "_next__"));
        while (grew) {
            grew = false;
            for (Map.Entry<String, Set<Definition>> macro : macros.entrySet()) {
                if (macro.getValue().stream()
                        .flatMap(definition -> WORD.matcher(definition.body()).results())
                        .anyMatch(word -> asking.contains(word.group()))) {
                    grew |= asking.add(macro.getKey());
                }
            }
        }
        return asking;
    }

    /** Each operator in a line, and each macro that leads to one, with its arguments. */
    private List<String> uses(String line) {
        List<String> uses = new ArrayList<>();
        Matcher word = WORD.matcher(line);
        while (word.find()) {
            if (asking.contains(word.group())) {
                uses.add(line.substring(
                        word.start(), call(line, word.end()).map(Call::end).orElse(word.end())));
            }
        }
        return uses;
    }

    /** Expands one macro at a time in every order, which includes the order that a compiler takes. */
    private void resolve(String use, Set<Query> queries) {
        Set<String> seen = new HashSet<>(Set.of(use));
        Deque<String> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            String text = waiting.remove();
            Matcher literal = LITERAL.matcher(text);
            if (literal.matches()) {
                boolean quoted = literal.group(2) == null;
                queries.add(new Query(literal.group(quoted ? 3 : 2).strip(), quoted, literal.group(1) != null));
            }
            // A name that is written out in the directive itself is not expanded.
            if (seen.size() < MOST_EXPANSIONS && !(literal.matches() && text.equals(use))) {
                expansions(text).stream()
                        .flatMap(expanded -> uses(expanded).stream())
                        .filter(seen::add)
                        .forEach(waiting::add);
            }
        }
    }

    private List<String> expansions(String text) {
        List<String> expansions = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            String before = text.substring(0, word.start());
            for (Definition macro : macros.getOrDefault(word.group(), Set.of())) {
                List<String> parameters = macro.parameters();
                if (parameters == null) {
                    expansions.add(before + substitute(macro.body(), Map.of()) + text.substring(word.end()));
                } else {
                    call(text, word.end())
                            .ifPresent(call -> expansions.add(before
                                    + substitute(macro.body(), bind(parameters, call.arguments()))
                                    + text.substring(call.end())));
                }
            }
        }
        return expansions;
    }

    private static Map<String, String> bind(List<String> parameters, List<String> arguments) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            String name = parameters.get(i);
            if (name.endsWith("...")) {
                values.put(
                        name.equals("...") ? "__VA_ARGS__" : name.replace("...", ""),
                        String.join(",", arguments.subList(i, arguments.size())));
            } else {
                values.put(name, arguments.get(i));
            }
        }
        return values;
    }

    private static String substitute(String body, Map<String, String> values) {
        return PARAMETER_USE.matcher(body).replaceAll(use -> {
            String value = use.group(2) == null ? null : values.get(use.group(2));
            if (value == null) {
                return use.group().strip().equals("##") ? "" : "$0";
            }
            return Matcher.quoteReplacement(use.group(1) == null ? value : '"' + value + '"');
        });
    }

    private static Optional<Call> call(String text, int from) {
        if (!text.substring(from).stripLeading().startsWith("(")) {
            return Optional.empty();
        }
        List<String> arguments = new ArrayList<>();
        int start = text.indexOf('(', from) + 1;
        int depth = 0;
        for (int at = start; at < text.length(); at++) {
            char sign = text.charAt(at);
            if (depth == 0 && (sign == ',' || sign == ')')) {
                arguments.add(text.substring(start, at).strip());
                start = at + 1;
            }
            depth += sign == '(' ? 1 : sign == ')' ? -1 : 0;
            if (depth < 0) {
                return Optional.of(new Call(arguments, at + 1));
            }
        }
        return Optional.empty();
    }
}
