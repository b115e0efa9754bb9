package dev.nativeports.derive;

import dev.nativeports.format.c.SystemHeaders;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the folders that a package's headers expect on the search path, though no pkg-config file names them. */
final class UnstatedFolders {
    private UnstatedFolders() {}

    static List<Path> of(List<Path> own, HeaderGraph graph) {
        List<Path> headers = own.stream().filter(HeaderGraph::isHeader).toList();
        List<String> missing = headers.stream()
                .filter(file -> !OwnHeaders.isPrivate(slashed(file).replaceFirst(".*/include/", "")))
                .flatMap(graph::unresolved)
                .distinct()
                .toList();
        List<Path> folders = new ArrayList<>();
        for (String name : missing) {
            if (HeaderGraph.locate(name, folders).isEmpty()) {
                headers.stream()
                        .map(UnstatedFolders::slashed)
                        .filter(path -> path.endsWith("/" + name))
                        .map(path -> Path.of(path.substring(0, path.length() - name.length())))
                        .filter(folder -> isMeant(folder, headers, graph))
                        .min(Comparator.comparing(Path::getNameCount))
                        .ifPresent(folders::add);
            }
        }
        return folders;
    }

    /** One that the headers spell out, or that would hide a header of the system, only happens to have a file of that name. */
    private static boolean isMeant(Path folder, List<Path> headers, HeaderGraph graph) {
        Pattern spelt = Pattern.compile(
                "include\\s*+[<\"]" + Pattern.quote(folder.toFile().getName()) + "/");
        List<Path> inside =
                headers.stream().filter(file -> file.startsWith(folder)).toList();
        return inside.stream()
                .noneMatch(file -> SystemHeaders.includes(Trees.relative(folder, file))
                        || spelt.matcher(graph.code(file)).find());
    }

    private static String slashed(Path file) {
        return file.toString().replace('\\', '/');
    }
}
