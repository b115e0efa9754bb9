package dev.nativeports.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.goal.Wiring;
import dev.nativeports.lock.LockedResolution;
import dev.nativeports.platform.Triplet;
import dev.nativeports.port.Requests;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.SourceKind;
import dev.nativeports.process.Machine;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.report.LogLines;
import dev.nativeports.store.Hashes;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A project's folder with registries beside it. JSON is given with single quotes for double ones. */
public final class Workspace extends TestBuild {
    public final FolderRepository repository;

    public Workspace(Path folder) {
        super(folder);
        repository = (FolderRepository) transport;
        triplet = Triplet.parse("x64-linux");
        host = triplet;
        sources = List.of(SourceKind.SYSTEM);
        machine = newMachine();
    }

    public Workspace write(String file, String json) throws IOException {
        Trees.write(folder.resolve(file), json.replace('\'', '"'));
        return this;
    }

    public String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }

    /** Writes a filesystem registry. Each port's first manifest is its baseline. */
    public Workspace registry(String name, String... manifests) throws IOException {
        List<JsonValue> parsed = Stream.of(manifests)
                .map(text -> Json.tree(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8), "test"))
                .toList();
        Map<String, Object> baseline = new TreeMap<>();
        for (JsonValue manifest : parsed) {
            Version version = ManifestReader.project(manifest).portVersion().version();
            baseline.putIfAbsent(
                    manifest.stringOf("name"),
                    Map.of("baseline", version.text(), "port-version", version.portVersion()));
        }
        return registry(name, Map.of("default", baseline), parsed);
    }

    /** Writes a filesystem registry with no check of its manifests. */
    public Workspace registry(String name, Object baselines, List<JsonValue> manifests) throws IOException {
        Map<String, List<Object>> versions = new TreeMap<>();
        Set<String> used = new HashSet<>();
        for (JsonValue manifest : manifests) {
            Map<String, Object> entry = new TreeMap<>(manifest.members());
            entry.keySet().removeIf(key -> !key.contains("version"));
            String path = "ports/" + manifest.stringOf("name") + "/"
                    + Hashes.sha256(Json.text(entry)).substring(0, 8);
            while (!used.add(path)) {
                path += "x";
            }
            entry.put("path", "$/" + path);
            versions.computeIfAbsent(manifest.stringOf("name"), port -> new ArrayList<>())
                    .add(entry);
            put(folder.resolve(name).resolve(path).resolve("vcpkg.json"), manifest);
        }
        IndexFiles index = new IndexFiles(folder.resolve(name).resolve("versions"));
        for (Map.Entry<String, List<Object>> port : versions.entrySet()) {
            put(index.versionFile(port.getKey()), Map.of("versions", port.getValue()));
        }
        put(index.baselineFile(), baselines);
        return this;
    }

    /** Makes a filesystem registry of these manifests the default one. */
    public Workspace defaultRegistry(String... manifests) throws IOException {
        return registry("main", manifests)
                .write("vcpkg-configuration.json", "{'default-registry': {'kind': 'filesystem', 'path': 'main'}}");
    }

    /** Sets the requests, as a POM would. */
    public Workspace request(String text) {
        requests = Requests.parseList(text);
        return this;
    }

    /** A new build, on a machine that has git and no library. */
    @Override
    public Wiring wiring() {
        machine = newMachine();
        return super.wiring();
    }

    public LockedResolution resolution() {
        return wiring().parts().resolution();
    }

    /** The resolved ports as {@code name@version}, sorted. */
    public List<String> versions() {
        return resolution().resolve().ports().stream()
                .map(port -> port.name() + "@" + port.port().version())
                .sorted()
                .toList();
    }

    /** The resolved ports as vcpkg prints them, sorted. */
    public List<String> plan() {
        return resolution().resolve().ports().stream()
                .map(port -> LogLines.resolved(port.port()))
                .sorted()
                .toList();
    }

    /** The message with which resolution fails. */
    public String failure(ErrorKind kind) {
        return failure(kind, this::plan);
    }

    public static String failure(ErrorKind kind, org.junit.jupiter.api.function.Executable work) {
        PortException failure = org.junit.jupiter.api.Assertions.assertThrows(PortException.class, work);
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure.getMessage();
    }

    private Machine newMachine() {
        return new Machine(
                Map.of("PATH", System.getenv("PATH"), "GIT_CONFIG_NOSYSTEM", "1"), folder.resolve("no-system"));
    }

    private static void put(Path file, Object json) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, Json.text(json));
    }
}
