package dev.nativeports.probe;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The default search folders of the target's compiler and loader. */
final class SystemFolders {
    private SystemFolders() {}

    static List<Path> prefixes(ProbeQuery query) {
        Triplet target = query.target();
        String cross = "/usr/" + target.gnuTarget();
        List<String> prefixes;
        if (target.isWindows()) {
            prefixes = query.isCross() ? List.of(cross, cross + "/sys-root/mingw") : List.of();
        } else if (target.isMac()) {
            prefixes = List.of("/opt/homebrew", "/usr/local", "/opt/local");
        } else {
            prefixes =
                    query.isCross() ? List.of(cross, cross + "/sys-root/usr", "/usr") : List.of("/usr/local", "/usr");
        }
        return prefixes.stream().map(query.machine()::systemPath).toList();
    }

    /** The variables that add to the loader's folders. */
    static List<String> loaderVariables(ProbeQuery query) {
        if (query.isCross() || query.target().isWindows()) {
            return List.of();
        }
        return query.target().isMac()
                ? List.of("DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH")
                : List.of("LD_LIBRARY_PATH");
    }

    /** The loader's folders, in its order. */
    static List<Path> loader(ProbeQuery query) {
        Machine machine = query.machine();
        List<Path> dirs = new ArrayList<>();
        loaderVariables(query).forEach(name -> dirs.addAll(machine.envPaths(name)));
        dirs.addAll(configured(query));
        prefixes(query).forEach(prefix -> dirs.addAll(query.layout().libraryDirs(prefix)));
        if (query.target().isLinux()) {
            dirs.addAll(query.layout().libraryDirs(machine.systemPath("/")));
        } else if (query.target().isWindows() && query.isCross()) {
            String compiler = "usr/lib/gcc/" + query.target().gnuTarget();
            dirs.addAll(query.disk().glob(machine.systemPath("/"), compiler + "/*-posix"));
            dirs.addAll(query.disk().glob(machine.systemPath("/"), compiler + "/*"));
        } else if (query.target().isWindows()) {
            machine.envPaths("SystemRoot").forEach(windows -> dirs.add(windows.resolve("System32")));
            dirs.addAll(machine.envPaths("PATH"));
        }
        return dirs.stream()
                .distinct()
                .filter(dir -> !PrefixLayout.holdsStubs(dir) && query.disk().exists(dir))
                .toList();
    }

    /** The folders in {@code ld.so.conf} and the files that it includes. */
    static List<Path> configured(ProbeQuery query) {
        List<Path> dirs = new ArrayList<>();
        if (query.target().isLinux() && !query.isCross()) {
            read(query, query.machine().systemPath("/etc/ld.so.conf"), new HashSet<>(), dirs);
        }
        return dirs;
    }

    private static void read(ProbeQuery query, Path file, Set<Path> seen, List<Path> dirs) {
        if (!seen.add(WatchedFiles.real(file))) {
            return;
        }
        Path root = query.machine().systemPath("/");
        for (String line : query.disk().text(file).lines().toList()) {
            String entry = line.split("#", 2)[0].strip();
            if (entry.startsWith("include ")) {
                String pattern = entry.substring("include ".length()).strip();
                query.disk().glob(pattern.startsWith("/") ? root : WatchedFiles.parent(file), pattern).stream()
                        .sorted()
                        .forEach(included -> read(query, included, seen, dirs));
            } else if (entry.startsWith("/")) {
                WatchedFiles.path(root, "." + entry).ifPresent(dirs::add);
            }
        }
    }
}
