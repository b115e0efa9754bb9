package dev.nativeports.source.build;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.MacroUses;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
    private final Set<String> tested = new HashSet<>();
    private final List<Path> includeDirs;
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
        includeDirs = includeDirs(installed);
        for (Path header : reach(installed)) {
            MacroUses uses = new MacroUses(LibrarySources.text(header));
            headers.put(header, uses);
            expanded.addAll(uses.expanded());
            tested.addAll(uses.tested());
        }
    }

    private List<Path> includeDirs(List<Path> installed) {
        Set<Path> folders = new LinkedHashSet<>(List.of(prefix.resolve("include")));
        IncludeGraph graph = graph(List.copyOf(folders));
        for (String name :
                installed.stream().flatMap(graph::unresolved).distinct().toList()) {
            installed.stream()
                    .map(file -> file.toString().replace('\\', '/'))
                    .filter(file -> file.endsWith("/" + name))
                    .forEach(file -> folders.add(Path.of(file.substring(0, file.length() - name.length()))));
        }
        return List.copyOf(folders);
    }

    /** The folders in which the installed ones find each other. */
    List<Path> includeDirs() {
        return includeDirs;
    }

    Set<Path> all() {
        return headers.keySet();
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

    /** Whether the macro changes a type of the system's that one of them uses. */
    boolean hasSystemTypesOf(String macro) {
        return headers.values().stream().anyMatch(header -> changesSystemTypesOf(header, macro));
    }

    /** Whether a macro can do no more than say how symbols are exported and imported. */
    boolean onlyChoosesLinkage(String macro) {
        return !expanded.contains(macro)
                && tested.contains(macro)
                && testsOf(macro).stream().allMatch(MacroUses.Test::onlyChoosesLinkage);
    }

    /** Whether a header tests a macro that another sets, and that it does not include. */
    boolean misses(Path user, Path setter, String macro) {
        return uses(setter).sets(macro)
                && !uses(user).testsOf(macro).isEmpty()
                && !reach(List.of(user)).contains(setter);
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
        return graph(includeDirs).reach(some);
    }

    /** A source and all that it may include. */
    Set<Path> reachedBy(Compiled source) {
        return graph(source.run().includeDirs())
                .reach(Stream.concat(Stream.of(source.source()), source.run().forcedHeaders().stream())
                        .toList());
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
