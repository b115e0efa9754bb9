package dev.nativeports.probe;

import dev.nativeports.format.scan.HeaderMacros;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a machine has installed, seen as the probe sees it, for a library that has no portfile yet. */
public final class MachineInventory {
    private final ProbeQuery query;
    private final List<Path> prefixes = new ArrayList<>();
    private final List<Path> pcDirs = new ArrayList<>();

    /**
     * What a pkg-config file says.
     *
     * @param fields by lower-case name
     * @param libraries its own and those of the packages that it publicly requires, without the C runtime's
     */
    public record PkgConfig(
            String name,
            Path file,
            Path prefix,
            Map<String, String> fields,
            List<Path> includeDirs,
            List<Path> libraryDirs,
            List<String> libraries) {}

    MachineInventory(ProbeQuery query, List<Path> searchPaths) {
        this.query = query;
        Path root = query.need().root();
        if (root != null) {
            add(List.of(root, root.resolve("usr"), root.resolve("usr/local")));
            add(query.layout().targetTrees(root));
            if (query.target().isWindows()) {
                add(List.of(root.resolve("Library")));
            }
            return;
        }
        Machine machine = query.machine();
        add(searchPaths);
        add(machine.envPaths("CMAKE_PREFIX_PATH"));
        pcDirs.addAll(machine.envPaths("PKG_CONFIG_PATH"));
        pcDirs.addAll(machine.envPaths("PKG_CONFIG_LIBDIR"));
        add(machine.envPaths("CONDA_PREFIX"));
        add(SystemFolders.prefixes(query));
    }

    public List<Path> prefixes() {
        return List.copyOf(prefixes);
    }

    public List<Path> includeDirs(Path prefix) {
        return query.layout().includeDirs(prefix);
    }

    public List<Path> libraryDirs(Path prefix) {
        return query.layout().libraryDirs(prefix);
    }

    public List<String> pkgConfigNames() {
        return pcDirs.stream()
                .flatMap(dir -> query.machine().list(dir).stream())
                .map(WatchedFiles::name)
                .filter(name -> name.endsWith(".pc"))
                .map(name -> name.substring(0, name.length() - ".pc".length()))
                .distinct()
                .toList();
    }

    public Optional<PkgConfig> pkgConfig(String name) {
        return file(name).map(pc -> {
            Path prefix = PrefixLayout.prefixOf(WatchedFiles.parent(pc.path()));
            List<PcFile> linked = new ArrayList<>(List.of(pc));
            Set<String> seen = new HashSet<>(Set.of(name));
            for (int i = 0; i < linked.size(); i++) {
                linked.get(i).packages("requires").stream()
                        .filter(seen::add)
                        .forEach(required -> file(required).ifPresent(linked::add));
            }
            List<String> libraries = linked.stream()
                    .flatMap(file -> file.values("libs", "-l").stream())
                    .filter(library -> !RuntimeLibraries.LINK_NAMES.has(library))
                    .distinct()
                    .toList();
            List<Path> includeDirs = folders(prefix, pc.folders("cflags", "-I"));
            List<Path> libraryDirs = folders(prefix, pc.folders("libs", "-L"));
            return new PkgConfig(name, pc.path(), prefix, pc.fields(), includeDirs, libraryDirs, libraries);
        });
    }

    /** The file that a linker would take for a library's name, a shared one before an archive. */
    public Optional<Path> linkName(String name, List<Path> folders) {
        return Stream.of(Linkage.DYNAMIC, Linkage.STATIC)
                .flatMap(linkage -> query.layout().linkNames(name, linkage).stream())
                .flatMap(file -> folders.stream().flatMap(folder -> WatchedFiles.path(folder, file).stream()))
                .filter(query.disk()::isFile)
                .findFirst();
    }

    /** The same, or the library that it names if it is a linker script. */
    public Optional<Path> library(String name, List<Path> folders) {
        return linkName(name, folders).map(file -> LibraryFiles.behindScript(query.disk(), file));
    }

    /** A file's text; empty when it cannot be read. */
    public String text(Path file) {
        return query.disk().text(file);
    }

    /** The values that a {@code macros} reading would find in a header, by name. */
    public Function<String, Optional<String>> macros(Path header) {
        return new HeaderMacros(text(header))::value;
    }

    private Optional<PcFile> file(String name) {
        return query.disk().pcFiles(pcDirs, List.of(name)).stream().findFirst();
    }

    private List<Path> folders(Path prefix, List<Path> stated) {
        List<Path> moved = query.disk().relocated(prefix, stated);
        return moved.isEmpty() ? stated : moved;
    }

    private void add(List<Path> more) {
        for (Path prefix : more) {
            prefixes.add(prefix);
            pcDirs.addAll(query.layout().pcDirs(prefix));
        }
    }
}
