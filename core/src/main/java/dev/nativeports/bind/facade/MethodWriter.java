package dev.nativeports.bind.facade;

import static dev.nativeports.bind.facade.Platform.block;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.rules.BufferLengths;
import dev.nativeports.bind.rules.FunctionRules;
import dev.nativeports.bind.rules.Outputs;
import dev.nativeports.bind.rules.Release;
import dev.nativeports.bind.rules.Value;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.bind.union.Javadoc;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Nullness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nativeports.runtime.internal.calls.Interruptions;
import nativeports.runtime.internal.calls.Marshal;
import nativeports.runtime.internal.calls.Ownership;
import nativeports.runtime.internal.calls.Results;

/** Writes one overload of an {@code Api} method: the call of the exact class, the check, and the results. */
final class MethodWriter {
    private static final String RESULT = "result$";
    private static final String MARSHAL = ShippedRuntime.nameOf(Marshal.class);
    private static final String INTERRUPTIONS = ShippedRuntime.nameOf(Interruptions.class);

    private final Platform platform;
    private final FunctionRules rules;
    private final Api.Callable function;
    private final Arguments arguments;
    private final Optional<CheckWriter> check;

    MethodWriter(Platform platform, FunctionRules rules, Overloads.Signature signature) {
        this.platform = platform;
        this.rules = rules;
        function = rules.function();
        arguments = new Arguments(platform, rules, signature);
        check = rules.check()
                .map(each -> new CheckWriter(
                        platform,
                        function,
                        each,
                        value -> value instanceof Value.Argument argument ? raw(argument.index()) : RESULT));
    }

    JavaMethod write() {
        List<Integer> results = rules.results();
        JavaVariable result = results.size() == 1
                ? javaType(results.get(0))
                : JavaVariable.of(results.isEmpty() ? "void" : resultClass(), "");
        boolean never = results.size() > 1
                || (results.size() == 1
                        && platform.javaEnum(type(results.get(0))).isPresent());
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
                            .map(place -> "{@code " + label(place) + "}")
                            .collect(Collectors.joining(" and "))
                    + ".");
        }
        if (rules.results().stream().anyMatch(this::closes)) {
            notes.add("<b>Close the result.</b>");
        }
        rules.consumed().parameters().forEach(index -> notes.add("It takes over {@code " + label(index) + "}."));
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
                && isCopied(Outputs.RESULT)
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
                            .filter(index -> parameter(index).pointee() != null)
                            .forEach(index -> lines.add(MARSHAL + ".keep(" + raw(index) + ");"));
                    lines.add("return copy$;");
                    return lines;
                });
    }

    private boolean isCopied(int place) {
        return rules.texts().contains(place) || rules.lengths().copied().containsKey(place);
    }

    private List<String> withCells(JavaVariable result) {
        List<String> lines = new ArrayList<>();
        arguments.cells().forEach((index, cell) -> {
            lines.addAll(cell.declaration());
            own(index).ifPresent(lines::add);
        });
        lines.addAll(guardedCall(result));
        if (arguments.cells().values().stream().noneMatch(Cell::isScratch)) {
            return lines;
        }
        return block("try (LentArguments " + Cell.LENT + " = LentArguments.open()) {", lines, List.of("}"));
    }

    /** Whatever C has handed over is freed if the method throws, and what was copied is freed in any case. */
    private List<String> guardedCall(JavaVariable result) {
        CType type = platform.analysis().result(function);
        String call = (type.isInteger() ? "(" + platform.given(type) + ") " : "")
                + platform.call(function, arguments.passed());
        List<String> discards = rules.results().stream()
                .filter(place -> closes(place)
                        || (place != Outputs.RESULT && parameter(place).pointee() instanceof Aggregate))
                .map(place -> ownership() + ".discard(" + raw(place) + ");")
                .toList();
        List<String> frees = rules.releases().entrySet().stream()
                .filter(entry -> entry.getValue().kind() == Release.Kind.AT_ONCE)
                .map(entry -> "if (" + results() + ".filled(" + raw(entry.getKey()) + ") != null) "
                        + free(entry.getValue(), raw(entry.getKey()), this::raw) + ";")
                .toList();
        boolean isVoid = type.resolved() == CType.Basic.VOID;
        boolean released = rules.releases().containsKey(Outputs.RESULT);
        List<String> after = afterCall(result);
        if (after.equals(List.of("return " + RESULT + ";"))) {
            return List.of("return " + call + ";");
        }
        boolean memory = closes(Outputs.RESULT) && platform.given(type).equals("Pointer");
        UnaryOperator<String> owning =
                given -> memory ? results() + ".filled(" + ownership() + ".memory(" + given + "))" : given;
        List<String> salvage = new ArrayList<>(disowning());
        if (released && type.pointee() != null) {
            String address = MARSHAL + ".toPointer(" + INTERRUPTIONS + ".result())";
            salvage.add(
                    RESULT + " = " + owning.apply(results() + ".filled(" + platform.cast(type, address) + ")") + ";");
            own(Outputs.RESULT).ifPresent(statement -> salvage.add("if (" + RESULT + " != null) " + statement));
        }
        List<String> lines = new ArrayList<>();
        if (salvage.isEmpty()) {
            lines.add((isVoid ? "" : (released ? "" : platform.given(type) + " ") + RESULT + " = ") + owning.apply(call)
                    + ";");
        } else {
            // C goes on after a callback has thrown, and the exception then takes the place of its result.
            lines.add((isVoid || released ? "" : platform.given(type) + " " + RESULT + "; ") + "long mark$ = "
                    + INTERRUPTIONS + ".mark();");
            lines.add(
                    "try { " + (isVoid ? "" : RESULT + " = ") + owning.apply(call) + "; } catch (Throwable thrown$) {");
            lines.add("    if (" + INTERRUPTIONS + ".since(mark$)) { " + String.join(" ", salvage) + " }");
            lines.addAll(List.of("    throw thrown$;", "}"));
        }
        lines.addAll(after);
        if (discards.isEmpty() && frees.isEmpty()) {
            return lines;
        }
        List<String> ends = new ArrayList<>();
        if (!discards.isEmpty()) {
            ends.addAll(block("} catch (Throwable thrown$) {", discards, List.of("    throw thrown$;")));
        }
        if (!frees.isEmpty()) {
            ends.addAll(block("} finally {", platform.keepingErrno(frees), List.of()));
        }
        ends.add("}");
        List<String> all =
                new ArrayList<>(released ? List.of(platform.given(type) + " " + RESULT + " = null;") : List.of());
        all.addAll(block("try {", lines, ends));
        return all;
    }

    private List<String> afterCall(JavaVariable result) {
        List<String> lines = new ArrayList<>();
        own(Outputs.RESULT).ifPresent(statement -> lines.add("if (" + RESULT + " != null) " + statement));
        int beforeCheck = lines.size();
        check.ifPresent(writer -> lines.addAll(writer.statements()));
        Optional<String> tolerated = check.flatMap(CheckWriter::tolerated);
        if (rules.consumed().always()) {
            lines.addAll(beforeCheck, disowning());
        } else {
            disowning()
                    .forEach(statement -> lines.add(
                            tolerated.map(variable -> "if (!" + variable + ") ").orElse("") + statement));
        }
        String values = rules.results().stream().map(this::converted).collect(Collectors.joining(", "));
        if (!values.isEmpty()) {
            lines.add("return " + (rules.results().size() == 1 ? values : "new " + result.type() + "(" + values + ")")
                    + ";");
        }
        return lines;
    }

    private List<String> disowning() {
        return rules.consumed().parameters().stream()
                .map(index -> ownership() + ".disown(" + raw(index) + ");")
                .toList();
    }

    /** The statement that makes {@code close()} free a place. */
    private Optional<String> own(int place) {
        Release release = rules.releases().get(place);
        if (release == null || !closes(place)) {
            return Optional.empty();
        } else if (release.kind() == Release.Kind.DESTRUCTOR) {
            return Optional.of(raw(place) + "."
                    + Member.ownedMethod(
                            Release.freed(platform.analysis(), type(place)).orElseThrow()) + "();");
        }
        // The cast keeps a function that clears the handle from clearing its owner.
        String freed = "new " + javaType(place).type() + "(result)";
        String body = "Ownership." + (release.kind() == Release.Kind.CONTENTS ? "ownContents" : "own")
                + "(result, () -> " + free(release, freed, index -> "given" + index) + ");";
        List<JavaVariable> parameters = new ArrayList<>(List.of(JavaVariable.of("Pointer", "result")));
        List<String> passed = new ArrayList<>(List.of(raw(place)));
        for (int index : new TreeSet<>(release.arguments())) {
            parameters.add(JavaVariable.of("Object", "given" + index));
            passed.add(raw(index));
        }
        return Optional.of(platform.helpers().method("own", "void", parameters, List.of(body)) + "("
                + String.join(", ", passed) + ");");
    }

    /** {@code argument} gives the expression for one of the call's parameters. */
    private String free(Release release, String pointer, IntFunction<String> argument) {
        Api.Callable free = release.function();
        if (free == null) {
            return "Pointer.free(" + pointer + ")";
        }
        List<String> passed = new ArrayList<>();
        for (CType.Parameter parameter : free.type().parameters()) {
            CType type = parameter.type();
            passed.add(
                    passed.size() < release.arguments().size()
                            ? "("
                                    + platform.names()
                                            .type(platform.exact()
                                                    .type(type)
                                                    .taken()
                                                    .type()) + ") "
                                    + argument.apply(release.arguments().get(passed.size()))
                            : type.pointee() instanceof CType.Pointer ? pointer : platform.cast(type, pointer));
        }
        return platform.call(free, passed);
    }

    private boolean closes(int place) {
        Release release = rules.releases().get(place);
        return release != null && release.kind() != Release.Kind.AT_ONCE;
    }

    private String resultClass() {
        return platform.resultClasses()
                .of(
                        function.name(),
                        rules.results().stream()
                                .map(place -> new ResultClasses.Component(
                                        JavaVariable.of(javaType(place).type(), label(place)), closes(place)))
                                .toList());
    }

    private JavaVariable javaType(int place) {
        CType type = type(place);
        if (isCopied(place)) {
            return JavaVariable.of(rules.texts().contains(place) ? "String" : "byte[]", "");
        } else if (place != Outputs.RESULT && parameter(place).pointee() instanceof Aggregate) {
            type = type.declaredPointee().orElseThrow();
        } else if (Outputs.arrayLength(type) > 0) {
            return JavaVariable.of(String.valueOf(platform.exact().type(type).shortcut()), "");
        }
        JavaVariable exact =
                platform.names().variable(platform.exact().type(type).given(), "");
        return platform.javaEnum(type).map(name -> JavaVariable.of(name, "")).orElse(exact);
    }

    private String converted(int place) {
        String raw = raw(place);
        BufferLengths.Length length = rules.lengths().copied().get(place);
        Optional<String> javaEnum = platform.javaEnum(type(place));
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
        return place != Outputs.RESULT && parameter(place).pointee() instanceof CType.Pointer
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
                place == Outputs.RESULT || parameter(place).pointee() != null ? type(place) : parameter(place),
                raw(place));
    }

    /** A result or an output as the exact class gives it. */
    private String raw(int place) {
        return place == Outputs.RESULT ? RESULT : arguments.value(place);
    }

    private CType type(int place) {
        return place == Outputs.RESULT ? platform.analysis().result(function) : Outputs.written(parameter(place));
    }

    private CType parameter(int index) {
        return function.type().parameters().get(index).type();
    }

    private String label(int place) {
        return place == Outputs.RESULT ? "result" : arguments.label(place);
    }

    private String results() {
        return platform.names().of(Results.class);
    }

    private String ownership() {
        return platform.names().of(Ownership.class);
    }
}
