package dev.nativeports.probe;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.format.binary.Binary;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.RuntimeLibraries;
import dev.nativeports.port.portfile.ProbeSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and checks the library files of one site. */
final class LibraryFiles {
    private static final Pattern SCRIPT = Pattern.compile("(?m)^\\s*+(?:INPUT|GROUP)\\s*+[(]\\s*+([^\\s(),]++)");

    private final ProbeQuery query;
    private final WatchedFiles disk;
    private final InstallSite site;

    LibraryFiles(ProbeQuery query, WatchedFiles disk, InstallSite site) {
        this.query = query;
        this.disk = disk;
        this.site = site;
    }

    LibraryFiles(ProbeQuery query, InstallSite site) {
        this(query, query.disk(), site);
    }

    /** The libraries that the port always links, the main one first. */
    List<String> names() throws UnusableInstallException {
        ProbeSpec spec = query.spec();
        if (!spec.libraries().isEmpty() || spec.pkgConfig().isEmpty()) {
            return spec.libraries();
        }
        PcFile pc = site.pc();
        if (pc == null) {
            throw new UnusableInstallException(
                    new InstallDefect.NoPkgConfig(spec.pkgConfig().get(0)));
        }
        return pc.values("libs", "-l").stream()
                .filter(name -> !RuntimeLibraries.IMPLIED_LINK_NAMES.has(name))
                .distinct()
                .toList();
    }

    /** A library's name and its other names. */
    List<String> spellings(String name) {
        return Stream.concat(Stream.of(name), query.spec().aliases().getOrDefault(name, List.of()).stream())
                .toList();
    }

    /** The files that could be the library, best first. They are not checked yet. */
    List<Path> options(String name, Linkage linkage) {
        Map<Path, Path> byContent = new LinkedHashMap<>();
        for (Path dir : site.libraryDirs()) {
            if (disk.exists(dir) && !PrefixLayout.holdsStubs(dir)) {
                for (String spelling : spellings(name)) {
                    inFolder(dir, spelling, linkage)
                            .forEach(file -> byContent.putIfAbsent(WatchedFiles.real(file), file));
                }
            }
        }
        return List.copyOf(byContent.values());
    }

    /** The file as a library for the target, with the file that the loader will take. */
    LibraryFile check(String name, Path given) throws UnusableInstallException {
        if (!disk.isFile(given)) {
            throw new UnusableInstallException(new InstallDefect.BrokenLink(given));
        }
        Path file = behindScript(disk, given);
        Binary binary = forTarget(file);
        String soname = binary.soname();
        return switch (binary.kind()) {
            case ARCHIVE -> new LibraryFile(name, file, null, null);
            case IMPORT_LIBRARY -> new LibraryFile(name, file, dll(file, String.valueOf(soname)), soname);
            case SHARED -> shared(name, file, soname == null ? WatchedFiles.name(file) : soname);
            default -> throw new UnusableInstallException(new InstallDefect.NotALibrary(file));
        };
    }

    private LibraryFile shared(String name, Path file, String soname) throws UnusableInstallException {
        Path real = WatchedFiles.real(file);
        if (PrefixLayout.holdsStubs(WatchedFiles.parent(real))) {
            throw new UnusableInstallException(new InstallDefect.Stub(real));
        }
        String loaded = soname.substring(soname.lastIndexOf('/') + 1);
        Path runtime = Stream.of(file, real)
                .flatMap(near -> disk.file(WatchedFiles.parent(near), loaded).stream())
                .filter(named -> WatchedFiles.real(named).equals(real))
                .findFirst()
                .orElse(real);
        return new LibraryFile(name, file, runtime, soname);
    }

    /** Libraries for linking only, given their sonames: the install's stubs, or else the system's real ones. */
    List<LibraryFile> stubs(Map<String, String> sonames) throws UnusableInstallException {
        List<LibraryFile> found = new ArrayList<>();
        for (Map.Entry<String, String> stub : sonames.entrySet()) {
            found.add(stub(stub.getKey(), stub.getValue()));
        }
        return found;
    }

    private LibraryFile stub(String name, String soname) throws UnusableInstallException {
        List<Path> dirs = new ArrayList<>(
                site.libraryDirs().stream().map(dir -> dir.resolve("stubs")).toList());
        dirs.addAll(site.libraryDirs());
        dirs.addAll(SystemFolders.loader(query));
        List<String> names = new ArrayList<>();
        spellings(name).forEach(spelling -> names.addAll(query.layout().linkNames(spelling, Linkage.DYNAMIC)));
        names.add(soname);
        for (Path dir : dirs) {
            for (String fileName : names) {
                Path file = dir.resolve(fileName);
                if (disk.isFile(file)) {
                    String stated = forTarget(file).soname();
                    return new LibraryFile(name, file, null, Objects.requireNonNullElse(stated, soname));
                }
            }
        }
        throw new UnusableInstallException(new InstallDefect.NoStub(names.get(0), soname));
    }

    /** The files that a loader would take, whether or not a linker can. */
    List<Path> runtimeFiles(String name) {
        Stream<Path> dlls = site.libraryDirs().stream()
                .filter(dir -> query.target().isWindows())
                .flatMap(dir -> spellings(name).stream()
                        .flatMap(spelling -> disk.matching(dir, query.layout().runtimeNames(spelling)).stream()));
        return Stream.concat(dlls, options(name, Linkage.DYNAMIC).stream())
                .filter(disk::isFile)
                .toList();
    }

    static Linkage linkage(LibraryFile file) {
        return file.soname() == null ? Linkage.STATIC : Linkage.DYNAMIC;
    }

    private List<Path> inFolder(Path dir, String name, Linkage linkage) {
        List<Path> named = query.layout().linkNames(name, linkage).stream()
                .flatMap(fileName -> WatchedFiles.path(dir, fileName).stream())
                .filter(file -> (disk.isFile(file) || Files.isSymbolicLink(file)) && isOwn(file))
                .toList();
        if (linkage == Linkage.STATIC
                || query.target().isWindows()
                || named.stream().anyMatch(disk::isFile)) {
            return named;
        }
        // Wheels have no unversioned link. The shortest name is the soname, which outlasts an upgrade.
        List<Path> versioned = new ArrayList<>(disk.matching(dir, query.layout().runtimeNames(name)));
        versioned.removeIf(file -> !isOwn(file));
        versioned.sort(Comparator.comparingInt(file -> WatchedFiles.name(file).split("[.]", -1).length));
        return SiteFinder.join(versioned, named);
    }

    /** An unpacked package may hold absolute links, which lead to the system's copy. */
    private boolean isOwn(Path file) {
        Path fallback = query.fallback();
        return fallback == null || WatchedFiles.real(file).startsWith(WatchedFiles.real(fallback));
    }

    private Binary forTarget(Path file) throws UnusableInstallException {
        Binary binary = disk.binary(file);
        Optional<String> mismatch =
                query.layout().mismatch(binary).or(() -> query.layout().mismatchOfFolder(file, disk));
        if (mismatch.isPresent()) {
            throw new UnusableInstallException(new InstallDefect.AnotherPlatform(file, mismatch.get()));
        }
        return binary;
    }

    /** Some systems install a linker script in place of the link to the library. */
    static Path behindScript(WatchedFiles disk, Path file) {
        if (file.toFile().length() > 4096 || Binaries.isBinary(file)) {
            return file;
        }
        Matcher input = SCRIPT.matcher(disk.text(file));
        return input.find()
                ? disk.file(WatchedFiles.parent(file), input.group(1)).orElse(file)
                : file;
    }

    private Path dll(Path importLibrary, String name) throws UnusableInstallException {
        Pattern anyCase = Pattern.compile(Pattern.quote(name), Pattern.CASE_INSENSITIVE);
        List<Path> dirs = query.layout().dllDirs(site.prefix(), WatchedFiles.parent(importLibrary));
        List<Path> system = query.machine().envPaths("SystemRoot").stream()
                .map(windows -> windows.resolve("System32"))
                .toList();
        Path dll = SiteFinder.join(dirs, system).stream()
                .flatMap(dir -> disk.matching(dir, anyCase).stream())
                .findFirst()
                .orElseThrow(() -> new UnusableInstallException(new InstallDefect.NoDll(importLibrary, name, dirs)));
        forTarget(dll);
        return dll;
    }
}
