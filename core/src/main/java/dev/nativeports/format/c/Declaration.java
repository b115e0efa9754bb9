package dev.nativeports.format.c;

/**
 * A function or variable.
 *
 * @param symbol its name in a library, which an {@code asm} label or a pragma can change, and after {@code @} the version
 *     that the header asks for
 * @param defined whether the header holds its body or its storage
 * @param uses the words of its body or initialiser
 */
public record Declaration(
        String name,
        CType type,
        Origin origin,
        String symbol,
        boolean defined,
        UsedIdentifiers uses,
        Attributes attributes) {

    public boolean isFunction() {
        return type.resolved() instanceof CType.Function;
    }

    /** Whether a program links without it, and its address is then NULL. */
    public boolean isWeak() {
        return attributes.has("weak") || attributes.has("weak_import");
    }

    public boolean isThreadLocal() {
        return attributes.has(Attributes.THREAD);
    }

    /** This with what a later declaration of the same name adds. */
    Declaration merge(Declaration later) {
        boolean vague =
                type instanceof CType.Function function && function.parameters().isEmpty();
        return new Declaration(
                name,
                vague ? later.type : type,
                origin,
                later.symbol.equals(name) ? symbol : later.symbol,
                defined || later.defined,
                later.defined ? later.uses : uses,
                attributes.and(later.attributes));
    }
}
