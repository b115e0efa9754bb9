package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.c.CType;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One C function or function pointer, and the Java methods that call it. */
final class CallWriter {
    private static final Pattern FORMAT = Pattern.compile("(?i)_*z?(format|fmt)");

    private final WriterContext context;
    private final CType.Function type;
    private final JavaType result;
    private final List<JavaType> parameters;
    private final List<String> names = new ArrayList<>();
    private final @Nullable VariadicLayout variadic;

    /** The address to call, and the address that is passed to it if it is a wrapper for a pointer. */
    record Target(String function, @Nullable String pointer) {}

    CallWriter(WriterContext context, CType.Function type) {
        this.context = context;
        this.type = type;
        result = context.types().map(type.result());
        parameters = type.parameters().stream()
                .map(parameter -> context.types().map(parameter.type()))
                .toList();
        for (CType.Parameter parameter : type.parameters()) {
            String name = parameter.name().isEmpty() ? "arg" + names.size() : Identifiers.variable(parameter.name());
            names.add(names.contains(name) ? name + "$" + names.size() : name);
        }
        variadic = type.variadic() ? VariadicLayout.of(context, result, parameters) : null;
    }

    JavaType result() {
        return result;
    }

    List<JavaType> parameters() {
        return parameters;
    }

    /** As {@link JavaType#signature}. */
    String signature() {
        return parameters.stream()
                .map(JavaType::signature)
                .collect(Collectors.joining(",", result.signature() + "(", variadic == null ? ")" : ",...)"));
    }

    Target target(Api.Callable callable) {
        Glue glue = context.glue();
        String name = callable.target();
        if (callable.route() == Api.Route.LATE) {
            return through(glue.late(callable.library(), name, signature()));
        } else if (callable.route() == Api.Route.DIRECT) {
            return through(context.analysis()
                    .scope()
                    .sharedSymbol(name)
                    .map(symbol -> glue.shared(name, signature(), symbol))
                    .orElseGet(() -> glue.function(name, signature())));
        }
        if (callable.route() == Api.Route.INLINE) {
            glue.plain(name);
            if (!callable.attributes().contains("static")) {
                glue.instantiate(name);
            }
        }
        return new Target(wrapper(name, callable.route(), context.imports().of(callable.uses())), null);
    }

    /** The target for a function whose address Java has. */
    Target through(String address) {
        if (!needsWrapper()) {
            return new Target(address, null);
        }
        String list = parameters.stream()
                .map(JavaType::cType)
                .collect(Collectors.joining(", ", "", variadic == null ? "" : ", ..."));
        String callee = "((" + result.cType() + " (*)(" + list + "))nativeports_f)";
        return new Target(wrapper(callee, Api.Route.DIRECT, List.of()), address);
    }

    /** Every choice of shortcuts that gives another signature. */
    List<Set<JavaType.Family>> overloads() {
        List<Set<JavaType.Family>> choices = new ArrayList<>(List.of(Set.of()));
        for (JavaType parameter : parameters) {
            JavaType.Shortcut shortcut = parameter.shortcut();
            if (shortcut != null && !choices.contains(Set.of(shortcut.family()))) {
                for (Set<JavaType.Family> choice : List.copyOf(choices)) {
                    Set<JavaType.Family> more = EnumSet.of(shortcut.family());
                    more.addAll(choice);
                    choices.add(more);
                }
            }
        }
        return choices;
    }

    /** A static method. */
    JavaMethod method(String name, Target target, Set<JavaType.Family> shortcuts, boolean printf) {
        List<JavaVariable> declared = declared((type, parameter) -> shortcut(type, shortcuts)
                .map(shortcut -> JavaVariable.of(shortcut.name(), parameter))
                .orElse(type.taken(parameter)));
        return new JavaMethod("", "public static", result.given(""), name, declared, body(target, shortcuts, printf));
    }

    /** A callback's {@code call}, whose parameters are what an override is given. */
    JavaMethod callMethod(Target target) {
        return new JavaMethod(
                "", "public", result.taken(""), "call", declared(JavaType::given), body(target, Set.of(), false));
    }

    private List<JavaVariable> declared(BiFunction<JavaType, String, JavaVariable> declare) {
        List<JavaVariable> declared = new ArrayList<>();
        parameters.forEach(type -> declared.add(declare.apply(type, names.get(declared.size()))));
        if (variadic != null) {
            declared.add(JavaVariable.of("Object...", rest()));
        }
        return declared;
    }

    private String rest() {
        return names.contains("args") ? "args$" : "args";
    }

    private List<String> body(Target target, Set<JavaType.Family> shortcuts, boolean printf) {
        List<Natives.Argument> arguments = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        AbiValue address = context.types().address();
        if (target.pointer() != null) {
            arguments.add(Natives.Argument.of(address, target.pointer()));
        }
        if (result.isValue()) {
            lines.add(result.name() + " result$ = " + context.types().allocate(result, context.numbers()) + ";");
            arguments.add(Natives.Argument.of(address, "result$.address()"));
        }
        for (int i = 0; i < parameters.size(); i++) {
            JavaType parameter = parameters.get(i);
            String name = names.get(i);
            Optional<JavaType.Shortcut> shortcut = shortcut(parameter, shortcuts);
            arguments.add(shortcut.map(each -> Natives.Argument.of(each, name))
                    .orElseGet(() -> Natives.Argument.of(parameter.abi(), parameter.unwrap(name))));
            if (shortcut.isEmpty() && !parameter.isNumber()) {
                kept.add(name);
            }
        }
        if (variadic != null) {
            format(printf).ifPresent(format -> lines.add("rest$.check(" + format + ");"));
            String integers = context.numbers().ofInt("free integer registers " + signature(), variadic.integers());
            String reals = context.numbers().ofInt("free real registers " + signature(), variadic.reals());
            JavaType.Shortcut words = new JavaType.Shortcut(JavaType.Family.ARRAY, "long[]", true);
            arguments.add(Natives.Argument.of(words, "rest$.words(" + integers + ", " + reals + ")"));
        }
        String call =
                context.natives().call(result.isValue() ? AbiValue.VOID : result.abi(), target.function(), arguments);
        finish(call, kept, lines);
        if (variadic != null) {
            lines.replaceAll(line -> "    " + line);
            lines.add(0, "try (Varargs rest$ = new Varargs(" + rest() + ")) {");
            lines.add("}");
        }
        return lines;
    }

    /** C has only addresses, so the objects that own the memory must be kept from the collector until it returns. */
    private void finish(String call, List<String> kept, List<String> lines) {
        boolean gives = !result.isVoid() && !result.isValue();
        if (gives && kept.isEmpty()) {
            lines.add("return " + result.wrap(call) + ";");
            return;
        }
        lines.add((gives ? result.abi().java + " result$ = " : "") + call + ";");
        for (int i = 0; i < kept.size(); i += 2) {
            lines.add("Marshal.keep(" + String.join(", ", kept.subList(i, Math.min(i + 2, kept.size()))) + ");");
        }
        if (!result.isVoid()) {
            lines.add("return " + (gives ? result.wrap("result$") : "result$") + ";");
        }
    }

    private Optional<String> format(boolean printf) {
        int last = parameters.size() - 1;
        boolean text = last >= 0
                && shortcut(parameters.get(last), Set.of(JavaType.Family.TEXT)).isPresent();
        return text && (printf || FORMAT.matcher(names.get(last)).matches())
                ? Optional.of(names.get(last))
                : Optional.empty();
    }

    private static Optional<JavaType.Shortcut> shortcut(JavaType parameter, Set<JavaType.Family> chosen) {
        return Optional.ofNullable(parameter.shortcut()).filter(shortcut -> chosen.contains(shortcut.family()));
    }

    private boolean needsWrapper() {
        return variadic != null || result.isValue() || parameters.stream().anyMatch(JavaType::isValue);
    }

    private String wrapper(String callee, Api.Route route, List<String> symbols) {
        boolean pointer = route == Api.Route.DIRECT;
        List<String> declared = new ArrayList<>(pointer ? List.of("void* nativeports_f") : List.of());
        List<String> passed = new ArrayList<>();
        if (result.isValue()) {
            declared.add("void* nativeports_r");
        }
        for (int i = 0; i < parameters.size(); i++) {
            JavaType parameter = parameters.get(i);
            String name = "nativeports_a" + i;
            declared.add(parameter.glueType() + " " + name);
            if (parameter.isValue()) {
                passed.add("(*(" + parameter.cName() + "*)" + name + ")");
            } else if (route == Api.Route.MACRO && !parameter.isNumber()) {
                passed.add("((" + type.parameters().get(i).type().decayed().declare("") + ")" + name + ")");
            } else {
                passed.add(name);
            }
        }
        if (variadic != null) {
            declared.add("const long long* nativeports_w");
            passed.addAll(variadic.arguments("nativeports_w"));
        }
        String call = route == Api.Route.INITIALIZER ? callee : callee + "(" + String.join(", ", passed) + ")";
        String cast = result.isNumber() || result.isValue() ? "" : "(void*)";
        String give = result.isValue()
                ? "nativeports_copy(nativeports_r, &nativeports_v, sizeof nativeports_v);"
                : "return nativeports_v;";
        String body = result.isVoid() ? call + ";" : result.cType() + " nativeports_v = " + cast + call + "; " + give;
        boolean macro = route == Api.Route.MACRO || route == Api.Route.INITIALIZER;
        String purpose = (pointer ? "*" : callee + (macro ? " macro" : "")) + " " + signature();
        return context.glue()
                .wrapper(purpose, result.isValue() ? "void" : result.glueType(), declared, body, macro, symbols);
    }
}
