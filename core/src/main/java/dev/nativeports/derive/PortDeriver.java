package dev.nativeports.derive;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Nearest;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.library.ChosenLibrary;
import dev.nativeports.library.InstalledPort;
import dev.nativeports.library.Library;
import dev.nativeports.probe.MachineInventory;
import dev.nativeports.probe.Prober;
import dev.nativeports.probe.Survey;
import dev.nativeports.store.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a draft in from an install, and proves it with the probe and the compiler.
 *
 * @param root the one prefix to look in; without it, the machine is searched
 */
record PortDeriver(
        InstallParts parts,
        Prober prober,
        TrialCompilers compilers,
        Remarks log,
        DraftPortfile draft,
        Given options,
        @Nullable Path root,
        List<InstalledPort> dependencies) {
    private static final Pattern VERSION_CALL = Pattern.compile(
            "\\b(?:(const\\s++char\\s*+[*])|(?:int|long|unsigned|uint32_t)\\b)[\\s)]*+(?:[A-Z_]++\\s++)*"
                    + "(\\w*[Vv]ersion\\w*+)\\s*+(?:[A-Z_]++\\s*+[(])?[(]\\s*+void\\s*+[)]");

    /**
     * What was learnt, beyond the portfile.
     *
     * @param about the fields of the pkg-config file
     * @param versionCall a Java expression that asks the library for its version
     */
    record Result(
            Library library,
            List<String> headers,
            boolean bound,
            @Nullable String version,
            Map<String, String> about,
            @Nullable String versionCall) {}

    Result run() {
        List<String> libraries = parts.libraries();
        Set<String> exported =
                libraries.stream().flatMap(name -> parts.exports(name).stream()).collect(Collectors.toSet());
        draft.probe("libraries", libraries);
        draft.probe(
                "pkgConfig",
                parts.pkgConfig().map(MachineInventory.PkgConfig::name).stream().toList());
        draft.probe("definitions", options.definitions());
        HeaderGraph graph = graph(parts.includeDirs());
        List<String> headers =
                options.headers().isEmpty() ? detectedHeaders(graph, libraries, exported) : givenHeaders(graph);
        Library library = probe(headers.stream()
                .filter(name -> !HeaderGraph.isStandard(name))
                .findFirst()
                .orElse(headers.get(0)));
        if (library.libraries().isEmpty()) {
            log.warn("Found no library, so the port has only headers."
                    + (options.asker() == Asker.AUTHOR ? " -Dnativeports.libraries names one." : ""));
        }
        Optional<List<String>> bindable = bindable(headers, library);
        bindable.ifPresent(names -> draft.set("bindings", Map.of("headers", names)));

        List<Path> files =
                HeaderGraph.locateOwn(headers.stream(), library.includeDirs()).toList();
        Optional<VersionMacros.Found> macros = versionMacros(files, library, libraries);
        macros.ifPresent(found -> draft.probe("version", List.of(found.reading())));
        return new Result(
                library,
                bindable.orElse(headers),
                bindable.isPresent(),
                macros.map(VersionMacros.Found::version).orElse(library.version()),
                parts.pkgConfig().map(MachineInventory.PkgConfig::fields).orElse(Map.of()),
                bindable.flatMap(names -> versionCall(names, files, library, exported))
                        .orElse(null));
    }

    private Optional<String> versionCall(
            List<String> headers, List<Path> files, Library library, Set<String> exported) {
        HeaderGraph graph = graph(library.includeDirs());
        return compiler(library)
                .flatMap(compiler -> graph.reach(files, file -> true).stream()
                        .flatMap(file -> VERSION_CALL.matcher(graph.code(file)).results())
                        .filter(found -> exported.contains(found.group(2)))
                        .sorted(Comparator.comparing(found -> found.group(1) == null))
                        .filter(found -> compiler.declare(headers, found.group(2)))
                        .findFirst()
                        .map(found -> found.group(2) + (found.group(1) == null ? "()" : "().getString()")));
    }

    private Optional<VersionMacros.Found> versionMacros(List<Path> headers, Library library, List<String> libraries) {
        List<Path> files = graph(library.includeDirs()).reach(headers, file -> true);
        parts.headers().stream()
                .filter(file -> file.toFile().getName().contains("version"))
                .forEach(files::add);
        List<String> names =
                Stream.concat(Stream.of(draft.name()), libraries.stream()).toList();
        // Some pkg-config files state libtool's number, which only the package's version gives away.
        return VersionMacros.in(files, parts.inventory(), library, library.version(), names)
                .or(() -> parts.packageVersion()
                        .flatMap(known -> VersionMacros.in(files, parts.inventory(), library, known, names)));
    }

    private List<String> givenHeaders(HeaderGraph graph) {
        List<String> headers = new ArrayList<>();
        for (String given : options.headers()) {
            Optional<Path> file = HeaderGraph.locate(given, parts.includeDirs())
                    .or(() -> parts.headers().stream()
                            .filter(own -> own.toString().replace('\\', '/').endsWith("/" + given))
                            .min(Comparator.comparing(Path::getNameCount)));
            boolean direct = HeaderGraph.isStandard(given)
                    || file.isEmpty()
                    || parts.includeDirs().stream()
                            .anyMatch(dir -> file.get().startsWith(dir)
                                    && Trees.relative(dir, file.get()).equals(given));
            headers.add(direct ? given : graph.name(file.orElseThrow()));
        }
        return headers;
    }

    private List<String> detectedHeaders(HeaderGraph graph, List<String> libraries, Set<String> exported) {
        List<Path> candidates = parts.headers();
        if (candidates.isEmpty()) {
            throw advise(new PortException(ErrorKind.NOT_FOUND, "found no header of " + draft.name())
                    .evidence("looked in " + parts.includeDirs()));
        }
        Predicate<String> namesake = stem -> draft.isNamed(stem)
                || libraries.stream()
                        .limit(1)
                        .anyMatch(name -> DraftPortfile.bare(name).equals(DraftPortfile.bare(stem)));
        List<String> likely = graph.entryPoints(candidates, exported, namesake, names -> true);
        TrialCompiler compiler = compiler(probe(likely.get(0))).orElse(null);
        Predicate<List<String>> compiles = names -> compiler == null
                || compiler.objections(afterStdio(names), false).isEmpty();
        List<String> proven =
                compiles.test(likely) ? likely : graph.entryPoints(candidates, exported, namesake, compiles);
        return proven.isEmpty() ? likely.subList(0, 1) : proven;
    }

    /** The headers as C takes them; absent when only C++ does. */
    private Optional<List<String>> bindable(List<String> headers, Library library) {
        TrialCompiler compiler = compiler(library).orElse(null);
        if (compiler == null) {
            log.warn("There is no compiler, so the headers were not checked.");
            return Optional.of(headers);
        }
        List<String> objections = compiler.objections(headers, false);
        if (objections.isEmpty()) {
            return Optional.of(headers);
        }
        if (compiler.objections(afterStdio(headers), false).isEmpty()) {
            return Optional.of(afterStdio(headers));
        }
        if (compiler.objections(headers, true).isEmpty()) {
            log.warn("The headers are C++, so the port gets no bindings until bindings.preset names a JavaCPP preset.");
            return Optional.empty();
        }
        PortException failure = new PortException(
                        ErrorKind.INVALID_REQUEST, String.join(", ", headers) + " cannot be compiled")
                .evidence(objections);
        List<String> known = knownHeaders();
        headers.stream()
                .filter(name -> !known.contains(name) && !HeaderGraph.isStandard(name))
                .flatMap(name -> Nearest.hint(name, known).stream())
                .forEach(failure::hint);
        throw failure.hint("give the headers in the order that C code includes them: "
                        + options.asker().setting("headers", "FIRST,SECOND"))
                .hint("give any macro that they demand: " + options.asker().setting("definitions", "NAME=VALUE"));
    }

    private List<String> knownHeaders() {
        return parts.headers().stream().map(graph(parts.includeDirs())::name).toList();
    }

    private HeaderGraph graph(List<Path> includeDirs) {
        return new HeaderGraph(parts.inventory(), includeDirs);
    }

    /** Older headers use FILE and size_t without including anything. */
    private static List<String> afterStdio(List<String> headers) {
        return Stream.concat(Stream.of("stdio.h"), headers.stream()).toList();
    }

    private Optional<TrialCompiler> compiler(Library library) {
        List<Library> all = new ArrayList<>(List.of(library));
        dependencies.forEach(port -> all.add(port.library()));
        return compilers.find(draft.triplet(), all);
    }

    private Library probe(String header) {
        draft.probe("header", header);
        draft.probe("eitherLinkage", true);
        Map<String, ChosenLibrary> choices = new TreeMap<>();
        dependencies.forEach(port -> choices.put(
                port.name(), new ChosenLibrary(port.name(), port.library().version(), port.library())));
        Survey survey = prober.survey(draft.need(root), choices);
        Optional<Library> found = survey.candidates().stream()
                .flatMap(candidate -> candidate.usable().stream())
                .findFirst();
        if (found.isEmpty()) {
            PortException failure = new PortException(
                    ErrorKind.NOT_FOUND, "found no usable install of " + draft.name() + " with the header " + header);
            survey.candidates()
                    .forEach(candidate -> failure.evidence(candidate.path() + ": "
                            + Objects.requireNonNull(candidate.rejection()).text()));
            failure.evidence("looked in " + parts.includeDirs());
            Nearest.to(header, knownHeaders())
                    .filter(near -> !near.equals(header))
                    .ifPresent(near -> failure.hint("did you mean " + near + "?"));
            throw advise(failure);
        }
        draft.probe("eitherLinkage", found.get().linkage() != draft.triplet().linkage());
        return found.get();
    }

    private PortException advise(PortException failure) {
        if (options.asker() == Asker.POM) {
            return failure.hint("name its headers with " + Asker.POM.setting("headers", "FIRST,SECOND"));
        }
        return failure.hint(
                        "name its parts with -Dnativeports.pkgConfig, -Dnativeports.headers and -Dnativeports.libraries")
                .hint("name its place with -Dnativeports.prefix=FOLDER, or its source with -Dnativeports.archive=FILE");
    }
}
