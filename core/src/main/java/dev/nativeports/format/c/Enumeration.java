package dev.nativeports.format.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An enum. Its values and its size are for the compiler to say. */
public final class Enumeration implements CType {
    private final List<Constant> constants = new ArrayList<>();
    private final Origin origin;
    private @Nullable String spelling;
    private String head = "";
    private boolean markedAsFlags;
    private int shifted;

    public record Constant(String name, Origin origin) {}

    Enumeration(@Nullable String spelling, Origin origin) {
        this.origin = origin;
        this.spelling = spelling;
    }

    void addName(String typedef) {
        spelling = spelling == null || spelling.startsWith(AttributedTypes.TYPEOF) ? typedef : spelling;
    }

    /** {@code text} is what decides its size beside its values, as it would follow the keyword. */
    void define(String text, boolean flagEnum) {
        head = text;
        markedAsFlags = flagEnum;
    }

    /** The definition of another enum with the same size and sign, whose constants start with the prefix. */
    public String twin(String prefix) {
        return constants.stream()
                .map(constant -> prefix + constant.name() + " = " + constant.name())
                .collect(Collectors.joining(", ", "enum " + head + " { ", " }"));
    }

    /** {@code value} is what follows its name. */
    void add(Constant constant, List<Token> value) {
        constants.add(constant);
        if (Token.join(value).replace(" ", "").matches("(?i)=.*\\b1u?l*[)]*<<.*")) {
            shifted++;
        }
    }

    /** Whether it has the attribute {@code flag_enum}, or at least half its constants are written as {@code 1 << n}. */
    public boolean isWrittenAsFlags() {
        return markedAsFlags || (shifted > 0 && shifted * 2 >= constants.size());
    }

    public Origin origin() {
        return origin;
    }

    public List<Constant> constants() {
        return List.copyOf(constants);
    }

    /** How C code can name it, if it can. */
    public Optional<String> spelling() {
        return Optional.ofNullable(spelling);
    }
}
