package dev.nativeports.format.c;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An enum. Its values and its size are for the compiler to say. */
public final class Enumeration implements CType {
    private @Nullable String spelling;

    public record Constant(String name, Origin origin) {}

    Enumeration(@Nullable String spelling) {
        this.spelling = spelling;
    }

    void addName(String typedef) {
        spelling = spelling == null ? typedef : spelling;
    }

    /** How C code can name it, if it can. */
    public Optional<String> spelling() {
        return Optional.ofNullable(spelling);
    }
}
