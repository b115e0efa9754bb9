package dev.nativeports.derive.headers;

import dev.nativeports.derive.input.KnownPort;
import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
import dev.nativeports.format.scan.IncludeGraph;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Finds the ports that define the structs in a library's function signatures. The port must depend on them, or its
 * bindings would duplicate their classes.
 */
public final class DependencyTypes {

    private final String port;
    private final List<String> libraries;
    private final HeaderDeclarations declared;
    private final IncludeGraph graph;
    private final Predicate<Path> isOwn;

    /**
     * @param libraries the library's own
     * @param isOwn whether a header is certainly the library's
     */
    public DependencyTypes(
            String port,
            List<String> libraries,
            HeaderDeclarations declared,
            IncludeGraph graph,
            Predicate<Path> isOwn) {
        this.port = port;
        this.libraries = libraries;
        this.declared = declared;
        this.graph = graph;
        this.isOwn = isOwn;
    }

    /** The ports whose types these headers use. {@code known} opens every registry, so it is asked only if some type is from elsewhere. */
    public List<KnownPort> providers(List<String> headers, Set<String> exported, Supplier<List<KnownPort>> known) {
        List<Declaration> ours = declared.exported().entrySet().stream()
                .filter(entry -> exported.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        Set<Path> declaring = ours.stream()
                .flatMap(found -> declared.fileOf(found.origin()).stream())
                .collect(Collectors.toSet());
        Predicate<Path> own = file -> declaring.contains(file) || isOwn.test(file);
        Set<Path> borrowed = new TreeSet<>();
        Set<Aggregate> seen = new HashSet<>();
        ours.forEach(found -> collect(found.type(), own, seen, borrowed));
        borrowed.retainAll(graph.reach(graph.files(headers)));
        Map<KnownPort, Set<Path>> reach = new LinkedHashMap<>();
        for (KnownPort other : borrowed.isEmpty() ? List.<KnownPort>of() : known.get()) {
            Set<Path> files = graph.reach(graph.files(other.headers()));
            // One that has our functions is a port of this very library, or of one above it.
            if (!other.name().equals(port)
                    && Collections.disjoint(other.libraries(), libraries)
                    && Collections.disjoint(files, declaring)) {
                List<Path> folders = graph.files(other.headers()).stream()
                        .map(file -> file.resolveSibling(""))
                        .toList();
                // Its text may lead to a third library, under a condition that does not hold.
                files.removeIf(file -> folders.stream().noneMatch(file::startsWith));
                reach.put(other, files);
            }
        }
        return borrowed.stream()
                .flatMap(file -> provider(file, reach).stream())
                .distinct()
                .toList();
    }

    /** A port reaches the headers of those below it too, so the lowest is the owner. */
    private Optional<KnownPort> provider(Path file, Map<KnownPort, Set<Path>> reach) {
        Set<Path> entered = declared.entered();
        Predicate<KnownPort> included = other -> !Collections.disjoint(graph.files(other.headers()), entered);
        List<KnownPort> holders = reach.entrySet().stream()
                .filter(entry -> entry.getValue().contains(file))
                .map(Map.Entry::getKey)
                .toList();
        return holders.stream()
                .filter(other ->
                        holders.stream().noneMatch(lower -> other.dependencies().contains(lower.name())))
                .filter(other -> included.test(other) || (other.dependencies().isEmpty() && other.feature() == null))
                .min(Comparator.comparing((KnownPort other) -> !included.test(other))
                        .thenComparing(other -> other.feature() != null));
    }

    /** Adds the files of the structs that a type leads to, through our own structs' members too. */
    private void collect(CType type, Predicate<Path> own, Set<Aggregate> seen, Set<Path> files) {
        CType plain = type.resolved();
        if (plain instanceof CType.Pointer pointer) {
            if (pointer.target().resolved() instanceof Aggregate) {
                named(type, own, files);
            }
            collect(pointer.target(), own, seen, files);
        } else if (plain instanceof CType.Array array) {
            collect(array.element(), own, seen, files);
        } else if (plain instanceof CType.Function function) {
            collect(function.result(), own, seen, files);
            function.parameters().forEach(parameter -> collect(parameter.type(), own, seen, files));
        } else if (plain instanceof Aggregate struct && seen.add(struct)) {
            named(type, own, files);
            Optional<Path> file = declared.fileOf(struct.origin());
            if (file.filter(own).isPresent()) {
                struct.fields().forEach(field -> collect(field.type(), own, seen, files));
            } else {
                file.ifPresent(files::add);
            }
        }
    }

    private void named(CType type, Predicate<Path> own, Set<Path> files) {
        type.typedefs().stream()
                .flatMap(name -> declared.fileOf(name.origin()).stream())
                .filter(own.negate())
                .forEach(files::add);
    }
}
