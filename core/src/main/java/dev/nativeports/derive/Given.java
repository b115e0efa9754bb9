package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.port.portfile.PortfileRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person states about a library. It outranks whatever is detected.
 *
 * @param pkgConfig the name of its pkg-config module
 * @param license an SPDX expression
 */
public record Given(
        Asker asker,
        @Nullable String pkgConfig,
        List<String> headers,
        List<String> libraries,
        List<String> definitions,
        @Nullable String license,
        @Nullable String version) {

    /** What a POM can state. */
    public static Given inPom(List<String> headers, List<String> definitions) {
        return new Given(Asker.POM, null, headers, List.of(), definitions, null, null);
    }

    Given withHeaders(List<String> others) {
        return new Given(asker, pkgConfig, others, libraries, definitions, license, version);
    }

    public Given withPkgConfig(String module) {
        return new Given(asker, module, headers, libraries, definitions, license, version);
    }

    /** Refuses what no portfile could hold. */
    public void check() {
        if (license != null && !LicenseExpression.isValid(license)) {
            throw refusal(JsonValue.quote(license) + " is not an SPDX licence expression")
                    .hint("write one such as MIT, or LicenseRef-NAME");
        }
        require(headers, PortfileRules.HEADER.pattern() + "|/[^<>\"\\n]+", "a header");
        require(libraries, PortfileRules.LIBRARY.pattern(), "a library's name, without lib and .so");
        require(definitions, PortfileRules.DEFINITION.pattern(), "NAME or NAME=value");
    }

    private static void require(List<String> values, String pattern, String expected) {
        for (String value : values) {
            if (!value.matches(pattern)) {
                throw refusal(JsonValue.quote(value) + " is not " + expected).hint("put commas between several");
            }
        }
    }

    private static PortException refusal(String what) {
        return new PortException(ErrorKind.INVALID_REQUEST, what);
    }
}
