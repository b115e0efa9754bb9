package dev.nativeports.publish;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.json.Json;
import dev.nativeports.port.manifest.Manifest;
import dev.nativeports.port.manifest.ManifestFormat;
import dev.nativeports.port.manifest.Scheme;
import dev.nativeports.port.manifest.SchemedVersion;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.port.portfile.Portfile;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.PortFiles;
import dev.nativeports.registry.VersionEntry;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records the ports' current versions in a registry's index. Every port is checked before any file is written. */
public final class AddVersion {

    private final RegistryFolder registry;
    private final Options options;
    private final Log log;

    public AddVersion(RegistryFolder registry, Options options, Log log) {
        this.registry = registry;
        this.options = options;
        this.log = log;
    }

    /** The goal's switches. */
    public record Options(boolean format, boolean overwrite, boolean skipVersionFormatCheck) {}

    /** Records one port, or all of them. */
    public void record(@Nullable String only) {
        List<String> present = registry.ports();
        if (only != null && !present.contains(only)) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "there is no " + registry.port(only).resolve(Manifest.FILE_NAME))
                    .hint(Nearest.hint(only, present)
                            .map(Message::of)
                            .orElse(Message.of(Hint.goal("new"), " writes a port")));
        }
        Io.run("write the registry's index", () -> {
            Map<String, Map<String, Version>> baselines = registry.index().baselines();
            Map<String, VersionEntry> checked = checkAll(only == null ? present : List.of(only));
            Map<String, Version> baseline =
                    baselines.computeIfAbsent(IndexFiles.DEFAULT_BASELINE, name -> new TreeMap<>());
            for (Map.Entry<String, VersionEntry> port : checked.entrySet()) {
                write(port.getKey(), port.getValue());
                Version version = port.getValue().version();
                baseline.put(
                        port.getKey(),
                        VersionEntry.usable(registry.index().entries(port.getKey()), version)
                                .orElse(version));
            }
            for (String name : only == null ? List.copyOf(baseline.keySet()) : List.<String>of()) {
                if (!checked.containsKey(name)
                        && registry.index().entries(name).stream().allMatch(entry -> entry.path() == null)) {
                    baseline.remove(name);
                    log.info("removed " + name + " from the baseline; its versions stay");
                }
            }
            Trees.write(registry.index().baselineFile(), IndexFiles.baselineText(baselines));
        });
    }

    private Map<String, VersionEntry> checkAll(List<String> names) throws IOException {
        Map<String, VersionEntry> checked = new TreeMap<>();
        List<PortException> refusals = new ArrayList<>();
        for (String name : names) {
            try {
                checked.put(name, check(name));
            } catch (PortException e) {
                refusals.add(e);
            }
        }
        if (refusals.size() == 1) {
            throw refusals.get(0);
        }
        if (!refusals.isEmpty()) {
            throw refusal(refusals.size() + " ports cannot be recorded, so the index is unchanged")
                    .evidence(refusals.stream().map(PortException::message).toList());
        }
        return checked;
    }

    private VersionEntry check(String name) throws IOException {
        Path folder = registry.port(name);
        SchemedVersion schemed = registry.manifest(name).portVersion();
        Version version = schemed.version();
        PortFiles.list(folder);
        List<VersionEntry> entries = registry.index().entries(name);
        Optional<String> recorded = VersionEntry.find(entries, version).map(registry::tree);
        if (recorded.isPresent() && recorded.get().equals(GitTreeHash.of(folder))) {
            return new VersionEntry(schemed, recorded.get(), null);
        }
        int next = entries.stream()
                .filter(entry -> entry.version().text().equals(version.text()))
                .mapToInt(entry -> entry.version().portVersion() + 1)
                .max()
                .orElse(0);
        if (recorded.isPresent() && !options.overwrite()) {
            throw refusal("the files of " + name + " have changed, but " + version + " is already recorded")
                    .hint("set \"port-version\": " + next + " in its vcpkg.json, or raise the version")
                    .hint("if that version was never published, ", Hint.option("overwrite"), " replaces it");
        }
        // A fork goes on counting where its original stood.
        boolean startsAFork = next == 0
                && Json.tree(folder.resolve(Manifest.FILE_NAME))
                        .find(Manifest.FORKED_FROM)
                        .isPresent();
        if (recorded.isEmpty() && version.portVersion() != next && !startsAFork) {
            throw refusal(name + " " + version + " should have the port-version " + next)
                    .hint(
                            next == 0
                                    ? "a new version starts with none: remove \"port-version\""
                                    : "a port-version goes up by one");
        }
        checkScheme(name, schemed);
        checkForm(folder.resolve(Manifest.FILE_NAME));
        if (Files.isRegularFile(folder.resolve(Portfile.FILE_NAME))) {
            Json.read(folder.resolve(Portfile.FILE_NAME), Portfile.class);
        }
        new StaleSources(registry).check(name);
        String tree = GitTreeHash.of(folder);
        for (VersionEntry entry : entries) {
            if (tree.equals(entry.gitTree()) && !entry.version().equals(version)) {
                throw refusal("the index has these same files as " + name + " " + entry.version())
                        .hint("correct that entry in " + registry.index().versionFile(name));
            }
        }
        return new VersionEntry(schemed, tree, null);
    }

    private void checkScheme(String name, SchemedVersion schemed) {
        Scheme better = Scheme.bestFor(schemed.version().text());
        if (schemed.scheme() == Scheme.STRING && better != Scheme.STRING && !options.skipVersionFormatCheck()) {
            throw refusal(name + " has " + schemed + " as a \"version-string\", which has no order")
                    .hint("use \"" + better.key() + "\", or pass ", Hint.option("skipVersionFormatCheck"));
        }
    }

    private void checkForm(Path manifest) throws IOException {
        byte[] standard = ManifestFormat.text(Json.tree(manifest)).getBytes(StandardCharsets.UTF_8);
        if (!Arrays.equals(standard, Files.readAllBytes(manifest))) {
            if (!options.format()) {
                throw refusal(manifest + " is not formatted as vcpkg format-manifest would write it")
                        .hint("add ", Hint.option("format"), " to rewrite it");
            }
            Trees.write(manifest, standard);
            log.info("formatted " + manifest);
        }
    }

    /** The files go first, so that the index never names a version which has none. */
    private void write(String name, VersionEntry entry) throws IOException {
        String tree = registry.tree(entry);
        Path kept = registry.history(name, tree);
        if (!Files.isDirectory(kept) || !GitTreeHash.of(kept).equals(tree)) {
            Trees.delete(kept);
            PortFiles.copy(registry.port(name), kept);
        }
        List<VersionEntry> entries = registry.index().entries(name);
        Optional<VersionEntry> old = VersionEntry.find(entries, entry.version());
        if (old.isPresent() && registry.tree(old.get()).equals(tree)) {
            log.info(name + " " + entry.version() + " is already recorded"
                    + (old.get().withdrawn() == null ? "" : ", and withdrawn"));
            return;
        }
        if (old.isPresent()) {
            entries.set(entries.indexOf(old.get()), entry.withdrawnFor(old.get().withdrawn()));
        } else {
            entries.add(0, entry);
        }
        Trees.write(registry.index().versionFile(name), IndexFiles.versionText(entries));
        if (old.isPresent()) {
            Trees.delete(registry.history(name, registry.tree(old.get())));
        }
        log.info(
                (old.isPresent() ? "replaced " : "added ") + name + " " + entry.version() + " (git-tree " + tree + ")");
    }

    private static PortException refusal(String what) {
        return new PortException(ErrorKind.INVALID_MANIFEST, what);
    }
}
