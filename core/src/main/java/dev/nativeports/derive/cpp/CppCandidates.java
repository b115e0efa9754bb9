package dev.nativeports.derive.cpp;

import dev.nativeports.derive.install.ExportReferences;
import dev.nativeports.derive.install.InstallParts;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.IncludeGraph;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says by their text which of a library's headers a C++ program is meant to include. */
public final class CppCandidates {
    private static final Pattern HIDDEN = Pattern.compile(
            "(?i:(^|[/_.-])(inl|bits|tests?|bundled|vendor(ed)?|(third|3rd)[_-]?party)[/_.-])|/src/|Impl[.]h");
    private static final int MOST = 1000;

    private final InstallParts parts;
    private final LibraryHeaders own;
    private final IncludeGraph graph;
    private final boolean ownCode;

    /** The install is as C++ sees it. Of the project's {@code ownCode}, every public header is meant. */
    public CppCandidates(InstallParts parts, LibraryHeaders own, boolean ownCode) {
        this.ownCode = ownCode;
        this.parts = parts;
        this.own = own;
        this.graph = own.graph();
    }

    /** The public ones, each umbrella before its parts. */
    public List<Path> all() {
        List<Path> files = narrowed(
                List.copyOf(own.publicHeaders().values()),
                file -> !HIDDEN.matcher(own.name(file)).find());
        files = files.size() > MOST ? thinned(files) : files;
        Set<Path> included =
                files.stream().flatMap(file -> graph.included(file).stream()).collect(Collectors.toSet());
        // With no guard, one that another includes is a piece of that one's text.
        files = narrowed(
                files,
                file -> graph.cppText(file).guarded()
                        || !included.contains(file)
                        || own.namesakes().contains(file));
        files = narrowed(files, ofItsLibraries(files));
        if (!ownCode) {
            Set<Path> exporting = own.references().byDeclarer(files).keySet();
            files = narrowed(files, isAccessory(exporting).negate());
            files = narrowed(files, isAlternative(files, exporting).negate());
        }
        Map<Path, Long> reach = new HashMap<>();
        files.forEach(file -> reach.put(
                file, graph.reach(List.of(file)).stream().filter(own::has).count()));
        Optional<Path> main = main();
        return files.stream()
                .sorted(Comparator.comparing((Path file) -> !main.equals(Optional.of(file)))
                        .thenComparing(Path::getNameCount)
                        .thenComparing(file -> -reach.getOrDefault(file, 0L))
                        .thenComparing(own::name))
                .toList();
    }

    /** Of a vast package, the headers that declare exports, and their umbrellas. If those are none or as vast, the upper folders. */
    private List<Path> thinned(List<Path> all) {
        Set<Path> exporting = own.references().byDeclarer(own.files()).keySet();
        List<Path> files = narrowed(
                all, file -> exporting.contains(file) || exporting.stream().anyMatch(part -> isIn(part, file)));
        List<Integer> depths = files.stream().map(Path::getNameCount).sorted().toList();
        return files.size() <= MOST
                ? files
                : narrowed(files, file -> file.getNameCount() < Math.max(depths.get(MOST), depths.get(0) + 1));
    }

    /** The header that is named like the library. */
    public Optional<Path> main() {
        return own.namesakes().stream().findFirst();
    }

    /** Whether a header, or one of the library's that it includes, is for C++. */
    public boolean leadsToCpp(Path header) {
        return graph.reach(List.of(header)).stream()
                .anyMatch(file -> (own.has(file) || file.equals(header)) && isCpp(file));
    }

    /** A header that looks like C is for C++ if its functions have mangled names. */
    public boolean isCpp(Path header) {
        return !header.toString().endsWith(".h")
                || graph.cppText(header).hasCpp()
                || own.references().in(header).stream().anyMatch(name -> name.startsWith("::"));
    }

    /**
     * Whether a header of a compiled library declares none of its exports, and is for a GPU, for vector registers, or for
     * using it with a library that the others do without.
     */
    private Predicate<Path> isAccessory(Set<Path> exporting) {
        Set<Path> core = graph.certainReach(exporting);
        Set<Path> possible = graph.reach(exporting);
        Set<Path> folders = core.stream().map(file -> file.resolveSibling("")).collect(Collectors.toSet());
        Map<Path, Boolean> hardware = new HashMap<>();
        Predicate<Path> forHardware = file -> graph.reach(List.of(file)).stream()
                .anyMatch(part -> own.has(part)
                        && (part.equals(file) || !possible.contains(part))
                        && hardware.computeIfAbsent(
                                part, key -> graph.cppText(key).isForHardware()));
        Predicate<Path> forAnother = file -> graph.certainReach(List.of(file)).stream()
                .anyMatch(part -> !own.has(part) && !folders.contains(part.resolveSibling("")));
        return forHardware
                .or(forAnother)
                .and(file -> !exporting.isEmpty()
                        && !core.contains(file)
                        && !own.namesakes().contains(file));
    }

    /**
     * Whether a header has no export, and is only ever included under a condition, by one that lies beside it or above. That
     * one then chooses among such parts, by platform or configuration.
     */
    private Predicate<Path> isAlternative(List<Path> files, Set<Path> exporting) {
        Set<Path> chosen = new HashSet<>();
        for (Path file : own.files()) {
            graph.included(file).stream()
                    .filter(part -> part.startsWith(file.resolveSibling("")))
                    .forEach(chosen::add);
        }
        files.forEach(file -> graph.certainReach(List.of(file)).stream().skip(1).forEach(chosen::remove));
        return file -> chosen.contains(file)
                && !exporting.contains(file)
                && !own.namesakes().contains(file);
    }

    /** For a port of only some of a package's libraries, whether a header is for those. */
    private Predicate<Path> ofItsLibraries(List<Path> files) {
        Set<String> others = parts.exportsOfSisters();
        if (others.isEmpty()) {
            return file -> true;
        }
        Set<String> all = new HashSet<>(parts.exports(parts.libraries()));
        all.addAll(others);
        Map<Path, Set<String>> declared = new ExportReferences(graph, all).byDeclarer(own.files());
        Function<Path, Integer> lead = file -> declared.getOrDefault(file, Set.of()).stream()
                .mapToInt(name -> others.contains(name) ? -1 : 1)
                .sum();
        Set<Path> ours = files.stream().filter(file -> lead.apply(file) > 0).collect(Collectors.toSet());
        Map<Path, Integer> byFolder =
                files.stream().collect(Collectors.toMap(file -> file.resolveSibling(""), lead, Integer::sum));
        Predicate<Path> inOurFolder = file -> byFolder.getOrDefault(file.resolveSibling(""), 0) > 0;
        Set<Path> needed = graph.reach(ours);
        return file -> ours.contains(file)
                || (lead.apply(file) == 0
                        && (inOurFolder.test(file)
                                || graph.included(file).stream()
                                        .anyMatch(part -> ours.contains(part) && isIn(part, file)))
                        && graph.reach(List.of(file)).stream()
                                .allMatch(
                                        other -> needed.contains(other) || !own.has(other) || lead.apply(other) >= 0));
    }

    /** Whether a header lies in the folder that is named like an umbrella. */
    private static boolean isIn(Path part, Path umbrella) {
        return part.startsWith(
                umbrella.resolveSibling(umbrella.toFile().getName().replaceFirst("[.]\\w+$", "")));
    }

    /** A rule that would leave nothing does not fit this library. */
    private static List<Path> narrowed(List<Path> files, Predicate<Path> rule) {
        List<Path> kept = files.stream().filter(rule).toList();
        return kept.isEmpty() ? files : kept;
    }
}
