package dev.nativeports.prefix;

import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.library.LibraryFile;
import dev.nativeports.library.Tool;
import dev.nativeports.process.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds the files that the linker needs of a port to a prefix that already has its headers and shared libraries. */
final class LinkTimeFiles {

    private final Prefix prefix;
    private final InstalledPort port;
    private final Machine machine;

    LinkTimeFiles(Prefix prefix, InstalledPort port, Machine machine) {
        this.prefix = prefix;
        this.port = port;
        this.machine = machine;
    }

    /** A distribution keeps a folder for each processor's headers, and a prefix has one processor. */
    static String includePath(String below) {
        return "include/" + below.replaceFirst("^[^/]+-linux-[^/]+/", "");
    }

    /** Returns the library as it lies in the prefix. */
    Library add(List<Tool> tools) throws IOException {
        Library library = port.library();
        PortHeaders headers = new PortHeaders(port, machine);
        Set<String> folders = prefix.development().folders();
        List<Path> includeDirs = library.includeDirs().stream()
                .map(folder -> includePath(headers.below(folder)).replaceFirst("/$", ""))
                .filter(folders::contains)
                .distinct()
                .map(PrefixBuildFiles::root)
                .toList();
        return new Library(
                PrefixBuildFiles.root(""),
                library.version(),
                PrefixBuildFiles.root(includePath(port.need().portfile().probe().header())),
                includeDirs,
                library.linkage(),
                libraries(),
                flags(),
                library.definitions(),
                library.compileFlags().stream()
                        .map(flag -> flag.replaceFirst("^(-include|-imacros).*/include/", "$1"))
                        .toList(),
                library.facts(),
                library.capabilities(),
                List.of(),
                tools);
    }

    private List<LibraryFile> libraries() throws IOException {
        List<LibraryFile> files = new ArrayList<>();
        for (LibraryFile file : port.library().realLibraries()) {
            String link = "lib/" + file.linkName();
            Path loaded = null;
            if (file.runtime() == null || port.need().triplet().isWindows()) {
                prefix.development().file(link, file.link());
            }
            if (file.runtime() != null) {
                loaded = PrefixBuildFiles.root(BinaryCopies.libraryFolder(port) + "/" + file.loadedName());
                if (!prefix.has(link)) {
                    prefix.development().link(link, file.loadedName());
                }
            }
            files.add(new LibraryFile(file.name(), PrefixBuildFiles.root(link), loaded, file.soname()));
        }
        return files;
    }

    /** An archive of the install that a static link needs goes along. No other flag with a path does. */
    private List<String> flags() throws IOException {
        Library library = port.library();
        List<String> flags = new ArrayList<>();
        for (String flag : library.linkFlags()) {
            Optional<Path> archive = port.archiveFor(flag);
            if (archive.isPresent()) {
                String path = "lib/" + archive.get().getFileName();
                prefix.development().file(path, archive.get());
                flags.add(PrefixBuildFiles.root(path).toString());
            } else if (!flag.contains("/")) {
                flags.add(flag);
            }
        }
        return flags;
    }
}
