package dev.nativeports.publish;

import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.source.conda.CondaPackage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a port whose version was raised while it still pins the files of an earlier one. */
public final class StaleSources {

    private final RegistryFolder registry;

    public StaleSources(RegistryFolder registry) {
        this.registry = registry;
    }

    /** Fails if the port in {@code ports/} would offer an earlier version's files as its own. */
    public void check(String name) {
        Version version = registry.manifest(name).portVersion().version();
        List<VersionEntry> recorded = registry.index().entries(name);
        if (recorded.isEmpty()
                || recorded.stream().anyMatch(entry -> entry.version().text().equals(version.text()))) {
            return;
        }
        List<JsonValue> now = pinning(registry.port(name));
        VersionEntry last = recorded.get(0);
        Set<String> before = new HashSet<>();
        registry.withFiles(name, last, folder -> pinning(folder).forEach(entry -> before.addAll(hashes(entry))));
        // An entry that states its version was left as it is on purpose. A conda package states its own.
        List<JsonValue> unchanged = now.stream()
                .filter(entry -> !JsonPaths.has(entry, "version") && before.containsAll(hashes(entry)))
                .toList();
        unchanged.stream()
                .filter(entry -> !JsonPaths.has(entry, "packages")
                        || (unchanged.size() == now.size()
                                && now.stream().noneMatch(each -> hasPackageOf(each, version))))
                .findFirst()
                .ifPresent(entry -> {
                    throw entry.error(name + " is now " + version.text() + ", but this entry still pins the files of "
                                    + last.version().text())
                            .hint("pin the new version's files, or give the entry its own \"version\"")
                            .hint("if the library is the same, raise \"port-version\" instead");
                });
    }

    private static boolean hasPackageOf(JsonValue entry, Version version) {
        return JsonPaths.texts(entry, "packages.*.spec").stream()
                .limit(1)
                .flatMap(spec -> CondaPackage.versionIn(spec).stream())
                .anyMatch(packaged -> LibraryVersions.agree(packaged, version.text()));
    }

    private static List<JsonValue> pinning(Path folder) {
        Path portfile = folder.resolve(Portfile.FILE_NAME);
        return Files.isRegularFile(portfile)
                ? JsonPaths.select(Json.tree(portfile), "sources.*.*").stream()
                        .filter(entry -> !hashes(entry).isEmpty())
                        .toList()
                : List.of();
    }

    private static List<String> hashes(JsonValue entry) {
        return Stream.of("sha256", "sha512", "commit", "packages.*.sha256")
                .flatMap(path -> JsonPaths.texts(entry, path).stream())
                .toList();
    }
}
