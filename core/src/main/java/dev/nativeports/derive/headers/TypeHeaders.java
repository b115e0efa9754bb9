package dev.nativeports.derive.headers;

import dev.nativeports.derive.install.LibraryHeaders;
import dev.nativeports.format.scan.IncludeGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the public headers that declare no exported function, but the structs and constants that the functions take. A
 * program includes them beside the others.
 */
final class TypeHeaders {
    private static final int ROUNDS = 3;

    private static final Pattern TYPE = Pattern.compile("\\b(struct|union|enum)\\b[\\w\\s]*[{]");
    private static final Pattern CONSTANT = Pattern.compile("(?m)^\\s*#\\s*define\\s+[A-Z]\\w*[ \\t]+[(\"'0-9-]");

    private final LibraryHeaders own;
    private final IncludeGraph graph;
    private final TrialCompiler compiler;
    private final HeaderDeclarations declared;
    private final MacroConflicts conflicts;

    /** {@code declared} is what the chosen headers declare. */
    TypeHeaders(LibraryHeaders own, TrialCompiler compiler, HeaderDeclarations declared) {
        this.declared = declared;
        conflicts = new MacroConflicts(own, declared.unit().macros().keySet());
        this.own = own;
        this.graph = own.graph();
        this.compiler = compiler;
    }

    /** The chosen headers, followed by those of this kind that lie beside them and compile. */
    List<String> after(List<String> chosen) {
        Set<Path> reached = graph.reach(graph.files(chosen));
        Set<Path> folders =
                graph.files(chosen).stream().map(TypeHeaders::folderOf).collect(Collectors.toSet());
        List<String> all = new ArrayList<>(chosen);
        new TreeMap<>(own.publicHeaders()).forEach((name, file) -> {
            if (!reached.contains(file) && folders.contains(folderOf(file)) && isWanted(file, reached, folders)) {
                all.add(name);
            }
        });
        for (int round = 0; round < ROUNDS && all.size() > chosen.size(); round++) {
            List<String> failed =
                    compiler.errors(all).stream().map(CompileError::header).toList();
            if (failed.isEmpty()) {
                return all;
            }
            all.subList(chosen.size(), all.size()).removeAll(failed);
        }
        return chosen;
    }

    /** What it newly brings from those folders must be of this kind too. Others hold helpers, which it knows how to use. */
    private boolean isWanted(Path header, Set<Path> reached, Set<Path> folders) {
        List<Path> brought = graph.reach(List.of(header)).stream()
                .filter(file -> !reached.contains(file) && folders.contains(folderOf(file)))
                .toList();
        String code = graph.code(header);
        return (TYPE.matcher(code).find() || CONSTANT.matcher(code).find())
                && brought.stream()
                        .allMatch(file -> own.publicHeaders().containsValue(file)
                                && graph.unresolved(file).findAny().isEmpty()
                                && !own.references().isAnothers(file)
                                && !conflicts.in(file)
                                && declared.exported()
                                        .keySet()
                                        .containsAll(own.references().in(file)));
    }

    private static Path folderOf(Path file) {
        return file.resolveSibling("");
    }
}
