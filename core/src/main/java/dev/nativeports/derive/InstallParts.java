package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.binary.Binaries;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import dev.nativeports.process.Machine;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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
import org.jspecify.annotations.Nullable;

/** Finds the pkg-config file, the libraries and the headers that make up one library's install. */
final class InstallParts {
    private static final Pattern LIBRARY =
            Pattern.compile("lib([\\w.+-]+?)(?:_static)?[.](?:so|dylib|dll[.]a|a)|([\\w.+-]+)[.]lib");

    private final Machine machine;
    private final MachineInventory inventory;
    private final DraftPortfile draft;
    private final Given options;
    private final Delivery delivery;
    private final @Nullable Path root;
    private final @Nullable PkgConfig pc;
    private final List<Path> includeDirs = new ArrayList<>();
    private final List<Path> libraryDirs = new ArrayList<>();

    /** The files known to be this library's: those of its prefix, or of its system package. */
    private final List<Path> own;

    private final Optional<DpkgDatabase.Entry> owner;

    InstallParts(Machine machine, MachineInventory inventory, DraftPortfile draft, Clues clues) {
        this.machine = machine;
        this.inventory = inventory;
        this.draft = draft;
        this.options = clues.given();
        this.delivery = clues.delivery();
        this.root = delivery.root();
        Optional<PkgConfig> named = namedPkgConfig();
        for (Path prefix : named.map(found -> List.of(found.prefix())).orElseGet(inventory::prefixes)) {
            includeDirs.addAll(inventory.includeDirs(prefix));
            libraryDirs.addAll(inventory.libraryDirs(prefix));
        }
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        owner = root != null ? Optional.empty() : firstFile(named).flatMap(dpkg::owner);
        own = !delivery.ownFiles().isEmpty()
                ? delivery.ownFiles()
                : root != null ? below(root) : owner.map(dpkg::files).orElse(List.of());
        pc = named.or(this::ownPkgConfig).orElse(null);
        if (pc != null) {
            includeDirs.addAll(0, pc.includeDirs());
            libraryDirs.addAll(0, pc.libraryDirs());
        }
    }

    Optional<PkgConfig> pkgConfig() {
        return Optional.ofNullable(pc);
    }

    MachineInventory inventory() {
        return inventory;
    }

    Optional<String> packageVersion() {
        return owner.map(DpkgDatabase.Entry::version);
    }

    List<Path> includeDirs() {
        return includeDirs.stream().filter(Files::isDirectory).distinct().toList();
    }

    /** The names of the libraries, the main one first. */
    List<String> libraries() {
        if (!options.libraries().isEmpty()) {
            return options.libraries();
        }
        if (pc != null) {
            List<String> present = pc.libraries().stream()
                    .filter(name -> file(name).isPresent())
                    .toList();
            // With none present, the probe gets to say which file is missing.
            return present.isEmpty() ? pc.libraries() : present;
        }
        List<String> all = namesOf(own.stream());
        List<String> related = all.stream().filter(this::isRelated).toList();
        if (!all.isEmpty() && (!delivery.sources().isEmpty() || !related.isEmpty())) {
            return !delivery.sources().isEmpty() ? all : related;
        }
        return guesses()
                .filter(name ->
                        !RuntimeLibraries.LINK_NAMES.has(name) && file(name).isPresent())
                .findFirst()
                .or(this::implementation)
                .map(List::of)
                .orElse(givenHeaders().findAny().isEmpty() ? all : List.of());
    }

    /** The library, among those installed with the given headers, that exports most of the names in them. */
    private Optional<String> implementation() {
        HeaderGraph graph = new HeaderGraph(inventory, includeDirs);
        List<Path> given = givenHeaders().toList();
        Set<String> words =
                graph.reach(given, file -> true).stream().flatMap(graph::words).collect(Collectors.toSet());
        Stream<Path> beside = inventory.prefixes().stream()
                .filter(prefix -> given.stream().anyMatch(header -> header.startsWith(prefix.resolve("include"))))
                .flatMap(prefix -> inventory.libraryDirs(prefix).stream())
                .flatMap(dir -> machine.list(dir).stream());
        Map<String, Long> shared = new TreeMap<>();
        for (String name : namesOf(own.isEmpty() ? beside : own.stream())) {
            shared.put(name, exports(name).stream().filter(words::contains).count());
        }
        return shared.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /** What a library exports; nothing if it is a linker script or is damaged, which the probe reports. */
    Set<String> exports(String library) {
        try {
            return file(library).map(Binaries::exportedSymbols).orElse(Set.of());
        } catch (PortException e) {
            return Set.of();
        }
    }

    private List<String> namesOf(Stream<Path> files) {
        return files.map(file -> LIBRARY.matcher(file.toFile().getName()))
                .filter(Matcher::matches)
                .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
                .distinct()
                .filter(name ->
                        !RuntimeLibraries.LINK_NAMES.has(name) && file(name).isPresent())
                .sorted(Comparator.comparing((String name) -> !draft.isNamed(name))
                        .thenComparing(String::length))
                .toList();
    }

    private Stream<Path> givenHeaders() {
        return HeaderGraph.locateOwn(options.headers().stream(), includeDirs);
    }

    Optional<Path> file(String library) {
        return inventory.library(library, libraryDirs);
    }

    /** The headers that may be the library's. */
    List<Path> headers() {
        List<Path> files = new ArrayList<>(own);
        Set<String> names = Stream.concat(Stream.of(draft.name()), libraries().stream())
                .map(DraftPortfile::bare)
                .collect(Collectors.toSet());
        for (Path dir : own.isEmpty() ? includeDirs() : List.<Path>of()) {
            boolean shared = dir.endsWith("include") || HeaderGraph.isMultiarch(dir);
            for (Path child : machine.list(dir)) {
                if (!shared
                        || names.contains(
                                DraftPortfile.bare(child.toFile().getName().replaceFirst("[.]h$", "")))) {
                    files.addAll(Files.isDirectory(child) ? below(child) : List.of(child));
                }
            }
        }
        return files.stream()
                .filter(file -> file.toString().matches(".*[.](h|hh|hpp|hxx)")
                        && includeDirs.stream().anyMatch(file::startsWith))
                .filter(Files::isRegularFile)
                .distinct()
                .toList();
    }

    private boolean isRelated(String name) {
        return DraftPortfile.bare(name).startsWith(DraftPortfile.bare(draft.name()));
    }

    private Stream<String> guesses() {
        return Stream.concat(
                        Stream.of(draft.name()),
                        options.headers().stream().map(header -> header.replaceAll(".*/|[.].*", "")))
                .flatMap(name -> Stream.of(name, name.replace('-', '_')))
                .flatMap(name -> Stream.of(name.replaceFirst("^lib", ""), name));
    }

    private Optional<PkgConfig> namedPkgConfig() {
        List<String> names = inventory.pkgConfigNames();
        String given = options.pkgConfig();
        if (given == null) {
            return names.stream()
                    .filter(name -> draft.isNamed(name) || draft.isNamed(name.replaceFirst("-[0-9.]+$", "")))
                    .min(Comparator.comparing(name -> !name.equals(draft.name())))
                    .flatMap(inventory::pkgConfig);
        }
        String name = given.replaceFirst("[.]pc$", "");
        if (!names.contains(name)) {
            PortException failure = new PortException(
                            ErrorKind.NOT_FOUND, "there is no pkg-config file " + name + ".pc")
                    .evidence("prefixes tried: " + inventory.prefixes());
            Nearest.to(name, names)
                    .or(() -> names.stream()
                            .filter(other -> DraftPortfile.bare(other).startsWith(DraftPortfile.bare(name)))
                            .findFirst())
                    .ifPresent(near -> failure.hint("did you mean " + near + "?"));
            throw failure.hint("install the library's development package, or name its place with "
                    + (options.asker() == Asker.AUTHOR
                            ? "-Dnativeports.prefix=FOLDER"
                            : "the variable PKG_CONFIG_PATH"));
        }
        return inventory.pkgConfig(name);
    }

    private Optional<PkgConfig> ownPkgConfig() {
        List<String> names = own.stream()
                .map(file -> file.toFile().getName())
                .filter(name -> name.endsWith(".pc"))
                .map(name -> name.replaceFirst("[.]pc$", ""))
                .sorted(Comparator.comparing(String::length))
                .toList();
        // A prefix that the user named may hold other libraries too.
        return names.stream()
                .flatMap(name -> inventory.pkgConfig(name).stream())
                .filter(found -> options.libraries().isEmpty()
                        ? !delivery.isHandMade() || names.size() == 1 || isRelated(found.name())
                        : found.libraries().contains(options.libraries().get(0)))
                .findFirst();
    }

    private Optional<Path> firstFile(Optional<PkgConfig> named) {
        return Stream.of(
                        named.map(PkgConfig::file).stream(),
                        givenHeaders(),
                        Stream.concat(options.libraries().stream(), guesses()).flatMap(name -> file(name).stream()))
                .flatMap(Function.identity())
                .findFirst();
    }

    private List<Path> below(Path folder) {
        return Io.get("list " + folder, () -> folder.equals(root) ? inPrefixes() : Trees.files(folder));
    }

    /** A prefix may be as large as /usr, so only the folders that matter are listed. */
    private List<Path> inPrefixes() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path prefix : inventory.prefixes()) {
            files.addAll(Trees.files(prefix.resolve("include")));
            files.addAll(machine.list(prefix.resolve("share/pkgconfig")));
            for (Path dir : inventory.libraryDirs(prefix)) {
                files.addAll(machine.list(dir));
                files.addAll(machine.list(dir.resolve("pkgconfig")));
            }
        }
        return files;
    }
}
