package dev.nativeports.source.build;

import dev.nativeports.format.scan.Definition;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.MacroUses;
import dev.nativeports.format.scan.SourceText;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The headers in a prefix and those of dependencies that they include, with what macros do to them. */
final class InstalledHeaders {
    /** These change the standard libraries' types, so a header depends on them without naming them. */
    private static final Pattern OF_STD =
            Pattern.compile("_GLIBCXX_(DEBUG|USE_CXX11_ABI)|_LIBCPP_ABI_\\w+|_ITERATOR_DEBUG_LEVEL");

    private static final Map<String, Set<String>> WIDENED = Map.of(
            "_FILE_OFFSET_BITS", Set.of("off_t", "ino_t", "blkcnt_t", "fpos_t", "stat", "dirent"),
            "_TIME_BITS", Set.of("time_t", "timespec", "timeval", "stat"));

    private final Path prefix;
    private final Triplet target;
    private final List<Path> dependencyDirs;
    private final Map<Path, MacroUses> headers = new TreeMap<>();
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> inTypes = new HashSet<>();
    private final Set<String> tested = new HashSet<>();
    private final Map<String, Set<Definition>> byName = new HashMap<>();

    /** For each word, the macros whose values have it. */
    private final Map<String, List<String>> madeOf = new HashMap<>();

    private final Map<List<Path>, IncludeGraph> graphs = new HashMap<>();
    private final Map<Path, Optional<Path>> copies = new HashMap<>();

    InstalledHeaders(BuildJob job, Path prefix) throws IOException {
        this.prefix = HeaderFiles.real(prefix);
        target = job.target();
        dependencyDirs = job.spec().includeDirs();
        List<Path> installed = Trees.files(this.prefix).stream()
                .filter(file -> HeaderFiles.isHeader(file) || file.startsWith(this.prefix.resolve("include")))
                .filter(Files::isRegularFile)
                .toList();
        for (Path header : reach(installed)) {
            MacroUses uses = new MacroUses(LibrarySources.text(header));
            headers.put(header, uses);
            expanded.addAll(uses.expanded());
            inTypes.addAll(uses.inTypes());
            tested.addAll(uses.tested());
            for (Definition macro : uses.definitions()) {
                byName.computeIfAbsent(macro.name(), key -> new HashSet<>()).add(macro);
                SourceText.words(macro.value())
                        .forEach(word -> madeOf.computeIfAbsent(word, key -> new ArrayList<>())
                                .add(macro.name()));
            }
        }
    }

    /** The words that would be replaced if they were macros, apart from those in conditions. */
    Set<String> expanded() {
        return expanded;
    }

    /** The words of conditions. */
    Set<String> tested() {
        return tested;
    }

    MacroUses uses(Path header) {
        return Objects.requireNonNull(headers.get(header));
    }

    List<Path> those(Predicate<MacroUses> wanted) {
        return headers.keySet().stream()
                .filter(header -> wanted.test(uses(header)))
                .toList();
    }

    /** The headers that depend on a macro. */
    List<Path> users(String macro) {
        return those(header -> header.mentions(macro) || changesSystemTypesOf(header, macro));
    }

    List<MacroUses.Test> testsOf(String macro) {
        return tested.contains(macro)
                ? headers.values().stream()
                        .flatMap(uses -> uses.testsOf(macro).stream())
                        .toList()
                : List.of();
    }

    /** Whether code that has this definition and code that lacks it can differ in a layout or a signature. */
    boolean changesLayout(Definition macro) {
        return changesLayout(macro, new HashSet<>());
    }

    /** The same for a macro whose value is of no account. */
    boolean changesLayout(String macro) {
        return changesLayout(new Definition(macro, "", "1"));
    }

    private boolean changesLayout(Definition macro, Set<Definition> seen) {
        String name = macro.name();
        if (!seen.add(macro)) {
            return false;
        }
        boolean byValue =
                macro.isAboutTypes() ? expanded.contains(name) : !macro.onlyDecorates() && inTypes.contains(name);
        Stream<Definition> derived = macro.onlyDecorates()
                ? Stream.empty()
                : madeOf.getOrDefault(name, List.of()).stream().map(other -> new Definition(other, "", "1"));
        return byValue
                || headers.values().stream().anyMatch(header -> changesSystemTypesOf(header, name))
                || testsOf(name).stream().anyMatch(MacroUses.Test::choosesLayout)
                || Stream.concat(derived, testsOf(name).stream().flatMap(this::definedUnder))
                        .anyMatch(other -> changesLayout(other, seen));
    }

    private Stream<Definition> definedUnder(MacroUses.Test test) {
        Stream<Definition> included = test.includes().stream()
                .flatMap(line -> headers.keySet().stream()
                        .filter(header -> header.toString().replace('\\', '/').endsWith("/" + line.name())))
                .flatMap(header -> uses(header).definitions().stream())
                // What is only used, and never tested, cannot be missing unnoticed.
                .filter(macro -> testsOf(macro.name()).stream().anyMatch(MacroUses.Test::choosesMembers));
        return Stream.concat(test.defined().stream().filter(this::hasAlternative), included);
    }

    /** Whether the headers still compile without this definition, and mean something else. */
    private boolean hasAlternative(Definition macro) {
        return tested.contains(macro.name())
                || byName.getOrDefault(macro.name(), Set.of()).size() > 1;
    }

    private boolean changesSystemTypesOf(MacroUses header, String name) {
        if (!name.startsWith("_")) {
            return false;
        }
        boolean narrow = target.isWindows() || List.of("x86", "arm").contains(target.architecture());
        return OF_STD.matcher(name).matches()
                ? header.expanded().contains("std")
                : narrow && !Collections.disjoint(WIDENED.getOrDefault(name, Set.of()), header.expanded());
    }

    /** The names of those that lie in the prefix, relative to it. */
    List<String> own(Collection<Path> some) {
        return some.stream()
                .filter(this::isOwn)
                .map(header -> Trees.relative(prefix, header))
                .toList();
    }

    boolean isOwn(Path header) {
        return header.startsWith(prefix);
    }

    boolean hasOneNamedLike(Path file) {
        return headers.keySet().stream().anyMatch(header -> Objects.equals(header.getFileName(), file.getFileName()));
    }

    /** The header that a file of the build is, or was copied to. */
    Optional<Path> copyOf(Path file) {
        return copies.computeIfAbsent(
                file,
                key -> headers.keySet().stream()
                        .filter(header -> Objects.equals(header.getFileName(), file.getFileName())
                                && Files.isRegularFile(file)
                                && LibrarySources.text(header).equals(LibrarySources.text(file)))
                        .findFirst());
    }

    /** Some of the headers, and all that they include. */
    Set<Path> reach(List<Path> some) {
        return graph(List.of(prefix.resolve("include"))).reach(some);
    }

    /** A source and all that it may include. */
    Set<Path> readBy(Compiled source) {
        return graph(source.run().includeDirs())
                .reach(Stream.concat(Stream.of(source.source()), source.run().forcedHeaders().stream())
                        .toList());
    }

    /** The sources that include one of the headers, or the file that it was copied from. */
    List<Compiled> including(List<Compiled> sources, List<Path> some) {
        Set<Path> fileNames = some.stream().map(Path::getFileName).collect(Collectors.toSet());
        return sources.stream()
                .filter(source -> readBy(source).stream().anyMatch(file -> fileNames.contains(file.getFileName())))
                .toList();
    }

    /** All the sources if they agree on something. If they do not, only those count that include one of the headers. */
    List<Compiled> concerned(List<Compiled> sources, List<Path> some, Function<Compiled, ?> setting) {
        if (sources.stream().map(setting).distinct().count() <= 1) {
            return sources;
        }
        List<Compiled> including = including(sources, some);
        return including.isEmpty() ? sources : including;
    }

    private IncludeGraph graph(List<Path> folders) {
        return graphs.computeIfAbsent(
                folders,
                own -> new IncludeGraph(
                        LibrarySources::text,
                        Stream.concat(own.stream(), dependencyDirs.stream()).toList(),
                        true));
    }
}
