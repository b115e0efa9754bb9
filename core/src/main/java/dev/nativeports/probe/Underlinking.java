package dev.nativeports.probe;

import dev.nativeports.format.binary.Binaries;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.platform.Linkage;
import dev.nativeports.platform.RuntimeLibraries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the libraries that a library uses without naming them, and that its pkg-config file or its port has programs link. */
final class Underlinking {

    private final ProbeQuery query;
    private final InstallSite site;
    private final LibraryFiles files;
    private final Map<String, Library.Needed> closure = new LinkedHashMap<>();

    Underlinking(ProbeQuery query, InstallSite site, LibraryFiles files) {
        this.query = query;
        this.site = site;
        this.files = files;
    }

    /** What a link needs beside the libraries, and all that must be loaded before them. */
    record Mended(List<String> flags, List<Library.Needed> closure) {}

    /** Of shared libraries. {@code others} are pkg-config's further libraries, each with the folders that it gives. */
    Mended mend(List<LibraryFile> libraries, Map<String, List<Path>> others) throws UnusableInstallException {
        List<Library.Needed> named = RuntimeClosure.of(query, site, libraries);
        List<Path> shared = libraries.stream()
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .toList();
        List<String> flags = new ArrayList<>();
        for (Map.Entry<String, List<Path>> other : others.entrySet()) {
            LibraryFile file = shared.isEmpty()
                    ? null
                    : find(other.getKey(), other.getValue(), List.of(Linkage.DYNAMIC))
                            .orElse(null);
            if (file != null
                    && named.stream().noneMatch(needed -> needed.soname().equals(file.soname()))
                    && loadIfUsed(file, shared)) {
                flags.addAll(List.of("-L" + WatchedFiles.parent(file.link()), "-l" + file.name()));
            }
        }
        return mended(flags, named);
    }

    /** Of archives, whose link has the {@code stated} flags. A linker does not search the install's folders unless it is told to. */
    Mended mendArchives(List<LibraryFile> libraries, List<String> stated) throws UnusableInstallException {
        List<Path> folders = stated.stream()
                .filter(flag -> flag.startsWith("-L"))
                .map(flag -> Path.of(flag.substring(2)))
                .toList();
        List<Path> archives = new ArrayList<>(libraries.stream()
                .filter(file -> LibraryFiles.linkage(file) == Linkage.STATIC)
                .map(LibraryFile::link)
                .toList());
        List<String> flags = new ArrayList<>();
        for (String flag : stated) {
            LibraryFile file = flag.startsWith("-l")
                    ? find(flag.substring(2), folders, List.of(Linkage.DYNAMIC, Linkage.STATIC))
                            .orElse(null)
                    : null;
            if (file != null) {
                Path folder = WatchedFiles.parent(file.link());
                if (site.libraryDirs().contains(folder)
                        && !SystemFolders.prefixes(query).contains(site.prefix())
                        && !folders.contains(folder)
                        && !flags.contains("-L" + folder)) {
                    flags.add("-L" + folder);
                }
                if (LibraryFiles.linkage(file) == Linkage.STATIC) {
                    archives.add(file.link());
                } else {
                    loadIfUsed(file, archives);
                }
            }
            flags.add(flag);
        }
        return mended(flags, RuntimeClosure.of(query, site, libraries));
    }

    private Mended mended(List<String> flags, List<Library.Needed> named) {
        named.forEach(needed -> closure.putIfAbsent(needed.soname(), needed));
        return new Mended(List.copyOf(flags), List.copyOf(closure.values()));
    }

    /** Adds a shared library and what it loads to the closure, if one of the users takes a symbol from it. */
    private boolean loadIfUsed(LibraryFile file, List<Path> users) throws UnusableInstallException {
        String soname = file.soname();
        Path runtime = file.runtime();
        if (soname == null || runtime == null || !isUsed(runtime, users)) {
            return false;
        }
        RuntimeClosure.of(query, site, List.of(file)).forEach(needed -> closure.putIfAbsent(needed.soname(), needed));
        closure.putIfAbsent(soname, new Library.Needed(soname, runtime));
        return true;
    }

    private Optional<LibraryFile> find(String name, List<Path> stated, List<Linkage> linkages) {
        if (!query.target().isLinux() || RuntimeLibraries.IMPLIED_LINK_NAMES.has(name)) {
            return Optional.empty();
        }
        List<String> fileNames = linkages.stream()
                .flatMap(linkage -> query.layout().linkNames(name, linkage).stream())
                .toList();
        for (Path folder : SiteFinder.join(stated, SiteFinder.join(site.libraryDirs(), SystemFolders.loader(query)))) {
            for (String fileName : fileNames) {
                try {
                    if (query.disk().isFile(folder.resolve(fileName))) {
                        return Optional.of(files.check(name, folder.resolve(fileName)));
                    }
                } catch (UnusableInstallException e) {
                    // A linker passes over a file that is for another platform.
                }
            }
        }
        return Optional.empty();
    }

    private boolean isUsed(Path provider, List<Path> users) {
        return users.stream()
                .flatMap(user -> Binaries.undefinedSymbols(user).stream())
                .anyMatch(symbol -> query.scans().exports(provider, symbol));
    }
}
