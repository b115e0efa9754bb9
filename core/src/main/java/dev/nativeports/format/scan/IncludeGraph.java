package dev.nativeports.format.scan;

import dev.nativeports.diagnostic.Io;
import dev.nativeports.store.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A library's headers as a C compiler may see them, and which includes which. Files go by their real paths, and the system's
 * headers are never followed. */
public final class IncludeGraph {
    private final Function<Path, String> reader;
    private final Map<Path, HeaderText> texts = new HashMap<>();
    private List<Path> includeDirs;
    private IncludeWalker walker = new IncludeWalker(this::code, this::resolve);

    public IncludeGraph(Function<Path, String> reader, List<Path> includeDirs) {
        this.reader = reader;
        this.includeDirs = includeDirs;
    }

    /** Looks in these folders first from now on. */
    public void prefer(List<Path> folders) {
        includeDirs =
                Stream.concat(folders.stream(), includeDirs.stream()).distinct().toList();
        walker = new IncludeWalker(this::code, this::resolve);
    }

    public Optional<Path> file(String header) {
        return HeaderFiles.locate(header, includeDirs).map(HeaderFiles::real);
    }

    /** The files of those headers that are found, but for the standard ones that were put before them. */
    public List<Path> files(List<String> headers) {
        return headers.stream()
                .filter(name -> !StandardHeaders.contains(name))
                .flatMap(name -> file(name).stream())
                .toList();
    }

    /** The headers that lie beside these files, by their names. */
    public Map<String, Path> neighbours(Collection<Path> files) {
        Map<String, Path> found = new TreeMap<>();
        for (Path folder :
                files.stream().map(file -> file.resolveSibling("")).distinct().toList()) {
            includeDirs.stream()
                    .map(HeaderFiles::real)
                    .filter(dir -> folder.startsWith(dir) && !folder.equals(dir))
                    .max(Comparator.comparing(Path::getNameCount))
                    .ifPresent(dir -> Io.get("list " + folder, () -> Trees.children(folder)).stream()
                            .filter(file -> HeaderFiles.isHeader(file) && !isCxx(file))
                            .forEach(file -> found.put(Trees.relative(dir, file), HeaderFiles.real(file))));
        }
        return found;
    }

    public String code(Path header) {
        return text(header).code();
    }

    public boolean isCxx(Path header) {
        return !header.toString().endsWith(".h") || text(header).cxx();
    }

    /** The headers and those that they include, nearest first. */
    public Set<Path> reach(Collection<Path> headers) {
        return walker.reach(headers);
    }

    public List<Path> included(Path header) {
        return walker.included(header);
    }

    /** What a header includes that is in none of the folders. */
    public Stream<String> unresolved(Path header) {
        return walker.unresolved(header).map(Include::name).filter(name -> !SystemHeaders.includes(name));
    }

    private Optional<Path> resolve(Path header, Include directive) {
        String name = directive.name();
        boolean system = SystemHeaders.includes(name);
        boolean beside = directive.quoted() && !(system && Files.exists(header.resolveSibling("stdio.h")));
        return HeaderFiles.locate(name, beside ? List.of(header.resolveSibling("")) : List.of())
                .map(HeaderFiles::real)
                .or(() -> system ? Optional.empty() : file(name));
    }

    private HeaderText text(Path header) {
        return texts.computeIfAbsent(header, file -> HeaderText.of(reader.apply(file)));
    }
}
