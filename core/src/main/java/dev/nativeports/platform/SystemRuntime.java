package dev.nativeports.platform;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.binary.SymbolVersion;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** This machine's C and C++ run-time libraries, which decide whether it can load an ELF file built elsewhere. */
public final class SystemRuntime {
    private static final String GLIBC = "libc.so.6";
    private static final String LIBSTDCXX = "libstdc++.so.6";

    private final Machine machine;
    private final Map<String, Optional<Binary>> found = new ConcurrentHashMap<>();

    public SystemRuntime(Machine machine) {
        this.machine = machine;
    }

    /** The version of the machine's glibc, such as 2.36. */
    public Optional<String> glibc(Triplet host) {
        return newest(host.architecture(), GLIBC, "GLIBC").map(SymbolVersion::number);
    }

    public Machine machine() {
        return machine;
    }

    /** The name of the file that a soname leads to on this machine. */
    public Optional<String> realName(Triplet host, String soname) {
        return folders(host.architecture())
                .map(folder -> folder.resolve(soname))
                .filter(machine::isFile)
                .findFirst()
                .map(file ->
                        String.valueOf(Io.get("read " + file, file::toRealPath).getFileName()));
    }

    public boolean hasOnlyMusl(Triplet host) {
        return library(host.architecture(), GLIBC).isEmpty()
                && machine.isFile(machine.systemPath("/lib/ld-musl-" + host.gnuArchitecture() + ".so.1"));
    }

    /** What the files in a folder need and do not bring along. */
    public Set<RuntimeNeed> needsOf(Path folder) throws IOException {
        Set<RuntimeNeed> needs = new LinkedHashSet<>();
        Set<String> own = new HashSet<>();
        for (Path file : Trees.files(folder)) {
            if (!Files.isSymbolicLink(file) && Binaries.isBinary(file)) {
                Binary binary = Binaries.read(file);
                if (binary.format() == Binary.Format.ELF) {
                    Optional.ofNullable(binary.soname()).ifPresent(own::add);
                    collect(file, binary, needs);
                }
            }
        }
        needs.removeIf(need -> own.contains(need.library()));
        return needs;
    }

    private void collect(Path file, Binary binary, Set<RuntimeNeed> needs) {
        String architecture = binary.architecture();
        binary.needed().stream()
                .filter(RuntimeLibraries.ABI_FILES::has)
                .forEach(library -> needs.add(new RuntimeNeed(architecture, library, "")));
        binary.neededVersions()
                .forEach((library, versions) -> versions.stream()
                        .filter(RuntimeLibraries.ABI_VERSIONS::has)
                        .forEach(version -> needs.add(new RuntimeNeed(architecture, library, version))));
        // Code that is not linked yet names no versions, and may use anything that this machine's libraries have.
        if (binary.kind() == Binary.Kind.ARCHIVE || binary.kind() == Binary.Kind.OBJECT) {
            newest(architecture, GLIBC, "GLIBC")
                    .ifPresent(version -> needs.add(new RuntimeNeed(architecture, GLIBC, version.toString())));
            if (Binaries.exportedSymbols(file).stream().anyMatch(symbol -> symbol.startsWith("_Z"))) {
                newest(architecture, LIBSTDCXX, "GLIBCXX")
                        .ifPresent(version -> needs.add(new RuntimeNeed(architecture, LIBSTDCXX, version.toString())));
            }
        }
    }

    private Optional<SymbolVersion> newest(String architecture, String library, String family) {
        return library(architecture, library)
                .map(binary -> SymbolVersion.newest(binary.definedVersions()).get(family));
    }

    /** The first need that this machine does not meet, or that is above the symbol versions allowed, in words. */
    public Optional<String> unmet(Collection<RuntimeNeed> needs, List<String> ceilings) {
        for (RuntimeNeed need : needs) {
            Optional<SymbolVersion> version = SymbolVersion.parse(need.version());
            for (String ceiling : ceilings) {
                Optional<SymbolVersion> limit = SymbolVersion.parse(ceiling.toUpperCase(Locale.ROOT));
                if (version.isPresent() && limit.isPresent() && version.get().isAbove(limit.get())) {
                    return Optional.of("it needs " + need + ", above the ceiling " + ceiling);
                }
            }
            // Another processor's code is never loaded here, but must link if this machine has a sysroot for it.
            boolean met = library(need.architecture(), need.library())
                    .map(library -> need.version().isEmpty()
                            || library.definedVersions().contains(need.version()))
                    .orElse(!need.architecture().equals(Triplet.host().architecture()));
            if (!met) {
                return Optional.of("it needs " + need + ", which this machine lacks");
            }
        }
        return Optional.empty();
    }

    private Optional<Binary> library(String architecture, String name) {
        return found.computeIfAbsent(
                architecture + " " + name,
                key -> folders(architecture)
                        .map(folder -> folder.resolve(name))
                        .filter(file -> machine.isFile(file) && Binaries.isBinary(file))
                        .map(Binaries::read)
                        .filter(binary -> binary.architecture().equals(architecture))
                        .findFirst());
    }

    private Stream<Path> folders(String architecture) {
        String gnu = Triplet.parse(architecture + "-linux").gnuTarget();
        List<Path> folders = new ArrayList<>(loadedFrom());
        folders.addAll(machine.envPaths("LD_LIBRARY_PATH"));
        Stream.of("/lib/%s", "/usr/lib/%s", "/lib64", "/usr/lib64", "/lib", "/usr/lib", "/usr/%s/lib")
                .forEach(usual -> folders.add(machine.systemPath(usual.formatted(gnu))));
        return folders.stream();
    }

    /** A library that the JVM has loaded wins over any other copy, and a JDK from conda or Nix brings its own. */
    private List<Path> loadedFrom() {
        try {
            return new String(Files.readAllBytes(machine.systemPath("/proc/self/maps")), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.contains("/")
                            && RuntimeLibraries.ABI_FILES.has(line.substring(line.lastIndexOf('/') + 1)))
                    .map(line -> Path.of(line.substring(line.indexOf('/'), line.lastIndexOf('/') + 1)))
                    .distinct()
                    .toList();
        } catch (IOException | InvalidPathException e) {
            return List.of();
        }
    }
}
