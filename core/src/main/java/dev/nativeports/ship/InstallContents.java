package dev.nativeports.ship;

import dev.nativeports.library.Installation;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.source.conda.ActivationScripts;
import dev.nativeports.source.conda.CondaQuery;
import dev.nativeports.source.conda.CondaRecord;
import dev.nativeports.source.conda.CondaSource;
import dev.nativeports.source.conda.InstalledPackages;
import dev.nativeports.source.conda.PostLinkScripts;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The files of a fallback by their paths from its prefix, and by package. With no records, all are of one package. */
final class InstallContents {
    private static final String ONLY_PACKAGE = "";

    private final Path prefix;
    private final Path top;
    private final Map<String, List<String>> packages;
    private final Map<Path, String> owners = new HashMap<>();

    InstallContents(InstalledPort port, Installation installation) throws IOException {
        boolean conda = port.origin().equals(CondaSource.KIND);
        prefix = installation.prefix().toRealPath();
        top = conda ? CondaRecord.top(prefix, port.need().triplet()) : prefix;
        packages = conda ? InstalledPackages.read(top) : Map.of();
        packages.forEach((name, files) -> files.forEach(file -> owners.put(top.resolve(file), name)));
    }

    /** Empty for a file that lies elsewhere. Only the folders of its path are resolved, so a link keeps its name. */
    Optional<String> pathOf(Path file) throws IOException {
        Path place = file.resolveSibling("").toRealPath().resolve(LoadedLibraries.name(file));
        return place.startsWith(prefix) ? Optional.of(Trees.relative(prefix, place)) : Optional.empty();
    }

    /** The real file at a path, unless there is none or a link leads out of the install. */
    Optional<Path> file(String path) throws IOException {
        Path file = prefix.resolve(path);
        return Files.isRegularFile(file)
                ? Optional.of(file.toRealPath()).filter(real -> real.startsWith(prefix))
                : Optional.empty();
    }

    /** The folder of the install that a symbolic link leads to, unless the link is in that folder. */
    Optional<String> linkedFolder(String path) throws IOException {
        Path link = prefix.resolve(path);
        return Files.isSymbolicLink(link) && Files.isDirectory(link)
                ? Optional.of(link.toRealPath())
                        .filter(real -> real.startsWith(prefix) && !link.startsWith(real))
                        .map(real -> Trees.relative(prefix, real))
                : Optional.empty();
    }

    /** {@code file} is a real path. */
    String packageOf(Path file) {
        return owners.getOrDefault(file, ONLY_PACKAGE);
    }

    Set<String> packagesOf(Collection<Path> files) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Path file : files) {
            names.add(packageOf(file.toRealPath()));
        }
        return names;
    }

    /** The install's packages that these specs name, in any version. */
    List<String> packagesNamed(List<String> specs) {
        List<String> names = specs.stream().map(CondaQuery::nameIn).toList();
        return packages.keySet().stream()
                .filter(record -> names.contains(record.replaceFirst("(-[^-]+){2}$", "")))
                .toList();
    }

    boolean hasPackages() {
        return !packages.isEmpty();
    }

    List<String> filesOf(String name) throws IOException {
        if (!hasPackages()) {
            return below("");
        }
        return packages.getOrDefault(name, List.of()).stream()
                .map(top::resolve)
                .filter(file -> file.startsWith(prefix))
                .map(file -> Trees.relative(prefix, file))
                .toList();
    }

    /** By name, the variables that a package sets to a path. */
    Map<String, String> variablesOf(String name) throws IOException {
        Map<String, String> variables = new TreeMap<>();
        ActivationScripts.paths(top, packages.getOrDefault(name, List.of())).forEach((variable, path) -> {
            if (path.startsWith(prefix)) {
                variables.put(variable, Trees.relative(prefix, path));
            }
        });
        return variables;
    }

    /** The script that would have listed a package's plugins, if it has not run. */
    Optional<String> pendingScriptOf(String name) throws IOException {
        return PostLinkScripts.pending(top, packages.getOrDefault(name, List.of()));
    }

    /** The names in a folder. */
    List<String> namesIn(String folder) throws IOException {
        return Trees.children(prefix.resolve(folder)).stream()
                .map(LoadedLibraries::name)
                .toList();
    }

    /** The files that a library may mean by a path: it, those below it, and the same with an ending or a version added. */
    List<String> meantBy(String path) throws IOException {
        List<String> found = new ArrayList<>();
        String folder = folderOf(path);
        for (String name : namesIn(folder)) {
            if (Companions.covers(path, join(folder, name))) {
                found.addAll(below(join(folder, name)));
                found.add(join(folder, name));
            }
        }
        return found;
    }

    private List<String> below(String folder) throws IOException {
        if (!Files.isDirectory(prefix.resolve(folder))) {
            return List.of();
        }
        Path real = prefix.resolve(folder).toRealPath();
        return real.startsWith(prefix)
                ? Trees.files(real).stream()
                        .map(file -> join(folder, Trees.relative(real, file)))
                        .toList()
                : List.of();
    }

    static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String join(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }
}
