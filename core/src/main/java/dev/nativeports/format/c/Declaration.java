package dev.nativeports.format.c;

import java.util.HashSet;
import java.util.Set;

/**
 * A function or variable.
 *
 * @param symbol its name in a library, which an {@code asm} label can change
 * @param defined whether the header holds its body or its storage
 * @param uses the words of its body or initialiser
 * @param attributes the words of its attributes and storage class, without their underscores; a format is also
 *     there as {@code printf} or {@code scanf}, a space and its parameter's number
 */
public record Declaration(
        String name,
        CType type,
        Origin origin,
        String symbol,
        boolean defined,
        UsedIdentifiers uses,
        Set<String> attributes) {

    public boolean isFunction() {
        return type.resolved() instanceof CType.Function;
    }

    /** This with what a later declaration of the same name adds. */
    Declaration merge(Declaration later) {
        Set<String> both = new HashSet<>(attributes);
        both.addAll(later.attributes);
        boolean vague =
                type instanceof CType.Function function && function.parameters().isEmpty();
        return new Declaration(
                name,
                vague ? later.type : type,
                origin,
                later.symbol.equals(name) ? symbol : later.symbol,
                defined || later.defined,
                later.defined ? later.uses : uses,
                both);
    }
}
