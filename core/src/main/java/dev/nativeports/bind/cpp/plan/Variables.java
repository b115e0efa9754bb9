package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.map.Names;
import dev.nativeports.bind.cpp.map.Primitive;
import dev.nativeports.bind.cpp.map.Unbindable;
import dev.nativeports.bind.cpp.model.CppRecord;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.bind.cpp.model.CppType.Kind;
import dev.nativeports.bind.cpp.model.CppVariable;
import dev.nativeports.bind.cpp.model.Trait;
import dev.nativeports.bind.cpp.plan.Operation.Flag;
import dev.nativeports.bind.cpp.plan.Operation.Role;
import dev.nativeports.bind.emit.JavaText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds members and variables: as a field if the value is known, and otherwise with a getter and a setter. */
final class Variables {
    /** A class file has room for 65,535 bytes of one. */
    private static final int LONGEST_TEXT = 20_000;

    private final Context context;

    Variables(Context context) {
        this.context = context;
    }

    /** Adds a constant to {@code type}, or gives the accessors. */
    List<Operation> of(CppVariable variable, @Nullable CppRecord owner, JavaType type) {
        String name = variable.place().name();
        String qualified = owner == null ? variable.place().qualified() : owner.spelling() + "::" + name;
        if (name.isEmpty() || context.isSkipped(qualified)) {
            return List.of();
        }
        String javadoc = context.docs().of(variable.place(), variable.type().shown() + " " + qualified);
        Optional<Member> constant = constant(variable, javadoc);
        if (constant.isPresent()) {
            type.members()
                    .add(constant.get()
                            .needing(Agreements.of(
                                    qualified, name, Objects.requireNonNull(variable.value()), context.plan())));
            return List.of();
        }
        String prefix = owner != null && owner.type().needsInstantiation() ? "template " : "";
        // A constant may be a macro.
        String place = variable.isStatic()
                ? (owner == null && variable.value() == null ? "::" : "") + qualified
                : "self." + name;
        Role role = variable.isStatic() ? Role.STATIC : Role.METHOD;
        CppType value = variable.type();
        boolean isObject = context.catalog().findClass(value).isPresent();
        // A bitfield has no address, nor need a constant have one.
        boolean isScalar = value.is(Kind.NUMBER) || value.is(Kind.ENUM) || value.is(Kind.POINTER);
        List<Operation> both = new ArrayList<>();
        both.add(new Operation(
                context.plan().outcome(qualified, prefix + qualified, false),
                javadoc,
                Names.method(name),
                role,
                EnumSet.of(Flag.CONST, Flag.SECONDARY, Flag.GIVES_PART),
                List.of(),
                0,
                isScalar
                        ? value
                        : isObject ? value.reference() : value.withConst(true).reference(),
                arguments -> place));
        if (isSettable(value, isObject)) {
            Function<List<String>, String> assignment = arguments -> value.is(Kind.ARRAY)
                    ? "std::memcpy(%1$s, %2$s, sizeof %1$s)".formatted(place, arguments.get(0))
                    : place + " = " + arguments.get(0);
            boolean isCopied = isObject && context.codecs().facts().has(value, Trait.COPYABLE);
            both.add(new Operation(
                    new Outcome(qualified, false),
                    javadoc,
                    Names.method(name),
                    role,
                    EnumSet.of(Flag.SECONDARY, Flag.ASSIGNS),
                    List.of(new Operation.Parameter(
                            "value", isCopied ? value.withConst(true).reference() : value)),
                    1,
                    CppType.VOID,
                    assignment));
        }
        return both;
    }

    private static boolean isSettable(CppType value, boolean isObject) {
        return !value.isConst()
                && !value.isReference()
                && (!value.is(Kind.ARRAY) || (value.size() > 0 && value.part().is(Kind.NUMBER) && !isObject));
    }

    private Optional<Member> constant(CppVariable variable, String javadoc) {
        Object value = variable.value();
        CppType type = variable.type();
        String name = context.catalog().names().variable(variable.place().name());
        if (value instanceof String text) {
            boolean isPlain =
                    !type.parts().isEmpty() && type.part().spelling().equals("char") && text.indexOf('\uFFFD') < 0;
            boolean isWhole = !type.is(Kind.ARRAY) || type.size() == text.getBytes(StandardCharsets.UTF_8).length + 1;
            return isPlain && isWhole && text.length() < LONGEST_TEXT
                    ? Optional.of(field(name, javadoc, "java.lang.String", JavaText.literal(text)))
                    : Optional.empty();
        } else if (!(value instanceof Number number) || !(type.is(Kind.NUMBER) || type.is(Kind.ENUM))) {
            return Optional.empty();
        } else if (context.catalog()
                .find(type)
                .filter(bound -> bound.kind() == BoundType.Kind.ENUM)
                .isPresent()) {
            return type.declaration().enumerators().stream()
                    .filter(each -> each.value() == number.longValue())
                    .findFirst()
                    .map(each -> Enums.constant(context, type, name, each, javadoc));
        } else {
            try {
                Primitive primitive = Primitive.of(type);
                return Optional.of(field(name, javadoc, primitive.java(), literal(primitive, number)));
            } catch (Unbindable e) {
                return Optional.empty();
            }
        }
    }

    static Member field(String name, String javadoc, String type, String value) {
        return new Member(
                Member.Section.BODY,
                name,
                javadoc,
                "public static final " + type + " " + name + " = " + Member.VALUE + ";",
                value,
                Set.of());
    }

    static String literal(Primitive primitive, Number number) {
        return switch (primitive) {
            case BOOLEAN -> String.valueOf(number.longValue() != 0);
            case BYTE -> "(byte) " + number.byteValue();
            case SHORT -> "(short) " + number.shortValue();
            case INT -> JavaText.literal(number.intValue());
            case LONG -> JavaText.literal(number.longValue());
            case FLOAT -> JavaText.literal(number.floatValue());
            case DOUBLE -> JavaText.literal(number.doubleValue());
        };
    }
}
