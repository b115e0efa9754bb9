package dev.nativeports.format.scan;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A header as a C++ compiler may see it, without its comments and the branches that only C takes.
 *
 * @param guarded whether including it again does nothing
 * @param certainIncludes its {@code #include} lines that are under no condition but its guard
 */
public record CppHeaderText(String code, boolean guarded, String certainIncludes) {
    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^[ \\t]*+(namespace\\s++[\\w{]|template\\s*+<|class\\s++\\w)");
    private static final Pattern USE = Pattern.compile("\\w::\\w");
    private static final Pattern FOR_HARDWARE =
            Pattern.compile("\\b(__device__|__global__|__m(128|256|512)[id]?|(u?int|float)[0-9]+x[0-9]+_t)\\b");
    private static final Pattern FUNCTION = Pattern.compile("[)][\\s\\w=]*+[;{]");

    public static CppHeaderText of(String text) {
        String plain = SourceText.withoutComments(text);
        List<Directive> directives = Directive.in(plain).toList();
        Optional<Directive> guard = guard(directives);
        OpenConditionals possible = new OpenConditionals(CppHeaderText::inCpp);
        OpenConditionals sure = new OpenConditionals(branch ->
                guard.equals(Optional.of(branch)) || (inCpp(branch) == Truth.TRUE && branch.opensConditional())
                        ? Truth.TRUE
                        : Truth.FALSE);
        StringBuilder code = new StringBuilder();
        StringBuilder certain = new StringBuilder();
        for (String line : plain.split("\n", -1)) {
            Optional<Directive> directive = Directive.of(line);
            directive.ifPresent(possible::accept);
            directive.ifPresent(sure::accept);
            if (possible.isReachable()) {
                code.append(line).append('\n');
                if (sure.isReachable() && directive.flatMap(Include::of).isPresent()) {
                    certain.append(line).append('\n');
                }
            }
        }
        boolean once = directives.contains(new Directive("pragma", "once"));
        return new CppHeaderText(code.toString(), once || guard.isPresent(), certain.toString());
    }

    /** Whether it has a namespace, a class or a template. */
    public boolean declaresCpp() {
        return DECLARATION.matcher(code).find();
    }

    /** Whether it has one of those, or names something in one. */
    public boolean hasCpp() {
        return declaresCpp() || USE.matcher(code).find();
    }

    /** Whether it has code for a GPU or for vector registers. */
    public boolean isForHardware() {
        return FOR_HARDWARE.matcher(code).find();
    }

    /** Roughly how many functions it declares and calls. */
    public long size() {
        return FUNCTION.matcher(code).results().count();
    }

    /** The first test for a macro that the next directive defines. A check that the header is not included directly may precede it. */
    private static Optional<Directive> guard(List<Directive> directives) {
        return IntStream.range(1, directives.size())
                .filter(i -> directives.get(i).is("define")
                        && directives.get(i - 1).opensConditional()
                        && directives
                                .get(i - 1)
                                .condition()
                                .equals("!" + directives.get(i).argument().split("\\s", 2)[0]))
                .mapToObj(i -> directives.get(i - 1))
                .findFirst();
    }

    private static Truth inCpp(Directive branch) {
        return switch (branch.condition()) {
            case "__cplusplus" -> Truth.TRUE;
            case "!__cplusplus" -> Truth.FALSE;
            default -> Truth.of(branch);
        };
    }
}
