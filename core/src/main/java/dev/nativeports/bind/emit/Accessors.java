package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.c.Aggregate;
import dev.nativeports.bind.c.CType;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Getters and setters for a place in memory: a member of a struct, or a variable. */
final class Accessors {
    private static final List<JavaVariable> INDEX = List.of(JavaVariable.of("int", "index"));

    private final WriterContext context;
    private final @Nullable String struct;
    private final List<JavaMethod> out = new ArrayList<>();

    /** For members of the class {@code struct}, or, without one, static methods for variables. */
    Accessors(WriterContext context, @Nullable String struct) {
        this.context = context;
        this.struct = struct;
    }

    /** The methods for a place whose address is a Java expression. A size that is not known is 0. */
    List<JavaMethod> of(String cName, CType type, String address, long bytes, long elementBytes) {
        out.clear();
        TypeMapper types = context.types();
        if (type.resolved() instanceof CType.Special
                || (type.resolved() instanceof Aggregate aggregate && !aggregate.isComplete())) {
            CType viewed = type.resolved() instanceof Aggregate ? type : CType.Basic.UNSIGNED_CHAR;
            JavaType view = types.map(new CType.Pointer(viewed));
            getter(name(cName, view), view, List.of(), view.wrap(address));
        } else if (type.resolved() instanceof CType.Array array) {
            JavaType view = types.map(type);
            String name = name(cName, view);
            getter(name, view, List.of(), part(view, address));
            if (elementBytes > 0 && isSingle(array.element())) {
                String element =
                        address + " + " + context.numbers().of("element size of " + struct + "." + cName, elementBytes)
                                + " * Marshal.index(index, "
                                + context.numbers().of("length of " + struct + "." + cName, bytes / elementBytes) + ")";
                value(name, array.element(), INDEX, element, elementBytes, type.isConst());
            }
        } else {
            String name = name(cName, types.stored(type, bytes));
            value(name, type, List.of(), address, bytes, false);
            if (type.resolved() instanceof CType.Pointer pointer
                    && pointer.target().resolved() instanceof CType.Pointer
                    && struct != null) {
                String first = "Marshal.present(" + context.natives().read(types.address(), owner(), address) + ")";
                String element = first + " + " + bytes + " * Marshal.index(index, 0)";
                value(name, pointer.target(), INDEX, element, bytes, false);
            }
        }
        return List.copyOf(out);
    }

    /** The methods for a bitfield, which C reads and writes. */
    List<JavaMethod> ofBitfield(Aggregate aggregate, Member member) {
        out.clear();
        Glue glue = context.glue();
        JavaType type = context.types().map(member.type());
        String name = name(member.name(), type);
        String field = "((" + aggregate.declare("") + "*)nativeports_s)->" + member.path();
        Stream.of(member.path().split("[.]", -1)).forEach(glue::plain);
        Natives.Argument self = Natives.Argument.of(context.types().address(), "member$(0)");
        String purpose = struct + "." + member.path() + " " + type.signature();
        String get = glue.wrapper(
                "get " + purpose,
                type.glueType(),
                List.of("void* nativeports_s"),
                "return " + field + ";",
                false,
                List.of());
        String read = context.natives().call(type.abi(), get, List.of(self));
        method(
                type.given(""),
                name,
                List.of(),
                type.name() + " value = " + read + "; Marshal.keep(this); return value;");
        if (!member.type().isConst()) {
            List<String> parameters = List.of("void* nativeports_s", type.glueType() + " nativeports_v");
            String set =
                    glue.wrapper("set " + purpose, "void", parameters, field + " = nativeports_v;", false, List.of());
            List<Natives.Argument> arguments = List.of(self, Natives.Argument.of(type.abi(), "value"));
            setter(name, type, List.of(), context.natives().call(AbiValue.VOID, set, arguments));
        }
        return List.copyOf(out);
    }

    private boolean isSingle(CType element) {
        CType plain = element.resolved();
        return !(plain instanceof CType.Array
                || plain instanceof CType.Special
                || (plain instanceof Aggregate aggregate && aggregate.spelling().isEmpty()));
    }

    private void value(
            String name, CType cType, List<JavaVariable> index, String address, long bytes, boolean readOnly) {
        JavaType type = context.types().stored(cType, bytes);
        Natives natives = context.natives();
        String read = type.isValue() ? part(type, address) : type.wrap(natives.read(type.abi(), owner(), address));
        getter(name, type, index, read);
        if (!readOnly && !cType.isConst()) {
            String write = type.isValue()
                    ? "Jni.copy(" + owner() + ", value, " + address + ", Marshal.value(value), value.sizeof())"
                    : natives.write(type.abi(), owner(), address, type.unwrap("value"));
            setter(name, type, index, write);
        }
    }

    private String part(JavaType type, String address) {
        boolean inner = type.kind() == JavaType.Kind.STRUCT_VALUE || type.kind() == JavaType.Kind.STRUCT_POINTER;
        return inner && struct != null ? "part$(" + type.fresh() + ", " + address + ")" : type.wrap(address);
    }

    private void getter(String name, JavaType type, List<JavaVariable> index, String expression) {
        method(type.given(""), name, index, "return " + expression + ";");
    }

    private void setter(String name, JavaType type, List<JavaVariable> index, String statement) {
        List<JavaVariable> parameters =
                Stream.concat(index.stream(), Stream.of(type.taken("value"))).toList();
        String body = statement + (struct == null ? ";" : "; return this;");
        method(JavaVariable.of(struct == null ? "void" : struct, ""), name, parameters, body);
    }

    private void method(JavaVariable result, String name, List<JavaVariable> parameters, String body) {
        out.add(new JavaMethod(
                "", struct == null ? "public static" : "public", result, name, parameters, List.of(body)));
    }

    private String name(String cName, JavaType type) {
        return struct == null ? Identifiers.method(cName) : Identifiers.accessor(cName, type.accepted());
    }

    private String owner() {
        return struct == null ? "null" : "this";
    }

    /** The methods, with Javadoc on the first. */
    static List<JavaMethod> documented(List<JavaMethod> methods, String javadoc) {
        List<JavaMethod> all = new ArrayList<>(methods);
        all.set(0, all.get(0).withPreamble(javadoc));
        return all;
    }
}
