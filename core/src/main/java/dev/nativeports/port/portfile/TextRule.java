package dev.nativeports.port.portfile;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.secret.Urls;
import java.util.List;

/**
 * What a string of a portfile may be. Patterns keep to what Java and JavaScript share, since the schema has them too.
 *
 * @param expected completes "is not …"
 * @param values the only values, if they can be listed
 */
public record TextRule(String pattern, String expected, List<String> values) {
    public static TextRule matching(String pattern, String expected) {
        return new TextRule(pattern, expected, List.of());
    }

    public static TextRule oneOf(String... values) {
        return new TextRule(String.join("|", values), "a known value", List.of(values));
    }

    public boolean accepts(String text) {
        return text.matches(pattern);
    }

    /** The rule for the strings at some paths, which is broken by a mistake that only {@code lint} reports. */
    public FieldRule advisedAt(String... paths) {
        return new FieldRule(this, List.of(paths), false);
    }

    /** The same, where a build cannot go on either. */
    public FieldRule requiredAt(String... paths) {
        return new FieldRule(this, List.of(paths), true);
    }

    void check(JsonValue value, Findings findings) {
        if (!values.isEmpty()) {
            findings.requireAmong(value, value.string(), values, expected);
        } else if (!accepts(value.string())) {
            findings.at(value, JsonValue.quote(Urls.redacted(value.string())) + " is not " + expected);
        }
    }
}
