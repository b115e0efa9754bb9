package dev.nativeports.bind.api;

import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TokenCursor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a macro wants of its arguments beyond their values. A C caller gives it their types and their text too, of which Java
 * can give only the size of what a pointer points to.
 */
final class MacroArguments {
    private static final Set<String> ALIGNMENT = Set.of("_Alignof", "__alignof__", "__alignof", "alignof");
    private static final Set<String> TYPEOF = Set.of("typeof", "__typeof", "__typeof__");
    private static final Set<String> STEPS = Set.of("+", "-", "[");

    private final List<Token> tokens;
    private final boolean stated;
    private final Set<Integer> sized = new TreeSet<>();
    private Optional<String> obstacle = Optional.empty();

    /** With {@code stated}, the user wrote the prototype, and so has said what the arguments are. */
    MacroArguments(List<Token> expansion, CType.Function prototype, boolean stated) {
        this.tokens = expansion;
        this.stated = stated;
        for (int index = 0; index < prototype.parameters().size(); index++) {
            CType.Parameter parameter = prototype.parameters().get(index);
            for (int at = 0; at < tokens.size() && obstacle.isEmpty(); at++) {
                obstacle = use(at, index, parameter.type())
                        .map(use -> "it is a macro that " + use + ", which Java cannot give it");
            }
        }
    }

    /** Why it cannot be bound. */
    Optional<String> obstacle() {
        return obstacle;
    }

    /** The {@code void *} parameters for which the size of what they point to matters. */
    Set<Integer> sized() {
        return sized;
    }

    private Optional<String> use(int at, int index, CType type) {
        Token token = tokens.get(at);
        String name = Expansions.argument(index);
        boolean untyped = type.resolved() instanceof CType.Pointer pointer
                && pointer.target().resolved() == CType.Basic.VOID;
        if (token.is("sizeof") || ALIGNMENT.contains(token.text())) {
            List<String> operand = operand(at + 1);
            if (operand.equals(List.of(name))) {
                boolean known = stated && !(type.resolved() instanceof CType.Array);
                return known ? Optional.empty() : Optional.of("takes the size of an argument as it was declared");
            } else if (untyped && operand.contains(name)) {
                boolean pointee = operand.equals(List.of("*", name)) || operand.equals(List.of(name, "[", "0", "]"));
                if (!pointee || !token.is("sizeof")) {
                    return Optional.of("needs the type that an argument points to");
                }
                sized.add(index);
            }
        } else if (token.is(name)) {
            return value(at, index, untyped);
        } else if (token.text().contains(name) && token.text().matches("(?s).*" + name + "(?!\\d).*")) {
            return stated ? Optional.empty() : Optional.of("uses the text of an argument");
        }
        return Optional.empty();
    }

    private Optional<String> value(int at, int index, boolean untyped) {
        int first = at;
        int last = at;
        while (text(first - 1).equals("(") && text(last + 1).equals(")") && !isWord(first - 2)) {
            first--;
            last++;
        }
        String before = text(first - 1);
        String after = text(last + 1);
        boolean unary = !isWord(first - 2) || text(first - 2).equals("return");
        unary &= first < 2 || tokens.get(first - 2).kind() != Token.Kind.NUMBER;
        boolean whole = !after.equals("->") && !after.equals("[");
        boolean changed = after.equals("=")
                || (after.matches("[-+*/%&|^]|<<|>>") && text(last + 2).equals("="))
                || after.matches("[+]{2}|--")
                || (whole && before.matches("[+]{2}|--"));
        // After a bracket it is a cast's operand if the parameter is a pointer, and otherwise part of a mask.
        boolean addressed = whole && unary && before.equals("&") && (untyped || !endsOperand(first - 2));
        if (!stated && ((changed && !before.equals("*")) || addressed)) {
            return Optional.of("needs an argument's variable");
        }
        if (untyped && STEPS.contains(after) && !before.equals(")")) {
            sized.add(index);
        }
        return Optional.empty();
    }

    /** Whether a value ends here, and not a cast to a pointer. */
    private boolean endsOperand(int at) {
        return text(at).equals("]") || (text(at).equals(")") && !text(at - 1).equals("*"));
    }

    /** The words of the unary expression that starts here, without round brackets and {@code typeof}. */
    private List<String> operand(int start) {
        int end = start;
        while (text(end).equals("*") || text(end).equals("&")) {
            end++;
        }
        end = after(end);
        while (text(end).equals("[") || text(end).equals("->") || text(end).equals(".")) {
            end = text(end).equals("[") ? after(end) : end + 2;
        }
        return tokens.subList(Math.min(start, tokens.size()), Math.min(end, tokens.size())).stream()
                .map(Token::text)
                .filter(word -> !word.equals("(") && !word.equals(")") && !TYPEOF.contains(word))
                .toList();
    }

    private int after(int at) {
        return at < tokens.size() && tokens.get(at).opens()
                ? Math.max(at, TokenCursor.closing(tokens, at)) + 1
                : at + 1;
    }

    private boolean isWord(int at) {
        return at >= 0 && tokens.get(at).isWord();
    }

    private String text(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).text() : "";
    }
}
