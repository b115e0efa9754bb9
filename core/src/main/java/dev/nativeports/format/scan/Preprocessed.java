package dev.nativeports.format.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What some files have put into a preprocessor's output, which has line markers and the macros' definitions. */
public final class Preprocessed {
    /** A directive that took effect. */
    public record Step(Path file, Directive directive) {}

    private final List<Step> steps = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    /** For each file, how many steps came before its first line of text, and before its last. */
    private final Map<Path, Integer> starts = new LinkedHashMap<>();

    private final Map<Path, Integer> ends = new HashMap<>();

    /**
     * @param directory where the preprocessor ran
     * @param wanted takes real paths
     */
    public Preprocessed(String output, Path directory, Predicate<Path> wanted) {
        Map<String, Optional<Path>> named = new HashMap<>();
        Path file = null;
        for (String line : output.lines().toList()) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive != null && isMarker(directive) && line.indexOf('"') < line.lastIndexOf('"')) {
                String name = line.substring(line.indexOf('"') + 1, line.lastIndexOf('"'));
                file = named.computeIfAbsent(name, key -> file(directory, key).filter(wanted))
                        .orElse(null);
            } else if (file != null && !line.isBlank()) {
                starts.putIfAbsent(file, steps.size());
                ends.put(file, steps.size());
                text.append(line).append('\n');
                if (directive != null) {
                    steps.add(new Step(file, directive));
                }
            }
        }
    }

    private static boolean isMarker(Directive directive) {
        return directive.is("line")
                || (!directive.name().isEmpty()
                        && Character.isDigit(directive.name().charAt(0)));
    }

    /** The compiler's own macros and those of its command line are in no file. */
    private static Optional<Path> file(Path directory, String quoted) {
        return HeaderFiles.locate(quoted.replaceAll("\\\\([\\\\\"])", "$1"), List.of(directory))
                .map(HeaderFiles::real);
    }

    /** Those that had any text. */
    public Set<Path> files() {
        return starts.keySet();
    }

    public String text() {
        return text.toString();
    }

    public List<Step> beforeStartOf(Path file) {
        return steps.subList(0, starts.getOrDefault(file, 0));
    }

    public List<Step> beforeEndOf(Path file) {
        return steps.subList(0, ends.getOrDefault(file, 0));
    }
}
