package dev.nativeports.format.scan;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows {@code #include} lines from header to header. It remembers what each file includes. */
public final class IncludeWalker {
    private final Function<Path, String> reader;
    private final Lookup lookup;
    private final Map<Path, List<Path>> included = new HashMap<>();

    /** The search path, and the rule for what is not to be followed. */
    public interface Lookup {
        /** The file that a line of {@code includer} names, or nothing to leave the line alone. */
        Optional<Path> find(Path includer, Include line);
    }

    /** @param reader gives the text of a header in which the lines count */
    public IncludeWalker(Function<Path, String> reader, Lookup lookup) {
        this.reader = reader;
        this.lookup = lookup;
    }

    /** The headers and those that they include, nearest first. */
    public Set<Path> reach(Collection<Path> headers) {
        Set<Path> seen = new LinkedHashSet<>(headers);
        for (Deque<Path> waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
            included(waiting.remove()).stream().filter(seen::add).forEach(waiting::add);
        }
        return seen;
    }

    /** The files that a header itself includes. */
    public List<Path> included(Path header) {
        return included.computeIfAbsent(
                header,
                file -> Include.in(reader.apply(file))
                        .flatMap(line -> lookup.find(file, line).stream())
                        .toList());
    }

    /** The lines of a header that lead to no file. */
    public Stream<Include> unresolved(Path header) {
        return Include.in(reader.apply(header))
                .filter(line -> lookup.find(header, line).isEmpty());
    }
}
