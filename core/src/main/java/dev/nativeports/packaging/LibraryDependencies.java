package dev.nativeports.packaging;

import dev.nativeports.diagnostic.Log;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.debian.Paragraph;
import dev.nativeports.format.version.LibraryVersions;
import dev.nativeports.platform.DpkgDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Derives a package's relations from the shared libraries that its ELF files ask for. */
final class LibraryDependencies {
    private final DpkgDatabase dpkg;
    private final Log log;
    private final Map<String, String> packaged = new HashMap<>();
    private final Set<String> userSupplied = new HashSet<>();

    LibraryDependencies(DpkgDatabase dpkg, Log log) {
        this.dpkg = dpkg;
        this.log = log;
    }

    /** Says that a package of this build has the library. */
    void provide(String soname, String dependency) {
        packaged.put(soname, dependency);
    }

    /** Says that the library, a driver for one, may well be installed by other means than a package. */
    void leaveToUser(String soname) {
        userSupplied.add(soname);
    }

    Optional<String> provider(String soname) {
        return Optional.ofNullable(packaged.get(soname));
    }

    /**
     * The Depends and Suggests fields of a package with these ELF files and these further dependencies.
     *
     * @param opened the sonames that its program loads, which no file links to
     */
    Paragraph of(
            String packageName,
            DebianArchitecture architecture,
            Collection<Path> files,
            Collection<String> opened,
            Collection<String> further) {
        List<Binary> binaries = files.stream().map(Binaries::read).toList();
        Map<String, List<String>> needs = new TreeMap<>();
        opened.forEach(soname -> needs.put(soname, new ArrayList<>()));
        for (Binary binary : binaries) {
            binary.needed()
                    .forEach(soname -> needs.computeIfAbsent(soname, key -> new ArrayList<>())
                            .addAll(binary.neededVersions().getOrDefault(soname, List.of())));
        }
        binaries.stream().map(Binary::soname).filter(Objects::nonNull).forEach(needs::remove);

        Map<String, String> toolchain = new TreeMap<>();
        Set<String> depends = new TreeSet<>(further);
        Set<String> suggests = new TreeSet<>();
        needs.forEach((soname, versions) -> {
            Optional<ToolchainPackages.Minimum> minimum = ToolchainPackages.of(soname, versions);
            if (minimum.isPresent()) {
                toolchain.merge(
                        minimum.get().name(),
                        minimum.get().version(),
                        (a, b) -> LibraryVersions.compare(a, b) < 0 ? b : a);
                return;
            }
            provider(soname)
                    .or(() -> dpkg.dependencyFor(soname, architecture.name()))
                    .ifPresentOrElse(depends::add, () -> {
                        String guess = DebianNames.libraryPackage(soname);
                        boolean optional = userSupplied.contains(soname);
                        (optional ? suggests : depends).add(guess);
                        log.warn(packageName + " needs " + soname + ", which no package on this machine has, so it "
                                + (optional ? "only suggests " : "depends on ") + guess
                                + "; a control template can name another");
                    });
        });
        toolchain.forEach((name, version) -> {
            depends.add(version.equals("0") ? name : name + " (>= " + version + ")");
            dpkg.find(name)
                    .filter(have -> LibraryVersions.compare(have.version(), version) < 0)
                    .ifPresent(have -> log.warn(packageName + " needs " + name + " " + version
                            + ", and so cannot be installed on a system like this one, which has " + have.version()));
        });
        return Paragraph.EMPTY
                .with("Depends", String.join(", ", depends))
                .with("Suggests", String.join(", ", suggests));
    }
}
