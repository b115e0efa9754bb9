package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.ConstantValues;
import dev.nativeports.bind.api.FunctionConventions;
import dev.nativeports.bind.api.HandleCatalog;
import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.Measurements;
import dev.nativeports.bind.api.TypeCatalog;
import dev.nativeports.bind.union.JavaClass;
import dev.nativeports.bind.union.JavaField;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.bind.union.Javadoc;
import dev.nativeports.bind.union.PlatformApi;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nativeports.runtime.internal.Layout;

/** Writes the members of a port's class for one platform, and with them the native methods and the C that they need. */
final class PlatformWriter {
    private final WriterContext context;
    private final Api api;
    private final StructWriter structs;
    private final List<JavaField> fields = new ArrayList<>();
    private final List<JavaMethod> methods = new ArrayList<>();

    private final List<JavaMethod> superseded = new ArrayList<>();

    /** By a function with no public overload for {@code Object}, what writes one that only the package sees. */
    private final Map<String, Runnable> looseOnDemand = new HashMap<>();

    private final Map<String, CallMethods> writers = new HashMap<>();

    PlatformWriter(WriterContext context) {
        this.context = context;
        this.api = context.analysis().api();
        this.structs = new StructWriter(context);
    }

    PlatformApi write() {
        api.constants().values().forEach(this::constant);
        List.copyOf(api.values().values()).forEach(value -> attempt(value.name(), () -> value(value)));
        List.copyOf(api.callables().values()).forEach(callable -> attempt(callable.name(), () -> callable(callable)));
        TypeCatalog catalog = context.analysis().catalog();
        List<JavaClass> classes = new ArrayList<>();
        catalog.structs().forEach(struct -> classes.add(structs.struct(struct)));
        catalog.aliases().forEach(alias -> classes.add(structs.alias(alias)));
        CallbackWriter callbacks = new CallbackWriter(context);
        catalog.callbacks().forEach(callback -> classes.add(callbacks.write(callback)));
        // Of two names that differ only in case, the later goes into a superclass.
        catalog.handles().own().forEach(handle -> classes.add(structs.handle(handle)));
        return new PlatformApi(context.triplet().jarPlatform(), fields, methods, superseded, classes);
    }

    Map<String, String> destructors() {
        return structs.destructors();
    }

    /** Adds to what {@link #write} gave, so that a function takes any mix of arrays and pointers from within the package. */
    void allowAnyMix(String function) {
        Optional.ofNullable(looseOnDemand.remove(function)).ifPresent(Runnable::run);
    }

    /** What has written a function of this port. */
    Optional<CallMethods> writerOf(String function) {
        return Optional.ofNullable(writers.get(function));
    }

    private void attempt(String name, Runnable writing) {
        try {
            writing.run();
        } catch (UnbindableException e) {
            api.skip(name, e.reason());
        }
    }

    private void constant(Api.Constant constant) {
        String name = Identifiers.variable(constant.name());
        String javadoc = context.comments().javadoc(constant.origin(), "", "    ");
        Measurements measurements = context.analysis().measurements();
        if (constant.isText()) {
            ConstantValues.Text text = measurements.text(constant.name()).orElseThrow();
            context.numbers().constant(constant.name(), text.characters());
            String literal = JavaText.literal(text.characters());
            fields.add(
                    text.decoded()
                            ? new JavaField(javadoc, JavaVariable.of("String", name), literal, null)
                            : new JavaField(
                                    javadoc, JavaVariable.of("byte[]", name), "Jni.bytes(" + literal + ")", null));
            return;
        }
        Number number = measurements.value(constant.name());
        context.numbers().constant(constant.name(), number);
        Long wide = number instanceof Integer ? measurements.wideValue(constant.name()) : null;
        fields.add(
                new JavaField(javadoc, JavaVariable.of(JavaText.type(number), name), JavaText.literal(number), wide));
    }

    private void value(Api.Value value) {
        String subject = Layout.VALUE + value.name() + " " + context.types().signature(value.type(), 0);
        String variable = value.variable();
        Optional<String> symbol =
                Optional.ofNullable(variable).flatMap(context.analysis().scope()::sharedSymbol);
        int index = symbol.isPresent()
                ? context.numbers().index(subject, Layout.BY_SYMBOL, List.of(symbol.get()))
                : context.numbers().index(subject, context.glue().evaluated(value.address()), List.of());
        String address = "Jni.value(" + index + ")";
        String javadoc = context.comments().javadoc(value.origin(), value.type().declare(value.name()), "    ");
        if (!value.fixed()) {
            Optional<CompiledAccess> access = Optional.ofNullable(variable)
                    .map(context.analysis().scope().unit().declarations()::get)
                    .flatMap(found -> CompiledAccess.ofVariable(
                            context,
                            found.name(),
                            found.type(),
                            found.attributes().unusual()));
            methods.addAll(Accessors.documented(
                    new Accessors(context, null).of(value.name(), value.type(), address, 0, 0, access), javadoc));
            return;
        }
        // A field that the running platform lacks must not fail the whole class.
        JavaType type = context.types().map(value.type());
        String present =
                variable == null ? type.wrap(address) : context.natives().read(type.abi(), "null", address);
        Long wide = value.type().resolved() == CType.Basic.UNSIGNED_INT
                ? context.analysis().measurements().foldedValue(value.name()).orElse(null)
                : null;
        String absent = !type.isNumber() ? "null" : type.abi() == AbiValue.BOOL ? "false" : "0";
        fields.add(new JavaField(
                javadoc,
                type.given(Identifiers.variable(value.name())),
                "Jni.has(" + index + ") ? " + present + " : " + absent,
                wide));
    }

    private void callable(Api.Callable callable) {
        FunctionConventions conventions = context.analysis().conventions();
        CallWriter call = new CallWriter(context, callable.type());
        CallMethods.Extras extras = CallMethods.Extras.of(context.analysis(), callable, call);
        CallMethods writer = new CallMethods(context, callable.name(), call, call.target(callable), extras);
        String name = Identifiers.method(callable.name());
        String javadoc =
                context.comments().javadoc(callable.origin(), callable.type().declare(callable.name()), "    ");
        String marks = callable.attributes().has("deprecated") ? "    @Deprecated\n" : "";
        Optional<JavaType> stated = conventions.result(callable.name()).map(context.types()::map);
        JavaType result = stated.orElse(call.result());
        writer.typed(name, result).forEach(method -> methods.add(method.withPreamble(javadoc + marks)));
        writers.put(callable.name(), writer);
        if (writer.needsLoose()) {
            methods.add(writer.loose("public static", name, result)
                    .withPreamble(Javadoc.extended(javadoc, writer.looseTypes()) + marks));
        } else {
            looseOnDemand.put(callable.name(), () -> methods.add(writer.loose("static", name, result)));
        }
        if (stated.isPresent()) {
            // The stated type need not be a subclass of a handle's, as that of a method which hides another must.
            HandleCatalog handles = context.analysis().catalog().handles();
            boolean extended = context.analysis().result(callable).pointee() instanceof Aggregate struct
                    && handles.parent(struct).equals(handles.of(callable.type().result()));
            superseded.addAll(writer.typed(
                    name, extended ? call.result() : context.types().map(new CType.Pointer(CType.Basic.VOID))));
        }
    }
}
