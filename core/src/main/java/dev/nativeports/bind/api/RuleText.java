package dev.nativeports.bind.api;

import dev.nativeports.api.PortException;
import dev.nativeports.format.Wildcards;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a portfile's rules have in common: how they name functions and parameters, and how they are refused. */
public final class RuleText {
    /** Stands for a parameter that a function lacks. */
    public static final int NONE = -1;

    private RuleText() {}

    /** The names in a key, which may have several with commas between them. */
    public static List<String> names(String key) {
        return Stream.of(key.split(",", -1)).map(String::strip).toList();
    }

    /** The bound functions that a name with wildcards stands for. One that a macro renames has both names. */
    public static List<Api.Callable> functions(List<String> names, Api api) {
        Pattern pattern = Wildcards.pattern(names);
        return api.callables().values().stream()
                .filter(callable -> pattern.matcher(callable.name()).matches()
                        || pattern.matcher(callable.target()).matches())
                .toList();
    }

    /** The place, from 0, of the parameter that has this name or number, or is the {@code last}. */
    public static int parameter(String text, CType.Function type) {
        List<String> names =
                type.parameters().stream().map(CType.Parameter::name).toList();
        if (text.matches("[0-9]{1,9}")) {
            return Integer.parseInt(text) <= names.size() ? Integer.parseInt(text) - 1 : NONE;
        }
        int named = text.isEmpty() ? NONE : names.indexOf(text);
        return named == NONE && text.equals("last") ? names.size() - 1 : named;
    }

    /** A string, or a number as its digits. */
    public static String text(JsonValue parameter) {
        return parameter.isString() ? parameter.string() : Long.toString(parameter.wholeNumber());
    }

    /** The error for a rule that a function's declaration contradicts. */
    public static PortException contradiction(JsonValue rule, String problem, Api.Callable function) {
        return rule.error(problem)
                .evidence(function.origin().file() + ":" + function.origin().line() + " declares "
                        + function.type().declare(function.name()));
    }
}
