package dev.nativeports.derive.install;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the folders that a package's headers expect on the search path, though no pkg-config file names them. */
final class ImplicitIncludeDirs {
    private ImplicitIncludeDirs() {}

    static List<Path> of(List<Path> own, IncludeGraph graph) {
        List<Path> headers = own.stream().filter(HeaderFiles::isHeader).toList();
        List<String> missing = headers.stream()
                .filter(file -> !LibraryHeaders.isPrivate(slashed(file).replaceFirst(".*/include/", "")))
                .flatMap(graph::unresolved)
                .distinct()
                .toList();
        List<Path> folders = new ArrayList<>();
        for (String name : missing) {
            if (HeaderFiles.locate(name, folders).isEmpty()) {
                headers.stream()
                        .map(ImplicitIncludeDirs::slashed)
                        .filter(path -> path.endsWith("/" + name))
                        .map(path -> Path.of(path.substring(0, path.length() - name.length())))
                        .filter(folder -> isMeant(folder, headers, graph))
                        .min(Comparator.comparing(Path::getNameCount))
                        .ifPresent(folders::add);
            }
        }
        return folders;
    }

    /** The folder above a package's headers in which they find those of a sister package. */
    static List<Path> ofSisters(List<Path> own, IncludeGraph graph, List<Path> usual) {
        return own.stream()
                .filter(HeaderFiles::isHeader)
                .flatMap(header -> graph.unresolved(header)
                        .filter(name -> name.contains("/"))
                        .flatMap(name -> Stream.iterate(
                                        header.getParent(), folder -> isBelow(folder, usual), Path::getParent)
                                .filter(folder -> header.startsWith(folder.resolve(name.split("/", 2)[0]))
                                        && HeaderFiles.locate(name, List.of(folder))
                                                .isPresent())))
                .distinct()
                .toList();
    }

    private static boolean isBelow(@Nullable Path folder, List<Path> usual) {
        return folder != null && !usual.contains(folder) && usual.stream().anyMatch(folder::startsWith);
    }

    /** One that the headers spell out, or that would hide a header of the system, only happens to have a file of that name. */
    private static boolean isMeant(Path folder, List<Path> headers, IncludeGraph graph) {
        String spelt = folder.toFile().getName() + "/";
        List<Path> inside =
                headers.stream().filter(file -> file.startsWith(folder)).toList();
        return inside.stream()
                .noneMatch(file -> SystemHeaders.includes(Trees.relative(folder, file))
                        || Include.in(graph.code(file))
                                .anyMatch(line -> line.name().startsWith(spelt)));
    }

    private static String slashed(Path file) {
        return file.toString().replace('\\', '/');
    }
}
