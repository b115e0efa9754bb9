package dev.nativeports.format.c;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a function's types and names tell of how it uses its parameters. */
public record ParameterRoles(CType.Function function) {
    private static final Pattern LENGTH = Pattern.compile(
            "(?i:.*(len|length|size|sz|bytes?|count|cnt|chars)s?_*[0-9]*|(len|length|size|sz)_?.*)|_*(n|l|nb|cb|num|n[A-Z_].*|c[bc][A-Z].*)[0-9]*");
    private static final Pattern END = Pattern.compile("(?i).*(end|last|limit)_*(ptr)?");

    /** Whether a parameter is text, or an array of texts, that a zero would end. */
    public boolean isText(int index) {
        CType target = function.parameters().get(index).type().pointee();
        return target == CType.Basic.CHAR || (target != null && target.pointee() == CType.Basic.CHAR);
    }

    /** The parameter that gives a text's length or its end: one beside it, or one that is named after it. */
    public OptionalInt lengthOf(int text) {
        List<CType.Parameter> all = function.parameters();
        String name = all.get(text).name();
        boolean array = all.get(text).type().pointee() != CType.Basic.CHAR;
        return IntStream.concat(
                        IntStream.of(text + 1),
                        IntStream.concat(
                                IntStream.range(0, all.size())
                                        .filter(i -> name.length() > 1
                                                && all.get(i).name().contains(name)),
                                // A length that follows a pointer is that pointer's.
                                IntStream.of(text - 1)
                                        .filter(i -> i == 0
                                                || (i > 0
                                                        && all.get(i - 1).type().pointee() == null))))
                .filter(i -> i >= 0 && i < all.size() && i != text && measures(all.get(i), array, i > text))
                .findFirst();
    }

    /** Whether a parameter's name is that of a length. */
    public boolean isNamedLength(int index) {
        return LENGTH.matcher(function.parameters().get(index).name()).matches();
    }

    /** Whether C may leave an address in the memory that a parameter points to. */
    public boolean mayReceiveAddress(int index) {
        CType declared = function.parameters().get(index).type().decayed().resolved();
        return declared instanceof CType.Pointer pointer
                && !pointer.target().isConst()
                && (pointer.target().resolved() == CType.Basic.VOID || holdsAddress(pointer.target()));
    }

    /** Whether a parameter is like {@code char **end}. */
    public boolean isOutputForNumbers(int index) {
        CType target = function.parameters().get(index).type().pointee();
        return target != null && target.pointee() instanceof CType.Basic && mayReceiveAddress(index);
    }

    /** Whether a parameter is a struct that has pointers, or points to one. */
    public boolean isStructOfAddresses(int index) {
        CType type = function.parameters().get(index).type();
        return Objects.requireNonNullElse(type.pointee(), type.resolved()) instanceof Aggregate struct
                && holdsAddress(struct);
    }

    public boolean returnsAddresses() {
        return function.result().resolved() instanceof Aggregate && holdsAddress(function.result());
    }

    /** A number beside an array of texts counts them, so their lengths must be an array too. */
    private static boolean measures(CType.Parameter parameter, boolean array, boolean follows) {
        CType target = parameter.type().pointee();
        if (target == CType.Basic.CHAR) {
            return follows && END.matcher(parameter.name()).matches();
        }
        CType number = target == null ? parameter.type().resolved() : target;
        return number instanceof CType.Basic
                && number != CType.Basic.VOID
                && (target != null || !array)
                && (LENGTH.matcher(parameter.name()).matches()
                        || (follows
                                && target == null
                                && (parameter.name().isEmpty()
                                        || parameter.type().declare("").contains("size_t"))));
    }

    private static boolean holdsAddress(CType type) {
        CType plain = type.resolved();
        if (plain instanceof Aggregate struct) {
            return struct.isComplete() && struct.fields().stream().anyMatch(member -> holdsAddress(member.type()));
        }
        return plain instanceof CType.Array array ? holdsAddress(array.element()) : plain instanceof CType.Pointer;
    }
}
