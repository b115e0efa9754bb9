package dev.nativeports.derive.install;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The candidate headers of a library, each with its name in an {@code #include} line. */
public final class LibraryHeaders {
    private static final Pattern PRIVATE =
            Pattern.compile("(?i:(^|[/_.-])(internals?|private|priv|impl|details?)[/_.-])|(Internal|Private|_p)[.]h");

    private final IncludeGraph graph;
    private final ExportReferences references;
    private final Set<String> exported;
    private final Map<Path, String> names = new LinkedHashMap<>();
    private final Map<String, Path> publicHeaders = new LinkedHashMap<>();
    private final List<Path> namesakes = new ArrayList<>();

    /** @param stems the names that the main headers would have, the likeliest first */
    public LibraryHeaders(InstallParts parts, Set<String> exported, List<String> stems) {
        this.graph = parts.graph();
        this.references = new ExportReferences(graph, exported);
        this.exported = exported;
        addAll(parts.headers(), parts, stems);
        if (!parts.files().isExact() || parts.files().own().stream().noneMatch(HeaderFiles::isHeader)) {
            narrow(parts, stems);
        }
        boolean onlyPrivate = names.values().stream().allMatch(LibraryHeaders::isPrivate);
        names.forEach((file, name) -> {
            if ((onlyPrivate || !isPrivate(name)) && (parts.isCpp() || !graph.isCxx(file))) {
                publicHeaders.put(name, file);
            }
        });
        stems.forEach(stem -> namesake(stem, publicHeaders.values())
                .filter(file -> !namesakes.contains(file))
                .ifPresent(namesakes::add));
        if (!namesakes.isEmpty()) {
            String main = name(namesakes.get(0));
            publicHeaders
                    .entrySet()
                    .removeIf(header ->
                            !namesakes.contains(header.getValue()) && isSourceTree(header.getKey(), main, stems));
        }
        if (publicHeaders.isEmpty()) {
            stems.forEach(stem -> namesake(stem, names.keySet()).ifPresent(namesakes::add));
        }
    }

    static boolean isPrivate(String header) {
        return PRIVATE.matcher(header).find();
    }

    /** Some projects install all their source's headers for plugins' sake, far below and apart from the main one. */
    private static boolean isSourceTree(String header, String main, List<String> stems) {
        String[] parts = header.split("/", -1);
        String[] mainParts = main.split("/", -1);
        return parts.length >= mainParts.length + 2 && !parts[0].equals(mainParts[0]) && !isRelated(parts[0], stems);
    }

    public IncludeGraph graph() {
        return graph;
    }

    public ExportReferences references() {
        return references;
    }

    public boolean has(Path file) {
        return names.containsKey(file);
    }

    public Set<Path> files() {
        return names.keySet();
    }

    public String name(Path file) {
        return Objects.requireNonNull(names.get(file));
    }

    public List<String> names() {
        return List.copyOf(names.values());
    }

    /** Those that are not private by their name or folder, and that its language can read. */
    public Map<String, Path> publicHeaders() {
        return publicHeaders;
    }

    /** The headers that are named like the port or one of its libraries. */
    public List<Path> namesakes() {
        return namesakes;
    }

    /** The headers to include by their text alone, the main one first. They are C++ only if none is C. */
    public List<Path> likely() {
        Collection<Path> pool = publicHeaders.isEmpty() ? names.keySet() : publicHeaders.values();
        List<Path> found = references.cover(ExportReferences.publicNames(exported), namesakes, pool, this::has);
        return found.isEmpty()
                ? pool.stream()
                        .max(Comparator.comparing(
                                file -> graph.reach(List.of(file)).size()))
                        .stream()
                        .toList()
                : found;
    }

    /** Of a file's several names, that like the library's is kept, or else the shortest. */
    private void addAll(List<Path> files, InstallParts parts, List<String> stems) {
        Comparator<String> better = Comparator.comparing((String name) ->
                        stems.stream().noneMatch(stem -> FuzzyNames.alike(stem, FuzzyNames.stem(name))))
                .thenComparing(String::length);
        for (Path file : files) {
            parts.includeName(file)
                    .ifPresent(name ->
                            names.merge(HeaderFiles.real(file), name, (a, b) -> better.compare(a, b) <= 0 ? a : b));
        }
    }

    /** Among other libraries' headers, ours are those that name its exports or bear its name. */
    private void narrow(InstallParts parts, List<String> stems) {
        if (!exported.isEmpty()
                && references.in(names.keySet()).isEmpty()
                && parts.files().isOnTheMachine()
                && names.values().stream().noneMatch(name -> isRelated(name, stems))) {
            addAll(parts.files().allHeaders(), parts, stems);
        }
        Set<String> telling = ExportReferences.publicNames(exported);
        Set<Path> related = names.keySet().stream()
                .filter(file -> isRelated(name(file), stems))
                .collect(Collectors.toSet());
        Set<Path> declaring =
                names.keySet().stream().filter(file -> declares(file, telling)).collect(Collectors.toSet());
        Set<Path> umbrellas = names.keySet().stream()
                .filter(file -> graph.included(file).stream()
                                        .filter(declaring::contains)
                                        .count()
                                * 2
                        > Math.max(2, graph.included(file).size()))
                .collect(Collectors.toSet());
        if (!related.isEmpty() || !declaring.isEmpty()) {
            names.keySet()
                    .removeIf(
                            file -> !related.contains(file) && !declaring.contains(file) && !umbrellas.contains(file));
        } else if (parts.files().isOnTheMachine()) {
            names.keySet()
                    .retainAll(parts.headers().stream().map(HeaderFiles::real).collect(Collectors.toSet()));
        }
    }

    /** A word such as "error" or "version" is in many headers, so a name counts only before a bracket. */
    private boolean declares(Path file, Set<String> telling) {
        String code = graph.code(file);
        return references.in(file).stream()
                .filter(telling::contains)
                .anyMatch(name -> !code.contains(name)
                        || Pattern.compile("\\b" + Pattern.quote(name) + "[\\s),]*+[(]")
                                .matcher(code)
                                .find());
    }

    private static boolean isRelated(String name, List<String> stems) {
        return Stream.of(name.split("/", -1)[0], FuzzyNames.stem(name))
                .anyMatch(part -> stems.stream().anyMatch(stem -> FuzzyNames.alike(stem, FuzzyNames.stem(part))));
    }

    private Optional<Path> namesake(String stem, Collection<Path> pool) {
        return pool.stream()
                .filter(file -> FuzzyNames.alike(stem, FuzzyNames.stem(name(file))))
                .min(Comparator.comparing((Path file) ->
                                !FuzzyNames.bare(stem).equals(FuzzyNames.bare(FuzzyNames.stem(name(file)))))
                        .thenComparing(Path::getNameCount)
                        .thenComparing(file -> name(file).length()));
    }
}
