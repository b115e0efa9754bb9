package dev.nativeports.ship;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.platform.Triplet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the libraries that a plugin links to, beyond those that are carried already. */
final class PluginLinks {
    private final Triplet target;
    private final InstallContents contents;
    private final Carriable carriable;
    private final Set<String> libraryFolders;
    private final boolean ownPackagesOnly;
    private final Predicate<String> drivers;
    private final Map<String, Path> carried;
    private final Map<String, Path> known;

    /** Gives the real file at a path of the install, if it may be carried. */
    interface Carriable {
        Optional<Path> at(String path) throws IOException;
    }

    /**
     * What one plugin brings.
     *
     * @param libraries by soname, dependencies first
     * @param needs by such a soname or the plugin's path, the libraries that it links to
     * @param siblings the paths of other plugins in its folder that it links to
     * @param missing what it cannot load without, and cannot be had
     */
    record Found(
            Map<String, Path> libraries,
            Map<String, List<String>> needs,
            List<String> siblings,
            List<String> missing) {}

    /** With {@code ownPackagesOnly}, the system is trusted to have the libraries of other packages. */
    PluginLinks(
            InstalledPort port,
            InstallContents contents,
            Map<String, Path> linked,
            Set<String> libraryFolders,
            Carriable carriable,
            boolean ownPackagesOnly) {
        this.contents = contents;
        this.libraryFolders = libraryFolders;
        this.carriable = carriable;
        this.ownPackagesOnly = ownPackagesOnly;
        target = port.need().triplet();
        drivers = PortableFiles.drivers(port);
        carried = byName();
        carried.putAll(linked);
        known = byName();
        for (InstalledPort each : port.linkOrder()) {
            LoadedLibraries.own(each.library()).forEach(known::putIfAbsent);
            LoadedLibraries.needed(each.library()).forEach(known::putIfAbsent);
        }
    }

    private Map<String, Path> byName() {
        return target.isWindows() ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    }

    boolean isTheMachines(String library) {
        return RuntimeLibraries.isOnEveryMachine(library, target) || isDriver(library);
    }

    boolean isDriver(String library) {
        return drivers.test(LoadedLibraries.lastSegment(library));
    }

    /** Unless something is missing, its libraries count as carried from now on. */
    Found of(String path, Path file) throws IOException {
        Found found = new Found(new LinkedHashMap<>(), new HashMap<>(), new ArrayList<>(), new ArrayList<>());
        follow(path, file, InstallContents.folderOf(path), found);
        if (found.missing().isEmpty()) {
            carried.putAll(found.libraries());
        }
        return found;
    }

    /** {@code folder} is the plugin's own, and empty for a library that will lie beside the port's. */
    private void follow(String key, Path file, String folder, Found found) throws IOException {
        Binary binary = Binaries.read(file, target.architecture());
        if (!binary.architecture().equals(target.architecture())) {
            found.missing().add("another processor");
        }
        List<String> asked = new ArrayList<>();
        found.needs().put(key, asked);
        for (String whole : binary.needed()) {
            String name = LoadedLibraries.lastSegment(whole);
            String sibling = InstallContents.join(folder, name);
            if (isTheMachines(whole) || !found.missing().isEmpty()) {
                continue;
            }
            if (carried.containsKey(name) || found.needs().containsKey(name)) {
                asked.add(name);
            } else if (!folder.isEmpty()
                    && !libraryFolders.contains(folder)
                    && carriable.at(sibling).isPresent()) {
                found.siblings().add(sibling);
            } else if (!ownPackagesOnly) {
                Path library = locate(name, file).orElse(null);
                if (library == null) {
                    found.missing().add(name);
                } else {
                    follow(name, library, "", found);
                    asked.add(name);
                    found.libraries().put(name, library);
                }
            }
        }
    }

    /** A package may keep the helpers of its plugins in a folder of their own. */
    private Optional<Path> locate(String soname, Path user) throws IOException {
        if (known.containsKey(soname)) {
            return Optional.of(known.get(soname).toRealPath());
        }
        for (String path : Stream.concat(
                        libraryFolders.stream().map(folder -> InstallContents.join(folder, soname)),
                        contents.filesOf(contents.packageOf(user)).stream()
                                .filter(other -> other.endsWith("/" + soname)))
                .toList()) {
            Optional<Path> file = carriable.at(path);
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }
}
