package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.union.JavaClass;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the class of a function pointer type, which both calls C functions and lets C call Java. */
final class CallbackWriter {
    private final WriterContext context;
    private final Set<String> implementable = new HashSet<>();

    /** The name of the interface in each class, which must not hide a type of the port. */
    private final String lambda;

    CallbackWriter(WriterContext context) {
        this.context = context;
        String name = "Lambda";
        while (context.analysis().catalog().has(name)) {
            name += "_";
        }
        lambda = name;
    }

    JavaClass write(TypeCatalog.CallbackClass callback) {
        String name = callback.name();
        String base = context.analysis().catalog().baseOf(name).orElse(null);
        String javadoc =
                context.comments().javadoc(callback.origin(), new CType.Pointer(callback.type()).declare(name), "    ");
        List<JavaMethod> methods = new ArrayList<>();
        String shared = "";
        String constructor =
                implementable.contains(base) ? "        protected " + name + "() {}\n" + factory(name) : "";
        try {
            if (base == null) {
                CallWriter call = new CallWriter(context, callback.type());
                CallMethods.Extras extras = CallMethods.Extras.of(context.analysis(), callback, call);
                JavaMethod direct =
                        new CallMethods(context, name, call, call.through("target$()"), extras).overridable();
                if (call.parameters().stream().anyMatch(type -> type.loose() != null)) {
                    CallMethods writer = new CallMethods(context, name, call, call.through("address$()"), extras);
                    methods.add(writer.loose("public final", "call", call.result())
                            .withPreamble("        /** " + writer.looseTypes() + " */\n"));
                }
                if (callback.type().variadic()) {
                    methods.add(direct);
                    throw new UnbindableException("it is a variadic callback: Java can call one, but cannot be one");
                }
                methods.addAll(List.of(withLambda(direct), entry(call), invoke(call)));
                constructor = "        /** For a subclass that overrides {@code call}. */\n        protected " + name
                        + "() { super(null); start$(entry$()); }\n" + factory(name);
                shared = "        /** What {@code of} takes. */\n        public interface " + lambda + " { "
                        + direct.head() + "; }\n";
                implementable.add(name);
            }
        } catch (UnbindableException e) {
            context.analysis().api().skip(name, e.reason());
        }
        return new JavaClass(javadoc, JavaClass.Kind.CALLBACK, name, base, constructor, shared, methods);
    }

    private String factory(String name) {
        return "        /** A callback that runs a lambda. It is valid until it is closed. */\n        public static "
                + name + " of(" + lambda + " lambda) { return with$(new " + name + "(), lambda); }\n";
    }

    private JavaMethod withLambda(JavaMethod call) {
        String forward = "((" + lambda + ") lambda$).call"
                + call.parameters().stream().map(JavaVariable::name).collect(Collectors.joining(", ", "(", ");"));
        boolean gives = !call.result().type().equals("void");
        return call.after(
                List.of("if (lambda$ != null) { " + (gives ? "return " + forward : forward + " return;") + " }"));
    }

    /** The method that gives a new callback an address for C to call. */
    private JavaMethod entry(CallWriter call) {
        EntryPoints.Range range = context.glue().entryPoints().range(call.result(), call.parameters());
        PlatformNumbers numbers = context.numbers();
        String subject = " for the callback " + call.signature();
        String first = numbers.ofInt("first slot" + subject, range.first());
        String count = numbers.ofInt("slots" + subject, range.count());
        List<Natives.Argument> arguments = List.of(
                new Natives.Argument(AbiValue.INT32, "open$(Jni.Back.CALLBACKS, " + first + ", " + count + ")"),
                new Natives.Argument(AbiValue.INT32, numbers.ofInt("handler" + subject, range.signature())));
        String entry = context.glue().function("nativeports_entry", "");
        String address = context.natives().use(context.types().address(), entry, arguments);
        return new JavaMethod(
                "",
                "protected final",
                JavaVariable.of("long", ""),
                "entry$",
                List.of(),
                List.of("return " + address + ";"));
    }

    private JavaMethod invoke(CallWriter call) {
        List<String> arguments = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        StringBuilder expiry = new StringBuilder();
        for (JavaType parameter : call.parameters()) {
            String argument = fromWord(parameter, word(arguments.size()));
            if (parameter.isValue()) {
                String name = "value$" + arguments.size();
                lines.add(parameter.name() + " " + name + " = " + argument + ";");
                expiry.append("Marshal.expire(" + name + "); ");
                argument = name;
            }
            arguments.add(argument);
        }
        String value = "call(" + String.join(", ", arguments) + ")";
        JavaType result = call.result();
        int next = arguments.size();
        String body;
        if (result.isValue()) {
            body = "Pointer value = " + value + "; Jni.copy(null, value, " + word(next) + ", Marshal.value(value), "
                    + word(next + 1) + "); return 0;";
        } else {
            body = result.isVoid() ? value + "; return 0;" : "return " + toWord(result, value) + ";";
        }
        lines.add(expiry.isEmpty() ? body : "try { " + body + " } finally { " + expiry + "}");
        List<JavaVariable> words = List.of(JavaVariable.of("long", "words"));
        return new JavaMethod("", "@Override protected final", JavaVariable.of("long", ""), "run$", words, lines);
    }

    private String word(int index) {
        return context.natives().read(AbiValue.INT64, "null", "words + " + Long.BYTES * index);
    }

    private static String fromWord(JavaType type, String word) {
        return type.isNumber() ? "(" + type.name() + ") (" + type.abi().inWord().fromBits(word) + ")" : type.wrap(word);
    }

    private static String toWord(JavaType type, String value) {
        return type.abi().inWord().toBits(type.unwrapResult(value));
    }
}
