package dev.nativeports.bind.emit;

import dev.nativeports.bind.union.JavaVariable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What Java makes of a C type.
 *
 * @param name the type that Java is given
 * @param accepted the type that Java may pass, which can be wider
 * @param cName how C names a type that is passed by value
 * @param shortcut a more convenient type that an overload takes
 * @param loose how the overload that takes an {@code Object} here passes it
 */
record JavaType(
        Kind kind,
        AbiValue abi,
        String name,
        String accepted,
        String cName,
        @Nullable Shortcut shortcut,
        @Nullable Loose loose) {

    enum Kind {
        NUMBER,
        UNSIGNED_NUMBER,
        /** An unsigned 64-bit number, in a port that has constants which Java would widen with the wrong sign. */
        WIDE_UNSIGNED,
        /** The same for a {@code size_t}, which is never so large that it could be mistaken for one. */
        WIDE_SIZE,
        /** One of JavaCPP's pointer classes. */
        POINTER,
        STRUCT_POINTER,
        FUNCTION_POINTER,
        STRUCT_VALUE,
        /** A value that Java has no type for, held in a {@code BytePointer}. */
        BYTES_VALUE
    }

    /** Overloads switch all the parameters of one family at once, so a function has at most eight. */
    enum Family {
        TEXT,
        ARRAY,
        OUT
    }

    /** How a parameter that is no plain pointer is lent for a call. */
    sealed interface Lending {
        /** The call of {@code LentArguments} that passes it. */
        String lend(String value);

        /** What a leaf function needs for it. */
        Natives.Pin pin();

        /** The class that the call takes after the value, if that may be one of the port's. */
        default Optional<String> target() {
            return Optional.empty();
        }
    }

    /** A parameter in a more convenient type. {@code constant} spares an array from being copied back. */
    record Shortcut(Family family, String name, boolean constant) implements Lending {
        @Override
        public String lend(String value) {
            return switch (family) {
                case TEXT -> "text(" + value + ")";
                case ARRAY -> "array(" + value + ", " + constant + ")";
                case OUT -> "out((Pointer) " + value + ")";
            };
        }

        @Override
        public Natives.Pin pin() {
            return family == Family.ARRAY ? Natives.Pin.of(constant) : Natives.Pin.NONE;
        }
    }

    /**
     * A method of {@code LentArguments}, and what it takes after the value.
     *
     * @param wider whether it takes more than the other overloads do, such as a {@code ByteBuffer}
     * @param takes those types, in words
     */
    record Loose(String method, String arguments, boolean wider, String takes, Natives.Pin pin, Optional<String> target)
            implements Lending {
        /** For a pointer to memory that an array can stand for. */
        static Loose memory(String method, String arguments, boolean constant, boolean wider, String takes) {
            return new Loose(
                    method, arguments + ", " + constant, wider, takes, Natives.Pin.of(constant), Optional.empty());
        }

        boolean takesBuffers() {
            return method.equals("memory") || method.equals("bytes");
        }

        @Override
        public String lend(String value) {
            return method + "(" + value + arguments + ")";
        }
    }

    static JavaType number(AbiValue abi, boolean unsigned) {
        return number(unsigned ? Kind.UNSIGNED_NUMBER : Kind.NUMBER, abi);
    }

    static JavaType number(Kind kind, AbiValue abi) {
        return new JavaType(kind, abi, abi.java, abi.java, "");
    }

    JavaType(Kind kind, AbiValue abi, String name, String accepted, String cName) {
        this(kind, abi, name, accepted, cName, null, null);
    }

    boolean isNumber() {
        return kind == Kind.NUMBER
                || kind == Kind.UNSIGNED_NUMBER
                || kind == Kind.WIDE_UNSIGNED
                || kind == Kind.WIDE_SIZE;
    }

    /** A {@code long} is unsigned only for the overloads that take an {@code int} in its place. */
    private boolean isUnsigned() {
        return kind == Kind.WIDE_UNSIGNED
                || kind == Kind.WIDE_SIZE
                || (kind == Kind.UNSIGNED_NUMBER && !name.equals("long"));
    }

    /** As Java is given it. */
    JavaVariable given(String variable) {
        return new JavaVariable(name, variable, isUnsigned());
    }

    /** As Java may pass it. */
    JavaVariable taken(String variable) {
        return new JavaVariable(accepted, variable, isUnsigned());
    }

    /** Whether it is a typedef of {@code void *}. */
    boolean isHandle() {
        return kind == Kind.STRUCT_POINTER && loose != null;
    }

    boolean isVoid() {
        return abi == AbiValue.VOID;
    }

    boolean isValue() {
        return kind == Kind.STRUCT_VALUE || kind == Kind.BYTES_VALUE;
    }

    /** The expression that makes the Java value from what crossed. */
    String wrap(String raw) {
        return switch (kind) {
            case NUMBER, UNSIGNED_NUMBER, WIDE_UNSIGNED, WIDE_SIZE -> raw;
            case POINTER, BYTES_VALUE -> "Marshal.to" + name + "(" + raw + ")";
            case STRUCT_POINTER, STRUCT_VALUE -> "Struct.at$(" + fresh() + ", " + raw + ")";
            case FUNCTION_POINTER -> "Callback.at$(" + fresh() + ", " + raw + ")";
        };
    }

    /** The expression that makes what crosses from a Java value. */
    String unwrap(String value) {
        if (isNumber()) {
            return value;
        }
        return (isValue() ? "Marshal.value(" : "Marshal.address(") + value + ")";
    }

    /** The same for a callback's result, where no overload can tell an {@code int} from a {@code long}. */
    String unwrapResult(String value) {
        return kind == Kind.WIDE_SIZE ? "Jni.UNSIGNED.widen(" + value + ")" : unwrap(value);
    }

    String fresh() {
        return "new " + name + "((Pointer) null)";
    }

    /** Text that is the same on two platforms if the same Java code handles the type on both. */
    String signature() {
        if (kind == Kind.BYTES_VALUE) {
            return "bytes<" + cName.replaceAll("\\s+", "-") + ">" + abi.code;
        }
        return isNumber() ? abi.code : name + (isValue() ? "" : "*") + abi.code;
    }

    /** A C type that is passed as the declared one is. */
    String cType() {
        return isValue() ? cName : glueType();
    }

    /** The type of a parameter or result of a C function that the glue defines. */
    String glueType() {
        return isNumber() ? abi.c : "void*";
    }
}
