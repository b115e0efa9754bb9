package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.model.CppType;
import java.util.regex.Pattern;

/** Tells whether the parameter after a pointer is the number of its elements. The name is empty where it is not known. */
public final class Counts {
    private static final Pattern COUNT =
            Pattern.compile("(?i)n|.*(count|num|siz|size|len|length|capacity|bytes)_?|(n|num|count)_?\\w*(s|match)");

    private Counts() {}

    public static boolean isNamedSo(CppType type, String name) {
        return isWhole(type) && COUNT.matcher(name).matches();
    }

    public static boolean mayBe(CppType type, String name) {
        return isWhole(type) && (name.isEmpty() || isSize(type) || isNamedSo(type, name));
    }

    /** Beside text, a plain {@code int size} may well be that of a font. */
    public static boolean isLengthOfText(CppType type, String name) {
        return isNamedSo(type, name)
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
