package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses among the entries of one field for each function. An exact name wins over a pattern, a longer pattern over a
 * shorter, and then the later entry, which may be a project's.
 *
 * @param <T> what an entry makes of a function
 */
final class Selection<T> {
    private final String field;
    private final Api api;
    private final Map<String, List<Api.Callable>> byTarget;
    private final Map<String, Choice<T>> chosen = new HashMap<>();

    interface Fitting<T> {
        /** Empty if the entry leaves the function out. */
        Optional<T> of(Api.Callable function, boolean exact) throws Misfit;
    }

    private record Choice<T>(T value, int weight) {}

    Selection(String field, InterfaceAnalysis analysis) {
        this.field = field;
        api = analysis.api();
        byTarget = api.callables().values().stream()
                .map(analysis.conventions()::withStatedOutput)
                .collect(Collectors.groupingBy(Api.Callable::target));
    }

    /** The functions that a list of names stands for, each of which must fit. */
    static <T> Selection<T> ofList(
            String field, List<JsonString> names, InterfaceAnalysis analysis, Fitting<T> fitting) {
        Selection<T> selection = new Selection<>(field, analysis);
        names.forEach(name -> selection.add(name.text(), name.value(), fitting));
        return selection;
    }

    /** Adds an entry. A pattern passes over the functions that do not fit, unless none does. */
    void add(String key, JsonValue place, Fitting<T> fitting) {
        for (String written : RuleText.names(key)) {
            String name = written.replace("?", "");
            boolean exact = !name.contains("*");
            List<Api.Callable> functions = functions(name, exact);
            if (functions.isEmpty() && name.equals(written)) {
                api.skip(
                        Bindings.Skipped.rule(field, name),
                        "no function of that name is bound"
                                + Nearest.aside(name, api.callables().keySet(), ""));
            }
            List<Supplier<PortException>> misfits = new ArrayList<>();
            for (Api.Callable function : functions) {
                try {
                    int weight =
                            exact ? Integer.MAX_VALUE : name.replace("*", "").length();
                    fitting.of(function, exact)
                            .ifPresent(value -> chosen.merge(
                                    function.name(),
                                    new Choice<>(value, weight),
                                    (earlier, later) -> earlier.weight() > weight ? earlier : later));
                } catch (Misfit misfit) {
                    misfits.add(() -> misfit.at(place, function));
                }
            }
            if (!misfits.isEmpty() && misfits.size() == functions.size()) {
                PortException failure = misfits.get(0).get();
                throw exact ? failure : failure.evidence("the rule fits none of the other functions either");
            }
        }
    }

    Optional<T> of(Api.Callable function) {
        return Optional.ofNullable(chosen.get(function.name())).map(Choice::value);
    }

    /** A rule for a macro that renames a function is for that function too. */
    private List<Api.Callable> functions(String name, boolean exact) {
        Stream<Api.Callable> named = exact
                ? Stream.concat(
                        Stream.ofNullable(api.callables().get(name)), byTarget.getOrDefault(name, List.of()).stream())
                : RuleText.functions(List.of(name), api).stream();
        return named.map(Api.Callable::target)
                .distinct()
                .flatMap(target -> byTarget.getOrDefault(target, List.of()).stream())
                .toList();
    }
}
