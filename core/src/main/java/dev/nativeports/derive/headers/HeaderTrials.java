package dev.nativeports.derive.headers;

import dev.nativeports.format.scan.StandardHeaders;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes a list of headers compile, by including their prerequisites first and dropping those that still fail. */
final class HeaderTrials {
    private static final int MOST_RUNS = 40;
    private static final int MOST_NEEDS = 5;

    private final TrialCompiler compiler;
    private final PrerequisiteHeaders prerequisites;
    private final Map<String, List<String>> needs = new HashMap<>();
    private final Map<String, CompileError> refused = new LinkedHashMap<>();

    HeaderTrials(TrialCompiler compiler, PrerequisiteHeaders prerequisites) {
        this.compiler = compiler;
        this.prerequisites = prerequisites;
    }

    /** The headers that were left out, each with its error. */
    Map<String, CompileError> refused() {
        return refused;
    }

    /** These headers, and those that were put first for their sake. */
    Set<String> withNeeds(Collection<String> headers) {
        Set<String> all = new HashSet<>(headers);
        for (Deque<String> waiting = new ArrayDeque<>(headers); !waiting.isEmpty(); ) {
            needs.getOrDefault(waiting.remove(), List.of()).stream()
                    .filter(all::add)
                    .forEach(waiting::add);
        }
        return all;
    }

    /** Each run deals with every header that has an error, so there are few. */
    List<String> settle(List<String> headers) {
        List<String> list = new ArrayList<>(new LinkedHashSet<>(headers));
        Set<String> doubted = new HashSet<>();
        for (int run = 1; !list.isEmpty(); run++) {
            List<String> compiled = List.copyOf(list);
            List<CompileError> errors = compiler.errors(compiled);
            if (errors.isEmpty()) {
                break;
            }
            if (run == MOST_RUNS) {
                List<String> good =
                        compiled.subList(0, compiled.indexOf(errors.get(0).header()));
                errors.forEach(error -> refused.put(error.header(), error));
                return good;
            }
            for (CompileError error : errors) {
                // An error after the first may only follow from it, so its header gets one more run.
                if (!mend(error, compiled, list) && (error.equals(errors.get(0)) || !doubted.add(error.header()))) {
                    list.remove(error.header());
                    refused.put(error.header(), error);
                }
            }
        }
        list.forEach(refused::remove);
        return list;
    }

    /** The list with a refused header at its front, if that compiles: the fault may be another header's macros. */
    Optional<List<String>> inFront(String header, List<String> list) {
        Set<String> own = withNeeds(List.of(header));
        List<String> other = Stream.of(list.stream().filter(own::contains), Stream.of(header), list.stream())
                .flatMap(Function.identity())
                .distinct()
                .toList();
        if (!compiler.errors(other).isEmpty()) {
            return Optional.empty();
        }
        refused.remove(header);
        return Optional.of(other);
    }

    private boolean mend(CompileError error, List<String> compiled, List<String> list) {
        List<String> tried = needs.computeIfAbsent(error.header(), header -> new ArrayList<>());
        Optional<String> need = prerequisites
                .of(error, compiled)
                .filter(name -> tried.size() < MOST_NEEDS && !tried.contains(name) && !refused.containsKey(name))
                .findFirst();
        need.ifPresent(name -> {
            tried.add(name);
            int place = StandardHeaders.contains(name) ? 0 : list.indexOf(error.header());
            if (!list.subList(0, place).contains(name)) {
                list.remove(name);
                list.add(place, name);
            }
        });
        return need.isPresent();
    }
}
