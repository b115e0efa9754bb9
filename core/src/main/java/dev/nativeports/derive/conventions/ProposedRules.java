package dev.nativeports.derive.conventions;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.ParameterRoles;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Proposes the rules for a port's {@code Api} class. They are guesses from names, so each key starts with {@code $} and is a comment. */
public final class ProposedRules {
    private static final Pattern OUTPUT = Pattern.compile("(?i:.*(out|result|ret(val|urn)?$).*)");
    private static final Pattern ARRAY =
            Pattern.compile("(?i).*([^su]s|data|buf|buffer|array|list|vec|values?)p?|[a-z]p");
    private static final Pattern GETTER = Pattern.compile("(?i).*(get|query|count|version).*");

    private final Map<String, Object> outputs = new TreeMap<>();
    private final Map<String, Object> lengths = new TreeMap<>();
    private final List<String> owned = new ArrayList<>();
    private final List<String> constructors = new ArrayList<>();
    private final Set<String> destructible;

    private ProposedRules(Set<String> destructible) {
        this.destructible = destructible;
    }

    /** The members to add to {@code bindings}. {@code destructible} are the types that have a destructor. */
    public static Map<String, Object> of(
            TranslationUnit unit, Collection<Declaration> exported, Set<String> destructible) {
        List<Declaration> functions = exported.stream()
                .filter(each -> each.type().resolved() instanceof CType.Function function
                        && function.parameters().stream()
                                .noneMatch(parameter -> parameter.type().isVaList()))
                .toList();
        ProposedRules rules = new ProposedRules(destructible);
        functions.forEach(function ->
                rules.add(function.name(), (CType.Function) function.type().resolved()));
        Map<String, Object> proposed = new LinkedHashMap<>();
        proposed.put("$errors", new ProposedErrors(unit, functions).rules(rules.constructors));
        proposed.put("$outputs", rules.outputs);
        proposed.put("$owned", rules.owned);
        proposed.put("$lengths", rules.lengths);
        proposed.values().removeIf(rule -> rule.equals(List.of()) || rule.equals(Map.of()));
        return proposed;
    }

    private void add(String name, CType.Function function) {
        FunctionName words = FunctionName.of(name);
        boolean makes = words.around(DerivedDestructors.MAKING).isPresent();
        Map<String, Object> pairs = new LinkedHashMap<>();
        List<Integer> written = new ArrayList<>();
        for (int i = 0; i < function.parameters().size(); i++) {
            if (isMeasured(function, i)) {
                pairs.put(label(function, i).toString(), label(function, i + 1));
                i++;
            } else if (isOutput(name, makes, function, i)) {
                written.add(i);
            }
        }
        if (!pairs.isEmpty()) {
            lengths.put(name, pairs);
        }
        if (!written.isEmpty()) {
            outputs.put(
                    name, written.stream().map(index -> label(function, index)).toList());
        }
        Stream<CType> results = Stream.concat(
                Stream.of(function.result()),
                written.stream()
                        .map(index -> function.parameters()
                                .get(index)
                                .type()
                                .declaredPointee()
                                .orElseThrow()));
        if (makes
                && results.flatMap(type -> ObjectType.of(type).stream())
                        .anyMatch(type -> destructible.contains(type.name()))) {
            owned.add(name);
        }
        if (makes && ObjectType.of(function.result()).isPresent()) {
            constructors.add(name);
        }
    }

    /** Whether a pointer to bytes or numbers has its length behind it. */
    private static boolean isMeasured(CType.Function function, int index) {
        List<CType.Parameter> all = function.parameters();
        CType type = all.get(index).type();
        boolean buffer = type.pointee() instanceof CType.Basic element
                && element != CType.Basic.LONG_DOUBLE
                && ObjectType.of(type).isEmpty();
        if (!buffer || index + 1 == all.size() || !all.get(index + 1).type().isInteger()) {
            return false;
        }
        // An element's size and a count, as fread has them, are no length.
        ParameterRoles roles = new ParameterRoles(function);
        boolean counted = index + 2 < all.size()
                && all.get(index + 2).type().isInteger()
                && (roles.isNamedLength(index + 2)
                        || all.get(index + 2).type().equals(all.get(index + 1).type()));
        String name = all.get(index).name();
        String next = all.get(index + 1).name();
        boolean ofSomethingElse = name.matches("(?i).*(name|path)") && !next.contains(name);
        return !counted
                && !ofSomethingElse
                && (next.isEmpty()
                        ? all.get(index + 1).type().declare("").equals("size_t")
                        : roles.isNamedLength(index + 1));
    }

    private static boolean isOutput(String name, boolean makes, CType.Function function, int index) {
        CType.Parameter parameter = function.parameters().get(index);
        CType target = parameter
                .type()
                .declaredPointee()
                .filter(type -> !type.isConst())
                .orElse(CType.Basic.VOID);
        boolean named = OUTPUT.matcher(parameter.name()).matches();
        boolean counted = index + 1 < function.parameters().size()
                && new ParameterRoles(function).isNamedLength(index + 1)
                && function.parameters().get(index + 1).type().isInteger();
        boolean number = (target.isInteger() && !target.isByte())
                || target.resolved() == CType.Basic.DOUBLE
                || target.resolved() == CType.Basic.FLOAT;
        // A getter with a pointer to real numbers fills an array as often as not.
        boolean asks = GETTER.matcher(name).matches()
                && (!number || target.isInteger())
                && !ARRAY.matcher(parameter.name()).matches();
        return !(parameter.type().resolved() instanceof CType.Array)
                && !counted
                && (number ? named || asks : ObjectType.of(target).isPresent() && (named || asks || makes));
    }

    private static Object label(CType.Function function, int index) {
        String name = function.parameters().get(index).name();
        return name.isEmpty() ? (Object) (index + 1) : name;
    }
}
