package dev.nativeports.derive.install;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Nearest;
import dev.nativeports.api.PortException;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.input.LibraryOrigin;
import dev.nativeports.derive.input.Requester;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.debian.DebianNames;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.platform.DpkgDatabase;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.MachineInventory.PkgConfig;
import dev.nativeports.process.Machine;
import dev.nativeports.source.conda.CondaEntry;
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
public final class InstallFiles {
    private final Machine machine;
    private final MachineInventory inventory;
    private final DerivationInput input;
    private final Optional<PkgConfig> named;
    private final List<Path> includeDirs = new ArrayList<>();
    private final List<Path> libraryDirs = new ArrayList<>();
    private final List<Path> own = new ArrayList<>();
    private Optional<String> version;

    InstallFiles(Machine machine, MachineInventory inventory, DerivationInput input) {
        this.machine = machine;
        this.inventory = inventory;
        this.input = input;
        LibraryOrigin origin = input.origin();
        own.addAll(origin.ownFiles());
        version = Optional.ofNullable(origin.version());
        named = own.isEmpty() || input.explicit().pkgConfig() != null ? findModule() : Optional.empty();
        for (Path prefix : named.map(found -> List.of(found.prefix())).orElseGet(inventory::prefixes)) {
            if (own.isEmpty() || own.stream().anyMatch(file -> file.startsWith(prefix))) {
                includeDirs.addAll(inventory.includeDirs(prefix));
                libraryDirs.addAll(inventory.libraryDirs(prefix));
            }
        }
        if (own.isEmpty() && origin.root() != null) {
            Io.run("list " + origin.root(), this::addPrefixes);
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
    public boolean isExact() {
        return !own.isEmpty()
                && (!input.origin().isHandMade() || !input.origin().ownFiles().isEmpty());
    }

    boolean isOnTheMachine() {
        return input.origin().root() == null;
    }

    /** That of its package or archive. */
    public Optional<String> version() {
        return version;
    }

    /** The usual folders of its prefix. */
    public List<Path> includeDirs() {
        return includeDirs;
    }

    List<Path> libraryDirs() {
        return libraryDirs;
    }

    /** The headers that may be the library's. With no package to ask, they are those in a folder of its own or with its name. */
    List<Path> headers(List<Path> folders, List<String> names) {
        List<Path> files = new ArrayList<>(own);
        for (Path dir : own.stream().anyMatch(HeaderFiles::isHeader) ? List.<Path>of() : folders) {
            for (Path child : machine.list(dir)) {
                String stem = FuzzyNames.stem(child.toFile().getName());
                if ((!includeDirs.contains(dir) && !isCondaPackage())
                        || names.stream().anyMatch(name -> FuzzyNames.alike(name, stem))) {
                    files.addAll(
                            Files.isDirectory(child) ? Io.get("list " + child, () -> below(child)) : List.of(child));
                }
            }
        }
        return headersAmong(files.stream());
    }

    /** Its prefix also holds its dependencies, whose folders its pkg-config file may name. */
    private boolean isCondaPackage() {
        return !input.origin().entries(CondaEntry.class).isEmpty();
    }

    /** Every header in the usual folders and in those directly below. */
    List<Path> allHeaders() {
        return headersAmong(includeDirs.stream()
                .flatMap(dir -> machine.list(dir).stream())
                .flatMap(child -> Files.isDirectory(child) ? machine.list(child).stream() : Stream.of(child)));
    }

    List<Path> givenHeaders() {
        return input.explicit().headers().stream()
                .filter(name -> !StandardHeaders.contains(name))
                .flatMap(name -> HeaderFiles.locate(name, includeDirs).stream())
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
                        Stream.of(input.name()),
                        input.explicit().headers().stream().map(header -> header.replaceAll(".*/|[.].*", "")))
                .flatMap(name -> Stream.of(name, name.replace('-', '_')))
                .flatMap(name -> Stream.of(name.replaceFirst("^lib", ""), name));
    }

    private static List<Path> headersAmong(Stream<Path> files) {
        return files.filter(file -> HeaderFiles.isHeader(file) && Files.isRegularFile(file))
                .distinct()
                .toList();
    }

    private Optional<PkgConfig> findModule() {
        List<String> names = inventory.pkgConfigNames();
        String given = input.explicit().pkgConfig();
        if (given == null) {
            String port = FuzzyNames.bare(input.name());
            return names.stream()
                    .filter(name -> port.equals(FuzzyNames.bare(name))
                            || port.equals(FuzzyNames.bare(name.replaceFirst("-[0-9.]+$", ""))))
                    .min(Comparator.comparing(name -> !name.equals(input.name())))
                    .flatMap(inventory::pkgConfig);
        }
        String name = given.replaceFirst("[.]pc$", "");
        if (!names.contains(name)) {
            PortException failure = new PortException(
                            ErrorKind.NOT_FOUND, "there is no pkg-config file " + name + ".pc")
                    .evidence("prefixes tried: " + inventory.prefixes());
            Nearest.to(name, names)
                    .or(() -> names.stream()
                            .filter(other -> FuzzyNames.bare(other).startsWith(FuzzyNames.bare(name)))
                            .findFirst())
                    .ifPresent(near -> failure.hint("did you mean " + near + "?"));
            throw failure.hint(
                    "install the library's development package, or name its place with ",
                    input.explicit().requester() == Requester.AUTHOR
                            ? Hint.option("prefix", "FOLDER")
                            : "the variable PKG_CONFIG_PATH");
        }
        return inventory.pkgConfig(name);
    }

    /** A module's file may be a link that no package owns, or be in one that leaves the headers to another. */
    private void addPackages() {
        DpkgDatabase dpkg = new DpkgDatabase(machine);
        Stream<String> libraries = named.map(module -> module.libraries().stream())
                .orElseGet(() -> Stream.concat(input.explicit().libraries().stream(), guessedLibraries()));
        List<Path> signs = Stream.of(
                        named.stream().flatMap(module -> Stream.of(module.file(), HeaderFiles.real(module.file()))),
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
            if (own.stream().noneMatch(HeaderFiles::isHeader)) {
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
        Path real = HeaderFiles.real(folder);
        return Trees.files(real).stream()
                .map(file -> folder.resolve(real.relativize(file)))
                .toList();
    }
}
