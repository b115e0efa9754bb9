package dev.nativeports.format.c;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/**
 * The words of a function's body, an initialiser or a macro's expansion.
 *
 * @param uncalled those that stand somewhere with no bracket behind them, as a function does whose address is taken
 */
public record UsedIdentifiers(Set<String> words, Set<String> uncalled) {
    public static final UsedIdentifiers NONE = new UsedIdentifiers(Set.of(), Set.of());

    public static UsedIdentifiers of(List<Token> tokens) {
        UsedIdentifiers uses = new UsedIdentifiers(new TreeSet<>(), new HashSet<>());
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).isWord()) {
                uses.words.add(tokens.get(i).text());
                if (!isCalled(tokens, i)) {
                    uses.uncalled.add(tokens.get(i).text());
                }
            }
        }
        return uses;
    }

    /** A macro calls the function that it hides as {@code (f)(x)}. In {@code g(f)(x)}, the function is an argument. */
    private static boolean isCalled(List<Token> tokens, int at) {
        IntFunction<String> text =
                i -> i < 0 || i >= tokens.size() ? "" : tokens.get(i).text();
        return text.apply(at + 1).equals("(")
                || ((text.apply(at - 1) + text.apply(at + 1) + text.apply(at + 2)).equals("()(")
                        && text.apply(at - 2).matches("return|[^\\w)\\]]*"));
    }
}
