package dev.nativeports.format.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The directives that a preprocessor has left in its output, in order and each with its file. */
public final class DirectiveTrace {
    /** A directive that took effect. */
    public record Step(Path file, Directive directive) {}

    private final List<Step> steps = new ArrayList<>();

    /** For each file, how many steps came before its first line of text, and before its last. */
    private final Map<Path, Integer> starts = new LinkedHashMap<>();

    private final Map<Path, Integer> ends = new HashMap<>();

    /** @param directory where the preprocessor ran */
    public DirectiveTrace(String output, Path directory) {
        Map<String, Optional<Path>> named = new HashMap<>();
        Path file = null;
        for (String line : (Iterable<String>) output.lines()::iterator) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive != null && directive.name().matches("[0-9]+|line") && line.contains("\"")) {
                String name =
                        line.substring(line.indexOf('"') + 1, Math.max(line.indexOf('"') + 1, line.lastIndexOf('"')));
                file = named.computeIfAbsent(name, key -> file(directory, key)).orElse(null);
            } else if (file != null && !line.isBlank()) {
                starts.putIfAbsent(file, steps.size());
                ends.put(file, steps.size());
                if (directive != null) {
                    steps.add(new Step(file, directive));
                }
            }
        }
    }

    /** The compiler's own macros and those of its command line are in no file. */
    private static Optional<Path> file(Path directory, String quoted) {
        return HeaderFiles.locate(quoted.replaceAll("\\\\([\\\\\"])", "$1"), List.of(directory))
                .map(HeaderFiles::real);
    }

    /** The real paths of those that had any text. */
    public Set<Path> files() {
        return starts.keySet();
    }

    public List<Step> beforeStartOf(Path file) {
        return steps.subList(0, starts.getOrDefault(file, 0));
    }

    public List<Step> beforeEndOf(Path file) {
        return steps.subList(0, ends.getOrDefault(file, 0));
    }
}
