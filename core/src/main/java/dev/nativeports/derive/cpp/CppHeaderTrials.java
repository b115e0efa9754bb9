package dev.nativeports.derive.cpp;

import dev.nativeports.derive.headers.CompileError;
import dev.nativeports.derive.headers.CppTrialCompiler;
import dev.nativeports.format.scan.HeaderFiles;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.port.portfile.PortfileRules;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds which of some C++ headers compile together. A compilation takes seconds, so each one has all the headers, and what
 * the preprocessor can find is dropped first.
 */
public final class CppHeaderTrials {
    private static final int MOST_COMPILATIONS = 10;
    private static final Pattern NAME = Pattern.compile("(std::)?\\w+");

    private final CppTrialCompiler compiler;
    private final IncludeGraph graph;
    private final Machine machine;
    private final Map<String, CompileError> refused = new LinkedHashMap<>();
    private final Set<String> retried = new HashSet<>();
    private final Map<String, Set<Path>> certainReach = new HashMap<>();
    private final List<String> list = new ArrayList<>();
    private final Set<String> prerequisites = new HashSet<>();

    /**
     * Headers that compile together.
     *
     * @param names in the order to include them, without those that an earlier one includes, and after the standard
     *     headers that they forget to include
     * @param entered every file that they lead to
     * @param refused the headers that were left out, each with its error
     */
    public record Outcome(List<String> names, Set<Path> entered, Map<String, CompileError> refused) {}

    private CppHeaderTrials(CppTrialCompiler compiler, IncludeGraph graph, Machine machine) {
        this.compiler = compiler;
        this.graph = graph;
        this.machine = machine;
    }

    /** Unless {@code withMacros}, a header that brings only macros is left out, since those may change what others mean. */
    public static Outcome run(
            List<String> headers, boolean withMacros, CppTrialCompiler compiler, IncludeGraph graph, Machine machine) {
        return new CppHeaderTrials(compiler, graph, machine).settle(headers, withMacros);
    }

    private Outcome settle(List<String> headers, boolean withMacros) {
        list.addAll(headers);
        dropThoseThatLackAFile();
        Map<Path, String> enteredBy = Map.of();
        List<String> sound = List.of();
        for (int compilations = 0; !list.isEmpty(); ) {
            CppTrialCompiler.Expansion expansion = compiler.expand(list);
            enteredBy = expansion.enteredBy();
            if (!expansion.errors().isEmpty()) {
                expansion.errors().forEach(this::dropAllThatLeadTo);
                continue;
            }
            Set<String> leading = Set.copyOf(enteredBy.values());
            if (!withMacros
                    && !expansion.withCode().isEmpty()
                    && list.removeIf(header -> leading.contains(header)
                            && !expansion.withCode().contains(header)
                            && !prerequisites.contains(header))) {
                continue;
            }
            List<CompileError> errors = list.equals(sound) ? List.of() : compiler.errors(list, expansion);
            if (errors.isEmpty()) {
                break;
            }
            if (addPrerequisites(errors, enteredBy)) {
                continue;
            }
            sound = List.copyOf(list.subList(0, list.indexOf(errors.get(0).header())));
            for (CompileError error : errors) {
                dropOrPostpone(error, enteredBy);
            }
            if (++compilations == MOST_COMPILATIONS) {
                list.forEach(header -> refused.putIfAbsent(header, errors.get(0).ledToBy(header)));
                list.retainAll(sound);
            }
        }
        if (prerequisites.containsAll(list)) {
            list.clear();
        }
        Set<Path> entered = list.isEmpty() ? Set.of() : enteredBy.keySet();
        refused.keySet()
                .removeIf(header -> graph.file(header).filter(entered::contains).isPresent());
        Set<String> leading = Set.copyOf(enteredBy.values());
        return new Outcome(list.stream().filter(leading::contains).toList(), entered, refused);
    }

    /** Puts first the standard headers that declare a name in a faulty line and were not read before it. Each is tried once. */
    private boolean addPrerequisites(List<CompileError> errors, Map<Path, String> enteredBy) {
        List<String> lacking = errors.stream()
                .flatMap(error -> NAME.matcher(error.sourceLine(machine))
                        .results()
                        .flatMap(name -> StandardHeaders.declaringInCpp(name.group()).stream())
                        .filter(header -> enteredBy.entrySet().stream()
                                .noneMatch(file -> file.getKey().endsWith(header)
                                        && list.indexOf(file.getValue()) <= list.indexOf(error.header()))))
                .filter(header -> !list.contains(header) && prerequisites.add(header))
                .toList();
        return list.addAll(0, lacking);
    }

    /** One run finds them all, where a compiler stops at the first. */
    private void dropThoseThatLackAFile() {
        Map<String, Set<Path>> includers = new TreeMap<>();
        list.stream()
                .flatMap(header -> certainReach(header).stream())
                .distinct()
                .forEach(file -> graph.certainlyUnresolved(file)
                        .filter(name -> name.contains(".") && PortfileRules.HEADER.accepts(name))
                        .forEach(name -> includers
                                .computeIfAbsent(name, key -> new TreeSet<>())
                                .add(file)));
        Set<String> missing = includers.isEmpty() ? Set.of() : compiler.missing(List.copyOf(includers.keySet()));
        includers.keySet().retainAll(missing);
        includers.forEach(
                (name, files) -> files.forEach(file -> dropAllThatLeadTo(CompileError.missing(name, file, machine))));
    }

    /** Only the first header that includes a faulty file gets the error, and the next would get it in the next run. */
    private void dropAllThatLeadTo(CompileError error) {
        Optional<Path> file = HeaderFiles.named(error.file());
        // A part that refuses to stand alone is fine below its umbrella.
        boolean standsAlone = error.isErrorDirective(machine) && file.equals(graph.file(error.header()));
        int from = error.isAtInclude(machine) ? 0 : Math.max(0, list.indexOf(error.header()));
        for (String header : List.copyOf(list.subList(from, list.size()))) {
            if (header.equals(error.header())
                    || (!standsAlone
                            && file.filter(certainReach(header)::contains).isPresent())) {
                list.remove(header);
                refused.put(header, error.ledToBy(header));
            }
        }
    }

    /** An error may follow from an earlier one, or from the want of a later header, so the header gets one more try at the end. */
    private void dropOrPostpone(CompileError error, Map<Path, String> enteredBy) {
        Optional<Path> file =
                HeaderFiles.named(error.file()).filter(found -> error.header().equals(enteredBy.get(found)));
        int place = list.indexOf(error.header());
        if (place < 0) {
            return;
        }
        boolean again = retried.add(error.header()) && place < list.size() - 1;
        List<String> affected = list.subList(place, list.size()).stream()
                .filter(header -> header.equals(error.header())
                        || file.filter(certainReach(header)::contains).isPresent())
                .toList();
        list.removeAll(affected);
        affected.forEach(header -> refused.put(header, error.ledToBy(header)));
        if (again) {
            list.addAll(affected);
        }
    }

    private Set<Path> certainReach(String header) {
        return certainReach.computeIfAbsent(header, name -> graph.certainReach(graph.files(List.of(name))));
    }
}
