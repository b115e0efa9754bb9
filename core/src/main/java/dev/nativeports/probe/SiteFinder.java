package dev.nativeports.probe;

import dev.nativeports.format.template.PlaceTemplate;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.port.portfile.ProbeSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the installs that a prefix or a pkg-config file holds. It never pairs one prefix's header with another's library. */
final class SiteFinder {
    private static final List<String> PYTHON_FOLDERS =
            List.of("lib/python3*/site-packages", "lib/python3*/dist-packages", "Lib/site-packages", "site-packages");

    private final ProbeQuery query;
    private final WatchedFiles disk;
    private final PrefixLayout layout;
    private final ProbeSpec spec;
    private final Set<Path> tried = new LinkedHashSet<>();

    SiteFinder(ProbeQuery query) {
        this.query = query;
        disk = query.disk();
        layout = query.layout();
        spec = query.spec();
    }

    List<Path> tried() {
        return List.copyOf(tried);
    }

    /** Everything in and below a prefix. */
    List<InstallSite> within(Path prefix, String via) {
        List<InstallSite> sites = installed(prefix, via);
        sites.addAll(wheels(prefix, via));
        return sites;
    }

    /** The prefix itself, the trees that packages unpack into it, and the port's own folders below it. */
    List<InstallSite> installed(Path prefix, String via) {
        tried.add(prefix);
        List<InstallSite> sites = new ArrayList<>();
        if (disk.exists(prefix)) {
            sites.addAll(at(prefix, prefix, layout.libraryDirs(prefix), via));
            for (Path tree : layout.targetTrees(prefix)) {
                sites.addAll(at(prefix, tree, join(layout.libraryDirs(tree), layout.libraryDirs(prefix)), via));
            }
            for (String inner : List.of("usr", "usr/local", "Library")) {
                Path tree = prefix.resolve(inner);
                // Debian's packages put some libraries in /lib and their headers in /usr/include.
                List<Path> outer = inner.equals("usr") ? layout.libraryDirs(prefix) : List.of();
                sites.addAll(at(tree, tree, join(layout.libraryDirs(tree), outer), via));
            }
            sites.addAll(inSubdirs(prefix, via));
        }
        return sites;
    }

    List<InstallSite> inSubdirs(Path base, String via) {
        List<InstallSite> sites = new ArrayList<>();
        for (String subdir : spec.subdirs()) {
            Optional<PlaceTemplate> place = withVersions(subdir);
            for (Path prefix : place.map(known -> disk.glob(base, known.text())).orElse(List.of())) {
                if (disk.exists(prefix)) {
                    tried.add(prefix);
                    sites.addAll(at(prefix, prefix, layout.libraryDirs(prefix), via));
                    layout.targetTrees(prefix)
                            .forEach(tree -> sites.addAll(at(prefix, tree, layout.libraryDirs(tree), via)));
                }
            }
        }
        return sites;
    }

    /** The port's folders among the Python packages of a prefix. */
    List<InstallSite> wheels(Path prefix, String via) {
        return spec.subdirs().isEmpty()
                ? List.of()
                : PYTHON_FOLDERS.stream()
                        .flatMap(pattern -> disk.glob(prefix, pattern).stream())
                        .filter(disk::exists)
                        .flatMap(packages -> inSubdirs(packages, via).stream())
                        .toList();
    }

    /** The installs that the pkg-config files in these folders point to. */
    List<InstallSite> stated(List<Path> pcDirs) {
        List<InstallSite> sites = new ArrayList<>();
        for (PcFile pc : disk.pcFiles(pcDirs, spec.pkgConfig())) {
            List<Path> libraryDirs = pc.folders("libs", "-L");
            for (Path includeDir : holdingHeader(pc.folders("cflags", "-I"))) {
                Path prefix = PrefixLayout.prefixOf(includeDir);
                tried.add(prefix);
                List<Path> dirs = join(libraryDirs, layout.libraryDirs(prefix));
                sites.add(new InstallSite(prefix, "pkg-config", includeDir, dirs, pc, false, null));
            }
        }
        return sites;
    }

    /** The header in folders that the user named, with the libraries of its prefix. */
    List<InstallSite> withHeaderIn(List<Path> includeDirs, String via) {
        tried.addAll(includeDirs);
        List<InstallSite> sites = new ArrayList<>();
        for (Path includeDir : holdingHeader(includeDirs)) {
            Path prefix = PrefixLayout.prefixOf(includeDir);
            List<Path> libraryDirs =
                    join(layout.libraryDirs(WatchedFiles.parent(includeDir)), layout.libraryDirs(prefix));
            PcFile pc = describing(includeDir, prefix, disk.pcFiles(layout.pcDirs(prefix), spec.pkgConfig()));
            sites.add(new InstallSite(prefix, via, includeDir, join(libraryDirs, List.of(includeDir)), pc, true, null));
        }
        return sites;
    }

    Optional<PlaceTemplate> withVersions(String place) {
        return new PlaceTemplate(place)
                .withVersions(port ->
                        Optional.ofNullable(query.dependencies().get(port)).map(ChosenLibrary::version));
    }

    private List<InstallSite> at(Path prefix, Path tree, List<Path> libraryDirs, String via) {
        if (!disk.exists(tree)) {
            return List.of();
        }
        List<PcFile> pcs = disk.pcFiles(layout.pcDirs(tree), spec.pkgConfig());
        List<Path> includeDirs = new ArrayList<>(layout.includeDirs(tree));
        pcs.forEach(pc -> includeDirs.addAll(disk.relocated(prefix, pc.folders("cflags", "-I"))));
        includeDirs.add(tree);
        List<InstallSite> sites = new ArrayList<>();
        for (Path includeDir : holdingHeader(includeDirs)) {
            PcFile pc = describing(includeDir, prefix, pcs);
            List<Path> dirs = join(
                    join(ofVariant(includeDir, libraryDirs), libraryDirs),
                    pc == null ? List.of() : disk.relocated(prefix, pc.folders("libs", "-L")));
            sites.add(new InstallSite(prefix, via, includeDir, join(dirs, List.of(tree)), pc, true, null));
        }
        return sites.isEmpty() ? List.of(new InstallSite(prefix, via, null, libraryDirs, null, true, null)) : sites;
    }

    /** A distribution that has several builds of a library gives each a subfolder of one name, for headers and for libraries. */
    private List<Path> ofVariant(Path includeDir, List<Path> libraryDirs) {
        return spec.includeDirs().stream()
                .filter(includeDir::endsWith)
                .flatMap(subdir -> libraryDirs.stream().map(dir -> dir.resolve(subdir)))
                .filter(disk::exists)
                .toList();
    }

    /** The first pkg-config file that does not lead to another copy of the header. */
    private @Nullable PcFile describing(Path includeDir, Path prefix, List<PcFile> pcs) {
        Path header = WatchedFiles.real(includeDir.resolve(spec.header()));
        return pcs.stream()
                .filter(pc -> holdingHeader(disk.relocated(prefix, pc.folders("cflags", "-I"))).stream()
                        .allMatch(dir ->
                                WatchedFiles.real(dir.resolve(spec.header())).equals(header)))
                .findFirst()
                .orElse(null);
    }

    /** Of these folders and their variants, those that hold the header: one for each copy of it. */
    private List<Path> holdingHeader(List<Path> includeDirs) {
        Path header = Path.of(spec.header());
        Map<Path, Path> byCopy = new LinkedHashMap<>();
        for (Path given : includeDirs) {
            List<Path> variants = new ArrayList<>(List.of(given));
            // Flags often name include/foo for a header that is also known as foo/foo.h.
            if (header.getNameCount() > 1 && given.endsWith(header.getName(0))) {
                variants.add(WatchedFiles.parent(given));
            }
            spec.includeDirs().stream()
                    .filter(subdir -> !subdir.startsWith(".."))
                    .forEach(subdir -> variants.add(given.resolve(subdir)));
            variants.stream()
                    .filter(dir -> disk.isFile(dir.resolve(header)))
                    .forEach(dir -> byCopy.putIfAbsent(WatchedFiles.real(dir.resolve(header)), dir));
        }
        return List.copyOf(byCopy.values());
    }

    static List<Path> join(List<Path> first, List<Path> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
