package dev.nativeports.author;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.format.json.JsonPaths;
import dev.nativeports.format.json.JsonSplice;
import dev.nativeports.format.json.JsonValue;
import dev.nativeports.port.JavaNames;
import dev.nativeports.port.PortRevision;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestFormat;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.ListedPort;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.registry.Registries;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies a registry's port, whole, so that a team can change it and record it in its own registry. */
public final class PortFork {
    private final Supplier<Registries> registries;
    private final Log log;

    public PortFork(Supplier<Registries> registries, Log log) {
        this.registries = registries;
        this.log = log;
    }

    /**
     * Writes the copy below {@code ports}, and returns its folder.
     *
     * @param original as {@code name} or {@code name@version}
     * @param newName absent to keep the name, so that the ports which depend on it use the copy
     */
    public Path write(String original, @Nullable String newName, List<Path> patches, Path ports) {
        PortRevision port = find(original);
        String oldName = port.manifest().name();
        String name = NewPort.validName(Objects.requireNonNullElse(newName, oldName));
        Path folder = ports.resolve(name);
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw NewPort.alreadyExists(folder);
        }
        Version version = port.manifest().portVersion().version();
        Version own = new Version(version.text(), nextPortVersion(ports, name, version));
        Io.run("write " + folder, () -> {
            boolean done = false;
            try {
                PortFiles.copy(port.folder().path(), folder);
                rewriteManifest(folder.resolve(Manifest.FILE_NAME), name, own, oldName + "@" + version);
                renameInUsage(folder.resolve("usage"), oldName, name);
                addPatches(folder, patches);
                done = true;
            } finally {
                if (!done) {
                    Trees.delete(folder);
                }
            }
        });
        log.info("copied " + oldName + " " + version + " from " + port.origin().label() + " to " + folder + ", as "
                + name + " " + own);
        if (!name.equals(oldName)) {
            log.warn("ports that depend on " + oldName + " go on using the original, since the copy has another name");
        }
        if (patches.isEmpty()) {
            log.info("To patch it, add the file to \"patches\" in each build entry of " + Portfile.FILE_NAME
                    + ", and set \"allowedSources\": [\"build\"].");
        }
        return folder;
    }

    private PortRevision find(String original) {
        String[] parts = original.split("[@=]", 2);
        Version version = parts.length == 1
                ? null
                : Version.parse(parts[1])
                        .orElseThrow(() -> new PortException(
                                        ErrorKind.INVALID_REQUEST, JsonValue.quote(parts[1]) + " is not a version")
                                .hint(
                                        "pass ",
                                        Hint.option("fork", "NAME"),
                                        " or ",
                                        Hint.option("fork", "NAME@VERSION")));
        return ListedPort.find(registries.get(), parts[0], version);
    }

    /** The next in the author's registry. The first follows the original's, so that a bound can tell the two apart. */
    private static int nextPortVersion(Path ports, String name, Version version) {
        return IndexFiles.in(Objects.requireNonNull(ports.getParent())).entries(name).stream()
                .filter(entry -> entry.version().text().equals(version.text()))
                .mapToInt(entry -> entry.version().portVersion() + 1)
                .max()
                .orElse(version.portVersion() + 1);
    }

    private static void rewriteManifest(Path file, String name, Version version, String original) throws IOException {
        JsonValue manifest = Json.tree(file);
        Map<String, Object> members = new LinkedHashMap<>(manifest.members());
        String oldName = manifest.require("name").string();
        // A feature may depend on another of the same port.
        manifest.find("features")
                .ifPresent(features -> members.put(
                        "features",
                        Json.tree(
                                Json.text(features)
                                        .replace("\"name\": \"" + oldName + "\"", "\"name\": \"" + name + "\"")
                                        .getBytes(StandardCharsets.UTF_8),
                                file.toString())));
        members.put("name", name);
        members.put("port-version", version.portVersion());
        members.put(Manifest.FORKED_FROM, original);
        Trees.write(file, ManifestFormat.text(Json.treeOf(members, file.toString())));
    }

    private static void renameInUsage(Path usage, String oldName, String name) throws IOException {
        if (!name.equals(oldName) && Files.isRegularFile(usage)) {
            JavaNames names = JavaNames.DEFAULT;
            Trees.write(
                    usage,
                    Files.readString(usage)
                            .replace(names.className(oldName), names.className(name))
                            .replace(names.packageName(oldName) + ".", names.packageName(name) + ".")
                            .replaceAll(
                                    "(?<![\\w.])" + Pattern.quote(JavaNames.simpleClassName(oldName)) + "(?=[.]\\w)",
                                    JavaNames.simpleClassName(name)));
        }
    }

    /** Every build entry gets them, and no other source is allowed, so that no copy of the library goes without. */
    private void addPatches(Path folder, List<Path> patches) throws IOException {
        if (patches.isEmpty()) {
            return;
        }
        Path portfile = folder.resolve(Portfile.FILE_NAME);
        List<JsonValue> builds =
                Files.isRegularFile(portfile) ? JsonPaths.select(Json.tree(portfile), "sources.build.*") : List.of();
        if (builds.isEmpty()) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST, "the port has no build source that a patch could go into")
                    .hint("fork it with no patches, and add a \"build\" entry to its " + Portfile.FILE_NAME);
        }
        List<String> names = new ArrayList<>();
        for (Path patch : patches) {
            names.add(copyPatch(patch, folder));
        }
        String text = Files.readString(portfile);
        for (int i = 0; i < builds.size(); i++) {
            List<String> all = new ArrayList<>(JsonPaths.texts(builds.get(i), "patches.*"));
            all.addAll(names);
            Map<String, Object> members = new LinkedHashMap<>(builds.get(i).members());
            members.put("patches", all);
            text = JsonSplice.replace(text, "/sources/build/" + i, members);
        }
        Trees.write(portfile, JsonSplice.put(text, "allowedSources", List.of("build"), "sources"));
        if (builds.size() > 1) {
            log.info("Each of the " + builds.size() + " build entries in " + portfile
                    + " has the patches. Remove those whose sources they do not fit.");
        }
    }

    private static String copyPatch(Path patch, Path folder) throws IOException {
        if (!Files.isRegularFile(patch)) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the patch " + patch + " is not a file")
                    .hint("write one with git diff or git format-patch");
        }
        String name = String.valueOf(patch.getFileName());
        if (Files.exists(folder.resolve(name))) {
            throw new PortException(ErrorKind.INVALID_REQUEST, "the port has a file named " + name + " already")
                    .hint("rename the patch");
        }
        Files.copy(patch, folder.resolve(name));
        return name;
    }
}
