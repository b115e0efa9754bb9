package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Identifiers;
import dev.nativeports.bind.api.Member;
import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.union.JavaMethod;
import dev.nativeports.bind.union.JavaVariable;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import nativeports.runtime.internal.calls.Holdings;
import nativeports.runtime.internal.calls.MemberTexts;
import org.jspecify.annotations.Nullable;

/** Getters and setters for a place in memory: a member of a struct, or a variable. */
final class Accessors {
    private static final String TEXTS = ShippedRuntime.nameOf(MemberTexts.class);
    private static final List<JavaVariable> INDEX = List.of(JavaVariable.of("int", "index"));

    private final WriterContext context;
    private final @Nullable String struct;
    private final List<JavaMethod> out = new ArrayList<>();

    /** For the place that is being written, unless plain access is right. */
    private Optional<CompiledAccess> compiled = Optional.empty();

    /** For members of the class {@code struct}, or, without one, static methods for variables. */
    Accessors(WriterContext context, @Nullable String struct) {
        this.context = context;
        this.struct = struct;
    }

    /** The methods for a place. A Java expression gives a member's offset or a variable's address; an unknown size is 0. */
    List<JavaMethod> of(
            String cName, CType type, String place, long bytes, long elementBytes, Optional<CompiledAccess> access) {
        out.clear();
        compiled = access;
        TypeMapper types = context.types();
        if (type.resolved() instanceof CType.Special
                || (type.resolved() instanceof Aggregate aggregate && !aggregate.isComplete())) {
            CType viewed = type.resolved() instanceof Aggregate ? type : CType.Basic.UNSIGNED_CHAR;
            JavaType view = types.map(new CType.Pointer(viewed));
            getter(name(cName, view), view, List.of(), view(view, place, size(cName, bytes)));
        } else if (type.resolved() instanceof CType.Array array) {
            JavaType view = types.map(type);
            String name = name(cName, view);
            // A length of 0 or 1 is C's way to say that the length is not known.
            if (access.map(each -> each.allowsView(elementBytes)).orElse(true)) {
                getter(name, view, List.of(), view(view, place, size(cName, bytes > elementBytes ? bytes : 0)));
                if (struct != null
                        && array.element().resolved() == CType.Basic.CHAR
                        && bytes > 1
                        && !array.element().isConst()
                        && !type.isConst()) {
                    setter(name, List.of(), JavaVariable.of("String", "text"), TEXTS + ".put(" + name + "(), text)");
                }
            }
            if (elementBytes > 0 && isSingle(array.element())) {
                String element =
                        place + " + " + context.numbers().of("element size of " + struct + "." + cName, elementBytes)
                                + " * Marshal.index(index, "
                                + context.numbers().of("length of " + struct + "." + cName, bytes / elementBytes) + ")";
                value(
                        name,
                        array.element(),
                        INDEX,
                        width -> address("at$", element, width),
                        elementBytes,
                        type.isConst());
            }
        } else {
            String name = name(cName, types.stored(type, bytes));
            value(name, type, List.of(), width -> address("within$", place, width), bytes, false);
            if (type.resolved() instanceof CType.Pointer pointer
                    && pointer.target().resolved() instanceof CType.Pointer
                    && struct != null) {
                String first = "Marshal.present("
                        + read(types.map(type), address("within$", place, String.valueOf(bytes)))
                        + ")";
                compiled = Optional.empty();
                String element = first + " + " + bytes + " * Marshal.index(index, 0)";
                value(name, pointer.target(), INDEX, width -> element, bytes, false);
            }
        }
        if (out.isEmpty()) {
            throw new UnbindableException("it is an array in another byte order, whose elements have no size");
        }
        return List.copyOf(out);
    }

    /** The methods for a bitfield. */
    List<JavaMethod> ofBitfield(Aggregate aggregate, Member member, Optional<CompiledAccess> access) {
        out.clear();
        compiled = access;
        JavaType type = context.types().map(member.type());
        if (!type.isNumber()) {
            throw new UnbindableException("it is a bitfield of a type for which Java has no integer");
        }
        String name = name(member.name(), type);
        if (access.isPresent()) {
            value(name, member.type(), List.of(), width -> "within$(0, sizeof())", 0, false);
            return List.copyOf(out);
        }
        String purpose = "bits " + struct + "." + member.path() + " " + type.signature();
        int index = context.glue().bitfield(purpose, aggregate, member.path());
        getter(name, type, List.of(), type.abi().fromBits("Jni.getBits(this, " + index + ")"));
        if (!member.type().isConst()) {
            String bits = type.abi().toBits(type.unwrap("value"));
            setter(name, List.of(), type.taken("value"), "Jni.putBits(this, " + index + ", " + bits + ")");
        }
        return List.copyOf(out);
    }

    private boolean isSingle(CType element) {
        CType plain = element.resolved();
        return !(plain instanceof CType.Array
                || plain instanceof CType.Special
                || (plain instanceof Aggregate aggregate && aggregate.spelling().isEmpty()));
    }

    /** {@code address} gives the expression for the address of so many bytes. */
    private void value(
            String name,
            CType cType,
            List<JavaVariable> index,
            UnaryOperator<String> address,
            long bytes,
            boolean readOnly) {
        JavaType type = context.types().stored(cType, bytes);
        String scalar = address.apply(String.valueOf(bytes));
        String read = type.kind() == JavaType.Kind.STRUCT_VALUE && struct != null
                ? "inner$(new " + type.name() + "(anchor$()), " + address.apply("0") + ", -1)"
                : type.wrap(type.isValue() ? scalar : read(type, scalar));
        boolean points = type.kind() == JavaType.Kind.POINTER || type.kind() == JavaType.Kind.STRUCT_POINTER;
        boolean holds = struct != null && points;
        String hold = holds ? "hold$" : ShippedRuntime.nameOf(Holdings.class) + ".inVariable";
        getter(name, type, index, holds ? "held$(" + scalar + ", " + read + ")" : read);
        if (!readOnly
                && !cType.isConst()
                && compiled.map(CompiledAccess::isWritable).orElse(true)) {
            String write = type.isValue()
                    ? "Jni.copy(" + owner() + ", value, " + address.apply("value.sizeof()")
                            + (struct == null
                                    ? ", Marshal.value(value)"
                                    : ", holdAll$(" + address.apply("value.sizeof()") + ", value)")
                            + ", value.sizeof())"
                    : write(type, scalar, points ? hold + "(" + scalar + ", value)" : type.unwrap("value"));
            String check = HandleChecks.of(context, cType, "value", struct == null ? name : struct + "." + name)
                    .map(statement -> statement + " ")
                    .orElse("");
            setter(name, index, type.taken("value"), check + write);
            if (isText(cType)) {
                // With a String here, a bare null would fit both setters.
                String arguments = (index.isEmpty() ? "" : "index, ") + TEXTS + ".of(text"
                        + (struct == null ? ")" : ", this, " + scalar + ")");
                setter(name, index, JavaVariable.of("Object", "text"), name + "(" + arguments + ")");
                String indent = struct == null ? "    " : "        ";
                out.add(out.remove(out.size() - 1)
                        .withPreamble(indent + "/** Stores a copy of a {@code String}, which C must not free. */\n"));
            }
        }
    }

    private static boolean isText(CType type) {
        return type.resolved() instanceof CType.Pointer pointer
                && (pointer.target().resolved() == CType.Basic.CHAR
                        || (pointer.target().isByte() && pointer.target().isConst()));
    }

    private String read(JavaType type, String address) {
        return compiled.map(access -> access.read(type, owner(), address))
                .orElseGet(() -> context.natives().read(type.abi(), owner(), address));
    }

    private String write(JavaType type, String address, String value) {
        return compiled.map(access -> access.write(type, owner(), address, value))
                .orElseGet(() -> context.natives().write(type.abi(), owner(), address, value));
    }

    /** {@code check} is the method of {@code Struct} that gives a member's address. */
    private String address(String check, String place, String bytes) {
        return struct == null ? place : check + "(" + place + ", " + bytes + ")";
    }

    private String size(String member, long bytes) {
        return struct == null ? "0" : context.numbers().of("size of " + struct + "." + member, bytes);
    }

    /** The pointer to an array, which for a member is checked and keeps the struct alive. */
    private String view(JavaType type, String place, String bytes) {
        String address = address("at$", place, "0");
        if (struct == null || type.kind() == JavaType.Kind.FUNCTION_POINTER) {
            return type.wrap(address);
        }
        return type.kind() == JavaType.Kind.STRUCT_POINTER
                ? "inner$(new " + type.name() + "(anchor$()), " + address + ", " + bytes + ")"
                : "view$(" + type.name() + ".class, " + address + ", " + bytes + ")";
    }

    private void getter(String name, JavaType type, List<JavaVariable> index, String expression) {
        method(type.given(""), name, index, "return " + expression + ";");
    }

    private void setter(String name, List<JavaVariable> index, JavaVariable value, String statement) {
        List<JavaVariable> parameters =
                Stream.concat(index.stream(), Stream.of(value)).toList();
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

    static boolean takesText(JavaMethod setter) {
        return setter.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals("text"));
    }

    /** The methods, with Javadoc on the first. */
    static List<JavaMethod> documented(List<JavaMethod> methods, String javadoc) {
        List<JavaMethod> all = new ArrayList<>(methods);
        all.set(0, all.get(0).withPreamble(javadoc));
        return all;
    }
}
