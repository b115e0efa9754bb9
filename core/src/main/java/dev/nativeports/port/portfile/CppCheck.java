package dev.nativeports.port.portfile;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** Checks the keys of {@code bindings} whose text is written into generated C++. */
public final class CppCheck {
    private CppCheck() {}

    /** What a build refuses. */
    public static void required(JsonValue top, Findings findings) {
        PortfileRules.CPP_FIELDS.forEach(rule -> rule.check(top, findings));
        JsonPaths.strings(top, "bindings.templates.*").stream()
                .filter(value -> PortfileRules.TEMPLATE.accepts(value.string()) && !isTemplateId(value.string()))
                .forEach(value -> findings.at(
                                value, JsonValue.quote(value.string()) + " is not " + PortfileRules.TEMPLATE.expected())
                        .hint("close each < and ( in order, and give each instance an entry of its own"));
    }

    static void lint(JsonValue top, Findings findings) {
        required(top, findings);
        if (JsonPaths.has(top, "bindings.preset")) {
            Stream.of("cpp", "cppHeaders", "templates", "features.*.cppHeaders")
                    .flatMap(key -> JsonPaths.select(top, "bindings." + key).stream())
                    .forEach(value -> findings.at(value, "this has no effect, since the preset decides what is bound")
                            .hint("remove this or \"preset\""));
        }
    }

    /** Whether it is one qualified name, with nothing but template arguments in brackets that match. */
    public static boolean isTemplateId(String text) {
        Deque<Character> awaited = new ArrayDeque<>();
        char previous = ':';
        for (char next : text.replaceAll(" +<", "<").toCharArray()) {
            boolean ofName = next == ':' || (previous != '>' && (next == '<' || Character.isJavaIdentifierPart(next)));
            if (awaited.isEmpty() && !ofName) {
                return false;
            } else if (next == '<' || next == '(') {
                awaited.push(next == '<' ? '>' : ')');
            } else if ((next == '>' || next == ')') && awaited.pop() != next) {
                return false;
            }
            previous = next;
        }
        return awaited.isEmpty() && PortfileRules.TEMPLATE.accepts(text);
    }
}
