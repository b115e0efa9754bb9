package dev.nativeports.author;

import static dev.nativeports.format.json.JsonPaths.has;
import static dev.nativeports.format.json.JsonPaths.select;
import static dev.nativeports.format.json.JsonPaths.strings;
import static dev.nativeports.format.json.JsonPaths.texts;

import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Findings;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonExcerpts;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.portfile.PortDeclarations;
import dev.nativeports.port.portfile.ProbeCheck;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks a port's {@code vcpkg.json}. The reader stops at the first error, so each part is read separately to find them
 * all.
 */
final class ManifestCheck {
    private static final Pattern VERSION_KEY = Pattern.compile("version(-semver|-date|-string)?|port-version");

    private final String origin;
    private final JsonValue top;
    private final PortDeclarations port;
    private final AvailablePorts available;
    private final Findings findings;

    ManifestCheck(String origin, JsonValue top, PortDeclarations port, AvailablePorts available, Findings findings) {
        this.origin = origin;
        this.top = top;
        this.port = port;
        this.available = available;
        this.findings = findings;
    }

    void run() {
        Map<String, JsonValue> version = new LinkedHashMap<>();
        top.members().forEach((key, value) -> {
            if (VERSION_KEY.matcher(key).matches()) {
                version.put(key, value);
            } else if (key.equals("dependencies") && value.isArray()) {
                value.items().forEach(this::dependency);
            } else if (key.equals("features") && value.isObject()) {
                value.members().forEach(this::feature);
            } else {
                reads(Map.of(key, value));
            }
        });
        if (version.isEmpty()) {
            findings.at(top, "the key \"version\" is missing");
        }
        reads(version);
        findings.passes(() -> top.require("name"));
        String folder = port.folder().toFile().getName();
        strings(top, "name").stream()
                .filter(name -> !name.string().equals(folder)
                        && port.folder().resolveSibling("").endsWith("ports"))
                .forEach(name -> findings.at(name, "the port's folder is named " + JsonValue.quote(folder))
                        .hint("give the folder and the port the same name"));
        if (!has(top, "license")) {
            findings.at(top.find("license").orElse(top), "the licence is missing")
                    .hint(
                            "set \"license\" to an SPDX expression such as \"MIT\", or to \"LicenseRef-NAME\" for terms of its own");
        }
        Stream.concat(strings(top, "default-features.*").stream(), strings(top, "default-features.*.name").stream())
                .forEach(name -> findings.requireAmong(name, name.string(), port.features(), PortDeclarations.FEATURE));
        for (String path : List.of(
                "supports", "features.*.supports", "dependencies.*.platform", "features.*.dependencies.*.platform")) {
            strings(top, path)
                    .forEach(expression -> Stream.of(expression.string().split("[^a-z0-9]+", -1))
                            .filter(word -> !word.matches("|and|not|or|arm32|bsd|static|staticcrt|native"))
                            .forEach(word -> findings.requireAmong(expression, word, Triplet.words(), "a platform")));
        }
    }

    private void feature(String name, JsonValue body) {
        reads(Map.of("features", JsonExcerpts.object(origin, Map.of(name, body))));
        select(body, "dependencies").stream()
                .filter(JsonValue::isArray)
                .forEach(all -> all.items().forEach(this::dependency));
    }

    private void dependency(JsonValue item) {
        if (!reads(Map.of("dependencies", JsonExcerpts.array(origin, List.of(item))))) {
            return;
        }
        Dependency dependency = ManifestReader.dependency(item);
        if (texts(top, "name").contains(dependency.name())) {
            dependency
                    .featureNames()
                    .forEach(
                            feature -> findings.requireAmong(item, feature, port.features(), PortDeclarations.FEATURE));
            return;
        }
        Optional<PortException> obstacle = available.obstacle(dependency);
        if (obstacle.isPresent()) {
            PortException finding = findings.at(item, obstacle.get().what());
            (dependency.host()
                            ? List.of("remove it if it only serves vcpkg's own build")
                            : obstacle.get().hints())
                    .forEach(finding::hint);
        } else {
            strings(item, "version>=").forEach(minimum -> findings.passes(() -> minimum(minimum, dependency)));
        }
    }

    /** A dependency's minimum is a threshold on its library too. */
    private void minimum(JsonValue minimum, Dependency dependency) {
        available.resolve(dependency).ports().stream()
                .filter(other -> other.name().equals(dependency.name()))
                .map(other -> other.port().portfile())
                .filter(file -> Files.isRegularFile(file) && !ProbeCheck.readsVersion(Json.tree(file)))
                .forEach(file -> findings.at(
                        minimum,
                        "the probe of " + dependency.name() + " cannot read a version, so no install would meet this"));
    }

    private boolean reads(Map<String, JsonValue> members) {
        return findings.passes(() -> ManifestReader.project(JsonExcerpts.object(origin, members)));
    }
}
