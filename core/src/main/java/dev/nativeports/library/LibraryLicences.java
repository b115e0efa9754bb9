package dev.nativeports.library;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.spdx.LicenceFiles;
import dev.nativeports.format.spdx.LicenceKind;
import dev.nativeports.format.spdx.Licences;
import dev.nativeports.format.spdx.PackageLicence;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.PackageRecords;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the licence of each library that is bundled with a port. */
public final class LibraryLicences {

    private final Commands commands;

    public LibraryLicences(Commands commands) {
        this.commands = commands;
    }

    /**
     * A file has the licence of its package. With no package, it has that of a text in a folder of its name, or else
     * the port's if it came with the port's library.
     *
     * @param files by their names
     */
    public List<CarriedLibrary> of(InstalledPort port, Map<String, Path> files) {
        Map<String, Path> real = new TreeMap<>(files);
        real.replaceAll((name, file) -> realPath(file));
        Map<Path, PackageRecords.Owner> owners = new PackageRecords(machine(), commands).owners(real.values());
        List<Path> own = port.library().realLibraries().stream()
                .map(file -> realPath(file.code()))
                .toList();
        List<CarriedLibrary> libraries = new ArrayList<>();
        real.forEach((name, file) -> {
            PackageRecords.Owner owner = owners.get(file);
            boolean ofThePort = own.contains(file)
                    || (owner == null && file.startsWith(realPath(port.library().prefix())));
            PackageLicence licence = Optional.ofNullable(owner)
                    .map(PackageRecords.Owner::licence)
                    .or(() -> own.contains(file) ? Optional.empty() : byText(file))
                    .orElse(PackageLicence.UNSTATED);
            libraries.add(new CarriedLibrary(
                    name, owner, ofThePort && licence.kind() == LicenceKind.UNKNOWN ? stated(port) : licence));
        });
        return libraries;
    }

    /** The licence that the port states. */
    public static PackageLicence stated(InstalledPort port) {
        return PackageLicence.of(port.need().port().about().license());
    }

    /** The static libraries that become part of whatever links the port, by their names. */
    public static Map<String, Path> archives(InstalledPort port) {
        Library library = port.library();
        Stream<Path> flagged = library.linkFlags().stream()
                .filter(flag -> library.linkage() == Linkage.STATIC || !flag.startsWith("-l"))
                .filter(flag -> library.runtimeClosure().stream()
                        .noneMatch(shared -> shared.soname().startsWith(flag.replaceFirst("^-l", "lib") + ".so")))
                .flatMap(flag -> port.archiveFor(flag).stream());
        Map<String, Path> archives = new TreeMap<>();
        Stream.concat(
                        library.realLibraries().stream()
                                .filter(file -> file.runtime() == null)
                                .map(LibraryFile::link),
                        flagged)
                .forEach(file -> archives.put(String.valueOf(file.getFileName()), file));
        return archives;
    }

    /** Those that are not free software. A port that states such a licence speaks for its own libraries. */
    public static List<CarriedLibrary> notFree(InstalledPort port, List<CarriedLibrary> libraries) {
        boolean statesIt = stated(port).kind() == LicenceKind.NOT_FREE;
        List<String> own =
                port.library().libraries().stream().map(LibraryFile::loadedName).toList();
        return libraries.stream()
                .filter(library -> library.licence().kind() == LicenceKind.NOT_FREE)
                .filter(library -> !statesIt || (library.owner() != null && !own.contains(library.name())))
                .toList();
    }

    /** Of several texts the mildest counts, since the LGPL comes with the GPL that it refers to. */
    private Optional<PackageLicence> byText(Path file) {
        Path prefix = file.resolveSibling("..").normalize();
        return Stream.of("share/licenses", "share/doc")
                .flatMap(folder -> Stream.of("", "lib")
                        .map(start -> prefix.resolve(folder).resolve(start + PackageRecords.stem(file))))
                .flatMap(folder -> machine().list(folder).stream())
                .filter(text -> LicenceFiles.TERMS.has(String.valueOf(text.getFileName())))
                .map(machine()::text)
                .flatMap(text -> Licences.ofPackageText(text).stream())
                .min(Comparator.comparing(PackageLicence::kind));
    }

    private Machine machine() {
        return commands.machine();
    }

    private static Path realPath(Path file) {
        return Io.get("read " + file, file::toRealPath);
    }
}
