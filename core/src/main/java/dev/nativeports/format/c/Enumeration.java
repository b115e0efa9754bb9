package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An enum. Its values and its size are for the compiler to say. */
public final class Enumeration implements CType {
    private final List<Constant> constants = new ArrayList<>();
    private @Nullable String spelling;

    public record Constant(String name, Origin origin) {}

    Enumeration(@Nullable String spelling) {
        this.spelling = spelling;
    }

    void addName(String typedef) {
        spelling = spelling == null ? typedef : spelling;
    }

    void add(Constant constant) {
        constants.add(constant);
    }

    public List<Constant> constants() {
        return List.copyOf(constants);
    }

    /** How C code can name it, if it can. */
    public Optional<String> spelling() {
        return Optional.ofNullable(spelling);
    }
}
