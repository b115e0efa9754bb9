package dev.nativeports.derive;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.format.c.Includes;
import dev.nativeports.format.c.SystemHeaders;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Headers as text: which includes which. Files go by their real paths, and the system's headers are never followed. */
final class HeaderGraph {
    private final MachineInventory inventory;
    private final Map<Path, HeaderText> texts = new HashMap<>();
    private final Map<Path, List<Path>> includes = new HashMap<>();
    private List<Path> includeDirs;

    HeaderGraph(MachineInventory inventory, List<Path> includeDirs) {
        this.inventory = inventory;
        this.includeDirs = includeDirs;
    }

    static boolean isHeader(Path file) {
        return file.toString().matches(".*[.](h|hh|hpp|hxx)");
    }

    static boolean isMultiarch(Path folder) {
        return folder.toFile().getName().contains("-linux-");
    }

    static Optional<Path> locate(String header, List<Path> folders) {
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(header).normalize())
                    .filter(Files::isRegularFile)
                    .findFirst();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }

    /** Looks in these folders first from now on. */
    void prefer(List<Path> folders) {
        includeDirs =
                Stream.concat(folders.stream(), includeDirs.stream()).distinct().toList();
        includes.clear();
    }

    Optional<Path> file(String header) {
        return locate(header, includeDirs).map(HeaderGraph::real);
    }

    /** The files of those headers that are found, but for the standard ones that were put before them. */
    List<Path> files(List<String> headers) {
        return headers.stream()
                .filter(name -> !Prerequisites.isStandard(name))
                .flatMap(name -> file(name).stream())
                .toList();
    }

    /** The headers that lie beside these files, by their names. */
    Map<String, Path> neighbours(Collection<Path> files) {
        Map<String, Path> found = new TreeMap<>();
        for (Path folder :
                files.stream().map(file -> file.resolveSibling("")).distinct().toList()) {
            includeDirs.stream()
                    .map(HeaderGraph::real)
                    .filter(dir -> folder.startsWith(dir) && !folder.equals(dir))
                    .max(Comparator.comparing(Path::getNameCount))
                    .ifPresent(dir -> Io.get("list " + folder, () -> Trees.children(folder)).stream()
                            .filter(file -> isHeader(file) && !isCxx(file))
                            .forEach(file -> found.put(Trees.relative(dir, file), real(file))));
        }
        return found;
    }

    String code(Path header) {
        return text(header).code();
    }

    boolean isCxx(Path header) {
        return !header.toString().endsWith(".h") || text(header).cxx();
    }

    /** The headers and those that they include, nearest first. */
    Set<Path> reach(Collection<Path> headers) {
        Set<Path> seen = new LinkedHashSet<>(headers);
        for (Deque<Path> waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
            included(waiting.remove()).stream().filter(seen::add).forEach(waiting::add);
        }
        return seen;
    }

    List<Path> included(Path header) {
        return includes.computeIfAbsent(
                header,
                file -> directives(file)
                        .flatMap(found -> resolve(file, found).stream())
                        .toList());
    }

    /** What a header includes that is in none of the folders. */
    Stream<String> unresolved(Path header) {
        return directives(header)
                .filter(found -> !SystemHeaders.includes(found.name())
                        && resolve(header, found).isEmpty())
                .map(found -> found.name());
    }

    private Stream<Includes.Directive> directives(Path header) {
        return Includes.in(code(header));
    }

    private Optional<Path> resolve(Path header, Includes.Directive directive) {
        String name = directive.name();
        boolean system = SystemHeaders.includes(name);
        boolean beside = directive.quoted() && !(system && Files.exists(header.resolveSibling("stdio.h")));
        return locate(name, beside ? List.of(header.resolveSibling("")) : List.of())
                .map(HeaderGraph::real)
                .or(() -> system ? Optional.empty() : file(name));
    }

    private HeaderText text(Path header) {
        return texts.computeIfAbsent(header, file -> HeaderText.of(inventory.text(file)));
    }
}
