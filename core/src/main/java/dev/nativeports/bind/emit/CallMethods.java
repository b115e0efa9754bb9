package dev.nativeports.bind.emit;

import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The Java methods that call one C function or function pointer. */
record CallMethods(WriterContext context, CallWriter call, CallWriter.Target target, Extras extras) {
    /**
     * What a function needs beyond its types.
     *
     * @param format for a variadic function, how its arguments are checked
     * @param destroys whether it is a destructor
     */
    record Extras(Optional<FormatParameter> format, boolean takesSignals, boolean destroys) {
        static final Extras NONE = new Extras(Optional.empty(), false, false);
    }

    /** How one overload takes one parameter. {@code lend} is the call of {@code LentArguments} that passes it, if any. */
    private record Taken(JavaVariable variable, Optional<String> lend) {}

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
                            ? new Taken(
                                    JavaVariable.of(shortcut.name(), parameter), Optional.of(shortcut.lend(parameter)))
                            : new Taken(type.taken(parameter), Optional.empty());
                }))
                .toList();
    }

    /**
     * The overload for buffers and the like. It takes an {@code Object} wherever the others differ, so Java prefers any of
     * them to it, and a bare {@code null} that fits one of them never becomes ambiguous.
     */
    Optional<JavaMethod> loose(String name, JavaType result) {
        if (call.parameters().stream()
                .noneMatch(type -> type.loose() != null && type.loose().wider())) {
            return Optional.empty();
        }
        return Optional.of(method("public static", result.given(""), name, result, (type, parameter) -> {
            JavaType.Loose loose = type.loose();
            return loose == null
                    ? new Taken(type.taken(parameter), Optional.empty())
                    : new Taken(JavaVariable.of("Object", parameter), Optional.of(loose.lend(parameter)));
        }));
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

    /** A callback's {@code call}, whose parameters are what an override is given. */
    JavaMethod overridable() {
        JavaType result = call.result();
        return method(
                "public",
                result.taken(""),
                "call",
                result,
                (type, name) -> new Taken(type.given(name), Optional.empty()));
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
        return new JavaMethod("", modifiers, declared, name, parameters, body(taken, result));
    }

    private String rest() {
        return call.names().contains("args") ? "args$" : "args";
    }

    private List<String> body(List<Taken> taken, JavaType result) {
        List<String> lines = new ArrayList<>(preparations(taken));
        List<Natives.Argument> arguments = new ArrayList<>();
        AbiValue address = context.types().address();
        if (target.pointer() != null) {
            arguments.add(new Natives.Argument(address, target.pointer()));
        }
        if (result.isValue()) {
            lines.add(result.name() + " result$ = " + context.types().allocate(result, context.numbers()) + ";");
            arguments.add(new Natives.Argument(address, "result$.address()"));
        }
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < taken.size(); i++) {
            JavaType type = call.parameters().get(i);
            String name = call.names().get(i);
            Optional<String> lend = taken.get(i).lend();
            arguments.add(new Natives.Argument(
                    type.abi(), lend.map(text -> "lent$." + text).orElseGet(() -> type.unwrap(name))));
            if (!type.isNumber() && (lend.isEmpty() || isLoose(taken.get(i)))) {
                kept.add(name);
            }
        }
        call.variadic().ifPresent(layout -> {
            arguments.add(new Natives.Argument(address, words(layout)));
            kept.add(rest());
        });
        boolean copies = call.variadic().isPresent() || taken.stream().anyMatch(CallMethods::isCopied);
        String invocation =
                context.natives().call(result.isValue() ? AbiValue.VOID : result.abi(), target.function(), arguments);
        finish(invocation, result, kept, copies, lines);
        List<Taken> lent =
                taken.stream().filter(each -> each.lend().isPresent()).toList();
        if (copies || extras.takesSignals() || lent.size() > 1) {
            enclose(lines, "try (LentArguments lent$ = LentArguments.open()) {", "}");
        } else if (lent.size() == 1) {
            // What is lent and not copied is a T**. Where that is all, a cheaper class does.
            String handle = lent.get(0).variable().name();
            enclose(lines, "OutSlot lent$ = OutSlot.take(); try {", "} finally { lent$.close(" + handle + "); }");
        }
        return lines;
    }

    private static void enclose(List<String> lines, String first, String last) {
        lines.replaceAll(line -> "    " + line);
        lines.add(0, first);
        lines.add(last);
    }

    private List<String> preparations(List<Taken> taken) {
        List<String> lines = new ArrayList<>();
        List<String> loose = taken.stream()
                .filter(CallMethods::isLoose)
                .map(each -> each.variable().name())
                .toList();
        if (loose.size() > 1) {
            lines.add("lent$.expect(" + String.join(", ", loose) + ");");
        }
        extras.format()
                .ifPresent(format -> lines.add(rest() + " = FormatCheck." + format.check() + "(lent$.format("
                        + call.names().get(format.index()) + "), " + rest() + ");"));
        if (extras.takesSignals()) {
            lines.add("lent$.guardSignals();");
        }
        return lines;
    }

    private String words(VariadicLayout layout) {
        String integers = context.numbers().ofInt("free integer registers " + call.signature(), layout.integers());
        String reals = context.numbers().ofInt("free real registers " + call.signature(), layout.reals());
        return "lent$.words(" + rest() + ", " + integers + ", " + reals + ", Jni.UNSIGNED)";
    }

    /** C has only addresses, so the objects that own the memory must be kept from the collector until it returns. */
    private void finish(String invocation, JavaType result, List<String> kept, boolean copies, List<String> lines) {
        boolean gives = !result.isVoid() && !result.isValue();
        boolean direct = gives && kept.isEmpty() && !extras.destroys();
        if (!direct) {
            lines.add((gives ? result.abi().java + " result$ = " : "") + invocation + ";");
        }
        if (extras.destroys()) {
            lines.add("CheckedPointers.destroyed(" + call.names().get(0) + ");");
        }
        for (int i = 0; i < kept.size(); i += 2) {
            lines.add("Marshal.keep(" + String.join(", ", kept.subList(i, Math.min(i + 2, kept.size()))) + ");");
        }
        if (gives) {
            String value = result.wrap(direct ? invocation : "result$");
            boolean inside =
                    copies && (result.kind() == JavaType.Kind.POINTER || result.kind() == JavaType.Kind.STRUCT_POINTER);
            lines.add("return " + (inside ? "lent$.result(" + result.name() + ".class, " + value + ")" : value) + ";");
        } else if (result.isValue()) {
            lines.add("return result$;");
        }
    }

    private static boolean isLoose(Taken taken) {
        return taken.variable().type().equals("Object");
    }

    private static boolean isCopied(Taken taken) {
        String type = taken.variable().type();
        return isLoose(taken) || type.equals("String") || type.endsWith("[]");
    }
}
