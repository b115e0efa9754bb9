package dev.nativeports.packaging;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.packaging.spec.PackageSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Derives what a package needs from the shared libraries that its ELF files ask for. */
final class PackageDependencies {
    private final Map<String, PackageSpec.Relation> packaged = new HashMap<>();
    private final Set<String> ofTheMachine = new HashSet<>();
    private final Set<String> userSupplied = new HashSet<>();

    /** A driver, or a port that gets no package, may well be installed by other means. */
    PackageDependencies(List<InstalledPort> ports) {
        for (InstalledPort port : ports) {
            for (LibraryFile file : port.library().libraries()) {
                if (file.isStub() || !port.need().portfile().redistributable()) {
                    userSupplied.add(file.loadedName());
                } else if (port.installation() == null) {
                    ofTheMachine.add(file.loadedName());
                }
            }
        }
    }

    /** Says the same of a library that a port in a dependency's jar loads. */
    void loadedByDependency(String soname, boolean restricted, boolean foundOnTheMachine) {
        if (restricted) {
            userSupplied.add(soname);
        } else if (foundOnTheMachine) {
            ofTheMachine.add(soname);
        }
    }

    /** Says that a package of this build has these libraries. */
    void provide(Collection<String> sonames, PackageSpec.Relation relation) {
        sonames.forEach(soname -> packaged.put(soname, relation));
    }

    boolean isPackaged(String soname) {
        return packaged.containsKey(soname);
    }

    /** {@code opened} are the sonames that the package's program loads, and that no file links to. */
    PackageSpec.Needs of(Collection<Path> files, Collection<String> opened) {
        List<Binary> binaries = files.stream().map(Binaries::read).toList();
        Map<String, List<String>> libraries = new TreeMap<>();
        opened.forEach(soname -> libraries.put(soname, new ArrayList<>()));
        for (Binary binary : binaries) {
            binary.needed()
                    .forEach(soname -> libraries
                            .computeIfAbsent(soname, key -> new ArrayList<>())
                            .addAll(binary.neededVersions().getOrDefault(soname, List.of())));
        }
        binaries.stream().map(Binary::soname).filter(Objects::nonNull).forEach(libraries::remove);
        List<PackageSpec.Relation> packages = libraries.keySet().stream()
                .flatMap(soname -> Stream.ofNullable(packaged.get(soname)))
                .distinct()
                .toList();
        libraries.keySet().removeAll(packaged.keySet());
        return new PackageSpec.Needs(packages, libraries, userSupplied, ofTheMachine, List.of(), null);
    }
}
