package dev.nativeports.port.portfile;

import dev.nativeports.format.json.JsonString;
import dev.nativeports.format.json.JsonValue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parameters whose memory C goes on using after the call, so that a temporary copy will not do.
 *
 * @param functions their names, where {@code *} stands for any text
 * @param parameters each by its name or its number from 1, or {@code ...} for the variable ones; all when absent
 * @param when the parameter that decides, if C keeps them only for some of its values
 * @param is constants of which it must equal one
 * @param isNot constants of which it must equal none
 * @param has flags of which it must have one
 * @param lacks flags of which it must have none
 */
public record KeptParameters(
        List<JsonString> functions,
        List<JsonValue> parameters,
        @Nullable JsonValue when,
        List<String> is,
        List<String> isNot,
        List<String> has,
        List<String> lacks) {

    public KeptParameters {
        if (functions.isEmpty()) {
            throw new IllegalArgumentException("it names no \"functions\"");
        }
        if (Stream.of(is, isNot, has, lacks).filter(list -> !list.isEmpty()).count() != (when == null ? 0 : 1)) {
            throw new IllegalArgumentException("\"when\" goes with one of \"is\", \"isNot\", \"has\" and \"lacks\"");
        }
        Stream.concat(parameters.stream(), Stream.ofNullable(when)).forEach(KeptParameters::requireParameter);
    }

    /** Refuses what is neither a parameter's name nor its number. */
    static void requireParameter(JsonValue parameter) {
        if (!parameter.isString() && parameter.integer() < 1) {
            throw parameter.error("parameters are counted from 1");
        }
    }
}
