package dev.nativeports.bind.emit;

import dev.nativeports.bind.union.JavaVariable;
import org.jspecify.annotations.Nullable;

/**
 * What Java makes of a C type.
 *
 * @param name the type that Java is given
 * @param accepted the type that Java may pass, which can be wider
 * @param cName how C names a type that is passed by value
 * @param shortcut a more convenient type that an overload takes
 */
record JavaType(
        Kind kind,
        AbiValue abi,
        String name,
        String accepted,
        String cName,
        @Nullable Shortcut shortcut) {
    enum Kind {
        NUMBER,
        UNSIGNED_NUMBER,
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

    /** A parameter that JavaCPP marshals. {@code constant} spares an array from being copied back. */
    record Shortcut(Family family, String name, boolean constant) {}

    static JavaType number(AbiValue abi, boolean unsigned) {
        return new JavaType(unsigned ? Kind.UNSIGNED_NUMBER : Kind.NUMBER, abi, abi.java, abi.java, "", null);
    }

    boolean isNumber() {
        return kind == Kind.NUMBER || kind == Kind.UNSIGNED_NUMBER;
    }

    /** As Java is given it. */
    JavaVariable given(String variable) {
        return new JavaVariable(name, variable, kind == Kind.UNSIGNED_NUMBER);
    }

    /** As Java may pass it. */
    JavaVariable taken(String variable) {
        return new JavaVariable(accepted, variable, kind == Kind.UNSIGNED_NUMBER);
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
            case NUMBER, UNSIGNED_NUMBER -> raw;
            case POINTER, BYTES_VALUE -> "Marshal.to" + name + "(" + raw + ")";
            case STRUCT_POINTER, STRUCT_VALUE -> "Struct.at$(" + fresh() + ", " + raw + ")";
            case FUNCTION_POINTER -> "Callback.at$(" + fresh() + ", " + raw + ")";
        };
    }

    /** The expression that makes what crosses from a Java value. */
    String unwrap(String value) {
        return isNumber() ? value : (isValue() ? "Marshal.value(" : "Marshal.address(") + value + ")";
    }

    String fresh() {
        return "new " + name + "((Pointer) null)";
    }

    /** Text that is the same on two platforms if the same Java code handles the type on both. */
    String signature() {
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
