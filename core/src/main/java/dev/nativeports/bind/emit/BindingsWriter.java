package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.format.template.Template;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.JavaNames;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writes a port's Java class, and with it the native methods and the C that the class turns out to need. */
public final class BindingsWriter {
    private final String port;
    private final WriterContext context;
    private final Api api;
    private final StringBuilder out = new StringBuilder();

    /** With {@code assembler}, the compiler takes GNU assembly for x64 or arm64. */
    public BindingsWriter(String port, InterfaceAnalysis analysis, Triplet triplet, boolean assembler) {
        this.port = port;
        this.api = analysis.api();
        PlatformNumbers numbers = new PlatformNumbers();
        this.context = new WriterContext(
                analysis,
                triplet,
                new TypeMapper(analysis, triplet),
                numbers,
                new Natives(),
                new Glue(new EntryPoints(assembler), numbers),
                new Comments());
    }

    public Generated write() {
        InterfaceAnalysis analysis = context.analysis();
        api.constants().values().forEach(this::constant);
        List.copyOf(api.values().values()).forEach(value -> attempt(value.name(), () -> value(value)));
        List.copyOf(api.callables().values()).forEach(callable -> attempt(callable.name(), () -> callable(callable)));
        StructWriter structs = new StructWriter(context);
        analysis.catalog().structs().forEach(struct -> out.append(structs.struct(struct)));
        analysis.catalog().aliases().forEach(alias -> out.append(structs.alias(alias)));
        CallbackWriter callbacks = new CallbackWriter(context);
        analysis.catalog().callbacks().forEach(callback -> out.append(callbacks.write(callback)));
        String source = Template.resource(BindingsWriter.class, "Api.java.txt")
                .render(Map.of(
                        "package", JavaNames.packageName(port),
                        "class", JavaNames.simpleClassName(port),
                        "port", port,
                        "members", out.toString()));
        Natives natives = context.natives();
        int slots = context.glue().entryPoints().count();
        String jni =
                natives.javaSource(port, context.triplet(), context.numbers().ofInt("callback slots", slots));
        long functions = api.callables().keySet().stream()
                .filter(analysis.scope().unit().declarations()::containsKey)
                .count();
        String glue = context.glue().source(analysis);
        return new Generated(
                source, jni, natives.cxxHeader(), glue, context.numbers().text(), (int) functions);
    }

    private void attempt(String name, Supplier<String> text) {
        try {
            out.append(text.get());
        } catch (Unbindable e) {
            api.skip(name, e.reason());
        }
    }

    private void constant(Api.Constant constant) {
        String text = constant.text();
        out.append(context.comments().javadoc(constant.origin(), "", "    "));
        if (text != null) {
            out.append(field("String", constant.name(), JavaText.literal(text)));
        } else {
            Number number = context.analysis().measurements().value(constant.name());
            context.numbers().constant(constant.name(), number);
            out.append(field(JavaText.type(number), constant.name(), JavaText.literal(number)));
        }
    }

    private String value(Api.Value value) {
        Natives natives = context.natives();
        String subject = "value " + value.name() + " " + context.types().signature(value.type(), 0);
        int number = context.glue().address((value.variable() ? "&" : "") + value.name());
        int index = context.numbers().index(subject, number);
        String address = natives.call(
                context.types().address(),
                context.glue().function("nativeports_address", ""),
                List.of(Natives.Argument.of(AbiValue.INT32, "(int) Jni.number(" + index + ")")));
        String javadoc = context.comments().javadoc(value.origin(), value.type().declare(value.name()), "    ");
        if (!value.fixed()) {
            return javadoc + new Accessors(context, null).of(value.name(), value.type(), address, 0, 0);
        }
        // A field that the running platform lacks must not fail the whole class.
        JavaType type = context.types().map(value.type());
        String present = value.variable() ? natives.read(type.abi(), "null", address) : type.wrap(address);
        String absent = !type.isNumber() ? "null" : type.abi() == AbiValue.BOOL ? "false" : "0";
        return javadoc + field(type.name(), value.name(), "Jni.has(" + index + ") ? " + present + " : " + absent);
    }

    private String callable(Api.Callable callable) {
        CallWriter call = new CallWriter(context, callable.type());
        CallWriter.Target target = call.target(callable);
        String javadoc =
                context.comments().javadoc(callable.origin(), callable.type().declare(callable.name()), "    ");
        String deprecated = callable.attributes().contains("deprecated") ? "    @Deprecated\n" : "";
        boolean printf =
                callable.attributes().contains("printf") || callable.name().endsWith("printf");
        return call.overloads().stream()
                .map(shortcuts -> "\n" + javadoc + deprecated
                        + call.method(Identifiers.method(callable.name()), target, shortcuts, printf))
                .collect(Collectors.joining());
    }

    private static String field(String type, String name, String value) {
        return "    public static final " + type + " " + Identifiers.variable(name) + " = " + value + ";\n";
    }
}
