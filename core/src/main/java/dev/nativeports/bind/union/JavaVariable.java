package dev.nativeports.bind.union;

import java.util.List;

/**
 * A parameter, or with no name a result.
 *
 * @param unsigned whether it is an integer whose top bit is no sign in C; a {@code long} says so only if it
 *     needs {@link UnsignedOverloads}
 * @param annotation what stands before a parameter's type, with a space behind it
 */
public record JavaVariable(String type, String name, boolean unsigned, String annotation) {
    /** From the narrowest. */
    private static final List<String> INTEGERS = List.of("byte", "short", "int", "long");

    private static final List<String> MASKS = List.of("0xFF", "0xFFFF", "0xFFFFFFFFL");

    public JavaVariable(String type, String name, boolean unsigned) {
        this(type, name, unsigned, "");
    }

    public static JavaVariable of(String type, String name) {
        return new JavaVariable(type, name, false);
    }

    /** The type, except that all integers are alike, since the widest can stand for them. */
    public String family() {
        return isInteger() ? "long" : type;
    }

    /** The same for a field, which no one writes, so that a {@code double} can stand for any number. */
    String fieldFamily() {
        return isInteger() || isReal() ? "number" : type;
    }

    private boolean isReal() {
        return type.equals("float") || type.equals("double");
    }

    private boolean isInteger() {
        return INTEGERS.contains(type);
    }

    JavaVariable widest(JavaVariable other) {
        if (!type.equals(other.type) && (isReal() || other.isReal())) {
            return of("double", name);
        }
        return INTEGERS.indexOf(other.type) > INTEGERS.indexOf(type)
                ? new JavaVariable(other.type, name, other.unsigned)
                : new JavaVariable(type, name, unsigned || (other.unsigned && type.equals(other.type)), annotation);
    }

    /** An expression of this type as one of a type that may be wider, with the value that it has in C. */
    public String widen(String expression, JavaVariable wide) {
        return unsigned && !type.equals(wide.type) && !type.equals("long")
                ? "(" + wide.type + ") ((" + expression + ") & " + MASKS.get(INTEGERS.indexOf(type)) + ")"
                : expression;
    }
}
