package dev.nativeports.derive.install;

import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.ExplicitSettings;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.format.ShellWords;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.SourceText;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the pkg-config files, the libraries and the headers that make up one library's install. */
public final class InstallParts {
    private static final Pattern LIBRARY =
            Pattern.compile("lib([\\w.+-]+?)(?:_static)?[.](?:so|dylib|dll[.]a|a)|([\\w.+-]+)[.]lib");

    private final InstallFiles files;
    private final MachineInventory inventory;
    private final String port;
    private final ExplicitSettings explicit;
    private final DerivationInput input;
    private final boolean cpp;
    private final Map<String, Set<String>> symbols;
    private final Map<String, Set<String>> exports = new HashMap<>();
    private final List<Path> libraryDirs = new ArrayList<>();
    private final List<PkgConfig> modules = new ArrayList<>();
    private final List<String> libraries;
    private final List<Path> includeDirs = new ArrayList<>();
    private final List<Path> implicitDirs = new ArrayList<>();
    private final IncludeGraph graph;

    /** Whether the port is for all that a package or a build installs, as opposed to one module or some libraries. */
    private final boolean whole;

    public InstallParts(Machine machine, MachineInventory inventory, DerivationInput input) {
        this(new InstallFiles(machine, inventory, input), inventory, input, false, new HashMap<>());
    }

    private InstallParts(
            InstallFiles files,
            MachineInventory inventory,
            DerivationInput input,
            boolean cpp,
            Map<String, Set<String>> symbols) {
        this.files = files;
        this.inventory = inventory;
        this.input = input;
        this.port = input.name();
        this.explicit = input.explicit();
        this.cpp = cpp;
        this.symbols = symbols;
        whole = input.origin().sources() != null
                && explicit.pkgConfig() == null
                && explicit.libraries().isEmpty();
        List<PkgConfig> own = files.ownModules();
        Optional<PkgConfig> named =
                whole ? Optional.empty() : files.namedModule().or(() -> likelyModule(own, input.origin()));
        (whole ? own : named.stream().toList()).forEach(module -> libraryDirs.addAll(module.libraryDirs()));
        libraryDirs.addAll(files.libraryDirs());
        graph = new IncludeGraph(inventory::text, files.includeDirs(), cpp);
        libraries = whole ? ofPackage(own) : libraries(named);
        modules.addAll(
                whole
                        ? new ModuleChoice(port, files.includeDirs(), this::exports).among(own, offered(own), libraries)
                        : named.stream().toList());
        modules.forEach(module -> includeDirs.addAll(module.includeDirs()));
        includeDirs.addAll(files.includeDirs());
        graph.prefer(includeDirs);
        if (files.isExact()) {
            implicitDirs.addAll(ImplicitIncludeDirs.of(files.own(), graph));
            if (cpp) {
                graph.prefer(implicitDirs);
                implicitDirs.addAll(ImplicitIncludeDirs.ofSisters(files.own(), graph, files.includeDirs()));
            }
            includeDirs.addAll(implicitDirs);
            graph.prefer(includeDirs);
            if (!files.isOnTheMachine() && !input.origin().isHandMade()) {
                List<Path> borrowed = new DependencyIncludeDirs(inventory, graph).of(files.own(), modules);
                implicitDirs.addAll(borrowed);
                includeDirs.addAll(borrowed);
                graph.prefer(includeDirs);
            }
        }
    }

    /** The same install as C++ sees it. Its libraries are chosen by their C++ names too. */
    public InstallParts inCpp() {
        return new InstallParts(files, inventory, input, true, symbols);
    }

    public boolean isCpp() {
        return cpp;
    }

    /** The main one first. */
    public List<PkgConfig> modules() {
        return modules;
    }

    /** The names of the libraries, the main one first. */
    public List<String> libraries() {
        return libraries;
    }

    public MachineInventory inventory() {
        return inventory;
    }

    public IncludeGraph graph() {
        return graph;
    }

    public InstallFiles files() {
        return files;
    }

    public boolean isWhole() {
        return whole;
    }

    public List<Path> includeDirs() {
        return includeDirs.stream().filter(Files::isDirectory).distinct().toList();
    }

    /** The folders that the headers need on the search path and no pkg-config file names, from where the probe finds a header. */
    public List<String> implicitDirs(String header) {
        List<Path> inOrder = Stream.concat(files.includeDirs().stream(), includeDirs.stream())
                .toList();
        return inOrder.stream()
                .filter(dir -> Files.isRegularFile(dir.resolve(header)))
                .limit(1)
                .flatMap(base -> Stream.concat(
                        wayTo(base).stream(), implicitDirs.stream().map(dir -> Trees.relative(base, dir))))
                .toList();
    }

    /** The probe looks only in the usual folders and the main module's, and must be told of another. */
    private Optional<String> wayTo(Path folder) {
        boolean searched = files.includeDirs().contains(folder)
                || modules.stream().limit(1).anyMatch(main -> main.includeDirs().contains(folder));
        return files.includeDirs().stream()
                .filter(usual -> !searched && folder.startsWith(usual))
                .max(Comparator.comparing(Path::getNameCount))
                .map(usual -> Trees.relative(usual, folder));
    }

    public List<Path> headers() {
        List<Path> usual = files.headers(
                includeDirs(),
                Stream.concat(Stream.of(port), libraries.stream()).toList());
        return cpp
                ? Stream.concat(usual.stream(), files.own().stream().filter(this::isBareHeader))
                        .toList()
                : usual;
    }

    /** Some C++ libraries name their headers as the standard library does, with no extension. */
    private boolean isBareHeader(Path file) {
        return file.toFile().getName().matches("\\w+")
                && includeDirs.stream().anyMatch(file::startsWith)
                && Files.isRegularFile(file)
                && graph.cppText(file).guarded();
    }

    /** How C code names a file, which is never by way of one architecture's folder. */
    public Optional<String> includeName(Path header) {
        return includeDirs.stream()
                .filter(header::startsWith)
                .sorted(Comparator.comparing((Path dir) -> implicitDirs.contains(dir))
                        .thenComparing(dir -> -dir.getNameCount()))
                .map(dir -> Trees.relative(dir, header))
                .filter(name -> PortfileRules.HEADER.accepts(name)
                        && graph.file(name).equals(Optional.of(HeaderFiles.real(header))))
                .findFirst();
    }

    /** How the library's own headers name a file, where that is by way of a folder that no pkg-config file names. */
    public Optional<String> implicitName(Path header) {
        return implicitDirs.stream()
                .map(HeaderFiles::real)
                .filter(header::startsWith)
                .map(dir -> Trees.relative(dir, header))
                .filter(name -> name.contains("/") && graph.file(name).equals(Optional.of(header)))
                .findFirst();
    }

    /** What only the other libraries of its package export, if the port is for a part of that. */
    public Set<String> exportsOfSisters() {
        Set<String> others =
                new HashSet<>(whole || !files.isExact() ? Set.of() : exports(namesOf(files.own().stream())));
        others.removeAll(exports(libraries));
        return others;
    }

    /** What a library exports, for C++ as {@link CppExports names}; nothing if it is damaged, which the probe reports. */
    public Set<String> exports(String library) {
        Set<String> all = symbols.computeIfAbsent(
                library, name -> read(name, InstallParts::symbols).orElse(Set.of()));
        return cpp ? exports.computeIfAbsent(library, name -> CppExports.readable(all)) : all;
    }

    /** ELF lists the names of versions among the symbols. */
    private static Set<String> symbols(Path library) {
        Set<String> symbols = new HashSet<>(Binaries.exportedSymbols(library));
        Binaries.read(library).definedVersions().forEach(symbols::remove);
        return symbols;
    }

    public Set<String> exports(List<String> several) {
        return several.stream().flatMap(name -> exports(name).stream()).collect(Collectors.toSet());
    }

    /** The libraries without those that a module only requires of other packages. */
    public List<String> ownLibraries() {
        List<String> own = namesOf(files.own().stream());
        List<String> found = libraries.stream()
                .filter(name -> whole || (files.isExact() && own.contains(name)))
                .toList();
        return found.isEmpty() ? libraries.stream().limit(1).toList() : found;
    }

    /** Its own, and any others that were named for it and not for a module that it requires. */
    public List<String> directLibraries() {
        List<String> own = ownLibraries();
        return libraries.stream()
                .filter(name -> own.contains(name)
                        || !explicit.libraries().isEmpty()
                        || modules.stream().allMatch(module -> links(module, name)))
                .toList();
    }

    private static boolean links(PkgConfig module, String library) {
        return ShellWords.split(module.fields().getOrDefault("libs", "")).contains("-l" + library);
    }

    private <T> Optional<T> read(String library, Function<Path, T> reading) {
        try {
            return inventory.library(library, libraryDirs).map(reading);
        } catch (PortException e) {
            return Optional.empty();
        }
    }

    /** A library with no version in its name is in the run-time package, and only pkg-config leads to it. */
    private List<String> offered(List<PkgConfig> own) {
        List<String> all = namesOf(files.own().stream());
        if (all.stream().anyMatch(this::isShared)) {
            return all;
        }
        Stream<String> linked =
                own.stream().flatMap(module -> module.libraries().stream().filter(name -> links(module, name)));
        return Stream.concat(
                        all.stream(),
                        linked.filter(name -> exists(name)
                                && all.stream()
                                        .allMatch(archive -> own.stream()
                                                .noneMatch(module ->
                                                        module.libraries().contains(archive)))))
                .distinct()
                .toList();
    }

    private List<String> ofPackage(List<PkgConfig> own) {
        List<String> all = offered(own);
        if (all.size() < 2) {
            return all;
        }
        List<LibraryChoice.Option> options = all.stream()
                .map(name -> new LibraryChoice.Option(
                        name,
                        read(name, Binaries::read).orElse(null),
                        exports(name),
                        own.stream().anyMatch(module -> module.libraries().contains(name))))
                .toList();
        List<Path> headers = files.own().stream().filter(HeaderFiles::isHeader).toList();
        return LibraryChoice.among(options, new ExportReferences(graph, exports(all)).in(headers), port);
    }

    private Optional<PkgConfig> likelyModule(List<PkgConfig> own, LibraryOrigin origin) {
        // A prefix that the user named may hold other libraries too.
        return own.stream()
                .filter(found -> explicit.libraries().isEmpty()
                        ? !origin.isHandMade() || own.size() == 1 || isRelated(found.name())
                        : found.libraries().contains(explicit.libraries().get(0)))
                .findFirst();
    }

    private List<String> libraries(Optional<PkgConfig> module) {
        if (!explicit.libraries().isEmpty()) {
            return explicit.libraries();
        }
        if (module.isPresent()) {
            List<String> present =
                    module.get().libraries().stream().filter(this::exists).toList();
            // An archive beside a shared library is for other uses, such as the stubs that a plugin links.
            if (!present.isEmpty() && isShared(present.get(0))) {
                return present.stream().filter(this::isShared).toList();
            }
            // With none present, the probe gets to say which file is missing.
            return present.isEmpty() ? module.get().libraries() : present;
        }
        List<String> all = namesOf(files.own().stream());
        List<String> related = all.stream().filter(this::isRelated).toList();
        return !related.isEmpty()
                ? related
                : files.guessedLibraries()
                        .filter(this::exists)
                        .findFirst()
                        .or(this::implementation)
                        .map(List::of)
                        .orElse(files.givenHeaders().isEmpty() ? all : List.of());
    }

    /** The library, among those installed with the given headers, that exports most of the names in them. */
    private Optional<String> implementation() {
        Set<String> words = graph.reach(files.givenHeaders()).stream()
                .flatMap(file -> SourceText.words(graph.code(file)))
                .collect(Collectors.toSet());
        Map<String, Long> shared = new TreeMap<>();
        for (String name : namesOf(files.own().isEmpty() ? files.besideGivenHeaders() : files.own().stream())) {
            shared.put(name, exports(name).stream().filter(words::contains).count());
        }
        return shared.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private List<String> namesOf(Stream<Path> found) {
        return found.map(file -> LIBRARY.matcher(file.toFile().getName()))
                .filter(Matcher::matches)
                .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
                .distinct()
                .filter(this::exists)
                .sorted(Comparator.comparing(
                                (String name) -> !FuzzyNames.bare(name).equals(FuzzyNames.bare(port)))
                        .thenComparing(String::length))
                .toList();
    }

    public boolean isShared(String library) {
        return read(library, Binaries::read)
                .filter(file -> file.kind() != Binary.Kind.ARCHIVE)
                .isPresent();
    }

    private boolean exists(String library) {
        return !RuntimeLibraries.LINK_NAMES.has(library)
                && inventory.library(library, libraryDirs).isPresent();
    }

    private boolean isRelated(String name) {
        return FuzzyNames.bare(name).startsWith(FuzzyNames.bare(port));
    }
}
