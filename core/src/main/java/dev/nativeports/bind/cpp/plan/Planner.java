package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Catalog;
import dev.nativeports.bind.cpp.map.Codecs;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Upcall;
import dev.nativeports.bind.cpp.map.Upcalls;
import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.CppFunction;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans the bindings of a port on one target. */
public final class Planner {
    private final Context context;
    private final CppApi api;
    private final Catalog catalog;
    private final Plan plan;

    /**
     * Prepares that.
     *
     * @param imported the dependencies' classes, by their spelling
     * @param skipped is asked about qualified names
     * @param exported whether a symbol can be linked to
     */
    public Planner(
            CppApi api,
            String portPackage,
            Map<String, Plan.Shared> imported,
            Predicate<String> skipped,
            Predicate<String> exported) {
        Map<String, BoundType> types = new HashMap<>();
        Map<String, Map<String, Offer>> offers = new HashMap<>();
        imported.forEach((spelling, shared) -> {
            types.put(spelling, shared.type());
            offers.put(shared.type().name(), shared.methods());
        });
        this.api = api;
        this.catalog = new Catalog(api, portPackage, types);
        this.plan = new Plan(portPackage, api.typeNames());
        this.context = new Context(plan, new Codecs(catalog), new Docs(), offers, skipped, exported);
    }

    public Plan plan() {
        functionsOf(catalog.packages().root())
                .members()
                .add(Member.of("static", "", "static { " + plan.layer() + ".getClass(); }", Set.of()));
        Map<String, List<CppFunction>> byFirstOperand = api.functions().values().stream()
                .filter(function -> api.isOffered(function.place())
                        || (api.isOwn(function.place()) && !operandOf(function).isEmpty()))
                .collect(Collectors.groupingBy(this::operandOf, LinkedHashMap::new, Collectors.toList()));
        Classes classes = new Classes(context);
        Enums enums = new Enums(context);
        catalog.own().forEach((spelling, bound) -> {
            CppType type = Objects.requireNonNull(api.reached().get(spelling));
            if (bound.kind() == BoundType.Kind.CLASS) {
                classes.add(
                        api.record(type).orElseGet(() -> new CppRecord(type)),
                        bound,
                        byFirstOperand.getOrDefault(spelling, List.of()));
            } else {
                enums.addClass(type, bound);
            }
            plan.shared().put(spelling, new Plan.Shared(bound.shared(), context.offersOf(bound)));
        });
        addFree(byFirstOperand.getOrDefault("", List.of()));
        for (CppType type : api.reached().values()) {
            if (type.is(CppType.Kind.ENUM) && !type.declaration().isScoped() && api.isOffered(type.place())) {
                around(type).ifPresent(java -> enums.addConstants(type, java));
            }
        }
        context.codecs().upcalls().interfaces().forEach(this::addInterface);
        api.unread().entrySet().stream()
                .filter(lost -> !context.isSkipped(lost.getKey().replaceFirst("^template ", "")))
                .forEach(lost -> plan.outcome(lost.getKey(), lost.getKey(), false)
                        .reasons()
                        .add(lost.getValue()));
        UnaryOperator<String> renaming = api.typeNames().replacing();
        plan.units().replaceAll((key, unit) -> unit.with(renaming.apply(unit.code())));
        return plan;
    }

    /** The class that a free operator becomes a method of, or nothing. */
    private String operandOf(CppFunction function) {
        if (function.isTemplate()
                || !CppFunction.isOperator(function.name())
                || function.parameterTypes().isEmpty()) {
            return "";
        }
        CppType first = function.parameterTypes().get(0);
        return catalog.findClass(first.bare())
                .filter(bound -> bound.isOwn() && !first.is(CppType.Kind.RVALUE_REFERENCE))
                .map(bound -> first.bare().spelling())
                .orElse("");
    }

    private void addFree(List<CppFunction> functions) {
        Map<String, List<Operation>> byPackage = new LinkedHashMap<>();
        Operations operations = new Operations(context);
        Variables variables = new Variables(context);
        for (CppFunction function : functions) {
            byPackage
                    .computeIfAbsent(catalog.packages().of(function.place()), key -> new ArrayList<>())
                    .addAll(operations.of(function, null, null));
        }
        api.variables().values().stream()
                .filter(variable -> api.isOffered(variable.place()))
                .forEach(variable -> {
                    String name = catalog.packages().of(variable.place());
                    byPackage
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .addAll(variables.of(variable, null, functionsOf(name)));
                });
        byPackage.forEach((name, all) -> {
            Scope scope = new Scope(functionsOf(name), Optional.empty());
            new Methods(context, scope, new Signatures(context, scope)).add(all);
        });
    }

    private Optional<JavaType> around(CppType type) {
        CppType outer = type.declaration().outer();
        Place place = type.place();
        return outer == null
                ? Optional.of(functionsOf(catalog.packages().of(place)))
                : catalog.findClass(outer).map(bound -> plan.types().get(bound.name()));
    }

    private JavaType functionsOf(String javaPackage) {
        String name = javaPackage + "." + Names.FUNCTIONS;
        JavaType known = plan.types().get(name);
        if (known == null) {
            known = plan.add(new JavaType(
                    name,
                    null,
                    "/** The free functions, variables and constants of this namespace. */\n",
                    "final class " + Names.FUNCTIONS));
            known.members().add(Member.of("()", "", "private " + Names.FUNCTIONS + "() {}", Set.of()));
        }
        return known;
    }

    private void addInterface(Upcalls.Interface function) {
        String name = function.name().name();
        Upcall upcall = function.upcall();
        if (function.type().is(CppType.Kind.POINTER)) {
            plan.takeFunctionPointers();
        }
        Place nowhere = new Place("", List.of(), null, 0, Place.Access.PUBLIC);
        JavaType java = plan.add(new JavaType(
                name,
                function.name().outer(),
                context.docs().of(nowhere, function.type().shown()),
                "interface " + name.substring(name.lastIndexOf('.') + 1)));
        String parameters = IntStream.range(0, upcall.types().size())
                .mapToObj(i -> upcall.types().get(i) + " arg" + i)
                .collect(Collectors.joining(", "));
        java.members()
                .add(Member.of(
                        "call",
                        "",
                        """
                %s call(%s);

                /** Only generated code may use it. */
                %sCallbacks.Body<%s> BODY$ = (f$, c$) -> {
                    %s
                };""".formatted(
                                        upcall.resultType(),
                                        parameters,
                                        Names.RUNTIME,
                                        name,
                                        String.join("\n    ", upcall.java("f$.call"))),
                        Set.of()));
    }
}
