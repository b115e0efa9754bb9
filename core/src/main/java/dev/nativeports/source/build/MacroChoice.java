package dev.nativeports.source.build;

import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.Include;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.MacroUses;
import dev.nativeports.format.scan.SystemHeaders;
import dev.nativeports.library.BuildMacros;
import dev.nativeports.library.BuildMacros.Cause;
import dev.nativeports.library.BuildMacros.Undecided;
import dev.nativeports.platform.Triplet;
import dev.nativeports.source.build.LibrarySources.Compiled;
import dev.nativeports.store.Trees;
import dev.nativeports.toolchain.CompileFlags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses which of the macros that a library was compiled with its users must define too, to see the same headers. */
final class MacroChoice {
    /** The names that say "this is the library itself being compiled". */
    private static final Pattern OWN_BUILD = Pattern.compile("(?i)(?!(.*_)?(DEBUG|RELEASE|STATIC)_BUILD$)(.*_)?"
            + "(EXPORTS?|BUILD|BUILD_(DLL|SHARED|LIB)\\w*|(BUILDING|COMPILING)(_\\w*)?|COMPILATION|IMPLEMENTATION|IMPL"
            + "|INSIDE|INTERNALS?|PRIVATE)_*");

    /** These speak to the system's headers, or are the build system's, and the bindings have their own. */
    private static final Pattern OF_THE_PLATFORM = Pattern.compile("_\\w*_SOURCE\\w*|_CRT_\\w+|_REENTRANT|_THREAD_SAFE"
            + "|PIC|_?WIN32(_WINNT|_LEAN_AND_MEAN)?|_WINDOWS|WINVER|NOMINMAX");

    /** These change the standard libraries' types, so a header depends on them without naming them. */
    private static final Pattern OF_STD =
            Pattern.compile("_GLIBCXX_(DEBUG|USE_CXX11_ABI)|_LIBCPP_ABI_\\w+|_ITERATOR_DEBUG_LEVEL");

    private static final Map<String, Set<String>> WIDENED = Map.of(
            "_FILE_OFFSET_BITS", Set.of("off_t", "ino_t", "blkcnt_t", "fpos_t", "stat", "dirent"),
            "_TIME_BITS", Set.of("time_t", "timespec", "timeval", "stat"));

    private final List<Compiled> sources;
    private final Path prefix;
    private final Path work;
    private final Triplet target;
    private final List<Path> dependencyDirs;
    private final Map<Path, MacroUses> headers = new TreeMap<>();
    private final Set<String> expanded = new HashSet<>();
    private final Map<List<Path>, IncludeGraph> graphs = new HashMap<>();
    private final List<String> definitions = new ArrayList<>();
    private final List<Undecided> undecided = new ArrayList<>();

    private MacroChoice(BuildJob job, List<Compiled> sources, Path prefix) {
        this.sources = sources;
        this.prefix = HeaderFiles.real(prefix);
        work = job.work();
        target = job.target();
        dependencyDirs = job.spec().includeDirs();
    }

    /** @param prefix what the build installed */
    static BuildMacros of(BuildJob job, List<Compiled> sources, Path prefix) throws IOException {
        MacroChoice choice = new MacroChoice(job, sources, prefix);
        Set<String> names = new TreeSet<>();
        sources.forEach(source -> names.addAll(source.run().definitions().keySet()));
        if (!names.isEmpty()) {
            choice.readHeaders();
        }
        for (String name : names) {
            choice.decide(name);
        }
        return new BuildMacros(choice.definitions, choice.undecided);
    }

    /** The installed ones, and those of dependencies that they include. */
    private void readHeaders() throws IOException {
        List<Path> installed = Trees.files(prefix).stream()
                .filter(file -> HeaderFiles.isHeader(file) || file.startsWith(prefix.resolve("include")))
                .filter(Files::isRegularFile)
                .toList();
        for (Path header : graph(List.of(prefix.resolve("include"))).reach(installed)) {
            MacroUses uses = new MacroUses(LibrarySources.text(header));
            headers.put(header, uses);
            expanded.addAll(uses.expanded());
        }
    }

    private void decide(String name) {
        List<Path> users = headers.entrySet().stream()
                .filter(header -> header.getValue().mentions(name) || changesTypesOf(header.getValue(), name))
                .map(Map.Entry::getKey)
                .toList();
        List<MacroUses.Test> tests = headers.values().stream()
                .flatMap(uses -> uses.testsOf(name).stream())
                .toList();
        if (users.isEmpty() || isNeedless(name, tests)) {
            return;
        }
        List<Compiled> concerned = concerned(name, users);
        Compiled with = concerned.stream()
                .filter(source -> meaning(source, name).isPresent())
                .findFirst()
                .orElse(null);
        if (with == null) {
            return;
        }
        String definition = Objects.requireNonNull(with.run().definitions().get(name));
        // The build's folder is gone afterwards.
        if (definition.contains("dllexport") || definition.contains(String.valueOf(work.getFileName()))) {
            return;
        }
        boolean onlyLinkage = !expanded.contains(name)
                && !tests.isEmpty()
                && tests.stream().allMatch(MacroUses.Test::onlyChoosesLinkage);
        Optional<Compiled> other = concerned.stream()
                .filter(source -> !meaning(source, name).equals(meaning(with, name)))
                .findFirst();
        if (onlyLinkage) {
            // The users of a static library must not import from it. Any other such macro makes them export.
            if (name.contains("STATIC") && other.isEmpty()) {
                definitions.add(definition);
            }
        } else if (OWN_BUILD.matcher(name).matches() && !expanded.contains(name)) {
            if (tests.stream().anyMatch(MacroUses.Test::choosesTypes)) {
                leave(definition, Cause.PRIVATE, users, List.of());
            }
        } else if (other.isPresent()) {
            leave(definition, Cause.DISAGREEMENT, users, List.of(shown(with), shown(other.get())));
        } else {
            List<String> lacking = uninstalled(tests, with);
            if (lacking.isEmpty()) {
                definitions.add(definition);
            } else {
                leave(definition, Cause.UNINSTALLED, users, lacking);
            }
        }
    }

    private boolean changesTypesOf(MacroUses header, String name) {
        boolean narrow = target.isWindows() || List.of("x86", "arm").contains(target.architecture());
        return OF_STD.matcher(name).matches()
                ? header.expanded().contains("std")
                : narrow && !Collections.disjoint(WIDENED.getOrDefault(name, Set.of()), header.expanded());
    }

    /** Users' own C code gets the definitions too, and should not lose its assertions for nothing. */
    private boolean isNeedless(String name, List<MacroUses.Test> tests) {
        return name.equals("NDEBUG")
                ? tests.stream().allMatch(test -> test.onlyOffersMacros(expanded))
                : OF_THE_PLATFORM.matcher(name).matches() && tests.stream().noneMatch(MacroUses.Test::choosesTypes);
    }

    /** If the sources differ, only those count that include one of the headers, or the file that it was copied from. */
    private List<Compiled> concerned(String name, List<Path> users) {
        if (sources.stream().map(source -> meaning(source, name)).distinct().count() == 1) {
            return sources;
        }
        Set<Path> fileNames = users.stream().map(Path::getFileName).collect(Collectors.toSet());
        List<Compiled> including = sources.stream()
                .filter(source -> graph(source.run().includeDirs()).reach(List.of(source.source())).stream()
                        .anyMatch(file -> fileNames.contains(file.getFileName())))
                .toList();
        return including.isEmpty() ? sources : including;
    }

    private static Optional<String> meaning(Compiled source, String name) {
        return Optional.ofNullable(source.run().definitions().get(name)).map(CompileFlags::withValue);
    }

    /** The files of the build that these conditionals include, and that no user of the headers would find. */
    private List<String> uninstalled(List<MacroUses.Test> tests, Compiled source) {
        List<Path> folders = Stream.concat(
                        Stream.of(source.source().resolveSibling("")), source.run().includeDirs().stream())
                .filter(folder -> folder.startsWith(work))
                .toList();
        return tests.stream()
                .flatMap(test -> test.includes().stream())
                .map(Include::name)
                .filter(name -> !SystemHeaders.includes(name))
                .filter(name -> HeaderFiles.locate(name, folders)
                        .filter(file -> headers.keySet().stream()
                                .noneMatch(header -> Objects.equals(header.getFileName(), file.getFileName())))
                        .isPresent())
                .distinct()
                .toList();
    }

    private void leave(String definition, Cause cause, List<Path> users, List<String> files) {
        List<String> own = users.stream()
                .filter(header -> header.startsWith(prefix))
                .map(header -> Trees.relative(prefix, header))
                .toList();
        if (!own.isEmpty()) {
            undecided.add(new Undecided(definition, cause, own, files));
        }
    }

    private static String shown(Compiled each) {
        return String.valueOf(each.source().getFileName());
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
