package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Overloads that differ only in {@code const} or the kind of text, and so are one method.
 *
 * @param mappings of the one that is called, longest first
 * @param forConst of the one that is called on a const object or with one, if that is another
 * @param outcomes of them all
 * @param virtuals the overriding keys of those that are virtual
 */
record Family(
        String name, List<Mapping> mappings, List<Mapping> forConst, List<Outcome> outcomes, List<String> virtuals) {
    private static final Comparator<List<Mapping>> PREFERRED = Comparator.comparing(
                    (List<Mapping> each) -> each.get(0).rank())
            .thenComparing(each -> each.get(0).operation().is(Flag.CONST))
            .thenComparing(each -> each.get(0).likeness().toString())
            .thenComparing(each -> each.get(0).operation().outcome().title());

    /**
     * Groups operations, and names the groups. Of those that would be one method in Java the most usual keeps the name, whatever
     * their order in the header, and the others get the types in which they differ from it.
     */
    static List<Family> of(List<Operation> operations, Scope scope, Context context) {
        List<List<Mapping>> mapped = operations.stream()
                .map(operation -> Mapping.of(operation, scope, context))
                .filter(mappings -> !mappings.isEmpty())
                .toList();
        Collection<List<List<Mapping>>> alike = mapped.stream()
                .collect(Collectors.groupingBy(each -> kinship(each.get(0)), LinkedHashMap::new, Collectors.toList()))
                .values();
        Map<String, List<Family>> rivals = alike.stream()
                .map(Family::merge)
                .collect(Collectors.groupingBy(
                        family -> family.first().operation().is(Flag.TRIED)
                                + signature(family.name(), family.first().usual()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Family> named = new ArrayList<>();
        for (List<Family> group : rivals.values()) {
            List<Family> sorted = group.stream()
                    .sorted(Comparator.comparing(Family::mappings, PREFERRED))
                    .toList();
            if (differOnlyInTypeArguments(sorted)) {
                sorted.forEach(each -> named.add(each.named(
                        Names.instance(each.name(), each.first().operation().templateArguments()))));
                continue;
            }
            named.add(sorted.get(0).unlessItMoves(scope, context));
            sorted.stream().skip(1).forEach(other -> named.add(other.besides(sorted.get(0), scope, context)));
        }
        return named;
    }

    /** Instances that were tried, and that take a list of their argument, say. */
    private static boolean differOnlyInTypeArguments(List<Family> rivals) {
        Operation first = rivals.get(0).first().operation();
        return first.is(Flag.TRIED)
                && first.role() != Role.CONSTRUCTOR
                && rivals.stream()
                                .map(each -> each.first().usual().stream()
                                        .map(Form::type)
                                        .toList())
                                .distinct()
                                .count()
                        > 1;
    }

    static String signature(String name, List<Form> forms) {
        return forms.stream().map(form -> Names.erased(form.type())).collect(Collectors.joining(",", name + "(", ")"));
    }

    Mapping first() {
        return mappings.get(0);
    }

    Family named(String other) {
        return new Family(other, mappings, forConst, outcomes, virtuals);
    }

    /** Its twin for const objects with as many arguments, if Java would see no difference between them. */
    Optional<Mapping> twinOf(Mapping mapping) {
        return forConst.stream()
                .filter(twin -> twin.result().type().equals(mapping.result().type())
                        && twin.result().asBytes().isPresent()
                                == mapping.result().asBytes().isPresent()
                        && types(twin).equals(types(mapping)))
                .findFirst();
    }

    private static List<List<String>> types(Mapping mapping) {
        return mapping.arguments().stream()
                .map(argument -> argument.forms().stream().map(Form::type).toList())
                .toList();
    }

    /** A move constructor is the copy constructor's kin. */
    private static List<Object> kinship(Mapping mapping) {
        Operation operation = mapping.operation();
        List<String> likeness = mapping.likeness().stream()
                .map(each -> operation.is(Flag.LAST_RESORT) ? each.replace(" move", "") : each)
                .toList();
        // The dropped namespace shares its class with the global one.
        String scope = operation.role() == Role.STATIC
                        && !operation.is(Flag.SECONDARY)
                        && !operation.is(Flag.TRIED)
                        && !operation.is(Flag.GLOBAL)
                ? "namespace"
                : "global";
        return List.of(
                scope,
                operation.name(),
                operation.role(),
                operation.is(Flag.TRIED),
                operation.is(Flag.SECONDARY),
                likeness);
    }

    private static Family merge(List<List<Mapping>> kin) {
        // A subclass's call of super must not come back to it through a wrapper.
        List<List<Mapping>> sorted = kin.stream()
                .sorted(Comparator.comparing((List<Mapping> each) ->
                                each.get(0).operation().virtual().isEmpty())
                        .thenComparing(PREFERRED))
                .toList();
        List<List<Mapping>> mutable = sorted.stream()
                .filter(each -> !each.get(0).operation().is(Flag.CONST)
                        && !each.get(0).operation().is(Flag.LAST_RESORT)
                        && !each.get(0).operation().is(Flag.PROTECTED))
                .toList();
        List<Mapping> chosen = mutable.isEmpty() ? sorted.get(0) : mutable.get(0);
        Operation operation = chosen.get(0).operation();
        List<Mapping> forConst = sorted.stream()
                .filter(each -> operation.role() != Role.CONSTRUCTOR
                        && !each.get(0).reading(chosen.get(0)).isEmpty())
                .findFirst()
                .orElse(List.of());
        return new Family(
                operation.name(),
                chosen,
                forConst,
                kin.stream().map(each -> each.get(0).operation().outcome()).toList(),
                kin.stream()
                        .map(each -> each.get(0))
                        .filter(Mapping::isWhole)
                        .flatMap(each -> each.operation().virtual().stream())
                        .map(CppFunction::overridingKey)
                        .toList());
    }

    /** {@code new T(other)} is how one copies, and must not empty the other. */
    private Family unlessItMoves(Scope scope, Context context) {
        Operation operation = first().operation();
        boolean moves = operation.role() == Role.CONSTRUCTOR
                && !operation.is(Flag.PROTECTED)
                && first().likeness().equals(List.of(scope.java().name() + " move"));
        List<Mapping> factory = moves ? Mapping.of(operation.asFactory(), scope, context) : List.of();
        return factory.isEmpty() ? this : new Family("create_move", factory, List.of(), outcomes, List.of());
    }

    private Family besides(Family winner, Scope scope, Context context) {
        Operation operation = first().operation();
        if (operation.is(Flag.TRIED)) {
            return this;
        }
        List<String> own = first().likeness();
        String suffix = IntStream.range(0, own.size())
                .filter(i -> !own.get(i).equals(winner.first().likeness().get(i)))
                .mapToObj(i -> "_"
                        + own.get(i)
                                .replaceFirst("^\\S*[.]\\S* ", "")
                                .replaceFirst(".*[.]", "")
                                .replace(' ', '_'))
                .collect(Collectors.joining());
        if (operation.role() != Role.CONSTRUCTOR) {
            return named(name + (suffix.isEmpty() ? "_" : suffix));
        }
        List<Mapping> factory =
                operation.is(Flag.PROTECTED) ? List.of() : Mapping.of(operation.asFactory(), scope, context);
        return factory.isEmpty() ? this : new Family("create" + suffix, factory, List.of(), outcomes, List.of());
    }
}
