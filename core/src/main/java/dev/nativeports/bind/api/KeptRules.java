package dev.nativeports.bind.api;

import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.KeptParameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A portfile's {@code keeps}, matched with the functions that are bound. */
public final class KeptRules {
    private final Map<String, List<Kept>> byFunction = new HashMap<>();

    /**
     * One rule for one function.
     *
     * @param parameters counted from 0; the place after the last stands for the variable ones
     * @param decider the parameter whose value decides, or -1
     */
    public record Kept(String function, List<Integer> parameters, int decider, KeptParameters rule) {}

    KeptRules(List<KeptParameters> rules, Api api) {
        for (KeptParameters rule : rules) {
            Pattern names = Wildcards.pattern(rule.functions());
            List<Api.Callable> named = api.callables().values().stream()
                    .filter(callable -> names.matcher(callable.name()).matches()
                            || names.matcher(callable.target()).matches())
                    .toList();
            if (named.stream().filter(callable -> add(rule, callable)).count() == 0 && !named.isEmpty()) {
                throw FunctionConventions.invalid(
                                "bindings.keeps",
                                String.join(", ", rule.functions()),
                                "pointers that these functions have, and for \"when\" a number or a handle")
                        .evidence("one is "
                                + named.get(0).type().declare(named.get(0).name()));
            }
        }
    }

    public List<Kept> of(String function) {
        return byFunction.getOrDefault(function, List.of());
    }

    /** A pattern may match functions that lack the parameters, and those are passed over. */
    private boolean add(KeptParameters rule, Api.Callable callable) {
        CType.Function type = callable.type();
        int count = type.parameters().size();
        List<Integer> kept = (rule.parameters().isEmpty()
                        ? IntStream.rangeClosed(0, count)
                        : rule.parameters().stream().mapToInt(parameter -> index(parameter, type)))
                .filter(index -> index == count ? type.variadic() : index >= 0 && target(type, index) != null)
                .boxed()
                .toList();
        int decider = rule.when() == null ? -1 : index(rule.when(), type);
        boolean decides = decider >= 0 && decider < count && !(target(type, decider) instanceof CType.Basic);
        if (kept.isEmpty() || (rule.when() != null && !decides)) {
            return false;
        }
        byFunction
                .computeIfAbsent(callable.name(), name -> new ArrayList<>())
                .add(new Kept(callable.name(), kept, decider, rule));
        return true;
    }

    private static @Nullable CType target(CType.Function type, int index) {
        return FunctionConventions.target(type.parameters().get(index).type().decayed());
    }

    /** -1 if the function has no such parameter. */
    private static int index(JsonValue parameter, CType.Function type) {
        List<String> names =
                type.parameters().stream().map(CType.Parameter::name).toList();
        if (!parameter.isString()) {
            return parameter.integer() <= names.size() ? parameter.integer() - 1 : -1;
        }
        return parameter.string().equals("...") ? names.size() : names.indexOf(parameter.string());
    }
}
