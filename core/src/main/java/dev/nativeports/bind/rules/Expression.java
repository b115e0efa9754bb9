package dev.nativeports.bind.rules;

import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text that says where a status, a code or a message is, such as {@code errmsg(db_handle)} or {@code last_error->text}.
 *
 * @param arguments what goes into a function before anything else is looked for
 */
record Expression(String name, List<Expression> arguments, List<String> members) {
    private static final Pattern WORD = Pattern.compile("\\w+|->|\\S");

    /** Far above anything real, and far below what the stack holds. */
    private static final int LONGEST = 1000;

    /** A {@code ?} at the end is left out. */
    static Expression parse(JsonString text) {
        Deque<String> words = WORD.matcher(text.text().replaceFirst("[?]\\s*$", ""))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Optional<Expression> parsed = words.size() > LONGEST ? Optional.empty() : parse(words);
        return parsed.filter(whole -> words.isEmpty())
                .orElseThrow(() -> text.value()
                        .error(JsonValue.quote(text.text()) + " cannot be understood")
                        .hint("write a function, a parameter or errno; outer(inner) and name->member combine them"));
    }

    static boolean isOptional(JsonString text) {
        return text.text().strip().endsWith("?");
    }

    private static Optional<Expression> parse(Deque<String> words) {
        String name = name(words);
        List<Expression> arguments = new ArrayList<>();
        List<String> members = new ArrayList<>();
        if (accept(words, "(") && !accept(words, ")")) {
            do {
                Optional<Expression> argument = parse(words);
                if (argument.isEmpty()) {
                    return Optional.empty();
                }
                arguments.add(argument.get());
            } while (accept(words, ","));
            if (!accept(words, ")")) {
                return Optional.empty();
            }
        }
        while (accept(words, "->") || accept(words, ".")) {
            members.add(name(words));
        }
        return name.isEmpty() || members.contains("")
                ? Optional.empty()
                : Optional.of(new Expression(name, arguments, members));
    }

    private static String name(Deque<String> words) {
        return !words.isEmpty() && words.getFirst().matches("\\w+") ? words.removeFirst() : "";
    }

    private static boolean accept(Deque<String> words, String word) {
        return word.equals(words.peekFirst()) && words.removeFirstOccurrence(word);
    }
}
