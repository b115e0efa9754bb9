package dev.nativeports.publish;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.PortException;
import dev.nativeports.port.manifest.ManifestReader;
import dev.nativeports.port.manifest.Version;
import dev.nativeports.registry.FolderRegistry;
import dev.nativeports.registry.GitTreeHash;
import dev.nativeports.registry.IndexFiles;
import dev.nativeports.registry.VersionEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a registry's index, its {@code ports/} and its history agree. */
public final class IndexCheck {

    private final RegistryFolder registry;

    public IndexCheck(RegistryFolder registry) {
        this.registry = registry;
    }

    /** Fails with every disagreement at once. */
    public void require() {
        List<String> problems = problems();
        if (!problems.isEmpty()) {
            throw new PortException(ErrorKind.INVALID_MANIFEST, "the registry's index and its ports disagree")
                    .evidence(problems)
                    .hint("give each changed port a new version or port-version, and run ", Hint.run("add-version"));
        }
    }

    private List<String> problems() {
        IndexFiles index = registry.index();
        Map<String, Map<String, Version>> baselines = index.baselines();
        Map<String, Version> baseline = baselines.getOrDefault(IndexFiles.DEFAULT_BASELINE, Map.of());
        Set<String> current = new HashSet<>(registry.ports());
        Set<String> names = new TreeSet<>(current);
        names.addAll(index.ports());
        baselines.values().forEach(versions -> names.addAll(versions.keySet()));
        Set<String> unlisted = new TreeSet<>(registry.keptTrees());
        List<String> problems = new ArrayList<>();
        for (String name : names) {
            try {
                List<VersionEntry> entries = index.entries(name);
                entries.forEach(entry -> unlisted.remove(name + "/" + entry.gitTree()));
                if (current.contains(name)) {
                    checkCurrent(name, entries, baseline.get(name), problems);
                } else if (baseline.containsKey(name) && entries.stream().allMatch(entry -> entry.path() == null)) {
                    problems.add(name + " is in the baseline but not in ports/");
                }
                baselines.values().stream()
                        .flatMap(versions -> Stream.ofNullable(versions.get(name)))
                        .filter(version -> VersionEntry.find(entries, version).isEmpty())
                        .forEach(version ->
                                problems.add(name + " " + version + " is in a baseline but not in its version file"));
                for (VersionEntry entry : entries) {
                    registry.withFiles(
                            name, entry, folder -> entry.check(name, ManifestReader.portIn(folder), "the index"));
                }
            } catch (PortException e) {
                problems.add(e.what());
            }
        }
        unlisted.forEach(tree -> problems.add(
                FolderRegistry.HISTORY + "/" + tree + " has no entry in the index; entries are never removed"));
        return problems;
    }

    private void checkCurrent(
            String name, List<VersionEntry> entries, @Nullable Version baseline, List<String> problems) {
        Version version = registry.manifest(name).portVersion().version();
        Optional<VersionEntry> entry = VersionEntry.find(entries, version);
        if (entry.isEmpty()) {
            problems.add(name + " " + version + " is not recorded");
        } else if (!registry.tree(entry.get()).equals(GitTreeHash.of(registry.port(name)))) {
            problems.add("ports/" + name + " has changed since " + version + " was recorded");
        } else if (!version.equals(baseline) && entry.get().withdrawn() == null) {
            problems.add("ports/" + name + " is " + version + ", but the baseline has "
                    + Objects.toString(baseline, "no such port"));
        }
    }
}
