package dev.nativeports.bind.api;

import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.c.Token;
import dev.nativeports.format.c.TokenCursor;
import dev.nativeports.format.c.TranslationUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises a macro that has a function's name, and only has the compiler check the arguments before it passes them on. */
final class CheckingMacros {
    private static final Set<String> EFFECTS = Set.of("=", "++", "--", "return", "goto", "asm", "__asm", "__asm__");

    private final TranslationUnit unit;

    CheckingMacros(TranslationUnit unit) {
        this.unit = unit;
    }

    /** Whether a call of the macro, which has so many parameters, does what the same call of the function does. */
    boolean isPlainCall(String function, int parameters, List<Token> expansion) {
        List<List<Token>> steps = steps(expansion);
        if (steps.isEmpty()) {
            return false;
        }
        Map<String, String> copies = new HashMap<>();
        for (List<Token> step : steps.subList(0, steps.size() - 1)) {
            int sign = step.stream().map(Token::text).toList().indexOf("=");
            List<Token> value = Expansions.bare(step.subList(sign + 1, step.size()));
            if (sign > 1
                    && value.size() == 1
                    && step.get(sign - 1).isWord()
                    && step.get(0).isWord()
                    && !step.get(0).is("if")) {
                copies.put(step.get(sign - 1).text(), value.get(0).text());
            } else if (hasEffect(step)) {
                return false;
            }
        }
        List<Token> call = Expansions.bare(steps.get(steps.size() - 1));
        int open = !call.isEmpty() && call.get(0).is("(") ? TokenCursor.closing(call, 0) + 1 : 1;
        if (open < 1
                || open >= call.size()
                || !Token.join(Expansions.bare(call.subList(0, open))).equals(function)
                || TokenCursor.closing(call, open) != call.size() - 1) {
            return false;
        }
        List<String> passed = Expansions.split(call.subList(open + 1, call.size() - 1)).stream()
                .map(argument -> Token.join(Expansions.bare(argument)))
                .filter(argument -> !argument.isEmpty())
                .map(argument -> copies.getOrDefault(argument, argument))
                .toList();
        List<String> given = new ArrayList<>();
        while (given.size() < parameters) {
            given.add(Expansions.argument(given.size()));
        }
        return passed.equals(given);
    }

    /** The statements of a GNU statement expression, or else the operands between commas. */
    private static List<List<Token>> steps(List<Token> expansion) {
        List<Token> tokens = Expansions.bare(expansion);
        if (!tokens.isEmpty() && tokens.get(0).is("__extension__")) {
            tokens = Expansions.bare(tokens.subList(1, tokens.size()));
        }
        if (tokens.isEmpty() || !tokens.get(0).is("{")) {
            return Expansions.split(tokens);
        }
        List<List<Token>> statements = new ArrayList<>();
        int depth = 0;
        int start = 1;
        for (int i = 1; i < tokens.size() - 1; i++) {
            depth += tokens.get(i).nesting();
            if (depth == 0 && (tokens.get(i).is(";") || tokens.get(i).is("}"))) {
                statements.add(tokens.subList(start, tokens.get(i).is(";") ? i : i + 1));
                start = i + 1;
            }
        }
        return statements;
    }

    /** A function that makes the compiler complain when it is called is no effect. */
    private boolean hasEffect(List<Token> step) {
        for (int i = 0; i < step.size(); i++) {
            Declaration used = unit.declarations().get(step.get(i).text());
            boolean called =
                    used != null && i + 1 < step.size() && step.get(i + 1).is("(");
            if (EFFECTS.contains(step.get(i).text())
                    || (called
                            && used != null
                            && !used.attributes().has("warning")
                            && !used.attributes().has("error"))) {
                return true;
            }
        }
        return false;
    }
}
