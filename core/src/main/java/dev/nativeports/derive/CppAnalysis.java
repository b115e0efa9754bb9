package dev.nativeports.derive;

import dev.nativeports.derive.cpp.CppCandidates;
import dev.nativeports.derive.cpp.CppHeaderTrials;
import dev.nativeports.derive.cpp.CppRemarks;
import dev.nativeports.derive.draft.DerivationMessages;
import dev.nativeports.derive.draft.DraftPortfile;
import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.headers.CppTrialCompiler;
import dev.nativeports.derive.headers.TrialCompiler;
import dev.nativeports.derive.headers.TrialCompilers;
import dev.nativeports.derive.input.DerivationInput;
import dev.nativeports.derive.install.CppExports;
import dev.nativeports.derive.install.InstallParts;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.library.Library;
import dev.nativeports.platform.Linkage;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Fills in what a draft portfile says of a library's C++ API: its headers, their standard, and the libraries to link. */
final class CppAnalysis {
    private static final String USUAL_STANDARD = "c++17";
    private static final String NEWER_STANDARD = "c++20";

    private final InstallView view;
    private final LibraryHeaders own;
    private final IncludeGraph graph;
    private final CppCandidates candidates;
    private final TrialCompilers compilers;
    private final Machine machine;
    private final DerivationInput input;
    private final DraftPortfile draft;
    private final CppRemarks remarks;

    /**
     * What was chosen.
     *
     * @param markers the same headers, as the probe finds them
     * @param libraries those that have what the headers declare
     * @param borrowed the headers of other libraries that its own include
     */
    record Choice(List<String> headers, List<String> markers, List<String> libraries, List<Path> borrowed) {}

    /** @param view as C++ sees it */
    CppAnalysis(
            InstallView view,
            TrialCompilers compilers,
            Machine machine,
            DerivationInput input,
            DraftPortfile draft,
            DerivationMessages messages) {
        this.view = view;
        this.own = view.own();
        this.graph = own.graph();
        this.candidates = new CppCandidates(view.parts(), own, input.origin().isOwnCode());
        this.compilers = compilers;
        this.machine = machine;
        this.input = input;
        this.draft = draft;
        this.remarks = new CppRemarks(input, own, messages, machine);
    }

    InstallView view() {
        return view;
    }

    /** Whether any public header is for C++. */
    boolean hasApi() {
        return own.publicHeaders().values().stream().anyMatch(candidates::isCpp);
    }

    /** Whether a header is for C++, by its text. */
    boolean isCpp(String header) {
        return graph.file(header).filter(candidates::leadsToCpp).isPresent();
    }

    /** Whether the headers name more of C++'s exports than of C's. */
    boolean outweighsC() {
        Set<String> named = own.references().in(own.publicHeaders().values());
        return named.stream().filter(CppExports::isCpp).count() * 2 > named.size();
    }

    /** Roughly how many functions the API has. */
    long size() {
        return own.publicHeaders().values().stream()
                .filter(candidates::isCpp)
                .mapToLong(file -> graph.cppText(file).size())
                .sum();
    }

    /** Whether it is in a shared library, which cannot be linked together with the archives that C has. */
    boolean excludes(Library ofC) {
        return ofC.linkage() == Linkage.STATIC
                && view.parts().isWhole()
                && view.parts().libraries().stream()
                        .anyMatch(name -> view.parts().isShared(name)
                                && ofC.libraries().stream()
                                        .noneMatch(file -> file.name().equals(name)));
    }

    /** Of a library that has no C API. */
    Choice alone(List<Library> providers) {
        draft.setLibraries(view.parts().libraries());
        draft.setModules(view.modules());
        List<String> added = input.explicit().addedHeaders();
        List<String> given = hasOwn(added) ? added : view.givenHeaders();
        if (!given.isEmpty()) {
            return choose(given, true, view.find(markers(given)), providers);
        }
        List<Path> files = candidates.all();
        return choose(
                names(files), false, view.find(files.stream().map(own::name).toList()), providers);
    }

    /** Whether any is the library's. A request that names such headers gets no others, since C++ is slow to bind. */
    boolean hasOwn(List<String> headers) {
        return graph.files(headers).stream().anyMatch(own::has);
    }

    /** The install with the flags of the C++ libraries' pkg-config files too, which may require more than those for C. */
    Library withItsModules(InstallView inC, Library library, List<String> markers) {
        List<String> modules = Stream.concat(inC.modules().stream(), view.modules().stream())
                .distinct()
                .toList();
        if (modules.equals(inC.modules())) {
            return library;
        }
        draft.setModules(modules);
        return inC.find(markers);
    }

    /**
     * Of a library that has a C API too. Headers that are only for C are not read again.
     *
     * @param inC the headers that are bound as C
     * @param added headers that the request names
     */
    Choice besideC(Library library, List<Library> providers, List<String> inC, List<String> added) {
        List<Path> ofC = graph.files(inC);
        List<String> headers = names(candidates.all().stream()
                .filter(file -> ofC.contains(file) ? graph.cppText(file).declaresCpp() : candidates.leadsToCpp(file))
                .toList());
        Choice found = headers.isEmpty()
                ? new Choice(List.of(), List.of(), List.of(), List.of())
                : choose(headers, false, library, providers);
        return new Choice(
                Stream.concat(found.headers().stream(), added.stream())
                        .distinct()
                        .toList(),
                found.markers(),
                found.libraries(),
                found.borrowed());
    }

    /** With {@code given}, a person named the headers, so each must compile. */
    Choice choose(List<String> headers, boolean given, Library library, List<Library> providers) {
        Optional<TrialCompiler> compiler = view.compiler(compilers, library, providers);
        if (compiler.isEmpty()) {
            List<String> unchecked = given ? headers : headers.subList(0, 1);
            return new Choice(unchecked, markers(unchecked), view.parts().libraries(), List.of());
        }
        Optional<String> main = candidates.main().map(this::name).filter(headers::contains);
        Predicate<Collection<String>> isGrave = lost -> !lost.isEmpty()
                && (given
                        || input.origin().isOwnCode()
                        || main.filter(lost::contains).isPresent()
                        || lost.size() * 4 >= headers.size());
        CppHeaderTrials.Outcome outcome =
                attempt(headers, given || input.origin().isOwnCode(), compiler.get(), isGrave);
        boolean hollow = outcome.names().isEmpty()
                || (outcome.names().stream().noneMatch(this::isCpp)
                        && outcome.refused().keySet().stream().anyMatch(this::isCpp));
        if (!outcome.refused().isEmpty() && (given || hollow)) {
            throw remarks.failure(outcome.refused().values().stream()
                    .sorted(Comparator.comparing(error -> headers.indexOf(error.header())))
                    .toList());
        }
        remarks.leftOut(
                outcome.refused(), headers, main, isGrave.test(outcome.refused().keySet()));
        List<Path> ours = outcome.entered().stream().filter(own::has).toList();
        List<Path> borrowed = ours.stream()
                .flatMap(file -> graph.included(file).stream())
                .filter(file -> !own.has(file) && outcome.entered().contains(file))
                .distinct()
                .toList();
        List<String> chosen = given
                ? Stream.concat(outcome.names().stream().filter(StandardHeaders::contains), headers.stream())
                        .distinct()
                        .toList()
                : outcome.names();
        return new Choice(chosen, markers(chosen), libraries(ours, library), borrowed);
    }

    /** The newer standard passes to all that uses the port, so it is not taken for the sake of a few lesser headers. */
    private CppHeaderTrials.Outcome attempt(
            List<String> headers, boolean withMacros, TrialCompiler compiler, Predicate<Collection<String>> isGrave) {
        CppHeaderTrials.Outcome first = CppHeaderTrials.run(
                headers, withMacros, new CppTrialCompiler(compiler, USUAL_STANDARD), graph, machine);
        List<String> curable = first.refused().values().stream()
                .filter(error -> !error.isAtInclude(machine))
                .map(CompileError::header)
                .toList();
        if (!isGrave.test(curable)) {
            return first;
        }
        CppHeaderTrials.Outcome second = CppHeaderTrials.run(
                headers, withMacros, new CppTrialCompiler(compiler, NEWER_STANDARD), graph, machine);
        if (second.refused().size() >= first.refused().size()) {
            return first;
        }
        draft.setCompileFlags(List.of("-std=" + NEWER_STANDARD));
        return second;
    }

    /** Of a whole package's shared libraries, those with a name that the headers have and no earlier one does. */
    private List<String> libraries(List<Path> headers, Library library) {
        InstallParts parts = view.parts();
        Set<String> wanted = own.references().in(headers);
        if (!parts.isWhole() || library.linkage() == Linkage.STATIC || wanted.isEmpty()) {
            return parts.libraries();
        }
        List<String> linked = new ArrayList<>();
        for (String name : parts.libraries()) {
            if (wanted.removeAll(parts.exports(name))) {
                linked.add(name);
            }
        }
        return linked;
    }

    private List<String> names(List<Path> files) {
        return files.stream().map(this::name).toList();
    }

    private String name(Path file) {
        return view.parts().implicitName(file).orElseGet(() -> own.name(file));
    }

    private List<String> markers(List<String> headers) {
        return headers.stream()
                .map(header ->
                        graph.file(header).filter(own::has).map(own::name).orElse(header))
                .toList();
    }
}
