package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.platform.DpkgDatabase;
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
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a library's files lie, and which are known to be its own: those of its package, or else of its prefix. */
final class InstallFiles {
    private final Machine machine;
    private final MachineInventory inventory;
    private final Clues clues;
    private final Optional<PkgConfig> named;
    private final List<Path> includeDirs = new ArrayList<>();
    private final List<Path> libraryDirs = new ArrayList<>();
    private final List<Path> own = new ArrayList<>();
    private Optional<String> version;

    InstallFiles(Machine machine, MachineInventory inventory, Clues clues) {
        this.machine = machine;
        this.inventory = inventory;
        this.clues = clues;
        Delivery delivery = clues.delivery();
        own.addAll(delivery.ownFiles());
        version = Optional.ofNullable(delivery.version());
        named = own.isEmpty() || clues.given().pkgConfig() != null ? findModule() : Optional.empty();
        for (Path prefix : named.map(found -> List.of(found.prefix())).orElseGet(inventory::prefixes)) {
            if (own.isEmpty() || own.stream().anyMatch(file -> file.startsWith(prefix))) {
                includeDirs.addAll(inventory.includeDirs(prefix));
                libraryDirs.addAll(inventory.libraryDirs(prefix));
            }
        }
        if (own.isEmpty() && delivery.root() != null) {
            Io.run("list " + delivery.root(), this::addPrefixes);
        } else if (own.isEmpty()) {
            addPackages();
        }
    }

    /** The module that was given, or that is named like the port. */
    Optional<PkgConfig> namedModule() {
        return named;
    }

    /** The shortest name first. */
    List<PkgConfig> ownModules() {
        return own.stream()
                .map(file -> file.toFile().getName())
                .filter(name -> name.endsWith(".pc"))
                .map(name -> name.replaceFirst("[.]pc$", ""))
                .distinct()
                .sorted(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()))
                .flatMap(name -> inventory.pkgConfig(name).stream())
                .toList();
    }

    List<Path> own() {
        return own;
    }

    /** Whether no other project's files are among its own. */
    boolean isExact() {
        return !own.isEmpty()
                && (!clues.delivery().isHandMade()
                        || !clues.delivery().ownFiles().isEmpty());
    }

    boolean isOnTheMachine() {
        return clues.delivery().root() == null;
    }

    /** That of its package or archive. */
    Optional<String> version() {
        return version;
    }

    /** The usual folders of its prefix. */
    List<Path> includeDirs() {
        return includeDirs;
    }

    List<Path> libraryDirs() {
        return libraryDirs;
    }

    /** The headers that may be the library's. With no package to ask, they are those in a folder of its own or with its name. */
    List<Path> headers(List<Path> folders, List<String> names) {
        List<Path> files = new ArrayList<>(own);
        for (Path dir : own.stream().anyMatch(HeaderGraph::isHeader) ? List.<Path>of() : folders) {
            for (Path child : machine.list(dir)) {
                String stem = LooseNames.stem(child.toFile().getName());
                if (!includeDirs.contains(dir) || names.stream().anyMatch(name -> LooseNames.alike(name, stem))) {
                    files.addAll(
                            Files.isDirectory(child) ? Io.get("list " + child, () -> below(child)) : List.of(child));
                }
            }
        }
        return headersAmong(files.stream());
    }

    /** Every header in the usual folders and in those directly below. */
    List<Path> allHeaders() {
        return headersAmong(includeDirs.stream()
                .flatMap(dir -> machine.list(dir).stream())
                .flatMap(child -> Files.isDirectory(child) ? machine.list(child).stream() : Stream.of(child)));
    }

    List<Path> givenHeaders() {
        return clues.given().headers().stream()
                .filter(name -> !Prerequisites.isStandard(name))
                .flatMap(name -> HeaderGraph.locate(name, includeDirs).stream())
                .toList();
    }

    /** The files in the library folders of the prefix that has the given headers. */
    Stream<Path> besideGivenHeaders() {
        return inventory.prefixes().stream()
                .filter(prefix ->
                        givenHeaders().stream().anyMatch(header -> header.startsWith(prefix.resolve("include"))))
                .flatMap(prefix -> inventory.libraryDirs(prefix).stream())
                .flatMap(dir -> machine.list(dir).stream());
    }

    Stream<String> guessedLibraries() {
        return Stream.concat(
                        Stream.of(clues.name()),
                        clues.given().headers().stream().map(header -> header.replaceAll(".*/|[.].*", "")))
                .flatMap(name -> Stream.of(name, name.replace('-', '_')))
                .flatMap(name -> Stream.of(name.replaceFirst("^lib", ""), name));
    }

    private static List<Path> headersAmong(Stream<Path> files) {
        return files.filter(file -> HeaderGraph.isHeader(file) && Files.isRegularFile(file))
                .distinct()
                .toList();
    }

    private Optional<PkgConfig> findModule() {
        List<String> names = inventory.pkgConfigNames();
        String given = clues.given().pkgConfig();
        if (given == null) {
            String port = LooseNames.bare(clues.name());
            return names.stream()
                    .filter(name -> port.equals(LooseNames.bare(name))
                            || port.equals(LooseNames.bare(name.replaceFirst("-[0-9.]+$", ""))))
                    .min(Comparator.comparing(name -> !name.equals(clues.name())))
                    .flatMap(inventory::pkgConfig);
        }
        String name = given.replaceFirst("[.]pc$", "");
        if (!names.contains(name)) {
            PortException failure = new PortException(
                            ErrorKind.NOT_FOUND, "there is no pkg-config file " + name + ".pc")
                    .evidence("prefixes tried: " + inventory.prefixes());
            Nearest.to(name, names)
                    .or(() -> names.stream()
                            .filter(other -> LooseNames.bare(other).startsWith(LooseNames.bare(name)))
                            .findFirst())
                    .ifPresent(near -> failure.hint("did you mean " + near + "?"));
            throw failure.hint("install the library's development package, or name its place with "
                    + (clues.given().asker() == Asker.AUTHOR
                            ? "-Dnativeports.prefix=FOLDER"
                            : "the variable PKG_CONFIG_PATH"));
        }
        return inventory.pkgConfig(name);
    }

    /** A module's file may be a link that no package owns, or be in one that leaves the headers to another. */
    private void addPackages() {
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        Stream<String> libraries = named.map(module -> module.libraries().stream())
                .orElseGet(() -> Stream.concat(clues.given().libraries().stream(), guessedLibraries()));
        List<Path> signs = Stream.of(
                        named.stream().flatMap(module -> Stream.of(module.file(), HeaderGraph.real(module.file()))),
                        givenHeaders().stream(),
                        libraries
                                .flatMap(name -> inventory.linkName(name, libraryDirs).stream())
                                .limit(1))
                .flatMap(Function.identity())
                .toList();
        Map<Path, DpkgDatabase.Entry> owners = dpkg.owners(signs);
        for (DpkgDatabase.Entry owner : signs.stream()
                .flatMap(file -> Stream.ofNullable(owners.get(file)))
                .distinct()
                .toList()) {
            if (own.stream().noneMatch(HeaderGraph::isHeader)) {
                own.addAll(dpkg.files(owner));
                version = version.or(() -> DebianNames.libraryVersion(owner.version()));
            }
        }
    }

    /** A prefix may be as large as /usr, so only the folders that matter are listed. */
    private void addPrefixes() throws IOException {
        for (Path prefix : inventory.prefixes()) {
            own.addAll(below(prefix.resolve("include")));
            own.addAll(machine.list(prefix.resolve("share/pkgconfig")));
            for (Path dir : inventory.libraryDirs(prefix)) {
                own.addAll(machine.list(dir));
                own.addAll(machine.list(dir.resolve("pkgconfig")));
            }
        }
    }

    /** The folder itself may be a link. */
    private static List<Path> below(Path folder) throws IOException {
        Path real = HeaderGraph.real(folder);
        return Trees.files(real).stream()
                .map(file -> folder.resolve(real.relativize(file)))
                .toList();
    }
}
