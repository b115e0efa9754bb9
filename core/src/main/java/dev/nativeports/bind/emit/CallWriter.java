package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One C function or function pointer: its types, and the C through which Java reaches it. */
final class CallWriter {
    /** A Java method has 255 words of parameters, and a native method needs some for itself. */
    private static final int MOST_PARAMETERS = 120;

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
        if (type.parameters().size() > MOST_PARAMETERS) {
            throw new UnbindableException("it has more than " + MOST_PARAMETERS + " parameters");
        }
        result = context.types().map(type.result());
        parameters = type.parameters().stream()
                .map(parameter -> context.types().map(parameter.type()))
                .toList();
        for (CType.Parameter parameter : type.parameters()) {
            String name = parameter.name().isEmpty() ? "arg" + names.size() : Identifiers.variable(parameter.name());
            names.add(names.contains(name) ? name + "$" + names.size() : name);
        }
        variadic = type.variadic() ? VariadicLayout.of(context, type.result(), result, parameters) : null;
    }

    JavaType result() {
        return result;
    }

    List<JavaType> parameters() {
        return parameters;
    }

    /** Whether a parameter points to plain {@code char}. */
    boolean isText(int index) {
        return type.parameters().get(index).type().decayed().resolved() instanceof CType.Pointer pointer
                && pointer.target().resolved() == CType.Basic.CHAR;
    }

    ParameterRoles roles() {
        return new ParameterRoles(type);
    }

    /** Whether nothing in its type speaks against pinning its arrays. */
    boolean canBeLeaf() {
        return variadic == null && parameters.stream().noneMatch(each -> each.kind() == JavaType.Kind.FUNCTION_POINTER);
    }

    /**
     * As {@link JavaType#signature}. Release 2 writes no colon. Its loader compares these texts, and so refuses to mix its
     * bindings of a port with today's, whose structs have another superclass.
     */
    String signature() {
        return parameters.stream()
                .map(JavaType::signature)
                .collect(Collectors.joining(",", result.signature() + ":(", variadic == null ? ")" : ",...)"));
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

    List<String> names() {
        return names;
    }

    Optional<VariadicLayout> variadic() {
        return Optional.ofNullable(variadic);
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
