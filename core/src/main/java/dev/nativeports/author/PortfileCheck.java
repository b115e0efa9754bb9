package dev.nativeports.author;

import static dev.nativeports.author.Findings.has;
import static dev.nativeports.author.Findings.members;
import static dev.nativeports.author.Findings.select;
import static dev.nativeports.author.Findings.strings;
import static dev.nativeports.author.Findings.texts;

import dev.nativeports.diagnostic.Urls;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.portfile.Portfile;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Checks a port's {@code portfile.json}. */
final class PortfileCheck {
    private final JsonValue top;
    private final PortFacts port;
    private final Findings findings;

    PortfileCheck(JsonValue top, PortFacts port, Findings findings) {
        this.top = top;
        this.port = port;
        this.findings = findings;
    }

    void run() {
        ShapeCheck.check(top, Portfile.class, findings);
        // The records' own refusals, such as that of a newer format.
        findings.passes(() -> Json.bind(top, Portfile.class));
        formats();
        names();
        ProbeCheck.check(top, port, findings);
        new SourcesCheck(top, port, findings).run();
        strings(top, "bindings.preset").forEach(preset -> port.requireFile(preset, findings));
        strings(top, "bindings.macros.*").stream()
                .filter(prototype -> !prototype.string().matches("(?s).*\\w[\\s*]+\\w+\\s*[(].*[)]\\s*;?"))
                .forEach(prototype -> findings.at(prototype, "this is not a C prototype")
                        .hint("write one such as \"int name(int first)\""));
        select(top, "runtime.version").forEach(this::runtimeVersion);
        Stream.of("usage.debianHeaders.*", "usage.debianFiles.*")
                .flatMap(path -> strings(top, path).stream())
                .forEach(glob -> {
                    try {
                        FileSystems.getDefault().getPathMatcher("glob:" + glob.string());
                    } catch (PatternSyntaxException e) {
                        findings.at(glob, "this is not a glob: " + e.getDescription());
                    }
                });
    }

    private void formats() {
        for (PortfileFormats.Format format : PortfileFormats.FORMATS) {
            format.paths().stream()
                    .flatMap(path -> strings(top, path).stream())
                    .filter(value -> !value.string().matches(format.pattern()))
                    .forEach(value -> findings.at(
                            value, JsonValue.quote(Urls.redacted(value.string())) + " is not " + format.expected()));
        }
        PortfileFormats.VALUES.forEach((path, known) -> strings(top, path)
                .forEach(value -> findings.requireAmong(value, value.string(), known, "a known value")));
        PortfileFormats.KEYS.forEach((path, known) -> keys(path, known, "a known key"));
    }

    /** Names that must be declared somewhere else. */
    private void names() {
        keys("probe.features", port.features(), PortFacts.FEATURE);
        keys("bindings.features", port.features(), PortFacts.FEATURE);
        keys("probe.agreeParts", port.dependencies(), PortFacts.DEPENDENCY);
        keys("sources.*.*.facts", port.dependencies(), PortFacts.DEPENDENCY);
        keys("probe.features.*.facts", keysOf("probe.facts"), "a fact in probe.facts");
        if (has(top, "probe.libraries")) {
            List<String> libraries = new ArrayList<>(texts(top, "probe.libraries.*"));
            libraries.addAll(texts(top, "probe.features.*.libraries.*"));
            libraries.addAll(keysOf("probe.features.*.stubs"));
            keys("probe.aliases", libraries, "a library of the probe");
            strings(top, "usage.cmakeTargets.*.*")
                    .forEach(name -> findings.requireAmong(name, name.string(), libraries, "a library of the probe"));
        }
    }

    private void runtimeVersion(JsonValue version) {
        if (texts(version, "result").stream().anyMatch(result -> result.startsWith("int"))
                && !has(version, "encodings")) {
            findings.at(version, "a function that gives a number needs \"encodings\"");
        }
        for (JsonValue regex : strings(version, "fileName")) {
            try {
                if (Pattern.compile(regex.string()).matcher("").groupCount() == 0) {
                    findings.at(regex, "the regular expression has no group").hint("put the version in parentheses");
                }
            } catch (PatternSyntaxException e) {
                findings.at(regex, "this is not a regular expression: " + e.getDescription());
            }
        }
    }

    private List<String> keysOf(String path) {
        return select(top, path).stream()
                .flatMap(map -> members(map).keySet().stream())
                .toList();
    }

    private void keys(String path, Collection<String> known, String what) {
        select(top, path)
                .forEach(map -> members(map).forEach((key, value) -> findings.requireAmong(value, key, known, what)));
    }
}
