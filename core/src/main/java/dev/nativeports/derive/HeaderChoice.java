package dev.nativeports.derive;

import dev.nativeports.format.c.Declaration;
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
final class HeaderChoice {
    private static final int ROUNDS = 5;
    private static final int MOST_MOVED = 4;

    private final OwnHeaders own;
    private final HeaderGraph graph;
    private final Mentions mentions;
    private final Set<String> exported;
    private final Set<String> wanted;
    private final TrialCompiler compiler;
    private final HeaderTrials trials;
    private final Machine machine;
    private final Set<Path> tried = new HashSet<>();
    private List<String> list = List.of();
    private Declared declared = Declared.NOTHING;

    HeaderChoice(OwnHeaders own, Set<String> exported, TrialCompiler compiler, Machine machine) {
        this.own = own;
        this.graph = own.graph();
        this.mentions = own.mentions();
        this.exported = exported;
        this.wanted = Mentions.publicNames(exported);
        this.compiler = compiler;
        this.machine = machine;
        this.trials = new HeaderTrials(compiler, new Prerequisites(graph, own.publicInC(), machine));
    }

    /** The headers that a person named, after any that they need. */
    ChosenHeaders check(List<String> given) {
        use(trials.settle(given));
        return new ChosenHeaders(list, List.of(), declared, trials.refused());
    }

    /** @param all whether headers with nothing but types, constants or inline functions are wanted too */
    ChosenHeaders choose(boolean all) {
        List<Path> next = own.likely();
        for (int round = 0; round < ROUNDS && !next.isEmpty(); round++) {
            add(next);
            Set<Path> entered = declared.entered();
            next = mentions.cover(missing(), List.of(), untried(), file -> own.has(file) && !entered.contains(file));
        }
        if (all || wanted.isEmpty()) {
            add(untried());
        } else if (missing().size() * 4 > wanted.size()) {
            // Names that macros paste together are in no header's text.
            add(untried().stream().filter(this::pastesNames).toList());
        }
        moveRefused();
        if (!all) {
            prune();
        }
        Optional<Switches.Opened> opened = new Switches(own, compiler, exported).open(list, declared, missing());
        return new ChosenHeaders(
                list,
                opened.map(Switches.Opened::macros).orElse(List.of()),
                opened.map(Switches.Opened::declared).orElse(declared),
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
            declared = list.isEmpty() ? Declared.NOTHING : compiler.read(list, exported);
            tried.addAll(declared.entered());
        }
    }

    private List<Path> untried() {
        return own.publicInC().values().stream()
                .filter(file -> !tried.contains(file))
                .toList();
    }

    private Set<String> missing() {
        return wanted.stream()
                .filter(name -> !declared.exported().containsKey(name))
                .collect(Collectors.toSet());
    }

    private boolean pastesNames(Path header) {
        return mentions.in(header).isEmpty()
                && graph.reach(List.of(header)).stream()
                        .anyMatch(file -> own.has(file) && graph.code(file).contains("##"));
    }

    private void moveRefused() {
        Set<String> missing = missing();
        List<String> worthwhile = trials.refused().values().stream()
                .filter(objection -> !objection.isDemand(machine)
                        && !objection.sourceLine(machine).contains("include"))
                .map(Objection::header)
                .filter(header ->
                        !list.isEmpty() && !Collections.disjoint(mentions.in(graph.files(List.of(header))), missing))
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
                        .filter(found -> found.defined()
                                && declared.fileOf(found.origin())
                                        .filter(own::has)
                                        .isPresent())
                : wanted.stream()
                        .flatMap(name -> Stream.ofNullable(declared.exported().get(name)));
        Set<String> useful = declared.headersOf(functions);
        if (useful.isEmpty()) {
            return;
        }
        own.namesakes().stream().limit(1).map(own::name).forEach(useful::add);
        Set<String> kept = trials.withNeeds(useful);
        List<String> shorter = list.stream().filter(kept::contains).toList();
        if (shorter.equals(list.subList(0, shorter.size()))) {
            list = shorter;
        } else if (compiler.objections(shorter).isEmpty()) {
            // A header that brings nothing may still define what makes another declare more.
            Declared left = compiler.read(shorter, exported);
            if (wanted.stream()
                    .allMatch(name -> left.exported().containsKey(name)
                            || !declared.exported().containsKey(name))) {
                list = shorter;
                declared = left;
            }
        }
    }
}
