package dev.nativeports.probe;

import dev.nativeports.format.Wildcards;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.RuntimeLibraries;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Walks what shared libraries need, as a loader would, and refuses those that it could not load. */
final class RuntimeClosure {
    private final ProbeQuery query;
    private final WatchedFiles disk;
    private final List<Path> ownDirs;
    private final List<Path> systemDirs;
    private final Set<String> stubs = new HashSet<>();
    private final Map<String, Path> inJvm = new HashMap<>();
    private final Map<String, Path> settled = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private final List<Library.Needed> order = new ArrayList<>();

    private RuntimeClosure(ProbeQuery query, InstallSite site, List<LibraryFile> libraries) {
        this.query = query;
        disk = query.disk();
        systemDirs = SystemFolders.loader(query);
        List<Path> dirs = new ArrayList<>();
        libraries.forEach(file -> settle(file, dirs));
        dirs.addAll(site.libraryDirs());
        query.dependencyLibraries().forEach(dependency -> dependency.libraries().forEach(file -> settle(file, dirs)));
        ownDirs = dirs.stream()
                .distinct()
                .filter(dir -> !PrefixLayout.holdsStubs(dir) && disk.exists(dir))
                .toList();
    }

    /** Notes a library that is chosen already, and adds its folder to {@code dirs}. */
    private void settle(LibraryFile file, List<Path> dirs) {
        if (file.soname() != null && file.runtime() != null) {
            settled.putIfAbsent(file.soname(), file.runtime());
            dirs.add(WatchedFiles.parent(file.runtime()));
        } else if (file.soname() != null) {
            stubs.add(file.soname());
        }
    }

    /** Every shared library that these need, dependencies first. */
    static List<Library.Needed> of(ProbeQuery query, InstallSite site, List<LibraryFile> libraries)
            throws UnusableInstallException {
        return of(query, site, libraries, query.isForJava());
    }

    /** The same for copies that get private names, so that what a JVM has loaded does not matter. */
    static List<Library.Needed> ofPrivateCopies(ProbeQuery query, InstallSite site, List<LibraryFile> libraries)
            throws UnusableInstallException {
        return of(query, site, libraries, false);
    }

    private static List<Library.Needed> of(
            ProbeQuery query, InstallSite site, List<LibraryFile> libraries, boolean inJvm)
            throws UnusableInstallException {
        List<Path> shared = libraries.stream()
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .toList();
        if (shared.isEmpty()) {
            return List.of();
        }
        RuntimeClosure closure = new RuntimeClosure(query, site, libraries);
        if (inJvm && query.target().isLinux() && !query.isCross()) {
            closure.noteJvm();
        }
        for (Path file : shared) {
            closure.walk(file, List.of());
        }
        return List.copyOf(closure.order);
    }

    /** A process holds one library of each soname, and the JVM has loaded its own before any of ours. */
    private void noteJvm() throws UnusableInstallException {
        Path jvm = query.machine().projectJdk().home().resolve("lib/server/libjvm.so");
        for (String item : query.machine().env("LD_PRELOAD").orElse("").split("[: ]", -1)) {
            Optional<Path> preloaded = WatchedFiles.path(jvm, item).filter(this::fits);
            if (preloaded.isPresent() && !item.isEmpty()) {
                inJvm.put(String.valueOf(disk.binary(preloaded.get()).soname()), preloaded.get());
            }
        }
        Deque<Path> pending = new ArrayDeque<>(fits(jvm) ? List.of(jvm) : List.of());
        while (!pending.isEmpty()) {
            Path file = pending.remove();
            for (String name : disk.binary(file).needed()) {
                if (!inJvm.containsKey(name)) {
                    search(name, SiteFinder.join(runPaths(file), systemDirs)).ifPresent(found -> {
                        inJvm.put(name, found);
                        pending.add(found);
                    });
                }
            }
        }
    }

    private void walk(Path file, List<Path> inherited) throws UnusableInstallException {
        Binary binary = disk.binary(file);
        List<Path> runPaths = SiteFinder.join(runPaths(file), inherited);
        for (String name : binary.needed()) {
            if (stubs.contains(name) || isPartOfSystem(name)) {
                continue;
            }
            Path found = locate(name, file, runPaths).orElse(null);
            if (found == null) {
                // These come from the machine that runs the program, so a target's need not be here.
                if (RuntimeLibraries.C_LIBRARY.has(name)
                        || isDriver(name)
                        || (query.isCross() && RuntimeLibraries.GCC.has(name))) {
                    continue;
                }
                throw new UnusableInstallException(new InstallDefect.UnmetSoname(file, name, query.target()));
            }
            checkVersions(file, name, binary.neededVersions().getOrDefault(name, List.of()), found);
            if (visited.add(name)) {
                settled.put(name, found);
                walk(found, runPaths);
                order.add(new Library.Needed(name, found));
            }
        }
    }

    private Optional<Path> locate(String name, Path from, List<Path> runPaths) {
        Path known = settled.getOrDefault(name, inJvm.get(name));
        if (known != null) {
            return Optional.of(known);
        }
        if (RuntimeLibraries.C_LIBRARY.has(name)) {
            return search(name, systemDirs);
        }
        Optional<Path> below = foundBelow(name, from);
        if (below.isPresent()) {
            return below;
        }
        // A fallback's run paths may name the machine that built it, so its own folders come first.
        List<Path> near =
                query.fallback() == null ? SiteFinder.join(runPaths, ownDirs) : SiteFinder.join(ownDirs, runPaths);
        String relative = name.startsWith("@rpath/")
                ? name.substring("@rpath/".length())
                : name.substring(name.lastIndexOf('/') + 1);
        Optional<Path> stated = name.contains("/") ? expand(name, from).filter(this::fits) : Optional.empty();
        return stated.or(() -> search(relative, SiteFinder.join(near, systemDirs)));
    }

    /** What a dependency's file loads was settled with that dependency, and may lie in a port further down. */
    private Optional<Path> foundBelow(String name, Path from) {
        return query.dependencyLibraries().stream()
                .filter(library -> library.libraries().stream().anyMatch(file -> from.equals(file.runtime()))
                        || library.runtimeClosure().stream().anyMatch(needed -> from.equals(needed.path())))
                .flatMap(library -> library.runtimeClosure().stream())
                .filter(needed -> needed.soname().equals(name))
                .map(Library.Needed::path)
                .findFirst();
    }

    private void checkVersions(Path file, String name, List<String> needed, Path provider)
            throws UnusableInstallException {
        List<String> defined = disk.binary(provider).definedVersions();
        // The loader only warns when the library has no versions at all.
        List<String> missing = needed.stream()
                .filter(version -> !defined.isEmpty() && !defined.contains(version))
                .toList();
        if (!missing.isEmpty()) {
            boolean blocked = provider.equals(inJvm.get(name)) && !RuntimeLibraries.C_LIBRARY.has(name);
            throw new UnusableInstallException(new InstallDefect.UnmetSymbols(file, missing, provider, blocked));
        }
    }

    private boolean isDriver(String name) {
        return Wildcards.pattern(ChosenLibrary.drivers(
                        query.need().portfile(), query.dependencies().values()))
                .matcher(name)
                .matches();
    }

    private boolean isPartOfSystem(String name) {
        return query.target().isMac()
                ? RuntimeLibraries.MACOS.has(name)
                : query.target().isWindows() && RuntimeLibraries.WINDOWS.has(name);
    }

    private Optional<Path> search(String name, List<Path> dirs) {
        return dirs.stream()
                .flatMap(dir -> query.target().isWindows()
                        ? disk.matching(dir, Pattern.compile(Pattern.quote(name), Pattern.CASE_INSENSITIVE)).stream()
                        : WatchedFiles.path(dir, name).stream())
                .filter(this::fits)
                .findFirst();
    }

    /** A loader passes over a file that is for another processor. */
    private boolean fits(Path file) {
        try {
            return disk.isFile(file)
                    && query.layout().mismatch(disk.binary(file)).isEmpty();
        } catch (UnusableInstallException e) {
            return false;
        }
    }

    private List<Path> runPaths(Path file) throws UnusableInstallException {
        return disk.binary(file).runPaths().stream()
                .flatMap(path -> Stream.of(file, WatchedFiles.real(file)).flatMap(from -> expand(path, from).stream()))
                .filter(dir -> !PrefixLayout.holdsStubs(dir))
                .toList();
    }

    private static Optional<Path> expand(String path, Path from) {
        for (String origin : List.of("$ORIGIN", "${ORIGIN}", "@loader_path")) {
            if (path.startsWith(origin)) {
                return WatchedFiles.path(WatchedFiles.parent(from), "." + path.substring(origin.length()));
            }
        }
        return path.startsWith("/") ? WatchedFiles.path(from, path) : Optional.empty();
    }
}
