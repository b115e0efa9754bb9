package dev.nativeports.port.portfile;

import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some functions report a failure. A name with {@code ?} behind it may be missing from the headers.
 *
 * @param type the typedef or tag of their status
 * @param functions their names, where {@code *} stands for any text
 * @param except the names of functions that the rule is not for
 * @param status where the status is, if it is not the result: a parameter, a function or a member
 * @param ok the constants or numbers that mean success; beside {@code fails}, those that are no failure after all
 * @param fails {@code negative}, {@code nonpositive}, {@code nonzero}, {@code zero}, {@code null}, {@code nonnull}, a function such as
 *     {@code is_error()}, or a list of the constants that mean failure
 * @param code where the error's code is, if it is not the status; of a list, the first that gives one
 * @param message where the error's text is; of a list, the first that gives one
 * @param names the enums or constants that name the codes, where {@code *} stands for any text
 * @param before a function to call first, such as one that clears the last message
 * @param cleanup a function to call once the message has been read
 */
public record ErrorRule(
        @Nullable JsonString type,
        List<JsonString> functions,
        List<JsonString> except,
        @Nullable JsonString status,
        List<JsonValue> ok,
        @Nullable JsonValue fails,
        @Nullable JsonValue code,
        @Nullable JsonValue message,
        List<JsonString> names,
        @Nullable JsonString before,
        @Nullable JsonString cleanup) {
    static final TextRule FAILS = TextRule.matching(
            "negative|nonpositive|nonzero|zero|null|nonnull|[A-Za-z_]\\w*[(][)]",
            "negative, nonpositive, nonzero, zero, null, nonnull or a function such as is_error()");

    public ErrorRule {
        if (type == null && functions.isEmpty()) {
            throw new IllegalArgumentException("it needs a \"type\" or \"functions\"");
        }
        if (ok.isEmpty() && fails == null) {
            throw new IllegalArgumentException(
                    "it needs \"ok\" or \"fails\"; for a NULL result write \"fails\": \"null\", in quotes");
        }
        Stream.of(code, message).flatMap(Stream::ofNullable).forEach(ErrorRule::strings);
        Stream.concat(
                        ok.stream(),
                        Stream.ofNullable(fails).filter(JsonValue::isArray).flatMap(list -> list.items().stream()))
                .filter(value -> !value.isString())
                .forEach(JsonValue::wholeNumber);
        if (fails != null
                && fails.isArray()
                && fails.items().stream()
                        .map(JsonValue::plain)
                        .anyMatch(value -> ok.stream().anyMatch(good -> Objects.equals(good.plain(), value)))) {
            throw new IllegalArgumentException("one value is in both \"ok\" and \"fails\"");
        }
        if (fails != null
                && (fails.isString()
                        ? !FAILS.accepts(fails.string())
                        : fails.items().isEmpty())) {
            throw new IllegalArgumentException("\"fails\" is " + FAILS.expected() + ", or a list of constants");
        }
    }

    /** The strings of a field that has one or a list. */
    public static List<JsonString> strings(@Nullable JsonValue field) {
        return Stream.ofNullable(field)
                .flatMap(value -> value.oneOrMore().stream())
                .map(JsonString::new)
                .toList();
    }

    /** Where the rule is written. */
    public JsonValue place() {
        return (type != null ? type : functions.get(0)).value();
    }
}
