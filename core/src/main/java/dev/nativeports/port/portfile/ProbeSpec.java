package dev.nativeports.port.portfile;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to recognise an install of the library. Most ports need only the first three fields.
 *
 * @param header the header that marks an install, relative to an include folder
 * @param libraries library names without prefix or suffix, the main one first; when absent, those that the pkg-config
 *     file names
 * @param pkgConfig the names of its pkg-config file
 * @param stubs libraries that serve linking only, each with the soname of the real one, which a driver brings
 * @param morePkgConfig further pkg-config files of the same install, whose flags are added where they exist
 * @param aliases by library, other names that its file may have
 * @param includeDirs folders relative to the include folder, which are searched too and exported when they exist
 * @param definitions compile definitions, as {@code NAME} or {@code NAME=value}
 * @param compileFlags flags that change what the headers mean, such as {@code -fshort-enums} or {@code -include config.h}
 * @param staticLinkFlags by platform (linux, osx, windows), what a static link needs as well
 * @param eitherLinkage whether an install with the other linkage will do when only the triplet states one
 * @param version where an install states its version; when none of them does, pkg-config's is taken
 * @param facts other things to read; one named after a dependency is the version that the library was built for
 * @param agreeParts by dependency, how many leading parts of that version must match the one chosen; 1 when absent
 * @param capabilities by name, something that an install may or may not have
 * @param variables environment variables, which are read before those that every port has
 * @param programs programs whose place on the PATH shows an install
 * @param subdirs folders below any prefix or Python package folder that may hold an install; {@code *} is a wildcard
 * @param places more prefixes; each is absolute, or begins with a variable or a dependency's prefix
 * @param tools by name, the programs that an install may have
 * @param features by feature, what it adds or demands
 */
public record ProbeSpec(
        String header,
        List<String> libraries,
        List<String> pkgConfig,
        Map<String, String> stubs,
        List<String> morePkgConfig,
        Map<String, List<String>> aliases,
        List<String> includeDirs,
        List<String> definitions,
        List<String> compileFlags,
        Map<String, List<String>> staticLinkFlags,
        boolean eitherLinkage,
        List<Reading> version,
        Map<String, List<Reading>> facts,
        Map<String, Integer> agreeParts,
        Map<String, Reading> capabilities,
        @Nullable Variables variables,
        List<String> programs,
        List<String> subdirs,
        List<String> places,
        Map<String, ToolSpec> tools,
        Map<String, Feature> features) {

    /** The feature that makes sure of a tool. */
    public Optional<String> featureWith(String tool) {
        return features.keySet().stream()
                .filter(name ->
                        Objects.requireNonNull(features.get(name)).tools().contains(tool))
                .findFirst();
    }

    /**
     * One way to read a value. It has one of {@code macros}, {@code text}, {@code fileName}, {@code soname},
     * {@code symbol} and {@code pkgConfig}. In a pattern, <code>{}</code> is the value and {@code *} is any text
     * without spaces.
     *
     * @param macros macros whose values, joined by dots, are the value
     * @param headers where the macros are, if not in the marking header
     * @param divisors what splits one macro's number into parts: 1000 and 10 make 12.4 of 12040
     * @param below the reading holds only for numbers below this
     * @param text a pattern for a string in the main library, or in {@code file}
     * @param file a file relative to the prefix, or after <code>{lib}/</code> to the main library's folder
     * @param fileName a pattern for the main library's file name, with links followed
     * @param soname a pattern for the main library's soname
     * @param symbol a symbol that the main library exports
     * @param pkgConfig a pattern for the version in the pkg-config file
     * @param value the value to give when the reading finds anything
     */
    public record Reading(
            List<String> macros,
            List<String> headers,
            List<Integer> divisors,
            @Nullable Integer below,
            @Nullable String text,
            @Nullable String file,
            @Nullable String fileName,
            @Nullable String soname,
            @Nullable String symbol,
            @Nullable String pkgConfig,
            @Nullable String value) {

        /** The values of macros, which are in the probe's header if no {@code headers} are given. */
        public static Reading ofMacros(List<String> macros, List<String> headers) {
            return new Reading(macros, headers, List.of(), null, null, null, null, null, null, null, null);
        }
    }

    /**
     * Names of environment variables. In each list the first that is set counts.
     *
     * @param root these name the install's prefix
     * @param include these name its include folder
     * @param library these name its library, or the library's folder
     * @param version these pin its version
     * @param useStatic these ask for static linkage
     */
    public record Variables(
            List<String> root,
            List<String> include,
            List<String> library,
            List<String> version,
            List<String> useStatic) {}

    /**
     * What a feature needs of an install.
     *
     * @param headers headers that must be there
     * @param libraries libraries to link as well
     * @param stubs libraries that serve linking only, each with the soname of the real one
     * @param definitions compile definitions
     * @param facts the values that facts must have
     * @param tools those of the probe's tools that must be there
     */
    public record Feature(
            List<String> headers,
            List<String> libraries,
            Map<String, String> stubs,
            List<String> definitions,
            Map<String, String> facts,
            List<String> tools) {}
}
