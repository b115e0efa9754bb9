package dev.nativeports.port.manifest;

import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the keys that state a version, wherever vcpkg's files have them. */
public final class VersionFields {
    public static final String PORT_VERSION = "port-version";

    private VersionFields() {}

    /** The version keys together with an object's other keys. */
    public static Set<String> keysWith(String... others) {
        Set<String> keys = new HashSet<>(List.of(others));
        keys.add(PORT_VERSION);
        for (Scheme scheme : Scheme.values()) {
            keys.add(scheme.key());
        }
        return Set.copyOf(keys);
    }

    public static SchemedVersion required(JsonValue object) {
        return Optional.ofNullable(optional(object)).orElseThrow(() -> missing(object));
    }

    static @Nullable SchemedVersion optional(JsonValue object) {
        Scheme scheme = scheme(object);
        if (scheme == null) {
            if (object.members().containsKey(PORT_VERSION)) {
                throw object.require(PORT_VERSION).error("there is no version for this to belong to");
            }
            return null;
        }
        JsonValue text = object.require(scheme.key());
        check(text, text.string(), scheme);
        return new SchemedVersion(scheme, new Version(text.string(), portVersion(object)));
    }

    /** An override's {@code version} takes the text of any scheme, and a port-version after {@code #}. */
    static Version override(JsonValue object) {
        Scheme scheme = scheme(object);
        if (scheme == null) {
            throw missing(object);
        }
        JsonValue text = object.require(scheme.key());
        Version version = withHash(text);
        check(text, version.text(), scheme == Scheme.RELAXED ? Scheme.STRING : scheme);
        if (!object.members().containsKey(PORT_VERSION)) {
            return version;
        }
        if (text.string().contains("#")) {
            throw object.require(PORT_VERSION)
                    .error("the port-version is also given after #")
                    .hint("keep one of them");
        }
        return new Version(version.text(), portVersion(object));
    }

    static Version withHash(JsonValue text) {
        return Version.parse(text.string())
                .orElseThrow(() -> text.error("# must be followed by a port-version, such as 1.2#3"));
    }

    public static int portVersion(JsonValue object) {
        JsonValue stated = object.members().get(PORT_VERSION);
        if (stated != null && stated.integer() < 0) {
            throw stated.error("a port-version cannot be negative");
        }
        return stated == null ? 0 : stated.integer();
    }

    private static void check(JsonValue place, String text, Scheme scheme) {
        if (!scheme.accepts(text)) {
            throw place.error(JsonValue.quote(text) + " is not a valid \"" + scheme.key() + "\"")
                    .evidence("expected " + scheme.shape())
                    .hint(
                            text.contains("#")
                                    ? "put the number after # in \"port-version\""
                                    : "correct it, or use \"version-string\", which takes any text");
        }
    }

    private static @Nullable Scheme scheme(JsonValue object) {
        Scheme stated = null;
        for (Scheme scheme : Scheme.values()) {
            JsonValue text = object.members().get(scheme.key());
            if (text != null && stated != null) {
                throw text.error("\"" + stated.key() + "\" already states the version")
                        .hint("keep one of them");
            } else if (text != null) {
                stated = scheme;
            }
        }
        return stated;
    }

    private static PortException missing(JsonValue object) {
        return object.error("the version is missing")
                .hint("add \"version\", \"version-semver\", \"version-date\" or \"version-string\"");
    }
}
