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

    private final ProbeQuery inquiry;
    private final WatchedFiles disk;
    private final InstallSite site;

    LibraryFiles(ProbeQuery inquiry, InstallSite site) {
        this.inquiry = inquiry;
        this.site = site;
        disk = inquiry.disk();
    }

    /** The libraries that the port always links, the main one first. */
    List<String> names() throws Unusable {
        ProbeSpec spec = inquiry.spec();
        if (!spec.libraries().isEmpty() || spec.pkgConfig().isEmpty()) {
            return spec.libraries();
        }
        PcFile pc = site.pc();
        if (pc == null) {
            throw new Unusable(new Defect.NoPkgConfig(spec.pkgConfig().get(0)));
        }
        return pc.values("libs", "-l").stream()
                .filter(name -> !RuntimeLibraries.IMPLIED_LINK_NAMES.has(name))
                .distinct()
                .toList();
    }

    /** A library's name and its other names. */
    List<String> spellings(String name) {
        return Stream.concat(Stream.of(name), inquiry.spec().aliases().getOrDefault(name, List.of()).stream())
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
    LibraryFile check(String name, Path given) throws Unusable {
        if (!disk.isFile(given)) {
            throw new Unusable(new Defect.BrokenLink(given));
        }
        Path file = behindScript(given);
        Binary binary = forTarget(file);
        String soname = binary.soname();
        switch (binary.kind()) {
            case ARCHIVE -> {
                return new LibraryFile(name, file, null, null);
            }
            case IMPORT_LIBRARY -> {
                return new LibraryFile(name, file, dll(file, String.valueOf(soname)), soname);
            }
            case SHARED -> {
                Path real = WatchedFiles.real(file);
                if (PrefixLayout.holdsStubs(WatchedFiles.parent(real))) {
                    throw new Unusable(new Defect.Stub(real));
                }
                String loaded = soname == null ? WatchedFiles.name(file) : soname;
                Path runtime = Stream.of(file, real)
                        .flatMap(
                                near -> WatchedFiles.path(
                                        WatchedFiles.parent(near), loaded.substring(loaded.lastIndexOf('/') + 1))
                                        .stream())
                        .filter(named ->
                                disk.isFile(named) && WatchedFiles.real(named).equals(real))
                        .findFirst()
                        .orElse(real);
                return new LibraryFile(name, file, runtime, loaded);
            }
            default -> throw new Unusable(new Defect.NotALibrary(file));
        }
    }

    /** A library for linking only: the install's stub, or else the system's real one. */
    LibraryFile stub(String name, String soname) throws Unusable {
        List<Path> dirs = new ArrayList<>(
                site.libraryDirs().stream().map(dir -> dir.resolve("stubs")).toList());
        dirs.addAll(site.libraryDirs());
        dirs.addAll(SystemFolders.loader(inquiry));
        List<String> names = new ArrayList<>(inquiry.layout().linkNames(name, Linkage.DYNAMIC));
        names.add(soname);
        for (Path dir : dirs) {
            for (String fileName : names) {
                Path file = dir.resolve(fileName);
                if (disk.isFile(file)) {
                    return new LibraryFile(
                            name,
                            file,
                            null,
                            Objects.requireNonNullElse(forTarget(file).soname(), soname));
                }
            }
        }
        throw new Unusable(new Defect.NoStub(names.get(0), soname));
    }

    /** The files that a loader would take, whether or not a linker can. */
    List<Path> runtimeFiles(String name) {
        Stream<Path> dlls = site.libraryDirs().stream()
                .filter(dir -> inquiry.target().isWindows())
                .flatMap(dir -> spellings(name).stream()
                        .flatMap(spelling -> disk.matching(dir, inquiry.layout().runtimeNames(spelling)).stream()));
        return Stream.concat(dlls, options(name, Linkage.DYNAMIC).stream())
                .filter(disk::isFile)
                .toList();
    }

    static Linkage linkage(LibraryFile file) {
        return file.soname() == null ? Linkage.STATIC : Linkage.DYNAMIC;
    }

    private List<Path> inFolder(Path dir, String name, Linkage linkage) {
        List<Path> named = inquiry.layout().linkNames(name, linkage).stream()
                .flatMap(fileName -> WatchedFiles.path(dir, fileName).stream())
                .filter(file -> (disk.isFile(file) || Files.isSymbolicLink(file)) && isOwn(file))
                .toList();
        if (linkage == Linkage.STATIC
                || inquiry.target().isWindows()
                || named.stream().anyMatch(disk::isFile)) {
            return named;
        }
        // Wheels have no unversioned link. The shortest name is the soname, which outlasts an upgrade.
        List<Path> versioned =
                new ArrayList<>(disk.matching(dir, inquiry.layout().runtimeNames(name)));
        versioned.removeIf(file -> !isOwn(file));
        versioned.sort(Comparator.comparingInt(file -> WatchedFiles.name(file).split("[.]", -1).length));
        return SiteFinder.join(versioned, named);
    }

    /** An unpacked package may hold absolute links, which lead to the system's copy. */
    private boolean isOwn(Path file) {
        Path fallback = inquiry.fallback();
        return fallback == null || WatchedFiles.real(file).startsWith(WatchedFiles.real(fallback));
    }

    private Binary forTarget(Path file) throws Unusable {
        Binary binary = disk.binary(file, inquiry.target());
        Optional<String> mismatch = inquiry.layout().mismatch(binary);
        if (mismatch.isPresent()) {
            throw new Unusable(new Defect.AnotherPlatform(file, mismatch.get()));
        }
        return binary;
    }

    /** Some systems install a linker script in place of the link to the library. */
    private Path behindScript(Path file) {
        if (file.toFile().length() > 4096 || Binaries.isBinary(file)) {
            return file;
        }
        Matcher input = SCRIPT.matcher(disk.text(file));
        return input.find()
                ? WatchedFiles.path(WatchedFiles.parent(file), input.group(1))
                        .filter(disk::isFile)
                        .orElse(file)
                : file;
    }

    private Path dll(Path importLibrary, String name) throws Unusable {
        Pattern anyCase = Pattern.compile(Pattern.quote(name), Pattern.CASE_INSENSITIVE);
        List<Path> dirs = inquiry.layout().dllDirs(site.prefix(), WatchedFiles.parent(importLibrary));
        List<Path> system = inquiry.machine().envPaths("SystemRoot").stream()
                .map(windows -> windows.resolve("System32"))
                .toList();
        Path dll = SiteFinder.join(dirs, system).stream()
                .flatMap(dir -> disk.matching(dir, anyCase).stream())
                .findFirst()
                .orElseThrow(() -> new Unusable(new Defect.NoDll(importLibrary, name, dirs)));
        forTarget(dll);
        return dll;
    }
}
