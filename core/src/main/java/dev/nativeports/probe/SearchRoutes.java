package dev.nativeports.probe;

import dev.nativeports.format.template.PlaceTemplate;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryNeed;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The ways to search for an install, in order of preference. One is tried only if those before it found nothing usable.
 */
final class SearchRoutes {

    private final ProbeQuery query;
    private final Machine machine;
    private final SiteFinder sites;

    SearchRoutes(ProbeQuery query, Machine machine, SiteFinder sites) {
        this.query = query;
        this.machine = machine;
        this.sites = sites;
    }

    List<Supplier<List<InstallSite>>> all(List<Path> searchPaths) {
        List<Supplier<List<InstallSite>>> routes = new ArrayList<>();
        searchPaths.forEach(prefix -> routes.add(() -> prefixes(List.of(prefix), "searchPaths")));
        routes.add(() -> variable("CMAKE_PREFIX_PATH"));
        routes.add(() -> pkgConfig("PKG_CONFIG_PATH"));
        routes.add(() -> pkgConfig("PKG_CONFIG_LIBDIR"));
        routes.add(() -> declared(true));
        routes.add(this::besideDependencies);
        routes.add(() -> variable("CONDA_PREFIX"));
        routes.add(() -> variable("VIRTUAL_ENV"));
        routes.add(() -> each(machine.envPaths("PYTHONPATH"), folder -> sites.inSubdirs(folder, "PYTHONPATH")));
        routes.add(this::compilerVariables);
        routes.add(() -> each(SystemFolders.loaderVariables(query), name -> owning(machine.envPaths(name), name)));
        routes.add(this::programs);
        SystemFolders.prefixes(query).forEach(prefix -> routes.add(() -> system(prefix)));
        routes.add(() -> owning(SystemFolders.configured(query), "ld.so.conf"));
        routes.add(this::besideCompiler);
        routes.add(() -> declared(false));
        if (!query.isCross() || query.target().isMac()) {
            routes.add(this::homebrew);
        }
        if (!query.isCross()) {
            routes.add(this::optional);
            routes.add(this::python);
        }
        return routes;
    }

    /** The sites that the port's location variables name. */
    List<InstallSite> explicit() {
        PortEnvironment variables = query.variables();
        String via = variables.locations().stream()
                .map(PortEnvironment.Setting::name)
                .collect(Collectors.joining(", "));
        Optional<Path> library = variables.library().map(PortEnvironment.Setting::path);
        Optional<Path> file = library.filter(query.disk()::isFile);
        Optional<Path> libraryDir = file.map(WatchedFiles::parent).or(() -> library);
        Optional<Path> root = variables.root().map(PortEnvironment.Setting::path);
        List<InstallSite> found;
        if (variables.include().isPresent()) {
            found = sites.withHeaderIn(List.of(variables.include().get().path()), via).stream()
                    .map(site -> root.map(prefix -> site.withLibraries(librariesBelow(prefix, via), null))
                            .orElse(site))
                    .toList();
        } else {
            found = sites.within(
                    root.or(() -> libraryDir.map(PrefixLayout::prefixOf)).orElseThrow(), via);
        }
        return libraryDir.isEmpty()
                ? found
                : each(found, site -> List.of(site.withLibraries(List.of(libraryDir.get()), file.orElse(null))));
    }

    private List<Path> librariesBelow(Path prefix, String via) {
        return SiteFinder.join(
                query.layout().libraryDirs(prefix), each(sites.within(prefix, via), InstallSite::libraryDirs));
    }

    private List<InstallSite> variable(String name) {
        return prefixes(machine.envPaths(name), name);
    }

    private List<InstallSite> prefixes(List<Path> prefixes, String via) {
        return each(prefixes, prefix -> {
            List<InstallSite> found = sites.within(prefix.normalize(), via);
            found.addAll(sites.stated(query.layout().pcDirs(prefix)));
            return found;
        });
    }

    private List<InstallSite> pkgConfig(String variable) {
        return each(machine.envPaths(variable), dir -> {
            List<PcFile> files = query.disk().pcFiles(List.of(dir), query.spec().pkgConfig());
            List<InstallSite> found = new ArrayList<>(sites.stated(List.of(dir)));
            if (!files.isEmpty()) {
                // An install that was moved still has its old place in the file.
                found.addAll(sites.installed(PrefixLayout.prefixOf(dir.normalize()), "pkg-config"));
            }
            return found;
        });
    }

    private List<InstallSite> besideDependencies() {
        return each(query.dependencies().values(), choice -> {
            Library library = choice.library();
            // The system's own prefixes keep their place further down.
            return library == null || SystemFolders.prefixes(query).contains(library.prefix())
                    ? List.of()
                    : sites.within(library.prefix(), "the chosen " + choice.name());
        });
    }

    /** The port's own places: those that begin with a variable or a dependency, or else the absolute ones. */
    private List<InstallSite> declared(boolean anchored) {
        List<InstallSite> found = new ArrayList<>();
        for (String stated : query.spec().places()) {
            PlaceTemplate place = sites.withVersions(stated).orElse(null);
            if (place != null && place.anchor().isPresent() == anchored) {
                found.addAll(
                        anchored
                                ? below(place.anchor().get())
                                : prefixes(
                                        query.disk().glob(machine.systemPath("/"), place.text()), "the port's places"));
            }
        }
        return found;
    }

    private List<InstallSite> below(PlaceTemplate.Anchor anchor) {
        String name = anchor.name();
        Function<Path, List<Path>> inside = base -> query.disk().glob(base, anchor.below());
        if (anchor.variable()) {
            return prefixes(each(machine.envPaths(name), inside), name);
        }
        ChosenLibrary choice = query.dependencies().get(name);
        Library library = choice == null ? null : choice.library();
        return library == null ? List.of() : prefixes(inside.apply(library.prefix()), "the chosen " + name);
    }

    /** As a compiler does, this lets the header of one variable meet the libraries of another, after its own. */
    private List<InstallSite> compilerVariables() {
        List<Path> libraryDirs = each(List.of("LIBRARY_PATH", "LIB"), machine::envPaths);
        List<InstallSite> found = new ArrayList<>();
        for (String name : List.of("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE")) {
            sites.withHeaderIn(machine.envPaths(name), name)
                    .forEach(site ->
                            found.add(site.withLibraries(SiteFinder.join(site.libraryDirs(), libraryDirs), null)));
        }
        found.addAll(owning(libraryDirs, "LIBRARY_PATH"));
        return found;
    }

    /** The prefixes that library folders belong to. */
    private List<InstallSite> owning(List<Path> libraryDirs, String via) {
        Set<Path> late = new HashSet<>(SystemFolders.prefixes(query));
        late.add(machine.systemPath("/"));
        List<InstallSite> found = new ArrayList<>();
        for (Path given : libraryDirs) {
            Path dir = given.normalize();
            Path prefix = PrefixLayout.prefixOf(dir);
            if (!PrefixLayout.holdsStubs(dir) && !late.contains(prefix)) {
                for (InstallSite site : sites.installed(prefix, via)) {
                    List<Path> dirs = SiteFinder.join(List.of(dir), site.libraryDirs());
                    found.add(site.prefix().equals(prefix) ? site.withLibraries(dirs, null) : site);
                }
            }
        }
        return found;
    }

    /** A program shows its install by where it lies. It is not run, so a broken one can neither fail nor hang a build. */
    private List<InstallSite> programs() {
        return each(
                query.spec().programs(),
                name -> each(machine.which(name).stream().toList(), program -> {
                    Path prefix = PrefixLayout.prefixOf(WatchedFiles.parent(WatchedFiles.real(program)));
                    if (SystemFolders.prefixes(query).contains(prefix)) {
                        return List.of();
                    }
                    List<InstallSite> found = sites.installed(prefix, name + " on the PATH");
                    if (found.stream().allMatch(site -> site.includeDir() == null)) {
                        found.addAll(sites.inSubdirs(WatchedFiles.parent(prefix), name + " on the PATH"));
                    }
                    return found;
                }));
    }

    private List<InstallSite> system(Path prefix) {
        List<InstallSite> found = new ArrayList<>();
        for (InstallSite site : sites.installed(prefix, "the system's folders")) {
            boolean split = site.prefix().equals(machine.systemPath("/usr"));
            List<Path> more = split ? query.layout().libraryDirs(machine.systemPath("/")) : List.of();
            found.add(site.withLibraries(SiteFinder.join(site.libraryDirs(), more), null));
        }
        found.addAll(sites.stated(query.layout().pcDirs(prefix)));
        return found;
    }

    /** A compiler that was installed outside the system searches its own prefix and its own system root. */
    private List<InstallSite> besideCompiler() {
        return each(query.machineToolchain().stream().toList(), tools -> {
            Path compiler = WatchedFiles.real(Path.of(tools.cxx().get(0)));
            Path prefix = PrefixLayout.prefixOf(WatchedFiles.parent(compiler));
            if (prefix.equals(Path.of("/usr")) || SystemFolders.prefixes(query).contains(prefix)) {
                return List.of();
            }
            Triplet target = query.target();
            List<Path> trees = new ArrayList<>(List.of(prefix, prefix.resolve(target.gnuTarget())));
            trees.addAll(query.disk().glob(prefix, target.gnuArchitecture() + "-*/sysroot"));
            return prefixes(trees, "the compiler's folders");
        });
    }

    private List<InstallSite> optional() {
        Path opt = machine.systemPath("/opt");
        List<InstallSite> found = sites.installed(opt.resolve(query.need().name()), "/opt");
        found.addAll(sites.inSubdirs(opt, "/opt"));
        return found;
    }

    private List<InstallSite> homebrew() {
        List<String> usual =
                query.target().isMac() ? List.of("/opt/homebrew", "/usr/local") : List.of("/home/linuxbrew/.linuxbrew");
        // A keg-only formula is not linked into the prefix.
        LibraryNeed need = query.need();
        String keg = "opt/" + need.portfile().packages().getOrDefault("brew", need.name());
        List<InstallSite> found = new ArrayList<>();
        for (Path home : SiteFinder.join(
                machine.envPaths("HOMEBREW_PREFIX"),
                usual.stream().map(machine::systemPath).toList())) {
            List<Path> formula = WatchedFiles.path(home, keg).stream().toList();
            found.addAll(prefixes(SiteFinder.join(List.of(home), formula), "Homebrew"));
        }
        return found;
    }

    private List<InstallSite> python() {
        if (query.spec().subdirs().isEmpty()) {
            return List.of();
        }
        List<Path> prefixes = new ArrayList<>();
        machine.which("python3").ifPresent(python -> prefixes.add(PrefixLayout.prefixOf(WatchedFiles.parent(python))));
        machine.envPaths("HOME").forEach(home -> prefixes.add(home.resolve(".local")));
        return each(
                SiteFinder.join(prefixes, SystemFolders.prefixes(query)),
                prefix -> sites.wheels(prefix, "Python's packages"));
    }

    private static <T, R> List<R> each(Collection<T> items, Function<T, List<R>> step) {
        return items.stream().flatMap(item -> step.apply(item).stream()).toList();
    }
}
