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

/** A library's headers as a C or a C++ compiler may see them, and which includes which. Files go by their real paths, and the system's
 * headers are never followed. */
public final class IncludeGraph {
    private final Function<Path, String> reader;
    private final Map<Path, HeaderText> texts = new HashMap<>();
    private final Map<Path, CppHeaderText> cppTexts = new HashMap<>();
    private final boolean cpp;
    private List<Path> includeDirs;
    private IncludeWalker walker = new IncludeWalker(this::code, this::resolve);
    private IncludeWalker certainWalker = certainWalker();

    public IncludeGraph(Function<Path, String> reader, List<Path> includeDirs) {
        this(reader, includeDirs, false);
    }

    /** With {@code cpp}, the branches that only C++ takes count too. */
    public IncludeGraph(Function<Path, String> reader, List<Path> includeDirs, boolean cpp) {
        this.reader = reader;
        this.includeDirs = includeDirs;
        this.cpp = cpp;
    }

    /** Looks in these folders first from now on. */
    public void prefer(List<Path> folders) {
        includeDirs =
                Stream.concat(folders.stream(), includeDirs.stream()).distinct().toList();
        walker = new IncludeWalker(this::code, this::resolve);
        certainWalker = certainWalker();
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
        return cpp ? cppText(header).code() : text(header).code();
    }

    public CppHeaderText cppText(Path header) {
        return cppTexts.computeIfAbsent(header, file -> CppHeaderText.of(reader.apply(file)));
    }

    public boolean isCxx(Path header) {
        return !header.toString().endsWith(".h") || text(header).cxx();
    }

    /** The headers and those that they include, nearest first. */
    public Set<Path> reach(Collection<Path> headers) {
        return walker.reach(headers);
    }

    /** The headers and those that C++ gets with them whatever macros are defined. */
    public Set<Path> certainReach(Collection<Path> headers) {
        return certainWalker.reach(headers);
    }

    /** What C++ always includes with a header, and is in none of the folders. The system's headers are among these. */
    public Stream<String> certainlyUnresolved(Path header) {
        return certainWalker.unresolved(header).map(Include::name);
    }

    private IncludeWalker certainWalker() {
        return new IncludeWalker(file -> cppText(file).certainIncludes(), this::resolve);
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
