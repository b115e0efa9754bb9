package dev.nativeports.probe;

import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where the target's compiler and loader look by themselves. */
final class SystemFolders {
    private SystemFolders() {}

    static List<Path> prefixes(ProbeQuery inquiry) {
        Triplet target = inquiry.target();
        String cross = "/usr/" + target.gnuTarget();
        List<String> prefixes;
        if (target.isWindows()) {
            prefixes = inquiry.isCross() ? List.of(cross, cross + "/sys-root/mingw") : List.of();
        } else if (target.isMac()) {
            prefixes = List.of("/opt/homebrew", "/usr/local", "/opt/local");
        } else {
            prefixes =
                    inquiry.isCross() ? List.of(cross, cross + "/sys-root/usr", "/usr") : List.of("/usr/local", "/usr");
        }
        return prefixes.stream().map(inquiry.machine()::systemPath).toList();
    }

    /** The variables that add to the loader's folders. */
    static List<String> loaderVariables(ProbeQuery inquiry) {
        if (inquiry.isCross() || inquiry.target().isWindows()) {
            return List.of();
        }
        return inquiry.target().isMac()
                ? List.of("DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH")
                : List.of("LD_LIBRARY_PATH");
    }

    /** The loader's folders, in its order. */
    static List<Path> loader(ProbeQuery inquiry) {
        Machine machine = inquiry.machine();
        List<Path> dirs = new ArrayList<>();
        loaderVariables(inquiry).forEach(name -> dirs.addAll(machine.envPaths(name)));
        dirs.addAll(configured(inquiry));
        prefixes(inquiry).forEach(prefix -> dirs.addAll(inquiry.layout().libraryDirs(prefix)));
        if (inquiry.target().isLinux()) {
            dirs.addAll(inquiry.layout().libraryDirs(machine.systemPath("/")));
        } else if (inquiry.target().isWindows() && inquiry.isCross()) {
            String compiler = "usr/lib/gcc/" + inquiry.target().gnuTarget();
            dirs.addAll(inquiry.disk().glob(machine.systemPath("/"), compiler + "/*-posix"));
            dirs.addAll(inquiry.disk().glob(machine.systemPath("/"), compiler + "/*"));
        } else if (inquiry.target().isWindows()) {
            machine.envPaths("SystemRoot").forEach(windows -> dirs.add(windows.resolve("System32")));
            dirs.addAll(machine.envPaths("PATH"));
        }
        return dirs.stream()
                .distinct()
                .filter(dir -> !PrefixLayout.holdsStubs(dir) && inquiry.disk().exists(dir))
                .toList();
    }

    /** The folders in {@code ld.so.conf} and the files that it includes. */
    static List<Path> configured(ProbeQuery inquiry) {
        List<Path> dirs = new ArrayList<>();
        if (inquiry.target().isLinux() && !inquiry.isCross()) {
            read(inquiry, inquiry.machine().systemPath("/etc/ld.so.conf"), new HashSet<>(), dirs);
        }
        return dirs;
    }

    private static void read(ProbeQuery inquiry, Path file, Set<Path> seen, List<Path> dirs) {
        if (!seen.add(WatchedFiles.real(file))) {
            return;
        }
        Path root = inquiry.machine().systemPath("/");
        for (String line : inquiry.disk().text(file).lines().toList()) {
            String entry = line.split("#", 2)[0].strip();
            if (entry.startsWith("include ")) {
                String pattern = entry.substring("include ".length()).strip();
                inquiry.disk().glob(pattern.startsWith("/") ? root : WatchedFiles.parent(file), pattern).stream()
                        .sorted()
                        .forEach(included -> read(inquiry, included, seen, dirs));
            } else if (entry.startsWith("/")) {
                WatchedFiles.path(root, "." + entry).ifPresent(dirs::add);
            }
        }
    }
}
