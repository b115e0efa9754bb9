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

/** Finds the libraries that a shared library uses without naming them, and that its pkg-config file has programs link. */
final class Underlinking {

    private final ProbeQuery query;
    private final InstallSite site;
    private final LibraryFiles files;

    Underlinking(ProbeQuery query, InstallSite site, LibraryFiles files) {
        this.query = query;
        this.site = site;
        this.files = files;
    }

    /** What a link needs beside the libraries, and all that must be loaded before them. */
    record Mended(List<String> flags, List<Library.Needed> closure) {}

    /** {@code others} are pkg-config's further libraries, each with the folders that it gives. */
    Mended mend(List<LibraryFile> libraries, Map<String, List<Path>> others) throws UnusableInstallException {
        List<Library.Needed> named = RuntimeClosure.of(query, site, libraries);
        List<Path> shared = libraries.stream()
                .flatMap(file -> Stream.ofNullable(file.runtime()))
                .toList();
        List<String> flags = new ArrayList<>();
        Map<String, Library.Needed> closure = new LinkedHashMap<>();
        for (Map.Entry<String, List<Path>> other : others.entrySet()) {
            if (shared.isEmpty()
                    || !query.target().isLinux()
                    || RuntimeLibraries.IMPLIED_LINK_NAMES.has(other.getKey())) {
                continue;
            }
            LibraryFile file = find(other.getKey(), other.getValue()).orElse(null);
            String soname = file == null ? null : file.soname();
            Path runtime = file == null ? null : file.runtime();
            if (file != null
                    && soname != null
                    && runtime != null
                    && named.stream().noneMatch(needed -> needed.soname().equals(soname))
                    && isUsed(runtime, shared)) {
                RuntimeClosure.of(query, site, List.of(file))
                        .forEach(needed -> closure.putIfAbsent(needed.soname(), needed));
                closure.putIfAbsent(soname, new Library.Needed(soname, runtime));
                flags.addAll(List.of("-L" + WatchedFiles.parent(file.link()), "-l" + file.name()));
            }
        }
        named.forEach(needed -> closure.putIfAbsent(needed.soname(), needed));
        return new Mended(flags, List.copyOf(closure.values()));
    }

    private Optional<LibraryFile> find(String name, List<Path> stated) {
        for (Path folder : SiteFinder.join(stated, SiteFinder.join(site.libraryDirs(), SystemFolders.loader(query)))) {
            for (String fileName : query.layout().linkNames(name, Linkage.DYNAMIC)) {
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
