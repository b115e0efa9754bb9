package dev.nativeports.bind.cpp.model;

import org.jspecify.annotations.Nullable;

/**
 * A member, a variable, or a macro that is a value.
 *
 * @param value a Long, a Double or a String, if the compiler knows it
 */
public record CppVariable(
        Place place,
        CppType type,
        boolean isStatic,
        @Nullable Object value) {}
