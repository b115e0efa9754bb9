package dev.nativeports.derive;

import dev.nativeports.format.c.Aggregate;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Declaration;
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
 * Finds the ports whose structs a library's functions take or give. Without depending on them, the port would have second
 * classes for those types.
 *
 * @param libraries the library's own
 * @param isOwn whether a header is certainly the library's
 */
record BorrowedTypes(String port, List<String> libraries, Declared declared, HeaderGraph graph, Predicate<Path> isOwn) {

    /** @param known asked only if some type is from elsewhere, since it opens every registry */
    List<KnownPort> lenders(List<String> headers, Set<String> exported, Supplier<List<KnownPort>> known) {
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
                .flatMap(file -> lender(file, reach).stream())
                .distinct()
                .toList();
    }

    /** A port reaches the headers of those below it too, so the lowest is the owner. */
    private Optional<KnownPort> lender(Path file, Map<KnownPort, Set<Path>> reach) {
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
