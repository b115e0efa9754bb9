package dev.nativeports.port.portfile;

import static dev.nativeports.format.json.JsonPaths.has;
import static dev.nativeports.format.json.JsonPaths.members;
import static dev.nativeports.format.json.JsonPaths.select;
import static dev.nativeports.format.json.JsonPaths.strings;
import static dev.nativeports.format.json.JsonPaths.texts;

import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.json.ShapeCheck;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Checks a port's {@code portfile.json}, but for its sources. */
public final class PortfileCheck {

    private final JsonValue top;
    private final PortDeclarations port;
    private final Findings findings;

    public PortfileCheck(JsonValue top, PortDeclarations port, Findings findings) {
        this.top = top;
        this.port = port;
        this.findings = findings;
    }

    public void run() {
        ShapeCheck.check(top, Portfile.class, findings);
        // The records' own refusals, such as that of a newer format.
        findings.passes(() -> Json.bind(top, Portfile.class));
        formats();
        names();
        ProbeCheck.check(top, port, findings);
        CppCheck.lint(top, findings);

        strings(top, "bindings.preset").forEach(preset -> port.requireFile(preset, findings));
        strings(top, "bindings.macros.*").stream()
                .filter(prototype -> !PortfileRules.PROTOTYPE.accepts(prototype.string()))
                .forEach(prototype -> findings.at(prototype, "this is not a C prototype")
                        .hint("write one such as \"int name(int first)\""));
        select(top, "runtime.version").forEach(version -> RuntimeCheck.lint(version, findings));
        Stream.of("runtime.environment", "runtime.environmentBySource.*", "runtime.carry.environment")
                .flatMap(path -> select(top, path).stream())
                .forEach(variables -> RuntimeCheck.lintEnvironment(variables, findings));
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
        PortfileRules.FIELDS.forEach(rule -> rule.check(top, findings));
        PortfileRules.KEYS.forEach((path, known) -> keys(path, known, "a known key"));
    }

    /** Names that must be declared somewhere else. */
    private void names() {
        keys("probe.features", port.features(), PortDeclarations.FEATURE);
        keys("bindings.features", port.features(), PortDeclarations.FEATURE);
        keys("probe.agreeParts", port.dependencies(), PortDeclarations.DEPENDENCY);

        keys("probe.features.*.facts", keysOf("probe.facts"), "a fact in probe.facts");
        if (has(top, "probe.libraries")) {
            List<String> libraries = new ArrayList<>(texts(top, "probe.libraries.*"));
            libraries.addAll(texts(top, "probe.features.*.libraries.*"));
            libraries.addAll(keysOf("probe.stubs"));
            libraries.addAll(keysOf("probe.features.*.stubs"));
            keys("probe.aliases", libraries, "a library of the probe");
            strings(top, "usage.cmakeTargets.*.*")
                    .forEach(name -> findings.requireAmong(name, name.string(), libraries, "a library of the probe"));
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
