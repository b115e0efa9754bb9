package dev.nativeports.port.manifest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A {@code supports} or {@code platform} expression. */
public final class PlatformExpression {
    public static final PlatformExpression ALWAYS = new PlatformExpression("", isTrue -> true);

    private static final int MAX_DEPTH = 64;

    private interface Term {
        boolean holds(Predicate<String> isTrue);
    }

    private final String text;
    private final Term term;

    private PlatformExpression(String text, Term term) {
        this.text = text;
        this.term = term;
    }

    /** Parses an expression, or throws an {@link IllegalArgumentException} that says what is wrong and where. */
    public static PlatformExpression parse(String text) {
        Parser parser = new Parser(text);
        Term term = parser.list(0);
        if (!parser.peek().isEmpty()) {
            throw parser.error(parser.peek().equals("or") ? "write | for \"or\"" : "expected &, | or a comma");
        }
        return new PlatformExpression(text, term);
    }

    public boolean holds(Predicate<String> isTrue) {
        return term.holds(isTrue);
    }

    /** The expression as it was written; empty for {@link #ALWAYS}. */
    @Override
    public String toString() {
        return text;
    }

    private static Term joined(boolean all, List<Term> terms) {
        return isTrue -> {
            // No short cut: every unknown identifier should get its warning.
            List<Boolean> values =
                    terms.stream().map(term -> term.holds(isTrue)).toList();
            return all ? !values.contains(false) : values.contains(true);
        };
    }

    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Term list(int depth) {
            if (depth > MAX_DEPTH) {
                throw error("parentheses are nested more than " + MAX_DEPTH + " deep");
            }
            List<Term> groups = new ArrayList<>();
            do {
                groups.add(group(depth));
            } while (take(","));
            return joined(false, groups);
        }

        private Term group(int depth) {
            List<Term> terms = new ArrayList<>();
            terms.add(unary(depth));
            boolean all = !peek().equals("|");
            while (all ? take("&") || take("and") : take("|")) {
                terms.add(unary(depth));
            }
            if (List.of("&", "and", "|").contains(peek())) {
                throw error("& and | cannot be mixed without parentheses");
            }
            return joined(all, terms);
        }

        private Term unary(int depth) {
            boolean negated = take("!") || take("not");
            Term atom = atom(depth);
            return negated ? isTrue -> !atom.holds(isTrue) : atom;
        }

        private Term atom(int depth) {
            if (take("(")) {
                Term inner = list(depth + 1);
                if (!take(")")) {
                    throw error("expected )");
                }
                return inner;
            }
            String word = peek();
            if (word.isEmpty() || !isLetter(word.charAt(0))) {
                throw error(
                        word.equals("&") || word.equals("|")
                                ? "write a single " + word + " between two operands"
                                : "expected a name in lower case, such as linux or x64");
            }
            at += word.length();
            return isTrue -> isTrue.test(word);
        }

        private boolean take(String token) {
            boolean next = peek().equals(token);
            at += next ? token.length() : 0;
            return next;
        }

        /** The next word or sign; empty at the end. */
        String peek() {
            while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            int end = at;
            while (end < text.length() && isLetter(text.charAt(end))) {
                end++;
            }
            return text.substring(at, Math.min(text.length(), Math.max(end, at + 1)));
        }

        private static boolean isLetter(char c) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        }

        IllegalArgumentException error(String problem) {
            return new IllegalArgumentException("at character " + (at + 1) + ", " + problem);
        }
    }
}
