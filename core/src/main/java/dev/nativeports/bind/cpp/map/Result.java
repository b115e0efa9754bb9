package dev.nativeports.bind.cpp.map;

import java.util.Optional;
import java.util.Set;

/**
 * How a function's result gets to Java.
 *
 * @param cpp with {@code @c} for the call: what the generated function returns or, for {@code NOTHING} and {@code WRITTEN}, a statement
 * @param java with {@code @r} for what the native method gave
 * @param asBytes the same with {@code byte[]} for text, if it has any
 */
public record Result(Carrier carrier, String type, String cpp, String java, Set<Long> needs, Optional<Result> asBytes) {

    /** What brings it. */
    public enum Carrier {
        NOTHING,
        WORD,
        TEXT,
        WRITTEN
    }

    static final Result VOID = new Result(Carrier.NOTHING, "void", "(void) (@c);", "", Set.of(), Optional.empty());

    static Result word(String type, String cpp, String java, Set<Long> needs) {
        return new Result(Carrier.WORD, type, cpp, java, needs, Optional.empty());
    }
}
