package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.scan.Directive;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the macros that a user must define before the headers declare functions which the library exports. */
final class EnablingMacros {
    private static final int MOST_ALONE = 4;

    /** The compiler's macros, those of the library's own build, and those by which a user accepts an unstable interface. */
    private static final Pattern NOT_OURS = Pattern.compile(
            "[_0-9].*|(?i).*(internal|private|implement|compil|build|export|inside|core|source|debug|test|doxygen|scanner|win"
                    + "|static|experiment|unstable|draft|preview|beta).*");

    private final LibraryHeaders own;
    private final TrialCompiler compiler;
    private final Set<String> exported;

    EnablingMacros(LibraryHeaders own, TrialCompiler compiler, Set<String> exported) {
        this.own = own;
        this.compiler = compiler;
        this.exported = exported;
    }

    /** The macros, and what the headers declare with them. */
    record Opened(List<String> macros, HeaderDeclarations declared) {}

    Optional<Opened> open(List<String> headers, HeaderDeclarations before, Set<String> missing) {
        Map<String, Integer> hidden = new TreeMap<>();
        before.entered().stream()
                .filter(file ->
                        own.has(file) && !Collections.disjoint(own.references().in(file), missing))
                .forEach(file -> count(file, before, missing, hidden));
        List<String> macros = hidden.keySet().stream()
                .sorted(Comparator.comparing(macro -> -hidden.getOrDefault(macro, 0)))
                .toList();
        Optional<Opened> best = macros.isEmpty() ? Optional.empty() : attempt(headers, macros, before);
        if (best.isEmpty() && macros.size() > 1) {
            for (String macro : macros.subList(0, Math.min(MOST_ALONE, macros.size()))) {
                Optional<Opened> known = best;
                List<String> more = new ArrayList<>(known.map(Opened::macros).orElse(List.of()));
                more.add(macro);
                best = attempt(headers, more, known.map(Opened::declared).orElse(before))
                        .or(() -> known);
            }
        }
        return best;
    }

    /** Counts, by macro, the lines under it that name a missing function. */
    private void count(Path file, HeaderDeclarations before, Set<String> missing, Map<String, Integer> hidden) {
        Deque<List<String>> open = new ArrayDeque<>();
        for (String line : own.graph().code(file).split("\n", -1)) {
            Directive directive = Directive.of(line).orElse(null);
            if (directive != null) {
                if (directive.isConditional() && !directive.opensConditional()) {
                    open.poll();
                }
                if (directive.startsBranch()) {
                    open.push(directive.opensConditional() ? demanded(directive.condition(), before) : List.of());
                }
            } else if (!Collections.disjoint(own.references().inText(line), missing)) {
                open.forEach(macros -> macros.forEach(macro -> hidden.merge(macro, 1, Integer::sum)));
            }
        }
    }

    /** The macros that would make a plain condition true. None if it is true already, or is not for us to meet. */
    private static List<String> demanded(String condition, HeaderDeclarations before) {
        List<String> best = List.of();
        for (String alternative : condition.split("[|][|]", -1)) {
            List<String> undefined = Stream.of(alternative.split("&&", -1))
                    .filter(term ->
                            term.matches("\\w+") && !before.unit().macros().containsKey(term))
                    .toList();
            if (best.isEmpty() && undefined.stream().noneMatch(NOT_OURS.asMatchPredicate())) {
                best = undefined;
            }
        }
        return best;
    }

    /** A switch must add functions, lose none, and leave every struct as it is. */
    private Optional<Opened> attempt(List<String> headers, List<String> macros, HeaderDeclarations before) {
        TrialCompiler other = compiler.defining(macros);
        if (!other.errors(headers).isEmpty()) {
            return Optional.empty();
        }
        HeaderDeclarations after = other.read(headers, exported);
        Set<String> now = after.exported().keySet();
        return now.size() > before.exported().size()
                        && now.containsAll(before.exported().keySet())
                        && layouts(after).containsAll(layouts(before))
                ? Optional.of(new Opened(macros, after))
                : Optional.empty();
    }

    private static Set<String> layouts(HeaderDeclarations declared) {
        return declared.unit().aggregates().stream()
                .filter(Aggregate::isComplete)
                .map(type -> type.origin() + " "
                        + type.fields().stream()
                                .map(field -> field.type().declare(field.name()))
                                .toList())
                .collect(Collectors.toSet());
    }
}
