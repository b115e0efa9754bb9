package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Place;
import dev.nativeports.bind.cpp.model.StandardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a library's API: what its headers offer, and then in rounds the classes that those mention, the instances of templates,
 * and what the compiler says of each.
 */
public final class Survey {
    /** An instance that the API names has depth 1, and those that its members name 2. Deeper ones could go on for ever. */
    private static final int DEEPEST = 2;

    private static final int MOST_ROUNDS = 12;

    private final FrontEnd frontEnd;
    private final Listing headers;
    private final CppApi api = CppApi.empty();
    private final Map<String, Integer> depths = new HashMap<>();
    private final Map<String, CppRecord> waiting = new LinkedHashMap<>();
    private final List<CppRecord> iterable = new ArrayList<>();
    private final Set<String> known = new HashSet<>();
    private final Set<String> foreign = new HashSet<>();
    private final Set<CppFunction> foundFriends = new HashSet<>();
    private List<String> functionPointers = List.of();
    private Predicate<String> isSkipped = name -> false;
    private Questions questions = new Questions(api);

    /** Reads the headers. */
    public Survey(FrontEnd frontEnd, String support, String includes) {
        this.frontEnd = frontEnd;
        headers = frontEnd.read(support, includes);
        Declarations.addAll(headers, api);
    }

    /** Clang's messages, if the headers do not compile. */
    public List<String> errors() {
        return headers.errors();
    }

    /** The functions that the headers declare and do not define. */
    public Stream<CppFunction> undefined() {
        return Stream.concat(
                        api.functions().values().stream(),
                        api.records().values().stream().flatMap(record -> record.functions().stream()))
                .filter(function -> function.symbol() != null && !function.is(CppFunction.Mark.PURE));
    }

    /** These headers, and the others that declare something in an outermost namespace that these do. */
    public Set<String> withTheirNamespaces(Set<String> files) {
        List<Place> places = Stream.concat(
                        api.records().values().stream()
                                .map(record -> record.type().place()),
                        api.functions().values().stream().map(CppFunction::place))
                .filter(place -> place.file() != null && !place.namespaces().isEmpty() && !place.isInner())
                .toList();
        Map<String, Long> counts = places.stream()
                .filter(place -> files.contains(place.file()))
                .collect(Collectors.groupingBy(place -> place.namespaces().get(0), Collectors.counting()));
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        // A library may add a few things to another's namespace.
        return Stream.concat(
                        files.stream(),
                        places.stream()
                                .filter(place -> 2
                                                * counts.getOrDefault(
                                                        place.namespaces().get(0), 0L)
                                        > all)
                                .map(Place::file))
                .collect(Collectors.toSet());
    }

    /** {@code skipped} is asked about qualified names. */
    public CppApi finish(
            Set<String> ownFiles, Set<String> ofDependencies, List<String> templates, Predicate<String> skipped) {
        api.ownFiles().addAll(ownFiles);
        known.addAll(ownFiles);
        known.addAll(ofDependencies);
        isSkipped = skipped;
        functionPointers = api.aliases().stream()
                .filter(alias -> alias.owner().isEmpty() && api.isOffered(alias.place()))
                .filter(alias -> alias.type().is(CppType.Kind.POINTER)
                        && alias.type().part().is(CppType.Kind.FUNCTION))
                .map(alias -> "::" + alias.place().qualified())
                .toList();
        reachOffered();
        templates.forEach(this::askForListed);
        for (int round = 0; round < MOST_ROUNDS && !questions.isEmpty(); round++) {
            Questions asked = questions;
            List<CppRecord> instances = List.copyOf(waiting.values());
            List<CppRecord> ranges = List.copyOf(iterable);
            Set<String> names = new HashSet<>(waiting.keySet());
            questions = new Questions(api);
            waiting.clear();
            iterable.clear();
            asked.answer(frontEnd.ask(asked.text()), names);
            instances.forEach(this::reachMembers);
            // A member template is known only once its class's instance is.
            templates.stream()
                    .filter(entry ->
                            names.stream().anyMatch(name -> compact(entry).startsWith(compact(name) + "::")))
                    .forEach(this::askForListedCall);
            ranges.forEach(record -> record.element().ifPresent(type -> reach(type, depthOf(record))));
        }
        Copying.correct(api);
        Omissions.note(headers, foundFriends, api);
        return api;
    }

    private void reachOffered() {
        Stream.concat(api.records().values().stream().map(CppRecord::type), api.enums().values().stream())
                .filter(type -> api.isOffered(type.place()) && type.isAccessible() && !type.needsInstantiation())
                .toList()
                .forEach(type -> reach(type, 0));
        for (CppFunction function : List.copyOf(api.functions().values())) {
            if (api.isOffered(function.place())
                    && !isSkipped.test(function.place().qualified())) {
                reach(function, null, 0);
            }
        }
        api.variables().values().stream()
                .filter(variable -> api.isOffered(variable.place()))
                .forEach(variable -> reach(variable.type(), 0));
        api.aliases().stream()
                .filter(alias -> alias.owner().isEmpty() && api.isOffered(alias.place()))
                .filter(alias -> !isSkipped.test(alias.place().qualified()))
                .forEach(alias -> reach(alias.type(), 0));
        Macros.askFor(headers, api, questions);
    }

    /** {@code depth} is that of what mentions it. */
    private void reach(CppType type, int depth) {
        api.typeNames().noteConcealed(type);
        Optional<StandardType> standard = StandardType.of(type, api);
        if (type.named() == null || standard.isPresent()) {
            type.parts().stream()
                    .limit(standard.map(StandardType::contents).orElse(Integer.MAX_VALUE))
                    .forEach(part -> reach(part, depth));
            return;
        }
        if (StandardType.isIterator(type)) {
            reachIterator(type.withConst(false), depth);
            return;
        } else if (type.is(CppType.Kind.RECORD)
                && !known.contains(type.place().file())
                && !type.place().isStandard()
                && foreign.add(type.spelling())) {
            questions.whetherText(type);
        }
        int own = type.needsInstantiation() ? depth + 1 : 0;
        if (!known.contains(type.place().file())
                || type.place().isStandard()
                || !(type.isAccessible() || isDefined(type))
                || own > DEEPEST
                || isSkipped.test(type.spelling())
                || api.reached().containsKey(type.spelling())) {
            return;
        }
        api.reached().put(type.spelling(), type.withConst(false));
        depths.put(type.spelling(), own);
        Optional.ofNullable(type.declaration().outer()).ifPresent(outer -> reach(outer, Math.max(0, depth - 1)));
        if (type.is(CppType.Kind.ENUM) || type.declaration().isUnnamed()) {
            return;
        }
        CppRecord declared = api.records().get(type.spelling());
        CppRecord record = declared != null && !type.needsInstantiation() ? declared : new CppRecord(type);
        api.records().put(type.spelling(), record);
        iterable.add(record);
        if (type.needsInstantiation()) {
            waiting.put(type.spelling(), record);
            questions.members(record);
            askForFriends(record);
        } else if (declared != null) {
            questions.traits(record);
            reachMembers(record);
        }
    }

    private boolean isDefined(CppType type) {
        return type.is(CppType.Kind.ENUM)
                || type.needsInstantiation()
                || api.record(type).isPresent();
    }

    private void askForFriends(CppRecord instance) {
        api
                .pattern(instance.type())
                .filter(pattern -> api.isOffered(pattern.place()) && depthOf(instance) == 1)
                .stream()
                .flatMap(pattern -> pattern.friends().stream())
                .filter(friend -> friend.templateParameters().isEmpty())
                .forEach(friend -> questions.friend(friend, instance, found -> {
                    api.functions().putIfAbsent(found.id(), found);
                    foundFriends.add(friend);
                    reach(found.signature(), 1);
                }));
    }

    /** Those that instances give are left out, as there would be many. */
    private void reachIterator(CppType type, int depth) {
        if (depth == 0 && !api.records().containsKey(type.spelling())) {
            CppRecord record = new CppRecord(type);
            api.records().put(type.spelling(), record);
            questions.iterator(record, element -> {
                api.reached().put(type.spelling(), type);
                reach(element, 0);
            });
        }
    }

    private void reachMembers(CppRecord record) {
        int depth = depthOf(record);
        // A base is part of its class, however deep that is.
        record.bases().stream()
                .filter(CppRecord.Base::isPublic)
                .forEach(base -> reach(base.type(), Math.max(0, depth - 1)));
        // Of a dependency's class, only what a subclass can override matters here.
        boolean isBoundHere = api.isOwn(record.type().place()) || record.type().needsInstantiation();
        record.variables().stream()
                .filter(variable -> isBoundHere && variable.place().isPublic())
                .forEach(variable -> reach(variable.type(), depth));
        record.functions().stream()
                .filter(function -> function.place().isPublic()
                        || function.is(CppFunction.Mark.VIRTUAL)
                        || (function.kind() == CppFunction.Kind.CONSTRUCTOR
                                && function.place().access() == Place.Access.PROTECTED))
                .filter(function -> isBoundHere || function.is(CppFunction.Mark.VIRTUAL))
                .filter(function -> !isSkipped.test(record.spelling() + "::" + function.name()))
                .forEach(function -> reach(function, record, depth));
    }

    private void reach(CppFunction function, @Nullable CppRecord owner, int depth) {
        if (function.is(CppFunction.Mark.DELETED)) {
            return;
        } else if (!function.isTemplate()
                && owner != null
                && function.result().target().spelling().matches("auto|decltype[(]auto[)]")) {
            questions.result(function, owner, result -> {
                owner.replace(function.giving(result));
                reach(function.giving(result).signature(), depth);
            });
        } else if (!function.isTemplate()) {
            reach(function.signature(), depth);
        } else if (depth <= 1 && api.isOffered(function.place()) && (depth == 0 || isNamed(owner))) {
            // What is only tried brings no further class.
            TemplateTrials.usual(function, owner, functionPointers)
                    .forEach(trial -> questions.call(trial, found -> add(found, owner)));
        }
    }

    /** Whether a typedef in a namespace has it, as one that users are meant to use does. */
    private boolean isNamed(@Nullable CppRecord instance) {
        return instance != null
                && api.aliases().stream()
                        .anyMatch(alias -> alias.owner().isEmpty()
                                && alias.type().spelling().equals(instance.spelling()));
    }

    private void askForListed(String entry) {
        api.unused().put(entry, "it is no template of the headers, or does not take these arguments");
        questions.type(entry, type -> {
            reach(type, 0);
            if (api.reached().containsKey(type.spelling())) {
                api.unused().remove(entry);
                if (!entry.endsWith(">")) {
                    nameAfter(entry, type);
                }
            }
        });
        askForListedCall(entry);
    }

    /** As if a namespace had the typedef that a class has. */
    private void nameAfter(String typedef, CppType type) {
        String name = Stream.of(typedef.split("\\W+", -1))
                .filter(word -> !word.isEmpty() && !type.place().namespaces().contains(word))
                .collect(Collectors.joining("_"));
        api.aliases().add(new CppApi.Alias(type.place().named(name).with(Place.Access.PUBLIC), Optional.empty(), type));
    }

    private void askForListedCall(String entry) {
        TemplateTrials.split(entry).ifPresent(words -> {
            List<String> arguments = words.subList(1, words.size());
            for (TemplateTrials.Trial trial : listed(words.get(0), arguments)) {
                questions.call(trial, found -> {
                    api.unused().remove(entry);
                    reach(found.signature(), 0);
                    add(found, trial.owner());
                });
            }
        });
    }

    private List<TemplateTrials.Trial> listed(String name, List<String> arguments) {
        List<TemplateTrials.Trial> trials = new ArrayList<>();
        int colons = name.lastIndexOf("::");
        CppRecord owner = colons < 0
                ? null
                : api.records().values().stream()
                        .filter(record -> compact(record.spelling()).equals(compact(name.substring(0, colons))))
                        .findFirst()
                        .orElse(null);
        for (CppFunction template : owner == null ? api.functions().values() : owner.functions()) {
            String own = owner == null ? template.place().qualified() : owner.spelling() + "::" + template.name();
            if (template.isTemplate()
                    && template.place().isPublic()
                    && compact(own).equals(compact(name))) {
                trials.add(new TemplateTrials.Trial(
                        template, owner, new CppFunction.Instance(template.id(), arguments, arguments, true)));
            }
        }
        return trials;
    }

    /** An instance that is listed has another name than the same one when it is tried. */
    private void add(CppFunction instance, @Nullable CppRecord owner) {
        CppFunction function = instance.withId(instance.id()
                + Optional.ofNullable(instance.instance())
                        .map(CppFunction.Instance::named)
                        .orElseThrow());
        if (owner == null) {
            api.functions().putIfAbsent(function.id(), function);
        } else {
            owner.add(function);
        }
    }

    private static String compact(String code) {
        return code.replace(" ", "").replaceFirst("^::", "");
    }

    private int depthOf(CppRecord record) {
        return depths.getOrDefault(record.spelling(), 0);
    }
}
