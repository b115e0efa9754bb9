package dev.nativeports.bind.rules;

import dev.nativeports.api.PortException;
import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.RuleText;
import dev.nativeports.format.json.JsonValue;

/** Says why a rule cannot hold for a function. That is an error only if the rule names the function exactly. */
final class Misfit extends Exception {
    private static final long serialVersionUID = 1L;

    private final String hint;

    Misfit(String problem, String hint) {
        super(problem, null, false, false);
        this.hint = hint;
    }

    PortException at(JsonValue rule, Api.Callable function) {
        return RuleText.contradiction(rule, String.valueOf(getMessage()), function)
                .hint(hint);
    }
}
