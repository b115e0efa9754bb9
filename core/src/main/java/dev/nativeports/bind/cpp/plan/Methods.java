package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.Form;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Result;
import dev.nativeports.bind.cpp.map.Upcall;
import dev.nativeports.bind.cpp.model.Trait;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans the methods and constructors of one Java class. */
final class Methods {
    private final Context context;
    private final Scope scope;
    private final Signatures signatures;
    private final Bodies bodies;
    private final Set<String> tried = new HashSet<>();

    Methods(Context context, Scope scope, Signatures signatures) {
        this.context = context;
        this.scope = scope;
        this.signatures = signatures;
        this.bodies = new Bodies(context.plan(), scope);
    }

    /** One Java method in the making. */
    private record Overload(Family family, String name, Mapping mapping, List<Integer> mix, boolean asBytes) {
        List<Form> forms() {
            return Overloads.forms(mapping.arguments(), mix);
        }

        Result result(Mapping called) {
            return asBytes ? called.result().asBytes().orElse(called.result()) : called.result();
        }

        String signature() {
            return Family.signature(name, forms());
        }
    }

    /** Where two want one signature, what the header declares comes before shorter forms, tried instances and other types. */
    void add(List<Operation> operations) {
        // Java cannot narrow an inherited method, and that one calls the override anyway.
        List<Family> all = Family.of(operations, scope, context).stream()
                .filter(family -> !family.first().operation().is(Flag.PROTECTED)
                        || overridden(family)
                                .filter(above -> !above.isProtected())
                                .isEmpty())
                .toList();
        List<Family> declared = new ArrayList<>();
        all.stream()
                .filter(family -> !family.first().operation().is(Flag.TRIED))
                .forEach(family -> declared.add(addFirst(family)));
        List<Family> instances = all.stream()
                .filter(family -> family.first().operation().is(Flag.TRIED))
                .toList();
        List<Family> both = Stream.concat(declared.stream(), instances.stream()).toList();
        declared.forEach(family -> overridable(family).forEach(this::add));
        both.forEach(family -> family.mappings().forEach(mapping -> add(usual(family, mapping))));
        both.forEach(family -> family.mappings().forEach(mapping -> {
            for (List<Integer> mix : Overloads.of(
                    mapping.arguments(),
                    !mapping.operation().is(Flag.TRIED) || mapping.arguments().size() < 3)) {
                if (!mix.equals(Overloads.usual(mapping.arguments()))) {
                    add(new Overload(family, family.name(), mapping, mix, false));
                }
                List<Integer> inner = Overloads.withInnerBytes(mapping.arguments(), mix);
                if ((mapping.result().asBytes().isPresent() || !inner.equals(mix))
                        && mapping.operation().role() != Role.CONSTRUCTOR
                        && !mapping.operation().is(Flag.PROTECTED)) {
                    add(new Overload(family, family.name() + "Bytes", mapping, inner, true));
                }
            }
        }));
    }

    private Family addFirst(Family wanted) {
        // An overriding function has the name that the one in its base got, whatever its own class's overloads are.
        Family family =
                overridden(wanted).map(above -> wanted.named(above.name())).orElse(wanted);
        while (!family.name().isEmpty() && !isFree(usual(family, family.first()))) {
            family = family.named(family.name() + "_");
        }
        add(usual(family, family.first()));
        return family;
    }

    private Optional<Offer> overridden(Family family) {
        Offer own = offer(usual(family, family.first()), Set.of());
        return signatures.all().stream()
                .map(Map.Entry::getValue)
                .filter(above -> above.parameters().equals(own.parameters())
                        && !Collections.disjoint(above.overrides(), own.overrides()))
                .findFirst();
    }

    private boolean isFree(Overload overload) {
        return signatures.own(overload.signature()).isEmpty()
                && signatures.allows(overload.signature(), offer(overload, Set.of()));
    }

    private static Overload usual(Family family, Mapping mapping) {
        return new Overload(family, family.name(), mapping, Overloads.usual(mapping.arguments()), false);
    }

    private List<Overload> overridable(Family family) {
        return upcall(family.first()).stream()
                .flatMap(upcall -> Overloads.having(family.first().arguments(), upcall.types()).stream())
                .map(mix -> new Overload(family, family.name(), family.first(), mix, false))
                .toList();
    }

    private Optional<Upcall> upcall(Mapping mapping) {
        return mapping.operation()
                .virtual()
                .filter(function -> mapping.isWhole())
                .flatMap(function -> Subclasses.upcall(function, context));
    }

    private void add(Overload overload) {
        Operation operation = overload.mapping().operation();
        String signature = overload.signature();
        Offer bare = offer(overload, Set.of());
        Optional<Offer> taken = signatures.own(signature);
        // An instance that is tried may not compile, so the next with its signature stands by.
        boolean standsBy = operation.is(Flag.TRIED)
                && tried.contains(signature)
                && taken.filter(first -> first.result().equals(bare.result())
                                && first.parameters().equals(bare.parameters())
                                && first.isStatic() == bare.isStatic())
                        .isPresent();
        if ((taken.isPresent() && !standsBy) || !signatures.allows(signature, bare)) {
            overload.family()
                    .outcomes()
                    .forEach(outcome -> outcome.reasons().add("another method has its signature in Java"));
            return;
        }
        Optional<Offer> inherited = signatures
                .inherited(signature)
                .filter(above -> !bare.overrides().isEmpty()
                        && above.overrides().containsAll(bare.overrides())
                        && above.result().equals(bare.result())
                        && above.isProtected() == bare.isProtected());
        List<Member> ways = inherited.isPresent() ? List.of() : members(overload);
        Set<Long> needs = inherited
                .map(Offer::needs)
                .orElseGet(() -> ways.get(ways.size() - 1).needs());
        scope.java().members().addAll(ways);
        signatures.add(signature, offer(overload, needs));
        for (Outcome outcome : overload.family().outcomes()) {
            outcome.ways().add(needs);
            ways.forEach(way -> outcome.ways().add(way.needs()));
        }
        if (operation.is(Flag.TRIED)) {
            tried.add(signature);
        }
    }

    private static Offer offer(Overload overload, Set<Long> needs) {
        Operation operation = overload.mapping().operation();
        List<String> overrides =
                overload.mapping().isWhole() ? overload.family().virtuals() : List.of();
        return new Offer(
                overload.name(),
                overload.forms().stream().map(Form::type).collect(Collectors.joining(",")),
                overload.result(overload.mapping()).type(),
                operation.role() == Role.STATIC,
                operation.is(Flag.PROTECTED),
                overrides,
                needs);
    }

    /** The best way to write it first. */
    private List<Member> members(Overload overload) {
        Mapping mapping = overload.mapping();
        Operation operation = mapping.operation();
        if (operation.role() == Role.CONSTRUCTOR) {
            return List.of(constructor(overload));
        } else if (operation.is(Flag.UNCALLABLE)) {
            return List.of(member(
                    overload,
                    false,
                    List.of("throw new java.lang.UnsupportedOperationException(\"it is private in C++\");"),
                    mapping.needs()));
        }
        Entry entry = entry(overload, mapping, false);
        boolean isProtected = operation.is(Flag.PROTECTED);
        Member plain = member(overload, isProtected, body(overload, entry), entry.needs());
        Optional<Entry> twin = overload.family()
                .twinOf(mapping)
                .filter(found -> !found.reading(mapping).isEmpty())
                .map(found -> entry(overload, found, false));
        if (twin.isEmpty()) {
            return List.of(plain);
        }
        String isForTwin = twin.get().mapping().reading(mapping).stream()
                .map(place -> Names.RUNTIME + "Cpp.isReadOnly("
                        + (place < 0 ? "this" : names(mapping).get(place)) + ")")
                .collect(Collectors.joining(" || "));
        List<String> both = new ArrayList<>(branch(isForTwin, body(overload, twin.get())));
        both.addAll(body(overload, entry));
        Set<Long> needs = new HashSet<>(entry.needs());
        needs.addAll(twin.get().needs());
        return List.of(
                member(overload, isProtected, both, needs),
                member(
                        overload,
                        isProtected,
                        body(overload, twin.get()),
                        twin.get().needs()),
                plain);
    }

    private Member constructor(Overload overload) {
        Scope.Owner owner = scope.owner().orElseThrow();
        Mapping mapping = overload.mapping();
        boolean isOnlyForSubclasses =
                owner.record().is(Trait.ABSTRACT) || mapping.operation().is(Flag.PROTECTED);
        List<String> lines = new ArrayList<>(List.of("super((" + Names.RUNTIME + "CppClass<?>) null);"));
        Entry last = entry(overload, mapping, isOnlyForSubclasses);
        if (owner.subclass() != 0 && !isOnlyForSubclasses) {
            lines.addAll(branch(
                    "getClass() != " + owner.bound().name() + ".class",
                    body(overload, entry(overload, mapping, true))));
        }
        lines.addAll(body(overload, last));
        return member(overload, isOnlyForSubclasses, lines, last.needs());
    }

    private Entry entry(Overload overload, Mapping mapping, boolean forSubclass) {
        Entry entry = Entry.of(mapping, overload.family().name(), scope, forSubclass);
        if (!context.plan().units().containsKey(entry.key())) {
            entry.addTo(context.plan(), scope);
        }
        return entry;
    }

    private List<String> body(Overload overload, Entry entry) {
        Mapping mapping = entry.mapping();
        OptionalInt slot = upcall(mapping).stream()
                .filter(upcall -> !overload.asBytes()
                        && upcall.types()
                                .equals(overload.forms().stream()
                                        .map(Form::type)
                                        .toList()))
                .mapToInt(upcall -> Subclasses.slot(overload.family().name(), upcall))
                .findFirst();
        return bodies.of(
                entry,
                Overloads.forms(mapping.arguments(), overload.mix()),
                names(overload.mapping()),
                overload.result(mapping),
                slot);
    }

    private Member member(Overload overload, boolean isProtected, List<String> lines, Set<Long> needs) {
        Operation operation = overload.mapping().operation();
        List<String> names = names(overload.mapping());
        String parameters = IntStream.range(0, names.size())
                .mapToObj(i -> overload.forms().get(i).type() + " " + names.get(i))
                .collect(Collectors.joining(", "));
        String start = operation.role() == Role.CONSTRUCTOR
                ? scope.java().simpleName()
                : (operation.role() == Role.STATIC ? "static " : "")
                        + overload.result(overload.mapping()).type() + " " + overload.name();
        String text = (isProtected || operation.is(Flag.UNCALLABLE) ? "protected " : "public ") + start + "("
                + parameters + ") {\n"
                + lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining()) + "}";
        return Member.of(overload.signature(), operation.javadoc(), text, needs);
    }

    private List<String> names(Mapping mapping) {
        List<String> names = new ArrayList<>();
        for (Operation.Parameter parameter :
                mapping.operation().parameters().subList(0, mapping.arguments().size())) {
            String name = parameter.name().isEmpty()
                    ? "arg" + names.size()
                    : context.catalog().names().variable(parameter.name());
            while (names.contains(name)) {
                name += names.size();
            }
            names.add(name);
        }
        return names;
    }

    private static List<String> branch(String condition, List<String> lines) {
        return Stream.of(
                        Stream.of("if (" + condition + ") {"),
                        lines.stream().map(line -> "    " + line),
                        Stream.of("}"))
                .flatMap(part -> part)
                .toList();
    }
}
