package dev.nativeports.bind.api;

import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.json.JsonString;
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

    /** A rule also holds for calls through the {@code pointers}, by their classes' names. */
    KeptRules(List<KeptParameters> rules, Api api, List<TypeCatalog.CallbackClass> pointers) {
        for (KeptParameters rule : rules) {
            List<String> names = rule.functions().stream().map(JsonString::text).toList();
            List<Api.Callable> named = RuleText.functions(names, api);
            if (named.stream()
                                    .filter(callable -> add(rule, callable.name(), callable.type()))
                                    .count()
                            == 0
                    && !named.isEmpty()) {
                throw RuleText.contradiction(
                                rule.functions().get(0).value(), "the rule fits none of its functions", named.get(0))
                        .hint("write pointers that these functions have, and for \"when\" a number or a handle");
            }
            Pattern pattern = Wildcards.pattern(names);
            pointers.stream()
                    .filter(pointer -> pattern.matcher(pointer.name()).matches())
                    .forEach(pointer -> add(rule, pointer.name(), pointer.type()));
        }
    }

    public List<Kept> of(String function) {
        return byFunction.getOrDefault(function, List.of());
    }

    /** A pattern may match functions that lack the parameters, and those are passed over. */
    private boolean add(KeptParameters rule, String function, CType.Function type) {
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
        byFunction.computeIfAbsent(function, name -> new ArrayList<>()).add(new Kept(function, kept, decider, rule));
        return true;
    }

    private static @Nullable CType target(CType.Function type, int index) {
        return type.parameters().get(index).type().pointee();
    }

    /** -1 if the function has no such parameter. */
    private static int index(JsonValue parameter, CType.Function type) {
        String text = RuleText.text(parameter);
        return text.equals("...") ? type.parameters().size() : RuleText.parameter(text, type);
    }
}
