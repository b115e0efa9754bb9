package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.ExportReferences;
import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the public headers that declare a library's exports. Their text says which to try, and the compiler says what they
 * really declare. Further rounds try others for what is still missing.
 */
public final class HeaderChoice {
    private static final int ROUNDS = 5;
    private static final int MOST_MOVED = 4;

    private final LibraryHeaders own;
    private final IncludeGraph graph;
    private final ExportReferences references;
    private final Set<String> exported;
    private final Set<String> wanted;
    private final TrialCompiler compiler;
    private final HeaderTrials trials;
    private final Machine machine;
    private final Set<Path> tried = new HashSet<>();
    private List<String> list = List.of();
    private HeaderDeclarations declared = HeaderDeclarations.NOTHING;

    public HeaderChoice(LibraryHeaders own, Set<String> exported, TrialCompiler compiler, Machine machine) {
        this.own = own;
        this.graph = own.graph();
        this.references = own.references();
        this.exported = exported;
        this.wanted = ExportReferences.publicNames(exported);
        this.compiler = compiler;
        this.machine = machine;
        this.trials = new HeaderTrials(compiler, new PrerequisiteHeaders(graph, own.publicHeaders(), machine));
    }

    /** The headers that a person named, after any that they need. */
    public ChosenHeaders check(List<String> given) {
        use(trials.settle(given));
        return new ChosenHeaders(list, List.of(), declared, trials.refused());
    }

    /** With {@code all}, headers with nothing but types, constants or inline functions are wanted too. */
    public ChosenHeaders choose(boolean all) {
        List<Path> next = own.likely();
        for (int round = 0; round < ROUNDS && !next.isEmpty(); round++) {
            add(next);
            Set<Path> entered = declared.entered();
            next = references.cover(missing(), List.of(), untried(), file -> own.has(file) && !entered.contains(file));
        }
        // Each round may have gone to another header that includes these and does not compile.
        Set<String> left = missing();
        add(untried().stream()
                .filter(file -> !Collections.disjoint(references.in(file), left))
                .toList());
        if (all || wanted.isEmpty()) {
            add(untried());
        } else if (missing().size() * 4 > wanted.size()) {
            // Names that macros paste together are in no header's text.
            add(untried().stream().filter(this::pastesNames).toList());
        }
        moveRefused();
        if (!all) {
            prune();
            if (!declared.exported().isEmpty()) {
                if (!declared.enteredBy().values().stream().allMatch(list::contains)) {
                    // The macros of the headers that were pruned must not count.
                    declared = compiler.read(list, exported);
                }
                use(new TypeHeaders(own, compiler, declared).after(list));
            }
        }
        Optional<EnablingMacros.Opened> opened =
                new EnablingMacros(own, compiler, exported).open(list, declared, missing());
        return new ChosenHeaders(
                list,
                opened.map(EnablingMacros.Opened::macros).orElse(List.of()),
                opened.map(EnablingMacros.Opened::declared).orElse(declared),
                trials.refused());
    }

    private void add(List<Path> files) {
        if (!files.isEmpty()) {
            tried.addAll(files);
            use(trials.settle(
                    Stream.concat(list.stream(), files.stream().map(own::name)).toList()));
        }
    }

    private void use(List<String> compiling) {
        if (!compiling.equals(list)) {
            list = compiling;
            declared = list.isEmpty() ? HeaderDeclarations.NOTHING : compiler.read(list, exported);
            tried.addAll(declared.entered());
        }
    }

    private List<Path> untried() {
        return own.publicHeaders().values().stream()
                .filter(file -> !tried.contains(file))
                .toList();
    }

    private Set<String> missing() {
        return wanted.stream()
                .filter(name -> !declared.exported().containsKey(name))
                .collect(Collectors.toSet());
    }

    private boolean pastesNames(Path header) {
        return references.in(header).isEmpty()
                && graph.reach(List.of(header)).stream()
                        .anyMatch(file -> own.has(file) && graph.code(file).contains("##"));
    }

    private void moveRefused() {
        Set<String> missing = missing();
        List<String> worthwhile = trials.refused().values().stream()
                .filter(error -> !error.isErrorDirective(machine)
                        && !error.sourceLine(machine).contains("include"))
                .map(CompileError::header)
                .filter(header ->
                        !list.isEmpty() && !Collections.disjoint(references.in(graph.files(List.of(header))), missing))
                .limit(MOST_MOVED)
                .toList();
        List<String> longer = list;
        for (String header : worthwhile) {
            longer = trials.inFront(header, longer).orElse(longer);
        }
        use(longer);
    }

    /** Leaves out the headers that bring no function, unless the others then fail. */
    private void prune() {
        Stream<Declaration> functions = wanted.isEmpty()
                ? declared.unit().declarations().values().stream()
                        .filter(found -> found.defined() && declared.isAmong(found, own))
                : wanted.stream()
                        .flatMap(name -> Stream.ofNullable(declared.exported().get(name)));
        Set<String> useful = declared.headersOf(functions);
        if (useful.isEmpty()) {
            return;
        }
        // A macro may yet make these declare what they name.
        Set<String> hidden = missing();
        list.stream()
                .filter(header -> !Collections.disjoint(references.in(graph.files(List.of(header))), hidden))
                .forEach(useful::add);
        own.namesakes().stream().limit(1).map(own::name).forEach(useful::add);
        Set<String> kept = trials.withNeeds(useful);
        List<String> shorter = list.stream().filter(kept::contains).toList();
        if (shorter.equals(list.subList(0, shorter.size()))) {
            list = shorter;
        } else if (compiler.errors(shorter).isEmpty()) {
            // A header that brings nothing may still define what makes another declare more.
            HeaderDeclarations left = compiler.read(shorter, exported);
            if (wanted.stream()
                    .allMatch(name -> left.exported().containsKey(name)
                            || !declared.exported().containsKey(name))) {
                list = shorter;
                declared = left;
            }
        }
    }
}
