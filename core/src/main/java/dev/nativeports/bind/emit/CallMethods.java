package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.FunctionConventions;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.api.KeptRules;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.emit.CallBody.Taken;
import dev.nativeports.bind.facade.ExactClass;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.Attributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The Java methods that call one C function or function pointer. */
final class CallMethods {

    private final WriterContext context;
    private final String subject;
    private final CallWriter call;
    private final CallWriter.Target target;
    private final Extras extras;

    /** {@code subject} is the function's name in errors. */
    CallMethods(WriterContext context, String subject, CallWriter call, CallWriter.Target target, Extras extras) {
        this.context = context;
        this.subject = subject;
        this.call = call;
        this.target = target;
        this.extras = extras;
    }

    /**
     * What a function needs beyond its types.
     *
     * @param format for a variadic function, how its arguments are checked
     * @param destroys whether it is a destructor
     * @param destroyed the parameter that it then frees
     * @param transfers whether a rule says that it gives or takes ownership
     * @param leaf whether its arrays can be pinned
     */
    record Extras(
            Optional<FormatParameter> format,
            boolean takesSignals,
            FunctionConventions.Frees destroys,
            int destroyed,
            boolean leaf,
            boolean unwinds,
            boolean constructs,
            boolean transfers,
            List<KeptRules.Kept> kept) {
        static Extras of(InterfaceAnalysis analysis, Api.Callable callable, CallWriter call) {
            FunctionConventions conventions = analysis.conventions();
            return new Extras(
                    FormatParameter.of(callable.name(), callable.attributes(), call),
                    conventions.takesSignals(callable.name()) || conventions.takesSignals(callable.target()),
                    callable.type().parameters().isEmpty()
                            ? FunctionConventions.Frees.NEVER
                            : conventions.destroys(callable.name()),
                    conventions.freedParameter(callable),
                    conventions.isLeaf(callable.name()) && call.canBeLeaf(),
                    conventions.unwinds(callable.name()),
                    conventions.constructs(callable.name()),
                    conventions.transfers(callable.name()) || conventions.transfers(callable.target()),
                    analysis.kept().of(callable.name()));
        }

        /** For a function pointer. One that is a table's member has the rules of that function. */
        @SuppressWarnings("ReferenceEquality")
        static Extras of(InterfaceAnalysis analysis, TypeCatalog.CallbackClass pointer, CallWriter call) {
            List<Api.Callable> members = analysis.spec().tables().isEmpty()
                    ? List.of()
                    : analysis.api().callables().values().stream()
                            .filter(callable ->
                                    callable.route() == Api.Route.TABLE && callable.type() == pointer.type())
                            .toList();
            return members.size() == 1
                    ? of(analysis, members.get(0), call)
                    : new Extras(
                            FormatParameter.of(pointer.name(), new Attributes(), call),
                            false,
                            FunctionConventions.Frees.NEVER,
                            0,
                            false,
                            false,
                            false,
                            false,
                            analysis.kept().of(pointer.name()));
        }
    }

    /** The overloads that take JavaCPP's pointers, and every choice of shortcuts that gives another signature. */
    List<JavaMethod> typed(String name, JavaType result) {
        List<Set<JavaType.Family>> choices = new ArrayList<>(List.of(Set.of()));
        for (JavaType parameter : call.parameters()) {
            JavaType.Shortcut shortcut = parameter.shortcut();
            if (shortcut != null && !choices.contains(Set.of(shortcut.family()))) {
                for (Set<JavaType.Family> choice : List.copyOf(choices)) {
                    Set<JavaType.Family> more = EnumSet.of(shortcut.family());
                    more.addAll(choice);
                    choices.add(more);
                }
            }
        }
        return choices.stream()
                .map(choice -> method("public static", result.given(""), name, result, (type, parameter) -> {
                    JavaType.Shortcut shortcut = type.shortcut();
                    return shortcut != null && choice.contains(shortcut.family())
                            ? new Taken(type, JavaVariable.of(shortcut.name(), parameter), shortcut)
                            : new Taken(type, type.taken(parameter), null);
                }))
                .toList();
    }

    /**
     * The overload for buffers and the like. It takes an {@code Object} wherever the others differ, so Java prefers any of
     * them to it, and a bare {@code null} that fits one of them never becomes ambiguous.
     */
    JavaMethod loose(String modifiers, String name, JavaType result) {
        return method(modifiers, result.given(""), name, result, (type, parameter) -> {
            JavaType.Loose loose = type.loose();
            return loose == null
                    ? new Taken(type, type.taken(parameter), null)
                    : new Taken(type, JavaVariable.of("Object", parameter), loose);
        });
    }

    /** Whether that overload takes anything that the typed ones do not. */
    boolean needsLoose() {
        return call.parameters().stream()
                .anyMatch(type -> type.loose() != null && type.loose().wider());
    }

    /** What that overload's parameters take, as a sentence. */
    String looseTypes() {
        return IntStream.range(0, call.parameters().size())
                .boxed()
                .flatMap(i -> Optional.ofNullable(call.parameters().get(i).loose())
                        .map(loose -> "{@code " + call.names().get(i) + "} is " + loose.takes() + ".")
                        .stream())
                .collect(Collectors.joining(" "));
    }

    /** A callback's {@code call}, whose parameters are what an override is given. A handle is declared as a plain pointer. */
    JavaMethod overridable() {
        JavaType result = call.result();
        return method(
                "public",
                result.taken(""),
                "call",
                result,
                (type, name) -> new Taken(type, type.isHandle() ? type.taken(name) : type.given(name), null));
    }

    /** As {@link ExactClass#directCall}. Only numbers and structs are passed alike by every overload, and need no check. */
    Optional<String> direct(ExactClass.Direct purpose, List<String> arguments) {
        List<Taken> taken = new ArrayList<>();
        for (JavaType type : call.parameters()) {
            boolean struct = type.kind() == JavaType.Kind.STRUCT_POINTER && !type.isHandle() && type.shortcut() == null;
            if (!type.isNumber() && !struct) {
                return Optional.empty();
            }
            taken.add(new Taken(type, type.taken(arguments.get(taken.size())), null));
        }
        boolean further = purpose == ExactClass.Direct.FURTHER;
        boolean fits = further
                ? call.result().isNumber() && !extras.unwinds()
                : call.result().kind() == JavaType.Kind.POINTER;
        if (!fits || call.variadic().isPresent()) {
            return Optional.empty();
        }
        JavaType result =
                further ? call.result() : JavaType.number(call.result().abi(), false);
        return Optional.of(new CallBody(context, call, extras, taken, result, further).expression(target, rest()));
    }

    private JavaMethod method(
            String modifiers,
            JavaVariable declared,
            String name,
            JavaType result,
            BiFunction<JavaType, String, Taken> take) {
        List<Taken> taken = new ArrayList<>();
        call.parameters()
                .forEach(type -> taken.add(take.apply(type, call.names().get(taken.size()))));
        List<JavaVariable> parameters =
                new ArrayList<>(taken.stream().map(Taken::variable).toList());
        call.variadic().ifPresent(layout -> parameters.add(JavaVariable.of("Object...", rest())));
        List<String> body = new ArrayList<>(KeptChecks.of(context, extras.kept(), taken, rest()));
        for (int i = 0; i < taken.size(); i++) {
            if (!taken.get(i).variable().type().equals("PointerPointer")) {
                HandleChecks.of(
                                context,
                                call.declared(i),
                                call.names().get(i),
                                KeptChecks.label(taken, i) + " of " + subject)
                        .ifPresent(body::add);
            }
        }
        body.add((result.isVoid() ? "" : "return ")
                + new CallBody(context, call, extras, taken, result, false).expression(target, rest()) + ";");
        return new JavaMethod("", modifiers, declared, name, parameters, body);
    }

    private String rest() {
        return call.names().contains("args") ? "args$" : "args";
    }
}
