package dev.nativeports.port.portfile;

import static dev.nativeports.format.json.JsonPaths.has;
import static dev.nativeports.format.json.JsonPaths.select;
import static dev.nativeports.format.json.JsonPaths.strings;
import static dev.nativeports.format.json.JsonPaths.texts;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.template.PlaceTemplate;
import dev.nativeports.format.template.PlaceholderSyntax;
import dev.nativeports.format.version.LibraryVersions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Checks that a portfile's probe can find what it is asked to. */
public final class ProbeCheck {
    private static final List<String> KINDS = List.of("macros", "text", "fileName", "soname", "symbol", "pkgConfig");
    private static final List<String> PATTERNS = List.of("text", "fileName", "soname", "pkgConfig");
    private static final Map<String, String> COMPANIONS =
            Map.of("headers", "macros", "divisors", "macros", "below", "divisors", "file", "text");

    private ProbeCheck() {}

    static void check(JsonValue top, PortDeclarations port, Findings findings) {
        for (String path : List.of("probe.version.*", "probe.facts.*.*", "probe.capabilities.*")) {
            select(top, path).stream().filter(JsonValue::isObject).forEach(reading -> reading(reading, top, findings));
        }
        tools(top, findings);
        for (JsonValue reading : select(top, "probe.version.*")) {
            if (KINDS.stream().anyMatch(kind -> has(reading, kind)) && !givesNumber(reading)) {
                findings.at(reading, "this reading can never give a version")
                        .hint("put {} in the pattern where the number is, or state a numeric \"value\"");
            }
        }
        if (!readsVersion(top)) {
            Stream.of("minimum", "probe.variables.version.*")
                    .flatMap(path -> select(top, path).stream())
                    .forEach(demand -> findings.at(
                                    demand, "the probe cannot read a version, so no install would ever meet this")
                            .hint("add a reading to probe.version, or name the pkg-config file in probe.pkgConfig"));
        }
        for (String path : List.of("probe.places.*", "probe.subdirs.*")) {
            strings(top, path)
                    .forEach(place -> PlaceholderSyntax.DEPENDENCY
                            .in(place.string())
                            .forEach(found -> findings.requireAmong(
                                    place, found.name(), port.dependencies(), PortDeclarations.DEPENDENCY)));
        }
        strings(top, "probe.places.*").stream()
                .filter(place -> new PlaceTemplate(place.string()).isRelative())
                .forEach(place -> findings.at(
                                place, "a place must be absolute, or start with ${VARIABLE} or {dependency}")
                        .hint("a folder below any prefix goes in probe.subdirs"));
    }

    private static void tools(JsonValue top, Findings findings) {
        Set<String> names = new TreeSet<>();
        Set<String> facts = new TreeSet<>();
        select(top, "probe.facts")
                .forEach(all -> facts.addAll(JsonPaths.members(all).keySet()));
        select(top, "probe.tools")
                .forEach(all -> JsonPaths.members(all).forEach((name, tool) -> {
                    names.add(name);
                    if (!ToolSpec.isName(name)) {
                        findings.at(tool, JsonValue.quote(name) + " cannot be a tool's name")
                                .hint(ToolSpec.NAMES);
                    }
                    if (select(tool, "files.*").isEmpty()) {
                        findings.at(tool, "this tool has no \"files\", so it is never found");
                    }
                }));
        strings(top, "probe.features.*.tools.*")
                .forEach(tool -> findings.requireAmong(tool, tool.string(), names, "a tool in probe.tools"));
        strings(top, "probe.tools.*.files.*")
                .forEach(file -> PlaceholderSyntax.OPTION
                        .in(file.string())
                        .forEach(found -> findings.requireAmong(file, found.name(), facts, "a fact in probe.facts")));
    }

    public static boolean readsVersion(JsonValue top) {
        List<JsonValue> readings = select(top, "probe.version.*");
        return (has(top, "probe.pkgConfig") && readings.stream().noneMatch(reading -> has(reading, "pkgConfig")))
                || readings.stream()
                        .anyMatch(reading ->
                                givesNumber(reading) && lacks(reading, top).isEmpty());
    }

    /** The failure of a build that comes to a reading with none of the kinds. */
    public static PortException nothingToRead(String port) {
        int last = KINDS.size() - 1;
        return new PortException(
                        ErrorKind.INVALID_MANIFEST,
                        "a reading in the probe section of " + port + " says nothing to read")
                .hint("give it one of " + String.join(", ", KINDS.subList(0, last)) + " and " + KINDS.get(last));
    }

    private static boolean givesNumber(JsonValue reading) {
        return has(reading, "value")
                ? texts(reading, "value").stream()
                        .noneMatch(value -> LibraryVersions.parts(value).isEmpty())
                : has(reading, "macros")
                        || PATTERNS.stream()
                                .flatMap(kind -> texts(reading, kind).stream())
                                .anyMatch(pattern -> pattern.contains("{}"));
    }

    /** The field of the probe without which the reading has nothing to look at. */
    private static Optional<String> lacks(JsonValue reading, JsonValue top) {
        if (has(top, "probe.pkgConfig") || has(reading, "macros") || has(reading, "file")) {
            return Optional.empty();
        }
        return has(reading, "pkgConfig")
                ? Optional.of("probe.pkgConfig")
                : Optional.of("probe.libraries").filter(field -> !has(top, field));
    }

    private static void reading(JsonValue reading, JsonValue top, Findings findings) {
        List<String> kinds = KINDS.stream().filter(kind -> has(reading, kind)).toList();
        if (kinds.size() != 1) {
            findings.at(
                            reading,
                            kinds.isEmpty()
                                    ? "this reading says nothing to read"
                                    : "this reading has " + String.join(" and ", kinds))
                    .hint("give each reading one of " + String.join(", ", KINDS));
            return;
        }
        lacks(reading, top).ifPresent(field -> findings.at(reading, "this reading needs " + field));
        COMPANIONS.forEach((key, partner) -> {
            if (has(reading, key) && !has(reading, partner)) {
                findings.at(reading.require(key), "this has no effect without \"" + partner + "\"");
            }
        });
        if (has(reading, "divisors") && select(reading, "macros.*").size() > 1) {
            findings.at(reading.require("divisors"), "divisors split the number of one macro, but there are several");
        }
        strings(reading, "macros.*").stream()
                .filter(macro -> !macro.string().matches(PortfileRules.IDENTIFIER))
                .forEach(macro -> findings.at(macro, JsonValue.quote(macro.string()) + " is not a macro's name"));
        PATTERNS.stream()
                .flatMap(kind -> strings(reading, kind).stream())
                .filter(pattern -> pattern.string().matches("(?s).*(\\\\[d.]|\\[0-9).*"))
                .forEach(pattern -> findings.at(pattern, "this is a pattern, not a regular expression")
                        .hint("write {} for the number and * for any text"));
    }
}
