package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.PortScope;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.ParameterRoles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import nativeports.runtime.internal.Layout;
import org.jspecify.annotations.Nullable;

/** One C function or function pointer: its types, and the C through which Java reaches it. */
final class CallWriter {
    /** A Java method has 255 words of parameters, and a native method needs some for itself. */
    private static final int MOST_PARAMETERS = 120;

    private final WriterContext context;
    private final CType.Function type;
    private final JavaType result;
    private final List<JavaType> parameters;
    private final List<String> names;
    private final @Nullable VariadicLayout variadic;

    /**
     * The address to call.
     *
     * @param pointer the address that is passed to it, if it is a wrapper for a pointer
     * @param sized as {@link Api.Callable#sized}; the sizes follow the arguments
     */
    record Target(String function, @Nullable String pointer, Set<Integer> sized) {}

    /** How a wrapper calls. It is compiled with the {@code attribute}, and needs the library's {@code symbols}. */
    private record Callee(String name, Api.Route route, String attribute, List<String> symbols, Set<Integer> sized) {}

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
        names = names(type);
        variadic = type.variadic() ? VariadicLayout.of(context, type.result(), result, parameters) : null;
    }

    /** The Java names of a function's parameters. */
    static List<String> names(CType.Function type) {
        List<String> names = new ArrayList<>();
        for (CType.Parameter parameter : type.parameters()) {
            boolean nameless = parameter.name().isEmpty() || Identifiers.isTooLong(parameter.name());
            String name = nameless ? "arg" + names.size() : Identifiers.variable(parameter.name());
            names.add(names.contains(name) ? name + "$" + names.size() : name);
        }
        return names;
    }

    JavaType result() {
        return result;
    }

    List<JavaType> parameters() {
        return parameters;
    }

    CType declared(int index) {
        return type.parameters().get(index).type();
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
        PortScope scope = context.analysis().scope();
        if (callable.route() == Api.Route.TABLE) {
            String table = callable.home();
            int expression = glue.evaluated(table + " ? " + table + "->" + name + " : 0");
            int index = context.numbers()
                    .index(
                            Layout.VALUE + name + " " + signature(),
                            expression,
                            context.imports().of(callable.uses()));
            return through("Jni.member(" + index + ", " + JavaText.literal(name) + ")");
        }
        String attribute = vectors().attribute(callable);
        if (callable.route() == Api.Route.LATE || callable.route() == Api.Route.DIRECT) {
            Set<String> marks = context.analysis().unusual().ofCall(callable);
            if (variadic != null && marks.stream().anyMatch(mark -> !mark.startsWith("#"))) {
                throw new UnbindableException("it is variadic and has the attribute " + String.join(" and ", marks));
            }
            String address = callable.route() == Api.Route.LATE
                    ? glue.late(callable.home(), name, signature(), scope.symbol(name))
                    : scope.sharedSymbol(name)
                            .map(symbol -> glue.shared(name, signature(), symbol))
                            .orElseGet(() -> glue.function(name, signature()));
            if (marks.isEmpty()) {
                return plain(address, attribute);
            }
            // Whatever an attribute does to a call through a pointer is part of the function's type.
            glue.plain(name);
            return wrapped("__typeof__(" + name + ")*", address, attribute);
        }
        if (callable.route() == Api.Route.INLINE) {
            glue.plain(name);
            if (!callable.attributes().has("static")) {
                glue.instantiate(name);
            }
        }
        Callee callee =
                new Callee(name, callable.route(), attribute, context.imports().of(callable.uses()), callable.sized());
        return new Target(wrapper(callee, name), null, callable.sized());
    }

    /** The target for a function pointer whose address Java has. */
    Target through(String address) {
        Set<String> marks = context.analysis().unusual().ofCall(type);
        if (!marks.isEmpty()) {
            throw new UnbindableException("it is a function pointer with the attribute " + String.join(" and ", marks)
                    + ": Java can pass one on, but can neither call one nor be one");
        }
        vectors().requireNone(type);
        return plain(address, "");
    }

    private VectorPassing vectors() {
        return new VectorPassing(context.analysis(), context.triplet());
    }

    private Target plain(String address, String attribute) {
        if (!needsWrapper()) {
            return new Target(address, null, Set.of());
        }
        String list = parameters.stream()
                .map(JavaType::cType)
                .collect(Collectors.joining(", ", "", variadic == null ? "" : ", ..."));
        return wrapped(result.cType() + " (*)(" + list + ")", address, attribute);
    }

    private Target wrapped(String pointerType, String address, String attribute) {
        Callee callee =
                new Callee("((" + pointerType + ")nativeports_f)", Api.Route.DIRECT, attribute, List.of(), Set.of());
        // Functions that pass their arguments alike share a wrapper.
        String purpose = (pointerType.endsWith("*") ? "* " + pointerType : "*")
                + (attribute.isEmpty() ? "" : " " + attribute.strip());
        return new Target(wrapper(callee, purpose), address, Set.of());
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

    private String wrapper(Callee callee, String subject) {
        Api.Route route = callee.route();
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
            if (callee.sized().contains(i)) {
                passed.add("((char (*)[nativeports_n" + i + "])" + name + ")");
            } else if (parameter.kind() == JavaType.Kind.BYTES_VALUE) {
                passed.add("NATIVEPORTS_UNALIGNED(" + parameter.cName() + ", " + name + ")");
            } else if (parameter.isValue()) {
                passed.add("(*(" + parameter.cName() + "*)" + name + ")");
            } else if (route == Api.Route.MACRO && !parameter.isNumber()) {
                passed.add("((" + type.parameters().get(i).type().decayed().declare("") + ")" + name + ")");
            } else {
                passed.add(name);
            }
        }
        callee.sized().forEach(index -> declared.add("long long nativeports_n" + index));
        if (variadic != null) {
            declared.add("const long long* nativeports_w");
            passed.addAll(variadic.arguments("nativeports_w"));
        }
        String call = callee.name() + (route == Api.Route.INITIALIZER ? "" : "(" + String.join(", ", passed) + ")");
        String cast = result.isNumber() || result.isValue() ? "" : "(void*)";
        String give = result.isValue()
                ? "nativeports_copy(nativeports_r, &nativeports_v, sizeof nativeports_v);"
                : "return nativeports_v;";
        String body = result.isVoid() ? call + ";" : result.cType() + " nativeports_v = " + cast + call + "; " + give;
        boolean macro = route == Api.Route.MACRO || route == Api.Route.INITIALIZER;
        String purpose = subject + (macro ? " macro" : "") + (callee.sized().isEmpty() ? "" : callee.sized()) + " "
                + signature();
        String given = callee.attribute() + (result.isValue() ? "void" : result.glueType());
        return context.glue().wrapper(purpose, given, declared, body, macro, callee.symbols());
    }
}
