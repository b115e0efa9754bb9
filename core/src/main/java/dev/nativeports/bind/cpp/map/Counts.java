package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.regex.Pattern;

/** Tells whether the parameter after a pointer is the number of its elements. The name is empty where it is not known. */
public final class Counts {
    private static final Pattern COUNT = Pattern.compile(
            "(?i)n|.*(count|num|siz|size|len|length|capacity|bytes)_?|n?_?dim(ension)?s?_?|(n|num|count)_?\\w*(s|match)");

    private Counts() {}

    public static boolean isNamedSo(CppType type, String name) {
        return isWhole(type) && COUNT.matcher(name).matches();
    }

    public static boolean mayBe(CppType type, String name) {
        return isWhole(type) && (name.isEmpty() || isSize(type) || isNamedSo(type, name));
    }

    /** Whether it can be checked against an array. A size in bytes cannot, where the elements are wider. */
    static boolean countsElements(CppType element, CppType type, String name) {
        boolean isOfBytes = element.is(CppType.Kind.VOID) || element.size() == 1;
        return name.isEmpty()
                ? isOfBytes && isSize(type)
                : isNamedSo(type, name) && (isOfBytes || !name.matches("(?i).*byte.*"));
    }

    /** For a parameter that comes before its array. */
    static boolean isLength(CppType type, String name) {
        return isWhole(type) && name.matches("(?i)(n|data|buf|buffer)?_?(len|length|size)_?");
    }

    /** Whether two pointers are the ends of one piece of memory. */
    public static boolean isRange(CppType first, String firstName, CppType second, String secondName) {
        return first.is(CppType.Kind.POINTER)
                && first.spelling().equals(second.spelling())
                && (first.part().is(CppType.Kind.NUMBER) || first.part().is(CppType.Kind.VOID))
                && firstName.matches("(?i)_*b_*|.*(begin|beg|first|start).*")
                && secondName.matches("(?i)_*e_*|.*(end|stop|limit).*|_*last_*");
    }

    /** Beside text, a plain {@code int size} may well be that of a font. */
    public static boolean isLengthOfText(CppType type, String name) {
        return name.isEmpty()
                ? isSize(type)
                : isNamedSo(type, name)
                        && (isSize(type)
                                ? !name.matches("(?i).*(count|num|max|capacity).*|n")
                                : name.matches("(?i)(?!max).*len(gth)?_?"));
    }

    private static boolean isWhole(CppType type) {
        return type.is(CppType.Kind.NUMBER) && type.spelling().matches("(unsigned )?(int|long|long long)");
    }

    private static boolean isSize(CppType type) {
        return type.spelling().startsWith("unsigned long");
    }
}
