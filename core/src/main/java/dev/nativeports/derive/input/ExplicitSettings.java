package dev.nativeports.derive.input;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.spdx.LicenseExpression;
import dev.nativeports.port.BindingAdditions;
import dev.nativeports.port.portfile.PortfileRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that the user gave for a derived port. They override whatever is detected.
 *
 * @param pkgConfig the name of its pkg-config module
 * @param license an SPDX expression
 * @param cpp whether to bind a C++ API beside one in C
 * @param addedHeaders those of a request, which join the detected C headers or replace the detected C++ ones
 */
public record ExplicitSettings(
        Requester requester,
        @Nullable String pkgConfig,
        List<String> headers,
        List<String> libraries,
        List<String> definitions,
        @Nullable String license,
        @Nullable String version,
        boolean cpp,
        List<String> addedHeaders) {

    /** What a request can state. */
    public static ExplicitSettings inBuildFile(List<String> headers, List<String> definitions) {
        return new ExplicitSettings(
                Requester.REQUEST, null, headers, List.of(), definitions, null, null, false, List.of());
    }

    /** What a request adds to the port that is detected. */
    public static ExplicitSettings of(BindingAdditions request) {
        return new ExplicitSettings(
                Requester.REQUEST,
                null,
                List.of(),
                request.libraries(),
                request.definitions(),
                null,
                null,
                request.cpp(),
                request.headers());
    }

    public ExplicitSettings withHeaders(List<String> others) {
        return new ExplicitSettings(
                requester, pkgConfig, others, libraries, definitions, license, version, cpp, List.of());
    }

    public ExplicitSettings withPkgConfig(String module) {
        return new ExplicitSettings(
                requester, module, headers, libraries, definitions, license, version, cpp, addedHeaders);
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
