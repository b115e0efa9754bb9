package dev.nativeports.registry;

import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.manifest.PortNames;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.manifest.VersionFields;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files of a registry's index: {@code baseline.json}, and a version file for each port. */
public record IndexFiles(Path folder) {
    public static final String FOLDER = "registry-index";
    public static final String VCPKG_FOLDER = "versions";
    public static final String DEFAULT_BASELINE = "default";

    static final Pattern GIT_HASH = Pattern.compile("[0-9a-f]{40}");

    private static final Set<String> ENTRY_KEYS = VersionFields.keysWith("git-tree", "path", "withdrawn");
    private static final Set<String> BASELINE_KEYS = Set.of("baseline", VersionFields.PORT_VERSION);

    private static final int NEWEST = 1;

    /** The index of the registry at {@code root}: under vcpkg's name if that is there, or else under ours. */
    public static IndexFiles in(Path root) {
        IndexFiles vcpkg = new IndexFiles(root.resolve(VCPKG_FOLDER));
        return Files.isRegularFile(vcpkg.baselineFile()) ? vcpkg : new IndexFiles(root.resolve(FOLDER));
    }

    public Path baselineFile() {
        return folder.resolve("baseline.json");
    }

    public Path versionFile(String port) {
        return folder.resolve(port.charAt(0) + "-").resolve(port + ".json");
    }

    /** The ports that have a version file, sorted. */
    public List<String> ports() {
        return Io.get(
                "list " + folder,
                () -> Trees.files(folder).stream()
                        .map(file -> Trees.relative(folder, file))
                        .filter(name -> name.matches(".-/[^/]+[.]json"))
                        .map(name -> name.substring(3, name.length() - ".json".length()))
                        .filter(PortNames::isValid)
                        .sorted()
                        .toList());
    }

    /** A port's entries in the order of its file; none when it has no file. */
    public List<VersionEntry> entries(String port) {
        return entries(port, Integer.MAX_VALUE);
    }

    /** The top of a port's file, where the wanted entry nearly always is. Real files have dozens below it. */
    List<VersionEntry> newest(String port) {
        try {
            return entries(port, NEWEST);
        } catch (PortException e) {
            // Another array may have stopped the reading before the entries began.
            return entries(port);
        }
    }

    private List<VersionEntry> entries(String port, int limit) {
        Path file = versionFile(port);
        List<JsonValue> items = Files.isRegularFile(file)
                ? Json.start(file, limit).require("versions").items()
                : List.of();
        return items.stream().map(IndexFiles::entry).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Every named baseline, in full; none when there is no file. */
    public Map<String, Map<String, Version>> baselines() {
        Map<String, Map<String, Version>> baselines = new TreeMap<>();
        if (Files.isRegularFile(baselineFile())) {
            Json.tree(baselineFile()).members().forEach((name, ports) -> {
                if (!name.startsWith("$")) {
                    Map<String, Version> versions = new TreeMap<>();
                    ports.members().forEach((port, stated) -> {
                        if (PortNames.isValid(port)) {
                            versions.put(port, baselineVersion(stated));
                        }
                    });
                    baselines.put(name, versions);
                }
            });
        }
        return baselines;
    }

    static Version baselineVersion(JsonValue stated) {
        return new Version(
                stated.allowOnly(BASELINE_KEYS).require("baseline").string(), VersionFields.portVersion(stated));
    }

    /** A version file as vcpkg writes it. */
    public static String versionText(List<VersionEntry> entries) {
        List<Map<String, @Nullable Object>> versions = new ArrayList<>();
        for (VersionEntry entry : entries) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("git-tree", entry.gitTree());
            fields.put("path", entry.path() == null ? null : "$/" + entry.path());
            fields.put(entry.schemed().scheme().key(), entry.version().text());
            fields.put(VersionFields.PORT_VERSION, entry.version().portVersion());
            fields.put("withdrawn", entry.withdrawn());
            versions.add(fields);
        }
        return Json.text(Map.of("versions", versions));
    }

    public static String baselineText(Map<String, Map<String, Version>> baselines) {
        Map<String, Map<String, Object>> file = new TreeMap<>();
        baselines.forEach((name, versions) -> {
            Map<String, Object> ports = new TreeMap<>();
            versions.forEach((port, version) -> ports.put(
                    port, Map.of("baseline", version.text(), VersionFields.PORT_VERSION, version.portVersion())));
            file.put(name, ports);
        });
        return Json.text(file);
    }

    private static VersionEntry entry(JsonValue entry) {
        SchemedVersion version = VersionFields.required(entry.allowOnly(ENTRY_KEYS));
        String tree = entry.stringOf("git-tree");
        String path = entry.stringOf("path");
        if (tree != null && path == null) {
            if (!GIT_HASH.matcher(tree).matches()) {
                throw entry.require("git-tree").error("expected 40 hexadecimal digits in lower case");
            }
            return new VersionEntry(version, tree, null, entry.stringOf("withdrawn"));
        }
        if (path == null || tree != null) {
            throw entry.error("an entry needs either \"git-tree\" or \"path\"");
        }
        List<String> segments = List.of(path.split("/", -1));
        if (!path.startsWith("$/")
                || path.contains("\\")
                || path.contains("//")
                || path.contains("\0")
                || path.startsWith(":", 3)
                || segments.contains(".")
                || segments.contains("..")) {
            throw entry.require("path")
                    .error(JsonValue.quote(path) + " is not a path inside the registry")
                    .hint("start it with $/, and use no \\, //, . or .. in it");
        }
        return new VersionEntry(version, null, path.substring(2), entry.stringOf("withdrawn"));
    }
}
