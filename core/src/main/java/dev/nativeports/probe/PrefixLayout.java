package dev.nativeports.probe;

import dev.nativeports.format.binary.Binary;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.Triplet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a target platform keeps headers and libraries below a prefix, and what it calls them. */
record PrefixLayout(Triplet target) {
    private static final Pattern STANDARD_FOLDER = Pattern.compile("include|lib|lib64|lib32|bin|share");

    private static final String GLIBC = "libc.so.6";

    /** Debian's folder for the target below {@code lib} and {@code include}. */
    String multiarch() {
        return target.gnuTarget().replace("i686-linux", "i386-linux");
    }

    List<Path> includeDirs(Path prefix) {
        return target.isLinux() ? below(prefix, "include", "include/" + multiarch()) : below(prefix, "include");
    }

    List<Path> libraryDirs(Path prefix) {
        if (target.isWindows()) {
            String own = "lib/" + windowsArchitecture();
            return below(
                    prefix, "lib/release", "lib/Release", own, "lib", "bin", "lib/debug", "lib/Debug", "debug/lib");
        }
        if (target.isMusl()) {
            // The last can hold nothing that serves, but whoever has a copy there should be told why.
            String glibc = "lib/" + multiarch().replace("-musl", "-gnu");
            return below(prefix, "lib/" + multiarch(), "lib64", "lib", glibc);
        }
        return target.isMac() ? below(prefix, "lib") : below(prefix, "lib/" + multiarch(), "lib64", "lib");
    }

    List<Path> pcDirs(Path prefix) {
        return Stream.concat(libraryDirs(prefix).stream(), Stream.of(prefix.resolve("share")))
                .distinct()
                .map(folder -> folder.resolve("pkgconfig"))
                .toList();
    }

    /** Where the DLL of an import library may be. A debug build's must not be paired with a release build's. */
    List<Path> dllDirs(Path prefix, Path importDir) {
        List<Path> dirs =
                new ArrayList<>(List.of(importDir, prefix.resolve("bin").resolve(WatchedFiles.name(importDir))));
        dirs.add(importDir.resolveSibling("bin"));
        dirs.addAll(below(prefix, "bin/" + windowsArchitecture(), "bin"));
        return dirs.stream().distinct().toList();
    }

    /** Trees for one target inside a prefix that serves several. */
    List<Path> targetTrees(Path prefix) {
        if (!target.isLinux()) {
            return List.of();
        }
        String cpu = target.architecture().equals("ppc64le") ? "ppc64le" : target.gnuArchitecture();
        return cpu.equals("aarch64")
                ? below(prefix, "targets/sbsa-linux", "targets/aarch64-linux")
                : below(prefix, "targets/" + cpu + "-linux");
    }

    /** The names that a linker looks for. On Windows only the content tells an import library from an archive. */
    List<String> linkNames(String name, Linkage linkage) {
        boolean shared = linkage == Linkage.DYNAMIC;
        List<String> forms;
        if (target.isWindows()) {
            forms = shared
                    ? List.of("lib*.dll.a", "*.dll.a", "*.lib", "lib*.lib", "*d.lib", "lib*.a")
                    : List.of("lib*.a", "lib*_static.a", "*_static.lib", "lib*.lib", "*.lib", "*d.lib");
        } else {
            forms = shared ? List.of(target.isMac() ? "lib*.dylib" : "lib*.so") : List.of("lib*_static.a", "lib*.a");
        }
        return forms.stream().map(form -> form.replace("*", name)).toList();
    }

    /** The names of the files that a loader takes. */
    Pattern runtimeNames(String name) {
        String quoted = Pattern.quote(name);
        if (target.isWindows()) {
            return Pattern.compile("(?i)(lib)?" + quoted + "([-_]?[0-9][0-9_]*)?[.]dll");
        }
        return Pattern.compile("lib" + quoted + (target.isMac() ? "[.][0-9][0-9.]*dylib" : "[.]so[.][0-9][0-9.]*"));
    }

    /** Why a binary is not for the target. */
    Optional<String> mismatch(Binary binary) {
        Binary.Format format =
                target.isWindows() ? Binary.Format.PE : target.isMac() ? Binary.Format.MACH_O : Binary.Format.ELF;
        if (binary.format() == Binary.Format.NONE) {
            return Optional.of("holds no machine code");
        }
        if (binary.format() != format) {
            return Optional.of(
                    "is for another system: it is " + binary.format() + ", and " + target + " needs " + format);
        }
        if (target.isMusl() && binary.needed().contains(GLIBC)) {
            return Optional.of(forGlibc());
        }
        return binary.architecture().equals(target.architecture())
                ? Optional.empty()
                : Optional.of(
                        "has the wrong architecture: " + binary.architecture() + ", not " + target.architecture());
    }

    /** Why a file that names no C library, as an archive does not, is still not for the target. */
    Optional<String> mismatchOfFolder(Path file, WatchedFiles disk) {
        boolean besideGlibc =
                target.isMusl() && disk.isFile(WatchedFiles.real(file).resolveSibling(GLIBC));
        return besideGlibc ? Optional.of(forGlibc()) : Optional.empty();
    }

    private String forGlibc() {
        return "is for glibc, and " + target + " has musl";
    }

    /** The prefix that a folder such as {@code lib/x86_64-linux-gnu} or {@code include/foo} belongs to. */
    static Path prefixOf(Path folder) {
        Path at = folder;
        for (int depth = 0; depth < 3; depth++, at = WatchedFiles.parent(at)) {
            if (STANDARD_FOLDER.matcher(WatchedFiles.name(at)).matches()) {
                Path prefix = WatchedFiles.parent(at);
                return WatchedFiles.name(WatchedFiles.parent(prefix)).equals("targets")
                        ? WatchedFiles.parent(WatchedFiles.parent(prefix))
                        : prefix;
            }
        }
        return folder;
    }

    /** Whether the folder holds libraries that only satisfy a linker. */
    static boolean holdsStubs(Path folder) {
        return WatchedFiles.name(folder).equals("stubs");
    }

    private String windowsArchitecture() {
        return target.architecture().equals("x86") ? "Win32" : target.architecture();
    }

    private static List<Path> below(Path prefix, String... folders) {
        return Stream.of(folders).map(prefix::resolve).toList();
    }
}
