package dev.nativeports.derive.install;

import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.MacroNames;
import dev.nativeports.format.scan.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds which of a library's exported symbols appear in a header's text. This is only a guide to which headers to
 * compile.
 */
public final class ExportReferences {
    private static final Pattern PROTOTYPE_END = Pattern.compile("[)]\\s*+;");
    private static final int MOST_IN_AN_UMBRELLA = 2;

    private final IncludeGraph graph;
    private final Map<String, List<String>> byWord = new HashMap<>();
    private final Map<Path, Set<String>> byFile = new HashMap<>();

    /** @param exported symbols, or the {@link CppExports names} of those of C++ */
    public ExportReferences(IncludeGraph graph, Set<String> exported) {
        this.graph = graph;
        // Macros often add a version, a width or Fortran's underscore to the name that a header spells.
        exported.forEach(symbol -> Stream.of(
                        CppExports.last(symbol),
                        CppExports.isCpp(symbol) ? CppExports.last(symbol) : symbol.replaceFirst("_[0-9_]*$", ""))
                .distinct()
                .forEach(word ->
                        byWord.computeIfAbsent(word, key -> new ArrayList<>()).add(symbol)));
    }

    /** The exports that C code is meant to call: not C++'s, and not those with an underscore first, unless most have one. */
    public static Set<String> publicNames(Set<String> exported) {
        Set<String> inC = exported.stream().filter(name -> !isMangled(name)).collect(Collectors.toSet());
        Set<String> plain = inC.stream().filter(name -> !name.startsWith("_")).collect(Collectors.toSet());
        return plain.size() * 10 < inC.size() && inC.size() > 20 ? inC : plain;
    }

    public static boolean isMangled(String symbol) {
        return symbol.startsWith("_Z") || symbol.startsWith("?");
    }

    /** A macro's name declares nothing. Some libraries rename every symbol in one header, which all the others include. */
    public Set<String> in(Path header) {
        return byFile.computeIfAbsent(header, file -> inText(MacroNames.removedFrom(graph.code(file))));
    }

    public Set<String> in(Collection<Path> headers) {
        Set<String> all = new HashSet<>();
        headers.forEach(header -> all.addAll(in(header)));
        return all;
    }

    /** The headers that declare exports, each with those. A name that several have is taken for the fullest one's. */
    public Map<Path, Set<String>> byDeclarer(Collection<Path> headers) {
        Map<Path, Set<String>> declared = new HashMap<>();
        Set<String> taken = new HashSet<>();
        headers.stream()
                .sorted(Comparator.comparing((Path header) -> -in(header).size())
                        .thenComparing(Comparator.naturalOrder()))
                .forEach(header -> in(header).stream()
                        .filter(taken::add)
                        .forEach(name -> declared.computeIfAbsent(header, key -> new HashSet<>())
                                .add(name)));
        return declared;
    }

    public Set<String> inText(String code) {
        Set<String> words = SourceText.words(code).collect(Collectors.toSet());
        return words.stream()
                .flatMap(word -> byWord.getOrDefault(word, List.of()).stream())
                .filter(name -> CppExports.scope(name).map(words::contains).orElse(true))
                .collect(Collectors.toSet());
    }

    /**
     * Headers that lead to the wanted names, best first. Each reaches some that none before it does.
     *
     * @param first those to begin with, whatever they reach
     * @param counted the files whose text counts
     */
    public List<Path> cover(
            Set<String> wanted, List<Path> first, Collection<Path> candidates, Predicate<Path> counted) {
        Map<Path, Set<String>> gain = new TreeMap<>();
        Map<Path, Integer> size = new HashMap<>();
        for (Path file : Stream.concat(first.stream(), candidates.stream().filter(other -> !isAnothers(other)))
                .toList()) {
            Set<Path> reach = graph.reach(List.of(file));
            Set<String> names = in(reach.stream().filter(counted).toList());
            names.retainAll(wanted);
            gain.put(file, names);
            size.put(file, reach.size());
        }
        Comparator<Map.Entry<Path, Set<String>>> preference = Comparator.comparing(
                        (Map.Entry<Path, Set<String>> file) -> -file.getValue().size())
                .thenComparing(file -> size.getOrDefault(file.getKey(), 0))
                .thenComparing(file -> file.getKey().getNameCount());
        List<Path> taken = new ArrayList<>();
        while (!gain.isEmpty()) {
            Path next = first.stream()
                    .filter(gain::containsKey)
                    .findFirst()
                    .orElseGet(() ->
                            base(Collections.min(gain.entrySet(), preference).getKey(), gain));
            Set<String> reached = Objects.requireNonNull(gain.remove(next));
            if (reached.isEmpty() && !first.contains(next)) {
                break;
            }
            taken.add(next);
            gain.values().forEach(others -> others.removeAll(reached));
        }
        return taken;
    }

    /** Whether it declares functions and none is ours, as that of a sister library does. */
    public boolean isAnothers(Path header) {
        return in(header).isEmpty()
                && PROTOTYPE_END.matcher(graph.code(header)).results().count() > MOST_IN_AN_UMBRELLA;
    }

    /** A header that adds a little to another is an extension, and the other comes first. One that adds nothing is an umbrella. */
    private Path base(Path header, Map<Path, Set<String>> gain) {
        Set<String> all = gain.getOrDefault(header, Set.of());
        return graph.included(header).stream()
                .filter(other -> !Collections.disjoint(in(header), all))
                .filter(other -> {
                    int share = gain.getOrDefault(other, Set.of()).size();
                    return share < all.size() && share * 2 > all.size();
                })
                .findFirst()
                .map(other -> base(other, gain))
                .orElse(header);
    }
}
