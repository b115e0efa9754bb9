package dev.nativeports.port.portfile;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Checks the {@code runtime} section, for {@code lint} and for a build that is about to ship it. */
public final class RuntimeCheck {
    private RuntimeCheck() {}

    static void lintEnvironment(JsonValue environment, Findings findings) {
        JsonPaths.members(environment).forEach((name, place) -> {
            if (!name.matches(PortfileRules.IDENTIFIER)) {
                findings.at(place, "'" + name + "' is not a variable's name");
            }
        });
    }

    static void lint(JsonValue version, Findings findings) {
        if (JsonPaths.texts(version, "result").stream().anyMatch(RuntimeCheck::isNumber)
                && !JsonPaths.has(version, "encodings")) {
            findings.at(version, "a function that gives a number needs \"encodings\"");
        }
        for (JsonValue regex : JsonPaths.strings(version, "fileName")) {
            Optional<String> fault = syntaxFault(regex.string());
            if (fault.isPresent()) {
                findings.at(regex, "this is not a regular expression: " + fault.get());
            } else if (lacksGroup(regex.string())) {
                findings.at(regex, "the regular expression has no group").hint("put the version in parentheses");
            }
        }
    }

    public static void require(String port, RuntimeSpec.Version version) {
        String result = version.resultOrDefault();
        if (!PortfileRules.RESULT.accepts(result)) {
            throw invalid(port, "result is '" + result + "'", "use one of " + PortfileRules.RESULT.values());
        }
        if (isNumber(result) && version.encodings().isEmpty()) {
            throw invalid(
                    port,
                    "result is a number, but there are no encodings",
                    "add one, such as {\"divisors\": [10000, 100, 1]}");
        }
        for (RuntimeSpec.Encoding encoding : version.encodings()) {
            if (encoding.divisors().isEmpty()
                    || encoding.divisors().stream().anyMatch(each -> each == null || each < 1)) {
                throw invalid(
                        port, "divisors are " + encoding.divisors(), "use positive numbers, such as [10000, 100, 1]");
            }
        }
        String regex = version.fileName();
        if (regex != null && (syntaxFault(regex).isPresent() || lacksGroup(regex))) {
            throw invalid(port, "fileName is '" + regex + "'", "use a regular expression with one group");
        }
    }

    private static boolean isNumber(String result) {
        return result.equals("int") || result.equals("int-pointer");
    }

    private static Optional<String> syntaxFault(String regex) {
        try {
            Pattern.compile(regex);
            return Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of(e.getDescription());
        }
    }

    private static boolean lacksGroup(String regex) {
        return Pattern.compile(regex).matcher("").groupCount() == 0;
    }

    private static PortException invalid(String port, String evidence, String fix) {
        return new PortException(
                        ErrorKind.INVALID_MANIFEST, "runtime.version in the portfile of " + port + " is not valid")
                .evidence(evidence)
                .hint(fix);
    }
}
