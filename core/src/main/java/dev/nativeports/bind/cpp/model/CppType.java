package dev.nativeports.bind.cpp.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type with every typedef resolved.
 *
 * @param spelling as code in the global namespace names it, without its own {@code const}
 * @param size a number's bytes, or an array's elements
 * @param parts what it points to, an array's element, an enum's integer, a function's result and parameters, or a template's arguments
 */
public record CppType(
        Kind kind,
        String spelling,
        boolean isConst,
        long size,
        List<CppType> parts,
        boolean isVariadic,
        @Nullable Named named) {
    public static final CppType VOID = new CppType(Kind.VOID, "void", false, -1, List.of(), false, null);

    /** Stands for an argument of a template that is a value. */
    public static final CppType VALUE = new CppType(Kind.OTHER, "a value", false, -1, List.of(), false, null);

    /** The reader has the same names. */
    public enum Kind {
        VOID,
        NUMBER,
        POINTER,
        REFERENCE,
        RVALUE_REFERENCE,
        RECORD,
        ENUM,
        FUNCTION,
        ARRAY,
        OTHER
    }

    /**
     * The declaration of a class or an enum.
     *
     * @param outer the class that it is in
     * @param isInstance whether it is a template's
     * @param keyword what must come before its name, if a function or a variable beside it has that too
     * @param text an enum's definition
     */
    public record Named(
            Place place,
            @Nullable CppType outer,
            boolean isInstance,
            boolean isUnnamed,
            String keyword,
            boolean isScoped,
            String text,
            List<Enumerator> enumerators) {}

    /** A constant of an enum. */
    public record Enumerator(String name, long value, int line) {}

    /** An instance of the standard library's template of this name. */
    public static CppType standard(String template, String spelling, List<CppType> arguments) {
        Place place = new Place(template, List.of("std"), null, 0, Place.Access.PUBLIC);
        return new CppType(
                Kind.RECORD,
                spelling,
                false,
                -1,
                arguments,
                false,
                new Named(place, null, true, false, "", false, "", List.of()));
    }

    public Named declaration() {
        return Objects.requireNonNull(named);
    }

    public Place place() {
        return declaration().place();
    }

    public CppType part() {
        return parts.get(0);
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isReference() {
        return kind == Kind.REFERENCE || kind == Kind.RVALUE_REFERENCE;
    }

    /** What it refers to, if it is a reference. */
    public CppType bare() {
        return isReference() ? part() : this;
    }

    /** What it refers or points to, if anything. */
    public CppType target() {
        return isReference() || kind == Kind.POINTER ? part() : this;
    }

    /** Whether it is an instance of a template, or inside one. */
    public boolean needsInstantiation() {
        return named != null
                && (named.isInstance()
                        || (named.outer() != null && named.outer().needsInstantiation()));
    }

    /** Whether code outside every class can name it. */
    public boolean isAccessible() {
        return named == null
                || (named.place().isPublic()
                        && (named.outer() == null || named.outer().isAccessible()));
    }

    /** With its own {@code const}, in a form that {@code *} or a name can follow. */
    public String code() {
        if (isArgumentList()) {
            return "std::decay_t<va_list>";
        }
        boolean simple = named != null || kind == Kind.NUMBER || kind == Kind.VOID;
        return (isConst ? "const " : "") + (simple ? spelling : "np_::Same<" + spelling + ">");
    }

    /** As people read it. */
    public String shown() {
        return ((isConst && kind != Kind.POINTER ? "const " : "") + spelling)
                .replace("basic_string<char>", "string")
                .replaceAll("\\((unnamed|anonymous|lambda)( \\w+)? at .*?:\\d+:\\d+\\)", "(unnamed)");
    }

    public CppType withConst(boolean constant) {
        return new CppType(kind, spelling, constant, size, parts, isVariadic, named);
    }

    /** For a pointer that stands for an array. */
    public CppType asOpenArray() {
        return new CppType(Kind.ARRAY, spelling, false, -1, parts, false, null);
    }

    public boolean isOpenArray() {
        return kind == Kind.ARRAY && size < 0;
    }

    /** Whether it is a {@code va_list}, which each platform has in its own way. */
    public boolean isArgumentList() {
        return spelling.matches("(std::)?__va_list(_tag \\*)?");
    }

    /** For a function's type. */
    public CppType giving(CppType result) {
        List<CppType> all = new ArrayList<>(parts);
        all.set(0, result);
        return new CppType(kind, spelling, isConst, size, all, isVariadic, named);
    }

    public CppType reference() {
        return isReference() ? this : new CppType(Kind.REFERENCE, code() + " &", false, -1, List.of(this), false, null);
    }
}
