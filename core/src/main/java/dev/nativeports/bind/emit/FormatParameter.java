package dev.nativeports.bind.emit;

import dev.nativeports.format.c.Attributes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The parameter of a variadic function that says what its variable arguments are.
 *
 * @param check the method of {@code FormatCheck} that holds them to it
 */
record FormatParameter(int index, String check) {
    private static final Pattern NAME = Pattern.compile("(?i)_*z?(format|fmt)");

    /** An attribute counts first, then the function's name, then the parameter's. */
    static Optional<FormatParameter> of(String function, Attributes attributes, CallWriter call) {
        List<Integer> texts = IntStream.range(
                        0, call.variadic().isPresent() ? call.parameters().size() : 0)
                .filter(i -> call.parameters().get(i).name().equals("BytePointer"))
                .boxed()
                .toList();
        int last = call.parameters().size() - 1;
        for (String check : List.of("printf", "scanf")) {
            for (int index : texts) {
                if (attributes.isFormat(check, index + 1)) {
                    return Optional.of(new FormatParameter(index, check));
                }
            }
        }
        JavaType.Shortcut shortcut =
                texts.contains(last) ? call.parameters().get(last).shortcut() : null;
        if (shortcut == null || shortcut.family() != JavaType.Family.TEXT) {
            return Optional.empty();
        } else if (function.endsWith("printf") || function.endsWith("scanf")) {
            return Optional.of(new FormatParameter(last, function.endsWith("printf") ? "printf" : "scanf"));
        }
        return NAME.matcher(call.names().get(last)).matches()
                ? Optional.of(new FormatParameter(last, "either"))
                : Optional.empty();
    }
}
