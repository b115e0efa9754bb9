package dev.nativeports.author;

import java.net.URL;
import java.util.List;
import java.util.Map;

/**
 * What the strings of a portfile may be, for {@code lint} and the schema alike. A path leads from the top, with
 * {@code *} for every item of an array or value of an object. Patterns keep to what Java and JavaScript share.
 */
final class PortfileFormats {
    static final String COORDINATES = "[\\w.-]+(:[\\w.-]+){1,3}:[\\w.+~-]+";
    static final String URL = "https?://[^/@]+(/.*)?|file:/.*";
    static final String HEADER = "[^/\\\\<>\"\\s][^\\\\<>\"\\n]*";
    static final String LIBRARY = "(?!.*[.](so[.0-9]*|a|lib|dll|dylib)$)\\w[\\w.+-]*";
    static final String DEFINITION = "[A-Za-z_]\\w*(=.*)?";

    private static final String IDENTIFIER = "[A-Za-z_]\\w*";
    private static final String RELATIVE = "(?!(.*/)?[.][.](/|$))[^/\\\\:][^\\\\:]*";

    /** A pattern for the strings at some paths. {@code expected} completes "is not …". */
    record Format(String pattern, String expected, List<String> paths) {
        Format(String pattern, String expected, String paths) {
            this(pattern, expected, List.of(paths.split(" ", -1)));
        }
    }

    static final List<Format> FORMATS = List.of(
            new Format("v?[0-9].*", "a version that starts with a number", "minimum sources.*.*.version"),
            new Format("[0-9]+[.][0-9]+", "a version such as 2.17", "sources.*.*.glibc"),
            new Format(
                    HEADER,
                    "a header as #include names it",
                    "probe.header probe.features.*.headers.* bindings.headers.* bindings.features.*.headers.*"),
            new Format(
                    LIBRARY,
                    "a library's name without -l, folder or suffix",
                    "probe.libraries.* probe.aliases.*.* probe.features.*.libraries.*"),
            new Format("(?!.*[.]pc$)[^/\\\\\\s]+", "a pkg-config name without .pc", "probe.pkgConfig.*"),
            new Format(
                    DEFINITION,
                    "NAME or NAME=value, without -D",
                    "probe.definitions.* probe.features.*.definitions.* bindings.definitions.*"),
            new Format(IDENTIFIER, "a variable's name", "probe.variables.*.*"),
            new Format(IDENTIFIER, "a function's name", "runtime.version.function"),
            new Format(
                    "(?!0+$)[0-9a-fA-F]{64}",
                    "a SHA-256 hash of 64 hex digits",
                    "sources.*.*.sha256 sources.conda.*.packages.*.sha256"),
            new Format("(?!0+$)[0-9a-fA-F]{128}", "a SHA-512 hash of 128 hex digits", "sources.*.*.sha512"),
            new Format(URL, "an http, https or file address with no credentials", "sources.*.*.urls.*"),
            new Format(COORDINATES, "group:artifact[:extension[:classifier]]:version", "sources.*.*.coordinates"),
            new Format("\\w[\\w.-]*=[\\w.+!]+=[\\w.+]+", "name=version=build", "sources.conda.*.packages.*.spec"),
            new Format("\\w+-\\w+", "an architecture and a system, such as x64-linux", "sources.conda.*.platform"),
            new Format(
                    "[a-z0-9][a-z0-9+.-]*[a-z0-9+]",
                    "a Debian package's name",
                    "sources.apt.*.packages.* sources.build.*.aptSource"),
            new Format(
                    "lib[\\w+-]{3,}[.]so[.\\w]*", "a soname such as libstdc++.so.6", "sources.*.*.privateLibraries.*"),
            new Format(
                    RELATIVE,
                    "a relative path that stays in its folder",
                    "sources.*.*.subfolder sources.build.*.patches.* bindings.preset"),
            new Format(
                    "[A-Za-z0-9_][A-Za-z0-9_.+-]*",
                    "a name that CMake and pkg-config take",
                    "usage.cmakeNames.* usage.cmakeSwitches.* usage.pkgConfig.*"));

    /** By path, the only values. */
    static final Map<String, List<String>> VALUES = Map.of(
            "sources.*.*.linkages.*", List.of("dynamic", "static"),
            "sources.build.*.system", List.of("cmake", "make", "autotools", "meson"),
            "runtime.version.result", List.of("string", "int", "int-pointer"));

    /** By the path of a map, its only keys. */
    static final Map<String, List<String>> KEYS = Map.of(
            "packages", List.of("apt", "dnf", "zypper", "pacman", "apk", "brew"),
            "probe.staticLinkFlags", List.of("linux", "osx", "windows"));

    private PortfileFormats() {}
}
