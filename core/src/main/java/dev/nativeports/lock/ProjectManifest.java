package dev.nativeports.lock;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.VersionRules;
import dev.nativeports.port.manifest.Dependency;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a project's {@code vcpkg.json} adds to its build file. Each part of it is used or refused.
 *
 * @param roots the manifest, if it names the ports in place of the requests
 * @param rules the build file's, with the manifest's overrides
 */
record ProjectManifest(@Nullable Manifest roots, VersionRules rules, List<Message> warnings) {

    static ProjectManifest of(ProjectSpec spec, @Nullable JsonValue file) {
        if (file == null) {
            return new ProjectManifest(null, spec.rules(), List.of());
        }
        Manifest manifest = ManifestReader.project(file);
        List<String> dependencies = manifest.features().values().stream()
                .flatMap(feature -> feature.dependencies().stream())
                .map(Dependency::name)
                .distinct()
                .toList();
        if (!spec.requests().isEmpty() && !spec.forOneRun() && !dependencies.isEmpty()) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            Message.of("both ", Hint.field("ports"), " and " + Manifest.FILE_NAME + " name ports"))
                    .evidence(spec.baseDir().resolve(Manifest.FILE_NAME) + " depends on "
                            + String.join(", ", dependencies))
                    .hint("name them all in one of the two; the file's overrides and configuration hold either way");
        }
        List<Message> warnings = new ArrayList<>();
        Map<String, Version> overrides = new TreeMap<>(manifest.overrides());
        spec.rules().overrides().forEach((name, version) -> {
            Version lost = overrides.put(name, version);
            if (lost != null && !lost.equals(version)) {
                warnings.add(Message.of(
                        Hint.field("overrides"),
                        " has " + name + "=" + version + ", which beats " + lost + " in " + Manifest.FILE_NAME));
            }
        });
        return new ProjectManifest(
                spec.requests().isEmpty() ? manifest : null,
                new VersionRules(overrides, spec.rules().constraints()),
                warnings);
    }
}
