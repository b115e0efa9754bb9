package dev.nativeports.bind.facade;

import static dev.nativeports.bind.facade.Places.RESULT;
import static dev.nativeports.bind.facade.Platform.block;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.rules.BufferLengths;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.bind.rules.Value;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.bind.union.Javadoc;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Nullness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nativeports.runtime.internal.calls.Marshal;
import nativeports.runtime.internal.calls.Results;

/** Writes one overload of an {@code Api} method: the call of the exact class, the check, and the results. */
final class MethodWriter {
    private static final String MARSHAL = ShippedRuntime.nameOf(Marshal.class);

    private final Platform platform;
    private final FunctionRules rules;
    private final Api.Callable function;
    private final Arguments arguments;
    private final Places places;
    private final Optional<CheckWriter> check;

    MethodWriter(Platform platform, FunctionRules rules, Overloads.Signature signature) {
        this.platform = platform;
        this.rules = rules;
        function = rules.function();
        arguments = new Arguments(platform, rules, signature);
        places = new Places(platform, rules, arguments);
        check = rules.check()
                .map(each -> new CheckWriter(
                        platform,
                        function,
                        each,
                        value -> value instanceof Value.Argument argument ? places.raw(argument.index()) : RESULT));
    }

    JavaMethod write() {
        List<Integer> results = rules.results();
        JavaVariable result = results.size() == 1
                ? places.javaType(results.get(0))
                : JavaVariable.of(results.isEmpty() ? "void" : resultClass(), "");
        boolean never = results.size() > 1
                || (results.size() == 1
                        && platform.javaEnum(places.type(results.get(0))).isPresent());
        String annotation = Arguments.annotation(
                never ? Nullness.NON_NULL : results.size() == 1 ? rules.resultNullness() : Nullness.UNKNOWN);
        String preamble = javadoc()
                + (function.attributes().has("deprecated") ? "    @Deprecated\n" : "")
                + (annotation.isEmpty() ? "" : "    " + annotation.strip() + "\n");
        List<String> body = new ArrayList<>(arguments.preparations());
        check.flatMap(CheckWriter::before).ifPresent(body::add);
        body.addAll(copyFromAddress(result).orElseGet(() -> withCells(result)));
        return new JavaMethod(
                preamble, "public static", result, Identifiers.method(function.name()), arguments.parameters(), body);
    }

    private String javadoc() {
        List<String> notes = new ArrayList<>();
        check.map(CheckWriter::inWords).ifPresent(notes::add);
        if (rules.results().stream().anyMatch(place -> place != Outputs.RESULT)) {
            notes.add("It gives "
                    + rules.results().stream()
                            .map(place -> "{@code " + places.label(place) + "}")
                            .collect(Collectors.joining(" and "))
                    + ".");
        }
        if (rules.results().stream().anyMatch(places::closes)) {
            notes.add("<b>Close the result.</b>");
        }
        rules.consumed().parameters().forEach(index -> notes.add("It takes over {@code " + places.label(index) + "}."));
        String javadoc =
                platform.exact().javadoc(function.origin(), function.type().declare(function.name()), "    ");
        return notes.isEmpty() ? javadoc : Javadoc.extended(javadoc, String.join(" ", notes));
    }

    /**
     * The body for a result that is only copied, which needs none of JavaCPP's pointers. They cost more than a short call, and
     * the first takes a JVM tens of milliseconds.
     */
    private Optional<List<String>> copyFromAddress(JavaVariable result) {
        boolean onlyCopied = rules.results().equals(List.of(Outputs.RESULT))
                && places.isCopied(Outputs.RESULT)
                && check.isEmpty()
                && rules.releases().isEmpty()
                && rules.consumed().parameters().isEmpty()
                && arguments.cells().isEmpty();
        if (!onlyCopied) {
            return Optional.empty();
        }
        return platform.exact()
                .directCall(function, ExactClass.Direct.ADDRESS, arguments.passed())
                .map(call -> {
                    List<String> lines = new ArrayList<>(List.of(
                            "long " + RESULT + " = " + call + ";",
                            result.type() + " copy$ = " + converted(Outputs.RESULT) + ";"));
                    IntStream.range(0, function.type().parameters().size())
                            .filter(index -> places.parameter(index).pointee() != null)
                            .forEach(index -> lines.add(MARSHAL + ".keep(" + places.raw(index) + ");"));
                    lines.add("return copy$;");
                    return lines;
                });
    }

    private List<String> withCells(JavaVariable result) {
        OwnershipWriter owners = new OwnershipWriter(platform, rules, places, check);
        List<String> lines = new ArrayList<>();
        arguments.cells().forEach((index, cell) -> {
            lines.addAll(cell.declaration());
            owners.own(index).ifPresent(lines::add);
        });
        lines.addAll(owners.guardedCall(arguments.passed(), returning(result)));
        if (arguments.cells().values().stream().noneMatch(Cell::isScratch)) {
            return lines;
        }
        return block("try (LentArguments " + Cell.LENT + " = LentArguments.open()) {", lines, List.of("}"));
    }

    /** The statement that gives the results, if there are any. */
    private Optional<String> returning(JavaVariable result) {
        String values = rules.results().stream().map(this::converted).collect(Collectors.joining(", "));
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of("return "
                        + (rules.results().size() == 1 ? values : "new " + result.type() + "(" + values + ")") + ";");
    }

    private String resultClass() {
        return platform.resultClasses()
                .of(
                        function.name(),
                        rules.results().stream()
                                .map(place -> new ResultClasses.Component(
                                        JavaVariable.of(places.javaType(place).type(), places.label(place)),
                                        places.closes(place)))
                                .toList());
    }

    private String converted(int place) {
        String raw = places.raw(place);
        BufferLengths.Length length = rules.lengths().copied().get(place);
        Optional<String> javaEnum = platform.javaEnum(places.type(place));
        // After a failure, a length or an enum's value may be anything.
        String unless = check.flatMap(CheckWriter::tolerated)
                .map(variable -> variable + " ? null : ")
                .orElse("");
        if (length != null) {
            return unless + results() + (rules.texts().contains(place) ? ".text(" : ".bytes(") + raw + ", "
                    + length(length) + ")";
        } else if (rules.texts().contains(place)) {
            return results() + ".text(" + raw + ")";
        } else if (javaEnum.isPresent()) {
            String name = javaEnum.get().substring(javaEnum.get().lastIndexOf('.') + 1);
            return unless + results() + ".constant(" + javaEnum.get() + ".find(" + raw + "), " + raw + ", \"" + name
                    + "\", \"" + function.name() + "\")";
        }
        return place != Outputs.RESULT && places.parameter(place).pointee() instanceof CType.Pointer
                ? results() + ".filled(" + raw + ")"
                : raw;
    }

    private String length(BufferLengths.Length length) {
        Api.Callable other = length.function();
        if (other != null) {
            return platform.furtherCall(
                    other,
                    arguments.passed().subList(0, other.type().parameters().size()),
                    call -> platform.widened(other.type().result(), call));
        }
        int place = length.index();
        return platform.widened(
                place == Outputs.RESULT || places.parameter(place).pointee() != null
                        ? places.type(place)
                        : places.parameter(place),
                places.raw(place));
    }

    private String results() {
        return platform.names().of(Results.class);
    }
}
