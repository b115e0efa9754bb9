package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Lexer;
import dev.nativeports.format.c.TranslationUnit;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.port.portfile.ErrorRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A portfile's {@code errors}, matched with the functions that are bound. */
final class ErrorRules {
    static final String OR_OPTIONAL =
            "write a name that the headers declare, or put ? behind one that only some versions have";

    private final InterfaceAnalysis analysis;
    private final Function<Api.Callable, List<Integer>> outputs;
    private final Function<Api.Callable, Set<Integer>> gone;
    private final Selection<Check> checks;

    /** The places of one rule's codes and messages that have served a function, and why each of the others first did not. */
    private final Set<JsonString> used = new HashSet<>();

    private final Map<JsonString, Supplier<PortException>> unused = new LinkedHashMap<>();

    /** Finding names takes a search, which most functions of a rule can share. */
    private final Map<List<Object>, CodeNames> names = new HashMap<>();

    ErrorRules(
            InterfaceAnalysis analysis,
            Function<Api.Callable, List<Integer>> outputs,
            Function<Api.Callable, Set<Integer>> gone) {
        this.analysis = analysis;
        this.gone = gone;
        this.outputs = outputs;
        checks = new Selection<>("errors", analysis);
        analysis.spec().errors().forEach(this::add);
    }

    Optional<Check> of(Api.Callable function) {
        return checks.of(function);
    }

    /** The type that a typedef, a tag or words such as {@code unsigned int} name. */
    static Optional<CType> type(InterfaceAnalysis analysis, String name) {
        TranslationUnit unit = analysis.scope().unit();
        return Optional.<CType>ofNullable(unit.tags().get(name.replaceFirst("^(enum|struct)\\s+", "")))
                .filter(tag -> !unit.typedefs().containsKey(name))
                .or(() -> name.matches("(enum|struct)\\s+\\w+")
                        ? Optional.empty()
                        : unit.typeName(new Lexer(name).tokens()));
    }

    private void add(ErrorRule rule) {
        JsonString named = rule.type();
        CType type = named == null
                ? null
                : type(analysis, named.text().replace("?", "")).orElse(null);
        if (named != null && type == null) {
            if (Expression.isOptional(named)) {
                return;
            }
            throw named.value()
                    .error("the headers have no type " + named)
                    .hint(Nearest.hint(
                                    named.text(),
                                    analysis.scope().unit().typedefs().keySet())
                            .orElse(OR_OPTIONAL));
        }
        Sources sources = new Sources(ErrorRule.strings(rule.code()), ErrorRule.strings(rule.message()));
        Pattern except = Wildcards.pattern(
                rule.except().stream().map(name -> name.text().replace("?", "")).toList());
        Selection.Fitting<Check> fitting =
                (function, exact) -> except.matcher(function.name()).matches()
                                || except.matcher(function.target()).matches()
                        ? Optional.empty()
                        : Optional.of(check(rule, type, sources, function, exact));
        rule.functions().forEach(name -> checks.add(name.text(), name.value(), fitting));
        if (rule.functions().isEmpty()) {
            checks.add("*", rule.place(), fitting);
        }
        unused.forEach((source, error) -> {
            if (!used.contains(source) && !Expression.isOptional(source)) {
                throw error.get();
            }
        });
        unused.clear();
        names.clear();
    }

    private record Sources(List<JsonString> codes, List<JsonString> messages) {}

    private Check check(ErrorRule rule, @Nullable CType type, Sources sources, Api.Callable function, boolean exact)
            throws Misfit {
        ValueFinder finder = new ValueFinder(analysis, function, outputs.apply(function), gone.apply(function));
        JsonString first = rule.before();
        Optional<Value> before = first == null ? Optional.empty() : find(first, finder, function, any -> true, "");
        if (first != null && before.stream().flatMap(Value::parts).anyMatch(part -> !isKnownBefore(part, function))) {
            throw new Misfit(
                    first + " needs what only the call gives",
                    "write a function that takes nothing, or handles that a program passes");
        }
        Value status = rule.status() == null
                ? new Value.Result(analysis.result(function))
                : finder.find(Expression.parse(rule.status()), any -> true, "");
        if (type != null
                && !isOf(status.type(), type)
                && !(status instanceof Value.Result && isOf(function.type().result(), type))) {
            throw new Misfit(
                    function.name() + " gives no " + rule.type(),
                    "write the type that its status has, or name only the functions");
        }
        StatusTest test = StatusTest.of(analysis, rule);
        test.require(analysis, function, status, exact || type != null || rule.status() != null);
        if (test.test() == Check.Test.NONNULL) {
            finder.offer(status);
        }
        List<Value> messages = find(sources.messages(), finder, function, true);
        List<Value> codes = new ArrayList<>(find(sources.codes(), finder, function, false));
        if (sources.codes().isEmpty()) {
            impliedCode(status, test.test(), sources.messages(), messages).ifPresent(codes::add);
        }
        if (codes.isEmpty() && !sources.codes().isEmpty() && status.type().isInteger()) {
            codes.add(status);
        }
        Optional<Value> cleanup =
                rule.cleanup() == null ? Optional.empty() : find(rule.cleanup(), finder, function, any -> true, "");
        List<Object> key = List.of(
                codes.stream()
                        .map(code ->
                                code instanceof Value.Plain ? code : code.type().resolved())
                        .toList(),
                messages.stream()
                        .map(message -> message instanceof Value.Call call
                                ? call.function().name()
                                : "")
                        .toList());
        CodeNames named =
                names.computeIfAbsent(key, unknown -> CodeNames.of(analysis, rule, test.constants(), codes, messages));
        return new Check(
                status,
                test.test(),
                test.constants(),
                test.predicate(),
                StatusTest.exempt(analysis, rule, status.type()),
                before,
                codes,
                messages,
                cleanup,
                named,
                finder.hidden(),
                exact);
    }

    private boolean isKnownBefore(Value part, Api.Callable function) {
        return part instanceof Value.Call
                || part == Value.Plain.NULL
                || (part instanceof Value.Argument argument
                        && !outputs.apply(function).contains(argument.index())
                        && ValueFinder.isHandle(function.type()
                                .parameters()
                                .get(argument.index())
                                .type()));
    }

    /** NULL, 0 and false are no codes, so a function that describes one must mean {@code errno}. */
    private static Optional<Value> impliedCode(
            Value status, Check.Test test, List<JsonString> written, List<Value> messages) {
        boolean number = status.type().isInteger() && test != Check.Test.ZERO;
        List<String> words = written.stream().map(JsonString::text).toList();
        if (words.contains("errno")) {
            return Optional.of(Value.Plain.ERRNO);
        } else if (number) {
            return Optional.of(words.contains("strerror") ? Value.Plain.STATUS_AS_ERRNO : status);
        }
        return words.contains("strerror")
                        || messages.stream().flatMap(Value::parts).anyMatch(Value.Plain.CODE::equals)
                ? Optional.of(Value.Plain.ERRNO)
                : Optional.empty();
    }

    private List<Value> find(List<JsonString> sources, ValueFinder finder, Api.Callable function, boolean text) {
        List<Value> values = new ArrayList<>();
        for (JsonString source : sources) {
            if (source.text().equals("errno") || (text && source.text().equals("strerror"))) {
                values.add(text ? Value.Plain.ERRNO_TEXT : Value.Plain.ERRNO);
            } else {
                find(
                                source,
                                finder,
                                function,
                                text ? ValueFinder::isText : CType::isInteger,
                                text ? "text" : "an integer")
                        .ifPresent(values::add);
            }
        }
        return values;
    }

    private Optional<Value> find(
            JsonString source, ValueFinder finder, Api.Callable function, Predicate<CType> wanted, String inWords) {
        try {
            Value value = finder.find(Expression.parse(source), wanted, inWords);
            used.add(source);
            return Optional.of(value);
        } catch (Misfit misfit) {
            unused.putIfAbsent(source, () -> misfit.at(source.value(), function));
            return Optional.empty();
        }
    }

    /** A typedef of a number means only what is declared with it. Any other type is the same by every name. */
    private static boolean isOf(CType status, CType type) {
        CType target = status.declaredPointee().orElse(status);
        CType wanted = Objects.requireNonNullElse(type.pointee(), type.resolved());
        if (wanted instanceof Aggregate || wanted instanceof Enumeration) {
            return wanted.equals(target.resolved()) && (wanted instanceof Aggregate) == (status.pointee() != null);
        } else if (type instanceof CType.Named named) {
            return Stream.of(status, target)
                    .flatMap(each -> each.typedefs().stream())
                    .anyMatch(each -> each.name().equals(named.name()));
        }
        return status.declare("").equals(type.declare(""));
    }
}
