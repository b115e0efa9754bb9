package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A C type as it was written: typedef names are kept, since they say what a value is for. */
public sealed interface CType
        permits CType.Basic,
                CType.Special,
                CType.Const,
                CType.Named,
                CType.Pointer,
                CType.Array,
                CType.Function,
                Aggregate,
                Enumeration {

    /** The types that C itself names. */
    enum Basic implements CType {
        VOID("void"),
        BOOL("_Bool"),
        CHAR("char"),
        SIGNED_CHAR("signed char"),
        UNSIGNED_CHAR("unsigned char"),
        SHORT("short"),
        UNSIGNED_SHORT("unsigned short"),
        INT("int"),
        UNSIGNED_INT("unsigned int"),
        LONG("long"),
        UNSIGNED_LONG("unsigned long"),
        LONG_LONG("long long"),
        UNSIGNED_LONG_LONG("unsigned long long"),
        FLOAT("float"),
        DOUBLE("double"),
        LONG_DOUBLE("long double");

        private final String spelling;

        Basic(String spelling) {
            this.spelling = spelling;
        }
    }

    /** A value with no Java counterpart, such as a complex number, a vector or a 128-bit integer. */
    record Special(String spelling, boolean vector) implements CType {
        public Special(String spelling) {
            this(spelling, false);
        }
    }

    record Const(CType type) implements CType {}

    /** A typedef, with its {@linkplain Attributes#unusual unusual attributes}. */
    record Named(String name, CType type, Origin origin, Set<String> marks) implements CType {
        Named(String name, CType type, Origin origin) {
            this(name, type, origin, Set.of());
        }
    }

    record Pointer(CType target) implements CType {}

    /** An array, whose length is empty when it is not stated. */
    record Array(CType element, String length) implements CType {}

    /** {@code marks} are its unusual attributes, such as a calling convention, and those of its parameters. */
    record Function(CType result, List<Parameter> parameters, boolean variadic, Set<String> marks) implements CType {
        public Function(CType result, List<Parameter> parameters, boolean variadic) {
            this(result, parameters, variadic, Set.of());
        }
    }

    /** A parameter, whose name is empty when it has none. */
    record Parameter(String name, CType type, Nullness nullness) {
        public Parameter(String name, CType type) {
            this(name, type, Nullness.UNKNOWN);
        }
    }

    /** The type behind every typedef and qualifier. */
    default CType resolved() {
        CType type = this;
        while (type instanceof Named || type instanceof Const) {
            type = type instanceof Named named ? named.type() : ((Const) type).type();
        }
        return type;
    }

    /** The typedefs on the way to {@link #resolved}, outermost first. */
    default List<Named> typedefs() {
        List<Named> found = new ArrayList<>();
        CType type = this;
        while (type instanceof Named || type instanceof Const) {
            if (type instanceof Named named) {
                found.add(named);
                type = named.type();
            } else {
                type = ((Const) type).type();
            }
        }
        return found;
    }

    /** The unusual attributes of its typedefs. */
    default Set<String> typedefMarks() {
        return typedefs().stream()
                .flatMap(named -> named.marks().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The {@linkplain #resolved resolved} type that a parameter of this type points to, or null if it is no pointer. */
    default @Nullable CType pointee() {
        return decayed().resolved() instanceof Pointer pointer
                ? pointer.target().resolved()
                : null;
    }

    /** The same as it was written, with its typedefs and {@code const}. */
    default Optional<CType> declaredPointee() {
        return decayed().resolved() instanceof Pointer pointer ? Optional.of(pointer.target()) : Optional.empty();
    }

    /** Whether it is an enum or an integer other than {@code bool}. */
    default boolean isInteger() {
        return resolved() instanceof Enumeration
                || (resolved() instanceof Basic basic
                        && basic.compareTo(Basic.CHAR) >= 0
                        && basic.compareTo(Basic.UNSIGNED_LONG_LONG) <= 0);
    }

    /** Whether it is {@code char}, with any sign. */
    default boolean isByte() {
        return resolved() == Basic.CHAR || resolved() == Basic.SIGNED_CHAR || resolved() == Basic.UNSIGNED_CHAR;
    }

    /** The type behind every array. */
    default CType innermost() {
        CType type = this;
        while (type.resolved() instanceof Array array) {
            type = array.element();
        }
        return type;
    }

    default boolean isConst() {
        return this instanceof Const || typedefs().stream().anyMatch(named -> named.type() instanceof Const);
    }

    default boolean isVaList() {
        return typedefs().stream()
                .anyMatch(named -> List.of("va_list", "__builtin_va_list", "__gnuc_va_list")
                        .contains(named.name()));
    }

    /** What a parameter of this type really is: arrays and functions are passed as pointers. */
    default CType decayed() {
        if (resolved() instanceof Array array) {
            return new Pointer(isConst() ? new Const(array.element()) : array.element());
        }
        return resolved() instanceof Function ? new Pointer(this) : this;
    }

    /** The C text that declares {@code name} with this type. An empty name gives the type's name. */
    default String declare(String name) {
        if (this instanceof Pointer pointer) {
            boolean bracket = pointer.target() instanceof Array || pointer.target() instanceof Function;
            return pointer.target().declare(bracket ? "(*" + name + ")" : "*" + name);
        } else if (this instanceof Const constant) {
            return constant.type() instanceof Pointer
                    ? constant.type().declare("const " + name)
                    : "const " + constant.type().declare(name);
        } else if (this instanceof Array array) {
            return array.element().declare(name + "[" + array.length() + "]");
        } else if (this instanceof Function function) {
            String list = function.parameters().stream()
                    .map(parameter -> parameter.type().declare(parameter.name()))
                    .collect(Collectors.joining(", ", "", function.variadic() ? ", ..." : ""));
            return function.result().declare(name + "(" + (list.isEmpty() ? "void" : list) + ")");
        }
        return (word() + " " + name).strip();
    }

    private String word() {
        if (this instanceof Basic basic) {
            return basic.spelling;
        } else if (this instanceof Named named) {
            return named.name();
        } else if (this instanceof Special special) {
            return special.spelling();
        } else if (this instanceof Aggregate aggregate) {
            return aggregate.spelling().orElse("void");
        }
        return ((Enumeration) this).spelling().orElse("int");
    }
}
