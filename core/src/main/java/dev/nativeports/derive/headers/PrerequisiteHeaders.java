package dev.nativeports.derive.headers;

import dev.nativeports.format.scan.HeaderText;
import dev.nativeports.format.scan.IncludeGraph;
import dev.nativeports.format.scan.SourceText;
import dev.nativeports.format.scan.StandardHeaders;
import dev.nativeports.process.Machine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Given a compile error, suggests the header that should have been included first. */
final class PrerequisiteHeaders {
    private static final Pattern QUOTED = Pattern.compile("'(?:\\w+ )*(\\w+)(?: ?[*]+)?'");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w/.+-]+[.]h\\b");

    private final IncludeGraph graph;
    private final Map<String, Path> candidates;
    private final Machine machine;

    PrerequisiteHeaders(IncludeGraph graph, Map<String, Path> candidates, Machine machine) {
        this.graph = graph;
        this.candidates = candidates;
        this.machine = machine;
    }

    /** What might mend the error by coming first, most likely first. {@code list} is what was compiled. */
    Stream<String> of(CompileError error, List<String> list) {
        List<String> before = list.subList(0, list.indexOf(error.header()) + 1);
        Stream<String> found;
        if (error.isErrorDirective(machine)) {
            found = HEADER_NAME
                    .matcher(error.message())
                    .results()
                    .flatMap(named -> candidates.keySet().stream()
                            .filter(name -> ("/" + name).endsWith("/" + named.group())
                                    || named.group().endsWith("/" + name)));
        } else {
            Set<Path> known = graph.reach(graph.files(before));
            found = Stream.concat(
                            QUOTED.matcher(error.message()).results().map(word -> word.group(1)),
                            SourceText.words(error.sourceLine(machine)))
                    .distinct()
                    .flatMap(word ->
                            StandardHeaders.declaring(word)
                                    .or(() -> provider(word, error.header(), list, known))
                                    .stream());
        }
        return found.filter(name -> !before.contains(name));
    }

    /** A header that leads to the word's definition, and not to the one that lacks it. Those on the list come first. */
    private Optional<String> provider(String word, String needy, List<String> list, Set<Path> known) {
        Pattern definition = HeaderText.definitionOf(word);
        Set<Path> reached = graph.reach(candidates.values());
        // An extension of another library may leave that library's headers to its user.
        Map<String, Path> foreign = graph.neighbours(
                reached.stream().filter(file -> !candidates.containsValue(file)).toList());
        Set<Path> definers = Stream.concat(reached.stream(), foreign.values().stream())
                .filter(file -> graph.code(file).contains(word)
                        && definition.matcher(graph.code(file)).find())
                .collect(Collectors.toSet());
        if (definers.isEmpty() || !Collections.disjoint(definers, known)) {
            return Optional.empty();
        }
        return Stream.of(
                        list.stream(),
                        candidates.keySet().stream(),
                        foreign.keySet().stream().filter(name -> definers.contains(foreign.get(name))))
                .flatMap(Function.identity())
                .filter(name -> {
                    Set<Path> reach = graph.reach(graph.files(List.of(name)));
                    return !Collections.disjoint(reach, definers)
                            && Collections.disjoint(reach, graph.files(List.of(needy)));
                })
                .findFirst();
    }
}
