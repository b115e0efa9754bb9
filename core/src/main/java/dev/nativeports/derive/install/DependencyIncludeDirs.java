package dev.nativeports.derive.install;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the folders of a downloaded package's dependencies that its headers need, where its own pkg-config files do not
 * lead to them. The inventory is of the download, which holds nothing but the package and what it depends on.
 */
record DependencyIncludeDirs(MachineInventory inventory, IncludeGraph graph) {
    /** All the folders of each module that has a missing header, since its headers need them in turn. */
    List<Path> of(List<Path> own, List<PkgConfig> modules) {
        List<String> missing = own.stream()
                .filter(HeaderFiles::isHeader)
                .flatMap(graph::certainlyUnresolved)
                .filter(name -> name.contains(".") && !SystemHeaders.includes(name))
                .distinct()
                .toList();
        if (missing.isEmpty()) {
            return List.of();
        }
        List<PkgConfig> others = inventory.pkgConfigNames().stream()
                .sorted()
                .flatMap(name -> inventory.pkgConfig(name).stream())
                .filter(module -> !own.contains(module.file()) && !ModuleChoice.isOverlay(module, usualFolders()))
                .toList();
        List<Path> searched = new ArrayList<>(withRequired(modules));
        searched.addAll(usualFolders());
        int known = searched.size();
        for (String name : missing) {
            if (HeaderFiles.locate(name, searched).isEmpty()) {
                others.stream()
                        .filter(module ->
                                HeaderFiles.locate(name, module.includeDirs()).isPresent())
                        .limit(1)
                        .flatMap(module -> withRequired(List.of(module)).stream())
                        .filter(folder -> Files.isDirectory(folder)
                                && inventory.prefixes().stream().anyMatch(folder::startsWith)
                                && !searched.contains(folder))
                        .forEach(searched::add);
            }
        }
        return searched.subList(known, searched.size());
    }

    private List<Path> usualFolders() {
        return inventory.prefixes().stream()
                .flatMap(prefix -> inventory.includeDirs(prefix).stream())
                .toList();
    }

    /** The folders that pkg-config would give for these. */
    private List<Path> withRequired(List<PkgConfig> modules) {
        List<PkgConfig> all = new ArrayList<>(modules);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            ModuleChoice.words(all.get(i), "requires", "requires.private")
                    .filter(seen::add)
                    .forEach(name -> inventory.pkgConfig(name).ifPresent(all::add));
        }
        return all.stream()
                .flatMap(module -> module.includeDirs().stream())
                .map(Path::normalize)
                .distinct()
                .toList();
    }
}
