package dev.nativeports.bind.rules;

import dev.nativeports.api.Nearest;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Bindings;
import dev.nativeports.bind.api.FunctionConventions;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Enumeration;
import dev.nativeports.format.c.Nullness;
import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.BindingsSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A portfile's rules for the {@code Api} class, matched with one platform's headers. One that contradicts them is an error. */
public final class ApiRules {
    /** The words by which a function that gives {@code const unsigned char *} says that it is text. */
    private static final Pattern TEXTUAL = Pattern.compile("(?i).*(text|string|name|message|version)|.*(_str|Str)");

    private final InterfaceAnalysis analysis;
    private final Api api;
    private final Selection<Outputs.Listed> outputs;
    private final Selection<BufferLengths> lengths;
    private final ErrorRules errors;
    private final Selection<Boolean> texts;
    private final Selection<Boolean> nullable;
    private final Selection<Map<Integer, Release>> owned;
    private final Selection<Map<Integer, Release>> frees;
    private final Selection<FunctionRules.Consumed> consumes;

    public ApiRules(InterfaceAnalysis analysis) {
        this.analysis = analysis;
        api = analysis.api();
        BindingsSpec spec = analysis.spec();
        outputs = new Selection<>("outputs", analysis);
        spec.outputs()
                .forEach((key, entry) -> outputs.add(
                        key, entry, (function, exact) -> Optional.of(Outputs.of(analysis, function, entry, exact))));
        lengths = new Selection<>("lengths", analysis);
        spec.lengths()
                .forEach((key, entry) -> lengths.add(
                        key,
                        entry,
                        (function, exact) ->
                                Optional.of(BufferLengths.of(analysis, function, entry, outputs(function), exact))));
        consumes = new Selection<>("consumes", analysis);
        spec.consumes()
                .forEach((key, entry) ->
                        consumes.add(key, entry, (function, exact) -> Optional.of(consumedBy(function, entry, exact))));
        errors = new ErrorRules(analysis, this::outputs, this::gone);
        texts = new Selection<>("texts", analysis);
        spec.texts()
                .forEach(name -> texts.add(name.text(), name.value(), (function, exact) -> ifBytes(function, true)));
        spec.pointers()
                .forEach(name -> texts.add(name.text(), name.value(), (function, exact) -> ifBytes(function, false)));
        nullable = Selection.ofList("nullable", spec.nullable(), analysis, (function, exact) -> {
            if (places(function).stream().allMatch(place -> place.type().pointee() == null)) {
                throw new Misfit(function.name() + " gives no pointer", "remove it from the rule");
            }
            return Optional.of(true);
        });
        frees = new Selection<>("frees", analysis);
        spec.frees().forEach(this::addFrees);
        owned = new Selection<>("owned", analysis);
        spec.owned()
                .forEach(name -> owned.add(
                        name.text().replace("!", ""),
                        name.value(),
                        (function, exact) -> name.text().startsWith("!") ? Optional.of(Map.of()) : ownedBy(function)));
    }

    public FunctionRules of(Api.Callable declared) {
        Api.Callable function = analysis.conventions().withStatedOutput(declared);
        Optional<Check> check = errors.of(function);
        Map<Integer, Release> releases = new TreeMap<>(owned.of(function).orElse(Map.of()));
        releases.putAll(frees.of(function).orElse(Map.of()));
        List<Integer> results = results(function);
        boolean checked = check.filter(each -> each.test() == Check.Test.NULL
                        && each.exempt().isEmpty()
                        && each.status() instanceof Value.Result)
                .isPresent();
        boolean own = results.equals(List.of(Outputs.RESULT));
        Nullness nullness = own && checked
                ? Nullness.NON_NULL
                : nullable.of(function).isPresent()
                        ? Nullness.NULLABLE
                        : own ? Nullness.ofResult(function.attributes()) : Nullness.UNKNOWN;
        return new FunctionRules(
                function,
                roles(function),
                results,
                results.contains(Outputs.RESULT) || arePointers(function, results)
                        ? check
                        : check.map(Check::withOneGoodValue),
                buffers(function),
                lengths(function),
                results.stream().filter(index -> isText(function, index)).collect(Collectors.toSet()),
                releases,
                consumes.of(function).orElse(new FunctionRules.Consumed(List.of(), false)),
                nullness);
    }

    /** The enums that are statuses or codes, and so stay numbers. */
    public Set<Enumeration> errorEnums() {
        return api.callables().values().stream()
                .flatMap(function -> errors.of(function).stream())
                .flatMap(check -> Stream.concat(
                        check.names().enums().stream(),
                        Stream.concat(Stream.of(check.status()), check.codes().stream())
                                .flatMap(value -> value.type().resolved() instanceof Enumeration type
                                        ? Stream.of(type)
                                        : Stream.empty())))
                .collect(Collectors.toSet());
    }

    /** Whether the portfile says that an enum stays a number. */
    public Set<Enumeration> numbers() {
        Set<Enumeration> found = new HashSet<>();
        for (JsonString name : analysis.spec().numbers()) {
            CType type = ErrorRules.type(analysis, name.text().replace("?", "")).orElse(null);
            if (type == null) {
                if (!Expression.isOptional(name)) {
                    api.skip(Bindings.Skipped.rule("numbers", name.text()), "the headers have no such type");
                }
            } else if (type.resolved() instanceof Enumeration enumeration) {
                found.add(enumeration);
            } else {
                throw name.value().error(name + " is no enum").hint("remove it");
            }
        }
        return found;
    }

    /** A function that {@code frees} names may be listed too. */
    private Optional<Map<Integer, Release>> ownedBy(Api.Callable function) throws Misfit {
        try {
            return Optional.of(Release.byDestructors(analysis, function, places(function)));
        } catch (Misfit misfit) {
            if (frees.of(function).isEmpty()) {
                throw misfit;
            }
            return Optional.empty();
        }
    }

    private FunctionRules.Consumed consumedBy(Api.Callable function, JsonValue entry, boolean exact) throws Misfit {
        List<JsonValue> named = entry.items().stream()
                .filter(item -> !RuleText.text(item).equals("always"))
                .toList();
        if (named.isEmpty() && !entry.items().isEmpty()) {
            throw new Misfit("it names no parameter", "write the parameters that C takes over before \"always\"");
        }
        List<Integer> places = Outputs.places(function, named, exact, index -> {
            if (index == Outputs.RESULT
                    || outputs(function).contains(index)
                    || function.type().parameters().get(index).type().pointee() == null) {
                throw new Misfit(
                        Outputs.label(function, index) + " is no pointer that a program passes",
                        "write the parameters that C takes over");
            } else if (lengths(function).measured().containsKey(index)
                    && function.type().parameters().get(index).type().pointee() instanceof CType.Pointer) {
                throw new Misfit(
                        Outputs.label(function, index) + " is an array, whose elements Java cannot tell",
                        "remove it, and give the function only handles that are not owned");
            }
        });
        return new FunctionRules.Consumed(places, named.size() < entry.items().size());
    }

    private void addFrees(String key, JsonString name) {
        Api.Callable free =
                analysis.named().function(name.text().replace("?", "")).orElse(null);
        if (free == null && !name.text().equals("free")) {
            if (Expression.isOptional(name)
                    || RuleText.functions(RuleText.names(key.replace("?", "")), api)
                            .isEmpty()) {
                return;
            }
            throw name.value()
                    .error("no function " + name + " is bound")
                    .hint(Nearest.hint(name.text(), api.callables().keySet()).orElse(ErrorRules.OR_OPTIONAL));
        } else if (free != null && free.type().parameters().isEmpty()) {
            throw RuleText.contradiction(name.value(), name + " takes no pointer", free)
                    .hint("write a function that takes last what it frees");
        }
        frees.add(
                key,
                name.value(),
                (function, exact) -> Optional.of(Release.byFunction(analysis, function, places(function), free)));
    }

    private List<Integer> outputs(Api.Callable function) {
        return outputs.of(function).orElse(Outputs.Listed.NONE).places();
    }

    private Map<Integer, Integer> buffers(Api.Callable function) {
        return outputs.of(function).orElse(Outputs.Listed.NONE).buffers();
    }

    /** The arguments that may have been freed when the function fails. */
    private Set<Integer> gone(Api.Callable function) {
        Set<Integer> gone = new HashSet<>();
        consumes.of(function)
                .filter(FunctionRules.Consumed::always)
                .ifPresent(consumed -> gone.addAll(consumed.parameters()));
        if (analysis.conventions().destroys(function.name()) == FunctionConventions.Frees.ALWAYS) {
            gone.add(analysis.conventions().freedParameter(function));
        }
        return gone;
    }

    private BufferLengths lengths(Api.Callable function) {
        return lengths.of(function).orElse(BufferLengths.NONE);
    }

    private List<Role> roles(Api.Callable function) {
        List<CType.Parameter> parameters = function.type().parameters();
        List<Role> roles = new ArrayList<>(Collections.nCopies(parameters.size(), Role.GIVEN));
        lengths(function).measured().values().forEach(index -> roles.set(index, Role.LENGTH));
        Stream.of(
                        outputs(function).stream(),
                        buffers(function).keySet().stream(),
                        lengths(function).measured().values().stream(),
                        lengths(function).copied().values().stream().map(BufferLengths.Length::index))
                .flatMap(Function.identity())
                .filter(index -> index >= 0 && parameters.get(index).type().pointee() != null)
                .forEach(index -> roles.set(index, Role.WRITTEN));
        errors.of(function).ifPresent(check -> check.hidden().forEach(roles::set));
        return roles;
    }

    /** Outputs take the place of a number that tells of success, unless the rule lists {@code return} among them. */
    private List<Integer> results(Api.Callable function) {
        Optional<Check> check = errors.of(function);
        List<Role> roles = roles(function);
        Set<Integer> results = new TreeSet<>();
        IntStream.range(0, roles.size())
                .filter(index -> roles.get(index) == Role.WRITTEN)
                .forEach(results::add);
        check.ifPresent(each -> results.removeAll(each.hidden().keySet()));
        lengths(function).copied().values().forEach(length -> results.remove(length.index()));
        boolean gives = function.type().result().resolved() != CType.Basic.VOID
                && check.map(each -> each.leavesResult()
                                && (results.isEmpty() || !each.isOnNumber(arePointers(function, results))))
                        .orElse(true);
        if (gives) {
            results.add(Outputs.RESULT);
        }
        buffers(function)
                .keySet()
                .forEach(buffer -> results.remove(lengths(function).measured().getOrDefault(buffer, RuleText.NONE)));
        if (outputs(function).contains(Outputs.RESULT)
                && check.filter(each -> each.test() == Check.Test.NONNULL && each.status() instanceof Value.Result)
                        .isEmpty()) {
            results.add(Outputs.RESULT);
        }
        return List.copyOf(results);
    }

    /** Whether these outputs are null when C gives nothing, so that they tell one good status from another. */
    private static boolean arePointers(Api.Callable function, Collection<Integer> outputs) {
        return !outputs.isEmpty()
                && outputs.stream()
                        .map(index ->
                                function.type().parameters().get(index).type().pointee())
                        .allMatch(output -> output != null && output.pointee() != null);
    }

    private List<Release.Place> places(Api.Callable function) {
        return results(function).stream()
                .filter(index -> !buffers(function).containsKey(index))
                .map(index -> new Release.Place(
                        index,
                        type(function, index),
                        isText(function, index) || lengths(function).copied().containsKey(index),
                        (index == Outputs.RESULT
                                        ? type(function, index).resolved()
                                        : function.type()
                                                .parameters()
                                                .get(index)
                                                .type()
                                                .pointee())
                                instanceof Aggregate))
                .toList();
    }

    private CType type(Api.Callable function, int place) {
        return place == Outputs.RESULT
                ? analysis.result(function)
                : Outputs.written(function.type().parameters().get(place).type());
    }

    private Optional<Boolean> ifBytes(Api.Callable function, boolean text) throws Misfit {
        if (results(function).stream()
                .noneMatch(place -> ValueFinder.isText(type(function, place))
                        || lengths(function).copied().containsKey(place))) {
            throw new Misfit(
                    function.name() + " gives no pointer to bytes",
                    "remove it from the rule, or give a void * its type in returns");
        }
        return Optional.of(text);
    }

    /** What has a length is bytes, since it need not be text, unless a rule says so. */
    private boolean isText(Api.Callable function, int place) {
        CType type = type(function, place);
        boolean measured = lengths(function).copied().containsKey(place);
        if (type.resolved() instanceof CType.Array || !(ValueFinder.isText(type) || measured)) {
            return buffers(function).containsKey(place);
        }
        CType target = type.declaredPointee().orElseThrow();
        boolean named = target.typedefs().isEmpty()
                ? target.isConst() && TEXTUAL.matcher(function.name()).matches()
                : target.typedefs().get(0).name().matches(".*[a-z]Char");
        return texts.of(function).orElse(!measured && (target.resolved() == CType.Basic.CHAR || named));
    }
}
