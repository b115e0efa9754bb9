package dev.nativeports.bind.cpp.read;

import dev.nativeports.bind.cpp.model.CppApi;
import dev.nativeports.bind.cpp.model.Place;
import java.util.List;

/** Chooses the macros that may be constants. */
final class Macros {
    private Macros() {}

    static void askFor(Listing headers, CppApi api, Questions questions) {
        for (Line line : headers.lines("macro")) {
            Place place = headers.place(line);
            List<String> tokens = line.all("token");
            if (!api.isOwn(place) || place.name().startsWith("_") || !isExpression(tokens)) {
                continue;
            }
            if (tokens.stream().anyMatch(token -> token.matches("\".*\\\\(0|x00).*"))) {
                api.unread().put(place.name(), "its text may have a zero, where clang would cut it short");
            } else {
                questions.macro(place);
            }
        }
    }

    private static boolean isExpression(List<String> tokens) {
        return !tokens.isEmpty()
                && tokens.stream().noneMatch(token -> token.matches("[{};#]+|__(DATE|TIME|FILE|TIMESTAMP)__"))
                && tokens.stream()
                                .mapToInt(token -> token.equals("(") ? 1 : token.equals(")") ? -1 : 0)
                                .sum()
                        == 0;
    }
}
